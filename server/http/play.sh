#!/bin/sh
# Usage: play.sh FOLDER FILE...  Compresses the browser client's files into the folder, and prints
# the copies' names. A file of which gzip saves less than a twentieth gets none.
set -eu
folder=$1
shift

# Usage: compress FILE SUFFIX COMMAND...  Sets `copy`. Brotli is slow, so copies are kept by checksum.
compress() {
    file=$1 copy=$folder/$(cksum <"$1" | tr ' ' -)/${1##*/}.$2
    shift 2
    if [ ! -e "$copy" ]; then
        mkdir -p "${copy%/*}"
        "$@" <"$file" >"$copy.part"
        mv "$copy.part" "$copy"
    fi
}

for original; do
    compress "$original" gz gzip --best --no-name
    [ $(($(wc -c <"$copy") * 20)) -le $(($(wc -c <"$original") * 19)) ] || continue
    echo "$copy"
    compress "$original" br brotli --best
    echo "$copy"
done
