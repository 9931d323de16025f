#!/usr/bin/env bash
# The benchmarks in C: their checksums are the host's, and every command takes them by name.
source "$(dirname "$0")/../harness/checks.sh"
programs=$SLOTWISE_SOURCE/bench/programs

sources=("$programs"/*.c)
gcc -c "$programs/harness/check.c"
for source in "${sources[@]}" "$programs"/dsp/*.c; do
    gcc -I "$programs" "$source" check.o -o host
    ./host || fail "$source has another checksum on the host"
done

touch crc # a file of a benchmark's name changes nothing for a sweep
slotwise sweep programs --no-baseline --no-plots --jobs 1 --out all >tables.txt
expect_equal "$(grep -c ',vliw4-simd,,,auto,.*,pass,' all/results.csv)" "${#sources[@]}" "the rows that pass"
rm crc

slotwise run CRC --machine vliw4 --profile crc.json >figures.txt
expect_match figures.txt '^check +pass'
slotwise explain crc --machine vliw4 --profile-use crc.json >explained.txt
expect_match explained.txt 'crc\.c:[0-9]+'
expect_error 2 'is for kernels' slotwise run crc --wg 4
expect_error 2 "did you mean 'interpreter'" slotwise run interpeter

# A wrong result fails the check.
mkdir -p copy/bin copy/share/slotwise
cp "$SLOTWISE_BUILD/bin/slotwise" copy/bin
ln -s "$SLOTWISE_BUILD"/share/slotwise/{include,lib} copy/share/slotwise
cp -r "$SLOTWISE_BUILD/share/slotwise/programs" copy/share/slotwise
sed -i 's/return ~crc/return crc/' copy/share/slotwise/programs/crc.c
expect_error 1 '^crc: error: its checksum' copy/bin/slotwise run crc
expect_match stdout.txt '^check +fail'
