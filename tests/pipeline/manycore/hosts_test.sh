# OpenCL host programs on both platforms: native under exec, and on the master in the static flow.
source "$(dirname "$0")/checks.sh"

cp "$SLOTWISE_SOURCE"/examples/opencl/smooth.* .
cc smooth.c -lOpenCL -o smooth
cc "$HERE/binary_host.c" -lOpenCL -o binary_host
cp "$HERE/binary_host.cl" .
printed='compute units: 8
item 5 says 2.5
pixels: 10 11 12 13'

for machine in metal arachnoc; do
    slotwise exec --machine $machine -q --stats exec.json -- ./smooth >output.txt
    expect_match output.txt '^4096 of 4096 values agree'
    expect_whole_ledger exec.json
    expect_match output.txt "^kernel time: $((10 * $(jq .cycles exec.json))) ns$"
    slotwise run smooth.ini --machine $machine -q --stats launch.json
    expect_equal "$(jq .cycles exec.json)" "$(jq .cycles launch.json)" "the cycles under exec"
    expect_equal "$(slotwise exec --machine $machine -q -- ./binary_host)" "$printed"

    slotwise cc -O2 --machine $machine "$HERE/binary_host.c" binary_host.cl -lOpenCL -o app.elf
    expect_equal "$("$SIMULATE" run app.elf -q --stats app.json)" "$printed"
    expect_whole_ledger app.json
    expect_equal "$(jq '.host.cycles + .launches[0].cycles == .cycles' app.json)" true
done

slotwise exec --machine arachnoc -q --stats two.json -- bash -c './smooth && ./smooth' >/dev/null
expect_equal "$(jq -c '[.cycles, .flits]' two.json)" "$(jq -c '[2 * .cycles, 2 * .flits]' exec.json)"
