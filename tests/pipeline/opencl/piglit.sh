#!/usr/bin/env bash
# Runs Debian's piglit tests for OpenCL under `slotwise exec`, and compares each result with
# piglit_results.txt, where whatever is not listed must pass.
#
#     piglit.sh [PATTERN [OPTION-OF-EXEC...]]
#
# PATTERN is a regular expression over the tests' names, such as '^api/' or 'atomic'.
source "$(dirname "$0")/../../harness/checks.sh"

TIME_LIMIT=${TIME_LIMIT:-600} # seconds, after which a test counts as a crash
pattern=${1:-.}
options=("${@:2}")
piglit=$(dpkg -L piglit | grep 'lib/.*/piglit$' | head -n 1)

list_tests() (
    cd "$piglit"
    for program in bin/cl-api-*; do echo "api/${program#bin/cl-api-}"; done
    for program in bin/cl-custom-* bin/cl-program-*; do
        [[ $program == */cl-program-tester ]] || echo "other/${program#bin/cl-}"
    done
    find tests/cl/program generated_tests/cl -name '*.cl' -o -name '*.program_test' | LC_ALL=C sort
)

# A skip exits with 0, as does a test that finds no platform, so only the last line counts.
result_of() {
    local command
    case $1 in
    api/*) command=("$piglit/bin/cl-api-${1#api/}") ;;
    other/*) command=("$piglit/bin/cl-${1#other/}") ;;
    # These ask for a device with all of OpenCL C 2.0, but use only its generic pointers.
    *-generic.cl)
        sed 's/^clc_version_min: 20/build_options: -cl-std=CL2.0/' "$piglit/$1" >generic.cl
        command=("$piglit/bin/cl-program-tester" generic.cl)
        ;;
    *) command=("$piglit/bin/cl-program-tester" "$piglit/$1") ;;
    esac
    timeout "$TIME_LIMIT" \
        slotwise exec -q "${options[@]}" -- "${command[@]}" >log 2>&1 </dev/null || true
    sed -n 's/^PIGLIT: {"result": "\([a-z]*\)" }$/\1/p' log | tail -n 1 | grep . || echo crash
}

declare -A expected=() passed=() total=()
while read -r result name; do
    expected[$name]=$result
done < <(grep '^[a-z]' "$HERE/piglit_results.txt")

TIMEFORMAT='%U %S'
surprises=0
for name in $(list_tests | grep -E -- "$pattern"); do
    result=$({ time result_of "$name"; } 2>times)
    [[ $name == api/* || $name == other/* ]] && kind=${name%%/*} || kind=program
    total[$kind]=$((${total[$kind]:-0} + 1))
    [[ $result != pass ]] || passed[$kind]=$((${passed[$kind]:-0} + 1))
    echo "$result $name ($(awk '{ print $1 + $2 }' times) s of CPU)"
    if [[ $result != "${expected[$name]:-pass}" ]]; then
        ((++surprises))
        echo "    $name should ${expected[$name]:-pass}"
        grep -iE 'error|fail|expect' log | head -n 4 | cut -c 1-200 | sed 's/^/    /' || true
    fi
done
for kind in "${!total[@]}"; do
    echo "$kind tests: ${passed[$kind]:-0} of ${total[$kind]} pass"
done | sort
((${#total[@]} > 0)) || fail "no test's name matches '$pattern'"
((surprises == 0))
