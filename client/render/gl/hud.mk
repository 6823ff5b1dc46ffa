# The overlay's typeface comes from the system's package, and is built in like the shaders.
FONT_FOLDER ?= /usr/share/fonts
font = $(or $(firstword $(call files,$(FONT_FOLDER),$1)),$(FONT_FOLDER)/truetype/dejavu/$1)
FONTS := DejaVuSans.ttf DejaVuSans-Bold.ttf

$(GENERATED)/embedded_fonts.c: $(foreach name,$(FONTS),$(call font,$(name)))
$(BUILD)/obj/render.a: $(call objects,$(GENERATED)/embedded_fonts.c)
