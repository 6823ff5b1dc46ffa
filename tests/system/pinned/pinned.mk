# `make pin` records what the generator makes now. Once a version is out, raise GENERATOR_VERSION too.
.PHONY: pin
pin: $(BUILD)/print-hashes
	$< > tests/system/pinned/hashes.txt

$(BUILD)/print-hashes: $(call objects,tests/system/pinned/print_hashes.c common/buffer.c \
    common/chunk.c common/error.c common/fatal.c common/material.c \
    $(filter-out %/wire.c,$(call sources,server/world common/codec common/mesh)))
	$(LINK)

check/tests/system/test_determinism.py: $(BUILD)/print-hashes
