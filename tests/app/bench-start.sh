#!/usr/bin/env bash
# bench-start.sh EMPTY GROUPSCOPE: the median time of each to its first frame, taking turns.
set -euo pipefail
[[ -n ${DISPLAY:-} ]] || exec xvfb-run -a -s '-screen 0 1366x768x24' "$0" "$@"
export GSK_RENDERER=cairo GDK_DEBUG=gl-disable GTK_A11Y=none DBUS_SESSION_BUS_ADDRESS=disabled:
unset G_DEBUG MALLOC_PERTURB_
rounds=15

milliseconds() {
    local start=${EPOCHREALTIME/./}
    "$1" >/dev/null 2>&1
    echo $(((${EPOCHREALTIME/./} - start) / 1000))
}

median() {
    printf '%s\n' "$@" | sort -n | sed -n "$((rounds / 2 + 1))p"
}

empty=()
ours=()
for ((round = 0; round < rounds; round++)); do
    empty+=("$(milliseconds "$1")")
    ours+=("$(milliseconds "$2")")
done
echo "First frame: an empty window $(median "${empty[@]}") ms, Groupscope $(median "${ours[@]}") ms"
