# Each program has its own variables, which outlast a launch; a range may be empty, and groups partial.
source "$(dirname "$0")/../../../harness/checks.sh"

values='724 724 713 724 724 713 722 722 713 724 724 712 724 724 712 in 2'
expected="$values
${values//7/5}"

cc "$HERE/host.c" -lOpenCL -o host
slotwise exec -q --machine urisc-simd --capture saved --stats host.json -- ./host "$(cat "$HERE/host.cl")" >output.txt
expect_equal "$(cat output.txt)" "$expected" "the platform's output"
expect_equal "$(jq -r .check host.json)" pass

# A captured launch has the whole range, and the variables as they were.
slotwise run -q saved/show.ini --machine urisc-simd --dump out=out.bin
expect_equal "$(od -An -v -td4 out.bin | xargs) in 2" "$values" "the captured launch's output"

slotwise cc -O1 --machine urisc-simd -cl-std=CL3.0 "$HERE/host.c" "$HERE/host.cl" -lOpenCL -o host.elf
expect_equal "$(slotwise run -q host.elf)" "$expected" "the static flow's output"
