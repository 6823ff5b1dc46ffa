# Tests and linters. docs/testing.md says what lies where.
.PHONY: test test-full lint format checks thread-checks

TEST_SOURCES := $(call files,tests/unit tests/system,*_test.c)
# A C test that starts threads says so on a line of its own, and runs under TSan too.
THREADED_SOURCES := $(shell grep -lx '// Runs under ThreadSanitizer too.' /dev/null $(TEST_SOURCES))
ES_SOURCES := $(shell grep -lx '// Runs on OpenGL ES too.' /dev/null $(TEST_SOURCES))
CPU_SOURCES := $(shell grep -lx '// Runs on the CPU back end too.' /dev/null $(TEST_SOURCES))
SCRIPT_TESTS := $(call files,tests/system,test_*.py)
# Older sanitizers die where vm.mmap_rnd_bits is 32. A container may forbid this way round it.
FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)
PYTEST = SPRAWL_TEST_BUILD=$(BUILD) $(FIXED_ADDRESSES) $(PYTHON) -B -m pytest -q -c tests/pytest.ini
# Otherwise LeakSanitizer may misread the thread-local storage of OpenGL drivers, and crash.
export ASAN_OPTIONS := intercept_tls_get_addr=0:$(ASAN_OPTIONS)
export LSAN_OPTIONS := suppressions='$(CURDIR)/tests/driver-leaks.txt':print_suppressions=0

test:
	@.ci/packages test
	@$(MAKE) -s $(IN_PARALLEL) -O VARIANT=asan checks

test-full:
	@.ci/packages test-full
	@$(MAKE) -s $(IN_PARALLEL) -O VARIANT=tsan thread-checks
	@$(MAKE) web
	@$(MAKE) -s $(IN_PARALLEL) all
	@$(PYTEST) -m full tests/system

checks: $(SCRIPT_TESTS:%=check/%) $(TEST_SOURCES:%=check/%) $(ES_SOURCES:%=check-es/%) \
    $(CPU_SOURCES:%=check-cpu/%)
thread-checks: $(THREADED_SOURCES:%=check/%) all
	@$(PYTEST) -m threads tests/system

# One file of tests: make VARIANT=asan check/tests/unit/common/key_test.c
check/%.c: $(BUILD)/%
	@$(FIXED_ADDRESSES) $<
# Mesa then offers too old an OpenGL, and no more than OpenGL ES 3.0.
check-es/%.c: $(BUILD)/%
	@MESA_GL_VERSION_OVERRIDE=3.1 MESA_GLES_VERSION_OVERRIDE=3.0 $(FIXED_ADDRESSES) $<
check-cpu/%.c: $(BUILD)/%
	@STUDIO_ON_CPU=1 $(FIXED_ADDRESSES) $<
# pytest exits with 5 where a file holds tests for test-full alone.
check/%.py: all
	@$(PYTEST) -m 'not full' $*.py || [ $$? = 5 ]

$(BUILD)/obj/support.a: $(call objects,$(call sources,tests/support))
$(BUILD)/obj/tests/%.o: WARNINGS := -Wall -Wextra
$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(BUILD)/obj/support.a $(CLIENT_LAYERS)
	@mkdir -p $(@D)
	$(LINK) -lcmocka $(SERVER_LIBS) $(CLIENT_LIBS) $(COMMON_LIBS)

$(BUILD)/tests/unit/lib/no_memory_test: LDFLAGS += \
    -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc

include tests/system/pinned/pinned.mk

# The JSON Schema is committed, and follows the tables of keys.
.PHONY: schema
pin: schema
schema: $(BUILD)/sprawl
	$< recipe --schema > docs/recipe.schema.json

PRODUCT_C := $(call files,assets common server client,*.c)
ALL_C := $(PRODUCT_C) $(call files,tests,*.c)
FORMATTED := $(ALL_C) $(call files,docs,*.c) $(call files,common server client tests,*.h)

lint:
	@.ci/packages lint
	@clang-format --dry-run --Werror $(FORMATTED)
	shellcheck .ci/run .ci/packages $(call files,common server client tests,*.sh)
	$(PYTHON) -B tests/check_structure.py
	@$(MAKE) lint-dashboard lint-web
	$(PYTHON) -m flake8 assets client docs tests
	$(PYTHON) -m mypy --strict --cache-dir build/mypy tests/check_structure.py \
	    $(call files,assets client docs,*.py)
	@$(MAKE) -s $(IN_PARALLEL) -O VARIANT=strict WARNINGS='$(WARNINGS) -Werror' all $(ALL_C:%=tidy/%)

tidy/%.c: | $(GENERATED)/glad/src/gles2.c
	@clang-tidy --quiet $*.c -- $(PREPROCESS) -DVECTOR_PATH=baseline -fno-caret-diagnostics

format:
	clang-format -i $(FORMATTED)
