# libsprawl as a library, and all that installs. docs/install.md is the manual.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
OBJCOPY ?= objcopy
# Before 1.0, each minor version has a binary interface of its own.
SONAME := libsprawl.so.$(basename $(VERSION))
API_FUNCTIONS = ${shell sed -n 's/^SPRAWL_API .*\(sprawl_[a-z_]*\)(.*/\1/p' client/lib/sprawl.h}
# libsprawl-core leaves out the functions that start threads, and libuv with them.
THREADED_FUNCTIONS := sprawl_connect sprawl_open_world
CORE_LIBS := -lzstd -lxxhash -lcjson -lm
LIBRARY_LIBS := -luv $(CORE_LIBS) -pthread
LIBRARY_FILES := $(SONAME) libsprawl.a libsprawl-core.a

.PHONY: library install install-server install-client install-library uninstall deb
library: $(LIBRARY_FILES:%=$(BUILD)/%)
all: $(if $(VARIANT),,library)

# One object that holds whatever the header's functions reach, with every other name made local.
# So the static library exports no more than the shared one.
$(BUILD)/obj/libsprawl.o $(BUILD)/obj/libsprawl-core.o: client/lib/sprawl.h $(BUILD)/obj/lib.a \
    $(SERVER_LAYERS)
	$(LD) -r $(addprefix -u ,$(filter-out $(LEFT_OUT),$(API_FUNCTIONS))) $(filter %.a,$^) -o $@
	$(OBJCOPY) --localize-hidden $@
$(BUILD)/obj/libsprawl-core.o: LEFT_OUT := $(THREADED_FUNCTIONS)

$(BUILD)/libsprawl.a: $(BUILD)/obj/libsprawl.o
$(BUILD)/libsprawl-core.a: $(BUILD)/obj/libsprawl-core.o

$(BUILD)/$(SONAME): $(BUILD)/obj/libsprawl.o
	$(LINK) -shared -Wl,-soname,$(SONAME) $(LIBRARY_LIBS)
	ln -sf $(SONAME) $(BUILD)/libsprawl.so

TO_BIN = $(DESTDIR)$(PREFIX)/bin
TO_LIB = $(DESTDIR)$(LIBDIR)
TO_INCLUDE = $(DESTDIR)$(PREFIX)/include
TO_DOCS = $(DESTDIR)$(PREFIX)/share/doc
# Only root may refresh the loader's cache, and a staged tree is not in it.
REFRESH_LOADER = $(if $(DESTDIR),,@[ "$$(id -u)" != 0 ] || /sbin/ldconfig)

# Usage: $(call write_pc,NAME,LIBS,STATIC_LIBS)
write_pc = install -D -m 644 /dev/null "$(TO_LIB)/pkgconfig/$1.pc" && \
    printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(LIBDIR)' '' 'Name: $1' 'Version: $(VERSION)' \
    'Description: An endless procedural world, made in the process or streamed from a server' \
    'Cflags: -I"$${prefix}/include"' 'Libs: -L"$${libdir}" -l$1 $2' 'Libs.private: $3' \
    > "$(TO_LIB)/pkgconfig/$1.pc"

# The manual brings the files that it links to. Usage: $(call install_manual,FOLDER)
MANUAL = README.md CHANGELOG.md $(call files,docs,*) \
    ${shell grep -ohP ']\(\.\./\K[\w./-]+' docs/*.md}
install_manual = for file in $(MANUAL); do \
    install -D -m 644 $$file "$(TO_DOCS)/$1/$$file" || exit; done

install: install-server install-client install-library

install-server: $(BUILD)/sprawl-server
	install -D -t "$(TO_BIN)" $<

install-client: $(BUILD)/sprawl
	install -D -t "$(TO_BIN)" $<
	@$(call install_manual,sprawl)

install-library: library
	install -D -m 644 -t "$(TO_INCLUDE)" client/lib/sprawl.h
	install -D -m 644 -t "$(TO_LIB)" $(LIBRARY_FILES:%=$(BUILD)/%)
	ln -sf $(SONAME) "$(TO_LIB)/libsprawl.so"
	$(call write_pc,sprawl,,$(LIBRARY_LIBS))
	$(call write_pc,sprawl-core,$(CORE_LIBS),)
	@$(call install_manual,libsprawl-dev)
	$(REFRESH_LOADER)

uninstall:
	rm -f "$(TO_BIN)/sprawl-server" "$(TO_BIN)/sprawl" "$(TO_INCLUDE)/sprawl.h" \
	    $(foreach file,$(LIBRARY_FILES) libsprawl.so,"$(TO_LIB)/$(file)") \
	    "$(TO_LIB)/pkgconfig/sprawl.pc" "$(TO_LIB)/pkgconfig/sprawl-core.pc"
	rm -rf "$(TO_DOCS)/sprawl" "$(TO_DOCS)/libsprawl-dev"
	$(REFRESH_LOADER)

deb: web
	@$(MAKE) -s $(IN_PARALLEL) all
	@MAKE='$(MAKE)' client/lib/package/deb.sh $(BUILD) $(VERSION)
