# `make pin` records what the generator makes now. Once a version is out, raise GENERATOR_VERSION too.
.PHONY: pin
pin: $(BUILD)/print-hashes
	$< > tests/system/pinned/hashes.txt

# As an archive, it leaves out what the generator does not use, and the libraries of that.
PIN_LIBS ?= -lcjson -lxxhash -lm
$(BUILD)/obj/generator.a: $(call objects,$(GENERATED)/embedded_recipes.c \
    $(GENERATED)/catalogue_data.c \
    $(filter-out %/wire.c %/png.c common/assets/model/%,$(wildcard common/*.c) \
    $(call sources,server/world $(addprefix common/,assets codec mesh recipe shapes))))

$(BUILD)/print-hashes: $(call objects,tests/system/pinned/print_hashes.c) $(BUILD)/obj/generator.a
	$(LINK) $(PIN_LIBS)

check/tests/system/test_determinism.py: $(BUILD)/print-hashes
