// What cannot be widened: whole regions, and single operations inside widened ones.

kernel void takes_a_lock(global int *out, int n)
{
    while (atomic_cmpxchg(&out[0], 0, 1) != 0) {
    }
    volatile global int *total = &out[1];
    *total += get_global_id(0);
    atomic_xchg(&out[0], 0);
}

kernel void huge_array(global int *out, int n)
{
    int id = get_global_id(0);
    int own[20000];
    own[id * n] = id;
    own[19999 - id] = 1;
    out[id] = own[3 * id] + own[19999 - id * n / 3];
}

typedef struct {
    int a, b, c;
} Triple;

__attribute__((noinline)) Triple rotate_triple(Triple triple)
{
    return (Triple){triple.b, triple.c, triple.a};
}

kernel void calls(global int *out, int n)
{
    int id = get_global_id(0);
    Triple triple = {id, n, id * id};
    if (id % 3 == 1) {
        triple = rotate_triple(triple);
        printf("item %d\n", id);
    }
    out[id] = triple.a + 10 * triple.b + 100 * triple.c;
}
