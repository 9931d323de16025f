# What OpenCL C 2.0 and 3.0 add, but for sub-groups.
source "$(dirname "$0")/../../../harness/checks.sh"
source "$HERE/verdicts.sh"

write_launch version_2.cl collectives 10x3 5x3 -cl-std=CL3.0
expect_right
write_launch version_2.cl partial_groups 11x5 4x2 -cl-std=CL2.0 'offset = 3, 2'
expect_right --machine urisc-simd
sed -i 's/CL2.0/& -cl-uniform-work-group-size/' launch.ini
expect_error 2 'does not divide the range' slotwise run launch.ini
write_launch version_2.cl count_launch 1 1 -cl-std=CL3.0 'repeat = 2' '[launch variables]' 'global = 1'
expect_right --machine urisc
write_launch version_2.cl generic_pointers 16 8 -cl-std=CL2.0 \
    '[args]' 'buffer = int[16] zero' 'given = local int[8]'
expect_right --method wfv
write_launch version_2.cl hidden_local 16 2 -cl-std=CL2.0
expect_right
write_launch version_2.cl atomics 32 16 -cl-std=CL3.0 '[args]' 'buffer = int[34] zero'
expect_right --method replicate
expect_error 1 "'atomics' acquires, .* which a manycore cannot" slotwise run launch.ini --machine metal
write_launch version_2.cl dot_products 16 8 -cl-std=CL3.0
expect_right --method wfv
expect_right --machine dsp4 --stats packed.json
expect_equal "$(jq '[.operations | keys[] | select(test("dot.*8"))] | length > 0' packed.json)" true

# A generic pointer whose origin can be seen costs nothing.
cat >helper.cl <<'END'
static int4 twice(const SPACE int *values, int i) { return 2 * vload4(i, values) + values[0]; }
kernel void k(global const int *in, global int4 *out) { out[get_global_id(0)] = twice(in, get_global_id(0)); }
END
code() { slotwise cc -S --machine urisc --wg 8 helper.cl -o - "$@" | grep -P '^\t[a-z]'; }
expect_equal "$(code -DSPACE= -cl-std=CL2.0)" "$(code -DSPACE=global)" "the code with a generic pointer"

refuse() {
    printf '%s\n' "$2" >absent.cl
    expect_error 1 "$1" slotwise cc -c -cl-std=CL2.0 absent.cl
}
refuse 'absent.cl:1: .*needs pipes' 'kernel void k(read_only pipe int p, global int *a) { read_pipe(p, a); }'
refuse "absent.cl:1:.*'get_default_queue'" \
    'kernel void k(void) { enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{}); }'
refuse "absent.cl:1: .*'far' is used but never defined" 'extern int far; kernel void k(void) { far++; }'
refuse "'huge' is too large" 'char huge[(16 << 20) + 1]; kernel void k(void) { huge[0]++; }'
