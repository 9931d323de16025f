#!/usr/bin/env bash
# Division, floating point and the maths built-ins in kernels: right, and at the expected speed.
# Each run is checked against the kernel's unoptimized scalar run, which calls the library.
source "$(dirname "$0")/../../harness/checks.sh"
ITEMS=512

# cycles TYPE EXPRESSION OPTION...: prints those for one work-item, rounded up.
cycles() {
    local fill='random(1, 1000000)'
    [[ $1 != float && $1 != double ]] || fill='random(0.01, 9)'
    cat >apply.ini <<INI
[launch]
source = apply.cl
global = $ITEMS
local = 64
options = -DTYPE=$1 "-DEXPRESSION=$2"
[args]
xs = $1[$ITEMS] $fill
ys = $1[$ITEMS] $fill
results = $1[$ITEMS] zero
u = $1 7
INI
    slotwise run apply.ini -q --stats stats.json "${@:3}" || fail "$*"
    expect_equal "$(jq -r .check stats.json)" pass "the check of $*"
    jq ".cycles / $ITEMS | ceil" stats.json
}

# expect_cycles LIMIT TYPE EXPRESSION OPTION...
expect_cycles() {
    local found
    found=$(cycles "${@:2}")
    expect_at_most "$found" "$1" "the cycles for each item of ${*:2}"
}

# widens TYPE EXPRESSION: four lanes are at least twice as fast as the best scalar code.
widens() {
    local scalar
    scalar=$(cycles "$@" --machine urisc)
    expect_cycles $((scalar / 2)) "$@" --machine urisc-simd
}

cp "$HERE/kernels/apply.cl" .

widens int 'x / y'
widens float 'x * y + u'
widens double 'x + y'
widens float 'exp(x) * sin(y)'
widens float 'atan(x)'
widens double 'exp(x)'

# A uniform divisor is inverted once.
expect_cycles 12 int 'x / u' --machine urisc
expect_cycles 4 uint 'x % u' --machine urisc-simd
(($(cycles int 'x / u' --machine urisc --disable invariant-divisors) > 12)) ||
    fail "--disable invariant-divisors changes nothing"

# The guard does not keep a loop from being pipelined.
expect_cycles 20 float 'x * y + u' --machine vliw4
expect_cycles 6 float 'x * y + u' --machine vliw4-simd

# Units are used where the machine has them.
expect_cycles 6 int 'x / y' --machine urisc --set div.slots=0
expect_cycles 3 float 'sqrt(x / y + u)' --machine urisc-simd --set fpu.slots=0
