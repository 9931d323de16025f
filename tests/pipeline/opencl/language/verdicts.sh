# Runs kernels that judge themselves; see expect.h.

# write_launch SOURCE KERNEL GLOBAL LOCAL OPTIONS [LINE...]: the lines follow the launch's own.
write_launch() {
    cat >launch.ini <<INI
[args]
verdicts = int[${3//x/*}] zero
one = int 1
[launch]
source = $HERE/$1
options = $5
kernel = $2
global = $3
local = $4
INI
    printf '%s\n' "${@:6}" >>launch.ini
}

# expect_right [OPTION-OF-RUN...]: also that the reference run agrees, and finds nothing to warn of.
expect_right() {
    slotwise run -q launch.ini --max-cycles 20000000 --dump verdicts=verdicts.bin "$@" 2>warnings.txt ||
        fail "$(grep kernel launch.ini) with $*: $(cat warnings.txt)"
    expect_equal "$(od -An -v -td4 -w4 verdicts.bin | sort -u | xargs)$(cat warnings.txt)" 1 \
        "the verdicts of $(grep -E '^(kernel|local|options)' launch.ini | xargs) with $*"
}
