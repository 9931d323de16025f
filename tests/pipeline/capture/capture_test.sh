# exec --capture, --explain and --profile.
source "$(dirname "$0")/../../harness/checks.sh"

cc -std=c11 -Wall -Wextra -Werror "$HERE/host.c" -lOpenCL -o host
mkdir -p 'my headers/deep'
printf '#pragma once\r\n#include "deep/count.h"\r\n' >'my headers/terms.h'
echo '#define TERMS (BASE + 1)' >'my headers/deep/count.h'
options='-I "my headers" -D BASE=2 "-DNOTE=\"it'\''s ; # ${x}\"" -cl-no-signed-zeros'
folder='out; $(a) "b"/ü'
host=(./host "$HERE/kernels.cl" "$options")

mkdir -p "$folder"
echo mine >"$folder/sum.ini"
slotwise exec -q --capture "$folder" --stats exec.json --explain why.txt --profile costs.json \
    --profile costs.txt -- "${host[@]}" source 2>warnings.txt
expect_equal "$(<"$folder/sum.ini")" mine "the user's own file"
rm "$folder/sum.ini"

expect_equal "$(jq .total.cycles costs.json)" "$(jq .cycles exec.json)" "the profile's cycles"
expect_equal "$(jq .total.ops costs.json)" "$(jq .ops exec.json)" "the profile's operations"
expect_match costs.txt '^ +[0-9]+ .*out\[i\] \+= in\[i\] % 7'
expect_match why.txt "^$(jq .cycles exec.json) cycles on vliw4-simd"
expect_equal "$(awk '/^ +[0-9]+ +[0-9.]+%  [a-z]/ { sum += $1 } END { print sum }' why.txt)" "$(jq .cycles exec.json)" \
    "the sum of the explanation's parts"
expect_match why.txt '^  cause: [a-z ]+: '
expect_match why.txt '^kernel paint, in groups of 4x2$'
expect_match why.txt '^  <source>:[0-9]+: barrier\(CLK_LOCAL_MEM_FENCE\);$'

# A linked program is saved as bitcode. Two processes add up, and save what they share once.
slotwise exec -q --capture linked --capture-limit 2 --stats linked.json --profile twice.json -- \
    bash -c '"$@" && "$@"' - "${host[@]}" linked 2>warnings.txt
expect_match warnings.txt "kernel 'sum' has more distinct launches than the 2"
expect_equal "$(cd linked && echo *.ini)" "gr____e.ini race.ini sum-2.ini sum.ini"
expect_equal "$(jq .total.cycles twice.json)" "$(jq .cycles linked.json)" "two processes' cycles"

# Every file stands alone. The second launch of `sum` differs from the first only in its data.
rm -r 'my headers'
mv "$folder" moved
expect_equal "$(echo moved/*.ini | wc -w)" 9 "the number of launch files"
launches=(paint sum-2 - sum-3 sum-4 sum-5 sum-6 sum-7 race gr____e)
for i in "${!launches[@]}"; do
    [[ ${launches[i]} != - ]] || continue
    slotwise run "moved/${launches[i]}.ini" -q --stats run.json 2>warnings.txt
    expect_equal "$(jq -c '[.cycles, .check]' run.json)" \
        "$(jq -c ".launches[$i] | [.cycles, .check]" exec.json)" "the run of ${launches[i]}"
done
slotwise run linked/sum.ini -q --stats run.json
expect_equal "$(jq .cycles run.json)" "$(jq '.launches[0].cycles' linked.json)" "bitcode's cycles"

slotwise run moved/gr____e.ini -q --reference none --dump out=out.bin
expect_equal "$(od -An -tx4 -j32 -N32 out.bin | xargs)" \
    "80000000 7f7fffff 00000001 ff800000 00000001 00000000 00000000 80000000" "the values"
expect_match moved/paint.ini '^photo = image2d bgra unorm_int8\[8 x 8\] file'
expect_match moved/paint.ini '^how = sampler\(normalized, repeat, linear\)$'
slotwise sweep moved/sum-4.ini --machine vliw4 --jobs 1 --out sweep >/dev/null
expect_match sweep/results.csv ',pass,'

expect_error 2 'cannot capture into' slotwise exec --capture host/below -- true
expect_error 2 "needs a folder's name" slotwise exec --capture '' -- true
expect_error 2 'would overwrite this input' slotwise exec --explain host -- ./host
