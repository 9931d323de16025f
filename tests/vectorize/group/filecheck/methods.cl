// RUN: ir() { slotwise cc -O2 -S -emit-llvm --machine urisc-simd --wg 4 "$@" %s -o -; }
// RUN: ir --method plain | FileCheck %s --check-prefix=PLAIN --implicit-check-not='x i32>'
// RUN: ir --method loops | FileCheck %s --check-prefix=LANES
// RUN: ir --method wfv | FileCheck %s --check-prefix=LANES
// RUN: ir --method unroll | FileCheck %s --check-prefix=UNROLL --implicit-check-not='x i32>'
// RUN: ir --method replicate | FileCheck %s --check-prefix=COPIES --implicit-check-not=saved
// RUN: ir --method auto | FileCheck %s --check-prefix=LANES --implicit-check-not=saved
// RUN: ir --method auto --dump-after plan 2>&1 | FileCheck %s --check-prefix=PLANS

kernel void scale(global const int *in, global int *out, int factor)
{
    int value = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = value * factor;
}

// PLAIN: %saved = alloca [16 x i8]
// PLAIN: store i32 {{.*}} !llvm.access.group
// PLAIN: store i32 {{.*}} addrspace(1) {{.*}} !llvm.access.group
// PLAIN: "llvm.loop.parallel_accesses"

// LANES: load <4 x i32>, ptr addrspace(1)
// LANES: store <4 x i32> {{.*}} addrspace(1)

// UNROLL: %saved = alloca [16 x i8]
// UNROLL-COUNT-4: store i32 %{{[^ ]*}}, ptr %
// UNROLL-COUNT-4: load i32, ptr %

// COPIES-COUNT-4: load i32, ptr addrspace(1)
// COPIES-COUNT-4: store i32 {{.*}} addrspace(1)

// PLANS: plan: {{.*}} one at a time along x, with the groups merged
// PLANS: plan: {{.*}} 4 at a time along x, with the groups merged
