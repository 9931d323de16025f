#include "bench/reference/reference.h"

enum { UNREACHED = 0x7ffff };

void reference_dijkstra(Reference *run)
{
    const int vertices = reference_parameter(run, "vertices");
    const int32_t *weights = REFERENCE_BUFFER(run, int32_t, "weights", vertices *vertices);
    int32_t *distance = REFERENCE_BUFFER(run, int32_t, "distance", vertices);
    int32_t *settled = REFERENCE_BUFFER(run, int32_t, "settled", vertices);
    for (int v = 0; v < vertices; v++) {
        distance[v] = v == 0 ? 0 : UNREACHED;
        settled[v] = 0;
    }
    for (int step = 0; step < vertices; step++) {
        int u = -1;
        for (int v = 0; v < vertices; v++)
            if (!settled[v] && (u < 0 || distance[v] < distance[u]))
                u = v;
        settled[u] = 1;
        for (int v = 0; v < vertices; v++)
            if (weights[u * vertices + v] > 0)
                distance[v] = MIN(distance[v], distance[u] + weights[u * vertices + v]);
    }
}
