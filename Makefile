# `make run` and `make test` install what they lack; plain `make` installs nothing.
VERSION := 0.2.0
PYTHON ?= /usr/bin/python3
CFLAGS ?= -O3 -g

# A variant is the same code built another way, in a folder of its own: make VARIANT=asan.
VARIANT ?=
BUILD ?= build$(if $(VARIANT),/$(VARIANT))
GENERATED := build/generated
# Only the plain build leaves out the asserts, so that libsprawl never prints or exits.
VARIANT_FLAGS_ := -DNDEBUG
VARIANT_FLAGS_asan := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all \
    -fno-omit-frame-pointer
VARIANT_FLAGS_tsan := -O1 -g1 -fsanitize=thread

WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes \
    -Wmissing-prototypes -Wformat=2 -Wundef -Wvla
PREPROCESS := -std=gnu17 -I. -isystem $(GENERATED)/glad/include -D_GNU_SOURCE \
    -DCGLM_ALL_UNALIGNED -DSPRAWL_VERSION='"$(VERSION)"' $(CPPFLAGS)
CODEGEN = $(CFLAGS) $(VARIANT_FLAGS_$(VARIANT)) -pthread -fPIC -fvisibility=hidden
COMPILE = $(CC) $(PREPROCESS) $(WARNINGS) $(CODEGEN) -MMD -MP -c $< -o $@
LINK = $(CC) $(CODEGEN) $(LDFLAGS) -Wl,--as-needed $^ -o $@

COMMON_LIBS := -lzstd -lxxhash -lcjson -lstb -lassimp -lpng -lm
SERVER_LIBS := -luv -lmicrohttpd -lwslay -lnettle
CLIENT_LIBS := -luv -lglfw -lEGL

# Each *.simd.c is compiled once per vector path: see common/vector_path.h.
X86_64 := $(filter x86_64-%,$(shell $(CC) -dumpmachine 2>/dev/null))
VECTOR_PATHS := baseline $(if $(X86_64),avx2 avx512)
VECTOR_FLAGS_avx2 := -mavx2 -mfma -mbmi -mbmi2 -mpopcnt
VECTOR_FLAGS_avx512 := $(VECTOR_FLAGS_avx2) -mavx512f -mavx512vl -mavx512bw -mavx512dq \
    -mavx512vbmi -mavx512vbmi2

files = $(sort $(shell find $1 -type f -name '$2' 2>/dev/null))
sources = $(filter-out %/main.c,$(call files,$1,*.c))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out %.simd.c,$1)) \
    $(foreach path,$(VECTOR_PATHS),$(patsubst %.simd.c,$(BUILD)/obj/%.$(path).o,$(filter %.simd.c,$1)))

# The layers, each before those that it uses.
SERVER_LAYERS := $(BUILD)/obj/server.a $(BUILD)/obj/common.a
CLIENT_LAYERS := $(BUILD)/obj/app.a $(BUILD)/obj/render.a $(BUILD)/obj/lib.a $(SERVER_LAYERS)

MAKEFLAGS += --no-builtin-rules --no-print-directory
IN_PARALLEL = -j$(shell nproc)
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all run clean

all: $(BUILD)/sprawl-server $(BUILD)/sprawl

run:
	@.ci/packages run
	@$(MAKE) -s $(IN_PARALLEL) all
	@client/app/run.sh $(BUILD) $(ARGS)

clean:
	rm -rf build

$(BUILD)/sprawl-server: $(BUILD)/obj/server/main.o $(SERVER_LAYERS)
	$(LINK) $(SERVER_LIBS) $(COMMON_LIBS)

$(BUILD)/sprawl: $(BUILD)/obj/client/app/main.o $(CLIENT_LAYERS)
	$(LINK) $(CLIENT_LIBS) $(COMMON_LIBS)

$(BUILD)/obj/common.a: $(call objects,$(call sources,common) $(GENERATED)/embedded_assets.c \
    $(GENERATED)/embedded_recipes.c)
$(BUILD)/obj/server.a: $(call objects,$(call sources,server) $(GENERATED)/embedded_dashboard.c \
    $(GENERATED)/embedded_play.c)
$(BUILD)/obj/lib.a: $(call objects,$(call sources,client/lib))
$(BUILD)/obj/app.a: $(call objects,$(call sources,client/app))
$(BUILD)/obj/render.a: $(call objects,$(call sources,client/render) \
    $(GENERATED)/embedded_shaders.c $(GENERATED)/glad/src/gles2.c)

%.a:
	@mkdir -p $(@D) && rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/obj/%.o: %.c | $(GENERATED)/glad/src/gles2.c
	@mkdir -p $(@D)
	$(COMPILE)

define vector_path_rule
$(BUILD)/obj/%.$1.o: %.simd.c
	@mkdir -p $$(@D)
	$$(COMPILE) -fwrapv -DVECTOR_PATH=$1 $(VECTOR_FLAGS_$1)
endef
$(foreach path,$(VECTOR_PATHS),$(eval $(call vector_path_rule,$(path))))

# Tuned so, gcc loads a vector constant that does not fit in the 16 registers, and does not spend
# three instructions on each use. The land gains by that; the rasteriser would lose.
$(BUILD)/obj/server/world/land/%.avx2.o: CODEGEN += -mtune=btver2 -mprefer-vector-width=256

# A loader for OpenGL ES 3.0 alone, on any driver, so that nothing more can be used by mistake.
$(GENERATED)/glad/src/gles2.c:
	glad --quiet --api gles2=3.0 --extensions= --reproducible --out-path $(GENERATED)/glad c
$(BUILD)/obj/$(GENERATED)/glad/src/gles2.o: WARNINGS :=
$(BUILD)/obj/$(GENERATED)/glad/src/gles2.o: CFLAGS := -O0

# Files built into the binaries: see common/embedded.h.
$(GENERATED)/embedded_assets.c: $(call files,assets,*.png) $(call files,assets,*.obj)
$(GENERATED)/embedded_assets.c: EMBED_ROOT := assets
$(GENERATED)/embedded_recipes.c: $(call files,assets/recipes,*.json)
$(GENERATED)/embedded_recipes.c: EMBED_ROOT := assets/recipes
$(GENERATED)/embedded_shaders.c: $(call files,shaders,*)
$(GENERATED)/embedded_dashboard.c: $(call files,server/http/dashboard,*)
$(GENERATED)/embedded_%.c: common/embed.sh
	@mkdir -p $(@D)
	@EMBED_ROOT=$(EMBED_ROOT) common/embed.sh embedded_$* $(filter-out common/embed.sh,$^) > $@

include assets/assets.mk client/render/gl/hud.mk server/http/dashboard.mk server/http/play.mk \
    tests/tests.mk tests/fuzz/fuzz.mk
include client/lib/package/install.mk client/web/web.mk tests/bench/bench.mk
-include $(call files,$(BUILD)/obj,*.d)
