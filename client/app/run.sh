#!/bin/bash
# Usage: run.sh BUILD [OPTION...]  Starts a server and a window on it, and stops both together.
# Each option goes to the program that it belongs to. With no display, it takes a picture instead.
set -eu
build=$1
shift

server_options=() client_options=() world=()
while (($#)); do
    case ${1%%=*} in
    --help | -h) exec "$build/sprawl" view --help ;;
    --lan) server_options+=("$1") ;;
    --seed | --preset | --config | --listen | --admin | --http | --threads | --cache-mb | --max-clients)
        option=$1
        if [[ $option != *=* ]] && (($# > 1)); then
            shift
            option+="=$1"
        fi
        server_options+=("$option")
        [[ ! $option =~ ^--(seed|preset|config)=(.*) ]] ||
            world+=("SPRAWL_RUN_${BASH_REMATCH[1]^^}=${BASH_REMATCH[2]}")
        ;;
    *) client_options+=("$1") ;;
    esac
    shift
done
((${#world[@]})) || world=("SPRAWL_RUN_SEED=${SPRAWL_SEED:-sprawl}")

# The kernel ends each program when this script ends, however that comes about.
tied=(setpriv --pdeathsig TERM)
complaints=$(mktemp)
server=
finish() {
    rm -f "$complaints"
    # After Ctrl-C `wait` returns at once, but the server's output ends only with the server.
    [ -z "$server" ] || { kill "$server" && cat <&"$output"; } 2>/dev/null || true
}
trap finish EXIT

start_server() {
    exec {output}< <(exec "${tied[@]}" "$build/sprawl-server" --quiet "$@" "${server_options[@]}" 2>"$complaints")
    server=$!
    read -r _ stream admin _ <&"$output"
}

if ! start_server; then
    if ! start_server --listen 127.0.0.1:0 --admin 127.0.0.1:0; then
        cat "$complaints" >&2
        wait "$server" || exit
        exit 1
    fi
    echo "The usual ports are taken, so this server has others." >&2
fi
cat "$complaints" >&2
stream=${stream#stream=}
echo "The server's figures:  curl http://${admin#admin=}/v1/stats" >&2
echo "Its dashboard:         http://${admin#admin=}/" >&2

client=(env "${world[@]}" "${tied[@]}" "$build/sprawl")
stream=${stream/#0.0.0.0:/127.0.0.1:}
if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    "${client[@]}" view "$stream" "${client_options[@]}"
else
    picture=$(realpath "$build")/sprawl.png
    "${client[@]}" capture "$stream" "${client_options[@]}" --out "$picture" >/dev/null
    echo "There is no display, so here is a picture instead: $picture" >&2
fi
