#include "bench/reference/reference.h"

typedef struct Point {
    float x, y;
} Point;

static float squared_distance(Point from, Point to)
{
    return (from.x - to.x) * (from.x - to.x) + (from.y - to.y) * (from.y - to.y);
}

void reference_kmeans(Reference *run)
{
    const int n = reference_parameter(run, "n"), k = reference_parameter(run, "k");
    const Point *points = REFERENCE_BUFFER(run, Point, "points", n);
    const Point *centres = REFERENCE_BUFFER(run, Point, "centres", k);
    int32_t *cluster = REFERENCE_BUFFER(run, int32_t, "cluster", n);
    for (int i = 0; i < n; i++) {
        cluster[i] = 0;
        for (int c = 1; c < k; c++)
            if (squared_distance(points[i], centres[c]) <
                squared_distance(points[i], centres[cluster[i]]))
                cluster[i] = c;
    }
}
