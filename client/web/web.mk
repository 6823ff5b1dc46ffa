# `make web` builds the browser client: a static site in build/web, and the page for a server's /play.
WASM := build/wasm
SITE := build/web
EMCC := $(NODE_MODULES) emcc

.PHONY: web lint-web
web:
	@.ci/packages web
	@$(MAKE) -s $(WASM)/sources/fetched
	@$(MAKE) -s $(IN_PARALLEL) $(GENERATED)/play.html
	@$(MAKE) -s $(IN_PARALLEL) $(BUILD)/sprawl-server

# Libraries. Those that are headers alone are the system's, set apart from its C library's headers.
SYSTEM_HEADERS := $(addprefix /usr/include/,cglm cjson stb xxhash.h zstd.h)
QUEUE_HEADER := $(firstword $(wildcard /usr/include/sys/queue.h /usr/include/*/sys/queue.h))
ZSTD := $(WASM)/sources/libzstd/lib
LIBRARY_C := $(WASM)/sources/cjson/cJSON.c $(GENERATED)/glad/src/gles2.c \
    $(call files,$(addprefix $(ZSTD)/,common compress decompress),*.c)

$(WASM)/sources/fetched:
	client/web/fetch_sources.sh $(@D) libzstd cjson
	touch $@

$(WASM)/include:
	mkdir -p $@/sys && ln -s $(SYSTEM_HEADERS) $@ && ln -s $(QUEUE_HEADER) $@/sys

# Every browser that has SIMD has the other three too.
WASM_CODEGEN := -O3 -DNDEBUG -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext
WASM_PREPROCESS := $(PREPROCESS) -isystem $(WASM)/include -DVECTOR_PATH=baseline
WASM_COMPILE = $(EMCC) $(WASM_PREPROCESS) $(WARNINGS) -Wno-missing-field-initializers \
    $(WASM_CODEGEN) -MMD -MP -c $< -o $@
wasm_objects = $(patsubst %.c,$(WASM)/%.o,$1)

$(WASM)/%.o: %.c | $(WASM)/include $(GENERATED)/glad/src/gles2.c
	@mkdir -p $(@D)
	$(WASM_COMPILE)
$(WASM)/%.simd.o: WASM_CODEGEN += -fwrapv

$(WASM)/xxhash.o: /usr/include/xxhash.h
$(WASM)/stb_truetype.o: /usr/include/stb/stb_truetype.h
$(WASM)/xxhash.o $(WASM)/stb_truetype.o: | $(WASM)/include
	$(EMCC) $(WASM_CODEGEN) -w -DXXH_STATIC_LINKING_ONLY -DXXH_IMPLEMENTATION \
	    -DSTB_TRUETYPE_IMPLEMENTATION -xc -c $^ -o $@

$(call wasm_objects,$(LIBRARY_C)): WARNINGS := -w
$(call wasm_objects,$(filter-out $(ZSTD)/decompress/%,$(LIBRARY_C))): WASM_CODEGEN += -Os

# The overlay's typefaces, with only the letters of messages and keyboards.
FONT_LETTERS := 20-17e,370-45f,2010-2026,20ac
$(WASM)/fonts/%.ttf:
	@mkdir -p $(@D)
	hb-subset --unicodes=$(FONT_LETTERS) --no-hinting --drop-tables+=GPOS,GSUB,GDEF,MATH \
	    --output-file=$@ $(call font,$*.ttf)
$(GENERATED)/embedded_web_fonts.c: common/embed.sh $(addprefix $(WASM)/fonts/,$(FONTS))
	@common/embed.sh embedded_fonts $(filter %.ttf,$^) > $@

# Both modules draw on one archive, which leaves out whatever needs a library that a browser lacks.
NOT_IN_WASM := $(addprefix common/,assets/built_in.c assets/import% assets/model/% assets/png_read.c png.c gltf/%) \
    $(addprefix client/render/,cpu/% gl/offscreen.c gl/window_device.c) client/lib/shell/% \
    client/lib/assets.c client/app/stream/connection.c \
    $(addprefix server/supply/,documents.c lazy_assets.c workers.c)
IN_WASM := $(filter-out $(NOT_IN_WASM),$(call sources,common client/lib client/render \
    $(addprefix client/app/,cameras map overlay stream view) $(addprefix server/,fair status supply world))) \
    $(addprefix client/app/options/,pose.c view_options.c) $(GENERATED)/embedded_shaders.c \
    $(addprefix server/,config.c local.c map/make_sheet.c options.c recipe_options.c recipe_pack.c service.c net/network.c \
    net/origin.c stream/pack_reads.c stream/requests.c stream/session.c) \
    $(GENERATED)/embedded_web_fonts.c $(GENERATED)/embedded_recipes.c $(GENERATED)/catalogue_data.c

$(WASM)/sprawl.a: AR := $(NODE_MODULES) emar
$(WASM)/sprawl.a: $(call wasm_objects,$(IN_WASM) $(LIBRARY_C)) $(WASM)/xxhash.o $(WASM)/stb_truetype.o

WASM_LINK = $(EMCC) $(WASM_CODEGEN) -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 $^ -o $@
WASM_MODULE := --no-entry -sMODULARIZE -sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=instantiateWasm

$(WASM)/viewer-module.js: $(call wasm_objects,$(call files,client/web/viewer,*.c)) $(WASM)/sprawl.a
	$(WASM_LINK) $(WASM_MODULE) -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 \
	    -sINITIAL_MEMORY=64MB \
	    -sEXPORTED_FUNCTIONS=_malloc,_free,_sprawl_transport_opened,_sprawl_transport_received,_sprawl_transport_closed

$(WASM)/world-module.js: $(call wasm_objects,client/web/world.c) $(WASM)/sprawl.a
	$(WASM_LINK) $(WASM_MODULE) -sENVIRONMENT=worker -sEXPORTED_FUNCTIONS=_malloc,_free

# For the tests, which run it in Node.js.
$(WASM)/print-hashes.js: $(call wasm_objects,tests/system/pinned/print_hashes.c) $(WASM)/sprawl.a
	$(WASM_LINK) -sSINGLE_FILE

PAGE := client/web/page
PAGE_SCRIPTS := $(call files,$(PAGE),*.js)
$(WASM)/main.js: $(WASM)/viewer-module.js
$(WASM)/worker.js: $(WASM)/world-module.js
$(WASM)/main.js $(WASM)/worker.js: $(PAGE_SCRIPTS)
	NODE_PATH=$(WASM) esbuild $(PAGE)/$(@F) --bundle --minify --target=es2019 --log-level=error \
	    --outfile=$@

$(WASM)/first.pack: $(GENERATED)/make-pack $(PACK_FILES)
	$< --preview $(PACK_FILES) > $@

# What the site holds of others' work may be passed on only with their notices.
$(WASM)/licences.txt: $(wildcard $(patsubst %,/usr/share/doc/%/copyright,emscripten fonts-dejavu-core \
    libcglm-dev libcjson-dev libstb-dev libxxhash-dev libzstd-dev python3-glad))
	cat /dev/null $^ > $@

$(GENERATED)/play.html: client/web/make_site.py $(PAGE)/index.html $(PAGE)/style.css \
    server/http/dashboard/icon.svg $(addprefix $(WASM)/,main.js worker.js first.pack licences.txt) \
    $(GENERATED)/built-in.pack
	$(PYTHON) -B $< $(SITE) $@ $(filter-out $<,$^) $(WASM)/viewer-module.wasm $(WASM)/world-module.wasm

lint-web:
	$(call lint_scripts,$(PAGE_SCRIPTS) $(PAGE)/modules.d.ts)

tidy/client/web/%.c: | $(WASM)/include $(GENERATED)/glad/src/gles2.c
	@clang-tidy --quiet client/web/$*.c -- $$($(EMCC) --cflags) $(WASM_PREPROCESS) \
	    -fno-caret-diagnostics

-include $(call files,$(WASM),*.d)
