// Shortest paths from vertex 0 over a matrix of weights, where a weight below 1 means no edge.
// Each step settles one vertex. `nearest` holds, for each step, the least distance of an unsettled
// vertex above that vertex's number, so that one atomic minimum finds both.
#define VERTEX_BITS 12
#define UNREACHED 0x7ffff

__kernel void start(__global int *distance, __global int *settled, __global int *nearest,
                    int vertices)
{
    int v = get_global_id(0);
    if (v >= vertices)
        return;
    distance[v] = v == 0 ? 0 : UNREACHED;
    settled[v] = 0;
    nearest[v] = v == 0 ? 0 : INT_MAX;
}

__kernel void relax(__global const int *weights, __global int *distance, __global int *settled,
                    __global int *nearest, int vertices, int step)
{
    int v = get_global_id(0);
    if (v >= vertices || settled[v])
        return;

    int u = nearest[step] & ((1 << VERTEX_BITS) - 1);
    if (v == u) {
        settled[v] = 1;
        return;
    }
    int weight = weights[u * vertices + v];
    int through = (nearest[step] >> VERTEX_BITS) + weight;
    if (weight > 0 && through < distance[v])
        distance[v] = through;
    atomic_min(&nearest[step + 1], (distance[v] << VERTEX_BITS) | v);
}
