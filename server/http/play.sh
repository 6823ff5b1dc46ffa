#!/bin/sh
# Usage: play.sh FOLDER FILE...  Compresses the browser client's files into the folder, and prints
# the names of the copies that save at least a twentieth.
set -eu
folder=$1
shift

# Usage: compress FILE SUFFIX COMMAND...  Brotli is slow, so a copy is kept under its checksum.
compress() {
    file=$1 copy=$folder/$(cksum <"$1" | tr ' ' -)/${1##*/}.$2
    shift 2
    if [ ! -e "$copy" ]; then
        mkdir -p "${copy%/*}"
        "$@" <"$file" >"$copy.part"
        mv "$copy.part" "$copy"
    fi
    [ $(($(wc -c <"$copy") * 20)) -gt $(($(wc -c <"$file") * 19)) ] || echo "$copy"
}

for original; do
    compress "$original" gz gzip --best --no-name
    compress "$original" br brotli --best
done
