# Shared by the tests of this folder.
source "$(dirname "${BASH_SOURCE[0]}")/../../harness/checks.sh"

# launch_file KERNEL [ARGUMENT...]: writes KERNEL.ini for a kernel of causes.cl.
launch_file() {
    printf '%s\n' '[launch]' "source = $HERE/causes.cl" "kernel = $1" "global = ${ITEMS:-256}" '[args]' \
        "in = uint[${ITEMS:-256}] random(1, 1000)" "out = uint[${ITEMS:-256}]" "${@:2}" >"$1.ini"
}

# program CALL CC-OPTION...: builds causes.c as a.elf, for vliw4 unless told otherwise.
program() {
    slotwise cc -O2 -g --machine vliw4 "-DCALL=$1" "${@:2}" "$HERE/causes.c" -o a.elf
}

holds() { jq -es "$1" "${@:2}" >/dev/null || fail "not $1: $(jq -c 'del(.machine_file)' "${@:2}" | cut -c -2000)"; }
