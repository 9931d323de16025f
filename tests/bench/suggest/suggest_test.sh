# The machine that `suggest` writes gives the cycles that it reports.
source "$(dirname "$0")/../../harness/checks.sh"

cat >mask.cl <<'TEXT'
kernel void mask(global uint *x)
{
    uint v = x[get_global_id(0)];
    for (int round = 0; round < 4; round++)
        v = ((v ^ v >> 7) & 0x0f0f0f0f) + (v << 3);
    x[get_global_id(0)] = v;
}
TEXT
printf '[launch]\nsource = mask.cl\nglobal = 1024\nlocal = 16\n[args]\nx = uint[1024] random(0, 99999999)\n' >mask.ini
slotwise suggest mask.ini --count 1 --runs 2 --out found.ini >said.txt
read -r before after < <(sed -nE 's/^;   mask.ini: ([0-9]+) to ([0-9]+) cycles$/\1 \2/p' found.ini)
expect_at_most $((after * 2)) "$before" "twice the cycles with the operation"
expect_match found.ini '^unit = mul$'
slotwise run mask.ini --quiet --stats before.json
slotwise run mask.ini --quiet --stats after.json --machine found.ini
expect_equal "$(jq -s -c 'map(.cycles)' before.json after.json)" "[$before,$after]"
expect_equal "$(jq -c '[.check, .operations.vop1 > 0, .warnings]' after.json)" '["pass",true,[]]'

# One round is a chain of four operations, and so takes two cycles.
sed 's/round < 4/round < 1/' -i mask.cl
slotwise suggest mask.ini --count 1 --runs 1 --out one.ini >said.txt
expect_match one.ini '^latency = 2$'

expect_error 2 'needs --out FILE' slotwise suggest mask.ini
expect_error 2 'would overwrite this input' slotwise suggest mask.ini --machine found.ini --out found.ini
expect_error 2 'absent.ini does not run' slotwise suggest absent.ini --out found.ini
expect_match found.ini '^\[operation op1\]$'
