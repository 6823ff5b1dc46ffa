#!/bin/sh
# Usage: fetch_sources.sh FOLDER PACKAGE...  Unpacks each of the distribution's source packages as
# FOLDER/PACKAGE. Apt works on lists of its own there, so this needs no root and changes nothing else.
set -eu
mkdir -p "$1"
cd "$1"
shift

rm -rf apt "$@"
mkdir -p apt/parts apt/lists/partial
eval "$(apt-config shell main Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
for list in "${main:-}" "${parts:-}"*.list "${parts:-}"*.sources; do
    [ ! -f "$list" ] ||
        sed -E '/^\s*deb-src\s/d; s/^\s*deb\s/deb-src /; s/^Types:.*/Types: deb-src/I' "$list" \
            >>"apt/parts/${list##*/}"
done

cat >apt/config <<END
Dir::Etc::SourceList "/dev/null";
Dir::Etc::SourceParts "$PWD/apt/parts";
Dir::State::Lists "$PWD/apt/lists";
Dir::Cache "$PWD/apt";
APT::Sandbox::User "$(id -un)";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END

echo "Fetching the sources of: $*" >&2
apt-get -qq -c apt/config update || true # a third party's archive may have no sources
for package; do
    (cd apt && apt-get -qq -c config source --download-only "$package")
    dpkg-source -q --no-check --no-copy -x apt/"$package"_*.dsc "$package"
done
rm -rf apt
