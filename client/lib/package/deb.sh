#!/bin/sh
# Usage: deb.sh BUILD VERSION  Packs what `make install` installs into four packages in BUILD.
set -eu
umask 022
build=$(realpath "$1")
version=$2
runtime=libsprawl${version%.*}
libdir=/usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

stage() {
    "${MAKE:-make}" -s "$1" DESTDIR="$stage/$2" PREFIX=/usr LIBDIR="$libdir"
}

# The packages that hold the shared libraries which a binary links. The tool wants a source tree.
linked_by() (
    cd "$stage"
    mkdir -p debian && touch debian/control
    strip --strip-unneeded "$1"
    dpkg-shlibdeps -O "$1" 2>/dev/null | sed -n 's/^shlibs:Depends=//p' | grep .
)

# Usage: credit NAME PACKAGE  Carries the licence of a package whose files are built into NAME.
credit() {
    install -D -m 644 "/usr/share/doc/$2/copyright" "$stage/$1/usr/share/doc/$1/copyright.$2"
}

# Usage: pack NAME DEPENDS DESCRIPTION
pack() {
    size=$(du -sk "$stage/$1" | cut -f1)
    mkdir -p "$stage/$1/DEBIAN"
    cat >"$stage/$1/DEBIAN/control" <<END
Package: $1
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: Sprawl
Installed-Size: $size
Depends: $2
Description: $3
END
    dpkg-deb --root-owner-group --build "$stage/$1" "$build"
}

stage install-server sprawl-server
credit sprawl-server libjs-leaflet
install -m 644 build/wasm/licences.txt \
    "$stage/sprawl-server/usr/share/doc/sprawl-server/copyright.browser-client"
depends=$(linked_by sprawl-server/usr/bin/sprawl-server)
pack sprawl-server "$depends" "generates and streams an endless world of cities"

# The drivers are loaded at run time.
stage install-client sprawl
credit sprawl fonts-dejavu-core
depends=$(linked_by sprawl/usr/bin/sprawl)
pack sprawl "$depends, libgl1, libegl-mesa0, libgl1-mesa-dri" \
    "shows, records and exports a Sprawl world"

stage install-library libsprawl-dev
mkdir -p "$stage/$runtime$libdir" "$stage/$runtime/DEBIAN"
mv "$stage/libsprawl-dev$libdir"/libsprawl.so.* "$stage/$runtime$libdir"
strip --strip-debug "$stage/libsprawl-dev$libdir"/*.a
echo "activate-noawait ldconfig" >"$stage/$runtime/DEBIAN/triggers"
echo "libsprawl ${version%.*} $runtime (>= $version)" >"$stage/$runtime/DEBIAN/shlibs"
depends=$(linked_by "$runtime$libdir/libsprawl.so.${version%.*}")
pack "$runtime" "$depends" "brings a Sprawl world into another program"
pack libsprawl-dev "$runtime (= $version), libuv1-dev, libzstd-dev, libxxhash-dev, libcjson-dev" \
    "header, static libraries, manual and examples for libsprawl"
