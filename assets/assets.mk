# The textures and models are committed. `make assets` makes them again from assets/make.
.PHONY: assets

assets:
	@.ci/packages assets
	$(PYTHON) -B assets/make/main.py assets

# The binaries hold them as a pack, which a tool of the build's own makes.
CC_FOR_BUILD ?= cc
PACK_FILES := $(call files,assets,*.png) $(call files,assets,*.obj)
MAKE_PACK_C := assets/make_pack.c $(GENERATED)/embedded_recipes.c $(call sources,common/recipe) \
    $(addprefix common/,buffer.c catalogue.c embedded.c error.c fatal.c json_text.c material.c \
    spelling.c utf8.c) $(filter-out %/built_in.c %/world_pack.c,$(call sources,common/assets))

$(GENERATED)/tool/%.o: %.c
	@mkdir -p $(@D)
	$(CC_FOR_BUILD) $(PREPROCESS) $(WARNINGS) -O1 -MMD -MP -c $< -o $@

$(GENERATED)/make-pack: $(MAKE_PACK_C:%.c=$(GENERATED)/tool/%.o)
	$(CC_FOR_BUILD) $^ -o $@ -lzstd -lxxhash -lcjson -lstb -lassimp -lm

$(GENERATED)/built-in.pack: $(GENERATED)/make-pack $(PACK_FILES)
	$< --whole $(PACK_FILES) > $@

$(GENERATED)/catalogue_data.c: $(GENERATED)/make-pack $(GENERATED)/built-in.pack
	$< --catalogue $(GENERATED)/built-in.pack > $@

$(GENERATED)/embedded_pack.c: $(GENERATED)/built-in.pack
$(BUILD)/obj/common.a: $(call objects,$(addprefix $(GENERATED)/,embedded_pack.c catalogue_data.c))

-include $(call files,$(GENERATED)/tool,*.d)
