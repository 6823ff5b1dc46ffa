# `make bench` prints a table and writes build/bench.json. ARGS='--help' lists its options.
.PHONY: bench
bench:
	@.ci/packages bench
	@$(MAKE) web
	@$(MAKE) -s $(IN_PARALLEL) all $(BUILD)/sprawl-bench
	@SPRAWL_TEST_BUILD=$(BUILD) PYTHONPATH=tests/system $(PYTHON) -B tests/bench/bench.py $(ARGS)

$(BUILD)/sprawl-bench: $(call objects,$(call files,tests/bench,*.c)) $(CLIENT_LAYERS)
	$(LINK) $(SERVER_LIBS) $(CLIENT_LIBS) $(COMMON_LIBS)
