#!/bin/bash
# Usage: run.sh BUILD [OPTION...]  Starts a server and a window on it, and stops both together.
# Each option goes to the program that it belongs to. With no display, it takes a picture instead.
set -eu
build=$1
shift

# The programs' help says whose an option is. Those that both take make the world.
server_help=$("$build/sprawl-server" --help)
client_help=$("$build/sprawl" view --help)
server_options=() client_options=()

# The world as options alone, for the window's line that reopens a view. As in the server, a flag
# beats a variable.
declare -A world=()
while read -r option _; do
    name=${option#--}
    variable=SPRAWL_${name//-/_}
    variable=${variable^^}
    [[ $option != --* || $server_help != *$'\n'"  $option "* || -z ${!variable:-} ]] ||
        world[$name]=${!variable}
done <<<"$client_help"

while (($#)); do
    name=${1%%=*} option=$1
    shift
    [[ $name != --help && $name != -h ]] || exec "$build/sprawl" view --help
    if [[ $name != --* || $name == --version || $server_help != *$'\n'"  $name "* ]]; then
        client_options+=("$option")
        continue
    fi
    if [[ $option != *=* && $server_help == *$'\n'"  $name "[A-Z]* ]] && (($#)); then
        option+="=$1"
        shift
    fi
    server_options+=("$option")
    [[ $client_help != *$'\n'"  $name "* ]] || world[${name#--}]=${option#*=}
done

((${#world[@]})) || world[seed]=sprawl
variables=(SPRAWL_RUN_world=1)
for name in "${!world[@]}"; do
    variables+=("SPRAWL_RUN_$name=${world[$name]}")
done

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
admin=${admin#admin=}
admin=${admin/#0.0.0.0:/127.0.0.1:}
if [ -z "${SPRAWL_ADMIN_TOKEN:-}" ]; then
    # The server made a token, and has printed the dashboard's link with it.
    echo "The figures:    curl http://$admin/v1/stats" >&2
else
    token=
    for ((i = 0; i < ${#SPRAWL_ADMIN_TOKEN}; i++)); do
        character=${SPRAWL_ADMIN_TOKEN:i:1}
        [[ $character == [[:alnum:]_-] ]] || printf -v character %%%02X "'$character"
        token+=$character
    done
    echo "The dashboard:  http://$admin/#token=$token" >&2
    echo "The figures:    curl --oauth2-bearer \"\$SPRAWL_ADMIN_TOKEN\" http://$admin/v1/stats" >&2
fi

client=(env "${variables[@]}" "${tied[@]}" "$build/sprawl")
stream=${stream/#0.0.0.0:/127.0.0.1:}
if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    "${client[@]}" view "$stream" "${client_options[@]}"
else
    picture=$(realpath "$build")/sprawl.png
    "${client[@]}" capture "$stream" "${client_options[@]}" --out "$picture" >/dev/null
    echo "There is no display, so here is a picture instead: $picture" >&2
fi
