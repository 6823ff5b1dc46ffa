# `make fuzz` runs each tests/fuzz/NAME_fuzz.c under libFuzzer, and `make fuzz/NAME` runs one.
# What a target finds is saved in build/fuzz/; give that file to the target's binary to see it again.
FUZZ_SECONDS ?= 60
FUZZ_NAMES := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
VARIANT_FLAGS_fuzz := $(VARIANT_FLAGS_asan) -fsanitize=fuzzer-no-link

.PHONY: fuzz
fuzz: $(FUZZ_NAMES:%=fuzz/%)

fuzz/%: fuzzers
	@mkdir -p build/fuzz/corpus/$*
	FUZZ_CORPUS=build/fuzz/corpus/$* $(FIXED_ADDRESSES) build/fuzz/$*_fuzz build/fuzz/corpus/$* \
	    -verbosity=0 -max_total_time=$(FUZZ_SECONDS) -timeout=10 -malloc_limit_mb=256 \
	    -print_final_stats=1 -artifact_prefix=build/fuzz/$*-

.PHONY: fuzzers
fuzzers:
	@.ci/packages fuzz
	@$(MAKE) -s $(IN_PARALLEL) VARIANT=fuzz CC=clang $(FUZZ_NAMES:%=build/fuzz/%_fuzz)

$(BUILD)/%_fuzz: $(BUILD)/obj/tests/fuzz/%_fuzz.o $(BUILD)/obj/tests/fuzz/fuzz.o \
    $(BUILD)/obj/client/render/scene/columns.o \
    $(BUILD)/obj/support.a $(BUILD)/obj/server.a $(BUILD)/obj/lib.a $(BUILD)/obj/common.a
	$(LINK) -fsanitize=fuzzer -lcmocka $(SERVER_LIBS) $(COMMON_LIBS)
