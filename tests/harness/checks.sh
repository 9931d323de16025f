# Sourced by every end-to-end test. It stops at the first failure, runs the test in a scratch
# folder, and puts slotwise and LLVM's tools on the path. $HERE is the test's own folder.
set -euo pipefail

HERE=$(cd "$(dirname "$0")" && pwd)
SLOTWISE_SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
SLOTWISE_BUILD=${SLOTWISE_BUILD:-$SLOTWISE_SOURCE/build}
PATH=$SLOTWISE_BUILD/bin:${LLVM_BINDIR:-$(llvm-config-22 --bindir)}:$PATH
export SLOTWISE_CACHE_DIR=${SLOTWISE_CACHE_DIR:-$SLOTWISE_BUILD/test-cache}
REFERENCE_MACHINES=(urisc urisc-simd vliw4 vliw4-simd)

SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
cd "$SCRATCH"

fail() {
    echo "FAILED at ${BASH_SOURCE[-1]##*/}:${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

# expect_equal ACTUAL EXPECTED [WHAT]
expect_equal() {
    [[ $1 == "$2" ]] || fail "${3:-the value} is '$1', expected '$2'"
}

# expect_at_most ACTUAL LIMIT [WHAT]
expect_at_most() {
    [[ $1 =~ ^[0-9]+$ ]] && (($1 <= $2)) || fail "${3:-the value} is '$1', expected at most $2"
}

# expect_match FILE REGEX
expect_match() {
    grep -Eq -- "$2" "$1" || fail "$1 has no line like '$2':"$'\n'"$(head -n 40 "$1")"
}

# expect_error STATUS REGEX COMMAND...: the command exits with STATUS and says REGEX on stderr.
expect_error() {
    local expected=$1 pattern=$2 status=0
    shift 2
    "$@" >stdout.txt 2>stderr.txt || status=$?
    ((status == expected)) ||
        fail "'$*' exited with $status, expected $expected:"$'\n'"$(head -n 40 stderr.txt)"
    expect_match stderr.txt "$pattern"
}
