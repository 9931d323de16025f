# Stray accesses of kernels, and mapping through the compiler, the linker and launch files.
source "$(dirname "$0")/../../harness/checks.sh"

cat >stray.cl <<'TEXT'
__kernel void stray(__global const int *in, __global short *out, __local int *tile, int4 by)
{
    int id = get_global_id(0);
    tile[id + by.x] = in[id + by.y];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id + by.z] = tile[7 - id];
}
TEXT
cat >stray.ini <<'TEXT'
[params]
x = 0
y = 0
z = 0
[launch]
source = stray.cl
global = 8
local = 8
[args]
in = int[8] iota
out = short[8]
tile = local int[8]
by = int4 x, y, z, 0
TEXT
for machine in urisc vliw4-simd; do
    run=(slotwise run stray.ini --machine $machine)
    expect_error 1 "^stray.cl:4: error: .*store.* outside 'tile': at offset 32 of its 32 bytes" \
        "${run[@]}" --param x=1
    expect_error 1 "^stray.cl:4: error: .*load.* outside 'in': at offset -4 " "${run[@]}" --param y=-1
    expect_error 1 "^stray.cl:6: error: .*2-byte store.* outside 'out': at offset 16 " \
        "${run[@]}" --param z=1
done

cat >mapped.cl <<'TEXT'
__constant short weights[4] = {3, 1, 4, 1};
__kernel void mapped(__global const int4 *in, __global char *out, __local int *passed)
{
    __local short own[8];
    int id = get_local_id(0);
    own[id] = weights[in[id].x & 3];
    passed[id] = in[id].x;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = own[7 - id] + passed[id ^ 1];
}
TEXT
cat >mapped.ini <<'TEXT'
[launch]
source = mapped.cl
global = 8
local = 8
[args]
in = int4[8] iota
out = char[8]
passed = local int[8]
TEXT
memories=(--set memory.a.latency=9 --set memory.b.latency=1 --set memory.c.latency=1 --set memory.d.latency=1)

# Prints the accesses to all memories but the first.
accesses() {
    slotwise run "$@" "${memories[@]}" --stats stats.json >figures.txt 2>&1 || fail "$(cat figures.txt)"
    jq -c '[.memories[1:][].accesses]' stats.json
}
kernel=(mapped.ini --machine urisc --method plain)
expect_equal "$(accesses "${kernel[@]}")" '[0,0,0]'
expect_equal "$(accesses "${kernel[@]}" --set mapping.spaces=1:1-2:2-3:3)" '[16,8,32]'
expect_equal "$(accesses "${kernel[@]}" --set mapping.types=i16:1-v4i32:2-i8:3)" '[24,8,8]'
expect_equal "$(accesses "${kernel[@]}" --set 'mapping.variables=own:b, weights:c, passed:d')" '[16,8,16]'
expect_error 1 "the memory 'b' has 40 bytes, too few for 48 " \
    slotwise run "${kernel[@]}" "${memories[@]}" --set b.size=40 --set mapping.spaces=local:b

cat >mapped.c <<'TEXT'
volatile short halves[3];
volatile float single;
int main(void)
{
    static volatile int counter;
    halves[0] = halves[1] = 1;
    single = 2;
    return counter + counter + counter + counter;
}
TEXT
slotwise cc --machine urisc -O2 mapped.c -o mapped.elf
expect_equal "$(accesses mapped.elf --set mapping.types=i16:b-f32:c --set mapping.variables=counter:d)" \
    '[2,1,4]'
