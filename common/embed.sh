#!/bin/sh
# Usage: embed.sh TABLE FILE...  Prints C that holds the files, as common/embedded.h describes.
# A file is named by its path after $EMBED_ROOT if that is set, and else without its folder.
set -eu
table=$1
shift

echo '#include "common/embedded.h"'
index=0
for file; do
    # The checksum tells a compiler cache that the file has changed.
    cat <<END
__asm__(EMBED("${table}_$index", "$file") "/* $(cksum <"$file") */");
extern const uint8_t ${table}_${index}[] __attribute__((visibility("hidden")));
END
    index=$((index + 1))
done

echo "const struct embedded_file ${table}[] = {"
index=0
for file; do
    name=${file#"${EMBED_ROOT:-${file%/*}}"/}
    echo "    {\"$name\", ${table}_$index, $(wc -c <"$file")},"
    index=$((index + 1))
done
echo '    {0},'
echo '};'
