# The textures and models are committed. `make assets` makes them again from assets/make.
.PHONY: assets

assets:
	@.ci/packages assets
	$(PYTHON) -B assets/make/main.py assets
