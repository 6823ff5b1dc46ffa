# The textures and models are committed. `make assets` makes them again from assets/make.
.PHONY: assets

assets:
	@.ci/packages assets
	$(PYTHON) -B assets/make/main.py assets

# The binaries hold them as a pack, which a tool of the build's own makes.
CC_FOR_BUILD ?= cc
MAKE_PACK_C := assets/make_pack.c common/buffer.c common/embedded.c common/error.c common/material.c \
    $(filter-out %/built_in.c %/pack_read.c,$(call sources,common/assets)) \
    $(GENERATED)/embedded_assets.c

$(GENERATED)/make-pack: $(MAKE_PACK_C) common/assets.h common/material.h \
    $(call files,common/assets,*.h)
	$(CC_FOR_BUILD) $(PREPROCESS) $(WARNINGS) -O1 $(MAKE_PACK_C) -o $@ -lzstd -lxxhash -lstb -lm

$(GENERATED)/built-in.pack: $(GENERATED)/make-pack
	$< > $@

$(GENERATED)/embedded_pack.c: $(GENERATED)/built-in.pack
$(BUILD)/obj/common.a: $(call objects,$(GENERATED)/embedded_pack.c)
