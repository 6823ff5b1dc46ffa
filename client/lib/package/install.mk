# libsprawl as a library, and all that installs. docs/install.md is the manual.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
OBJCOPY ?= objcopy
# Before 1.0, each minor version has a binary interface of its own.
SONAME := libsprawl.so.$(basename $(VERSION))
LIBRARY_LIBS := -luv -lzstd -lxxhash -lm -pthread

.PHONY: library install install-server install-client install-library uninstall deb
library: $(BUILD)/$(SONAME) $(BUILD)/libsprawl.a
all: $(if $(VARIANT),,library)

# One object that holds whatever the header's functions reach, with every other name made local.
# So the static library exports no more than the shared one.
$(BUILD)/obj/libsprawl.o: client/lib/sprawl.h $(BUILD)/obj/lib.a $(BUILD)/obj/common.a
	$(LD) -r $$(sed -n 's/^SPRAWL_API .*\(sprawl_[a-z_]*\)(.*/-u \1/p' $<) $(filter %.a,$^) -o $@
	$(OBJCOPY) --localize-hidden $@

$(BUILD)/libsprawl.a: $(BUILD)/obj/libsprawl.o

$(BUILD)/$(SONAME): $(BUILD)/obj/libsprawl.o
	$(LINK) -shared -Wl,-soname,$(SONAME) $(LIBRARY_LIBS)
	ln -sf $(SONAME) $(BUILD)/libsprawl.so

TO_BIN = $(DESTDIR)$(PREFIX)/bin
TO_LIB = $(DESTDIR)$(LIBDIR)
TO_INCLUDE = $(DESTDIR)$(PREFIX)/include
TO_DOCS = $(DESTDIR)$(PREFIX)/share/doc/sprawl
# Only root may refresh the loader's cache, and a staged tree is not in it.
REFRESH_LOADER = $(if $(DESTDIR),,@[ "$$(id -u)" != 0 ] || /sbin/ldconfig)

install: install-server install-client install-library

install-server: $(BUILD)/sprawl-server
	install -D -t "$(TO_BIN)" $<

install-client: $(BUILD)/sprawl
	install -D -t "$(TO_BIN)" $<
	for file in $(wildcard README.md) $(call files,docs,*); do \
	    install -D -m 644 $$file "$(TO_DOCS)/$$file" || exit; done

install-library: library
	install -D -m 644 -t "$(TO_INCLUDE)" client/lib/sprawl.h
	install -D -m 644 -t "$(TO_LIB)" $(BUILD)/$(SONAME) $(BUILD)/libsprawl.a
	ln -sf $(SONAME) "$(TO_LIB)/libsprawl.so"
	install -D -m 644 /dev/null "$(TO_LIB)/pkgconfig/sprawl.pc"
	printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(LIBDIR)' '' 'Name: sprawl' 'Version: $(VERSION)' \
	    'Description: Streams an endless procedural world from a Sprawl server' \
	    'Cflags: -I"$${prefix}/include"' 'Libs: -L"$${libdir}" -lsprawl' \
	    'Libs.private: $(LIBRARY_LIBS)' > "$(TO_LIB)/pkgconfig/sprawl.pc"
	$(REFRESH_LOADER)

uninstall:
	rm -f "$(TO_BIN)/sprawl-server" "$(TO_BIN)/sprawl" "$(TO_INCLUDE)/sprawl.h" \
	    $(foreach file,$(SONAME) libsprawl.so libsprawl.a pkgconfig/sprawl.pc,"$(TO_LIB)/$(file)")
	rm -rf "$(TO_DOCS)"
	$(REFRESH_LOADER)

deb:
	@.ci/packages deb
	@$(MAKE) -s $(IN_PARALLEL) all
	@MAKE='$(MAKE)' client/lib/package/deb.sh $(BUILD) $(VERSION)
