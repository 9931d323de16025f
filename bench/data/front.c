#include "bench/data/front.h"

#include <math.h>

static int compare_costs(gconstpointer left, gconstpointer right, gpointer points)
{
    const CostPair first = ((const CostPair *)points)[*(const int *)left];
    const CostPair second = ((const CostPair *)points)[*(const int *)right];
    if (first.x != second.x)
        return first.x < second.x ? -1 : 1;
    return (first.y > second.y) - (first.y < second.y);
}

IntArray front_of(const CostPair *points, int count)
{
    IntArray order = {0};
    for (int i = 0; i < count; i++)
        if (!isnan(points[i].x) && !isnan(points[i].y))
            ARRAY_PUSH(&order, i);
    if (order.count > 1) // the sort is stable
        g_qsort_with_data(order.items, order.count, sizeof(int), compare_costs, (gpointer)points);
    int kept = 0;
    for (int i = 0; i < order.count; i++)
        if (kept == 0 || points[order.items[i]].y < points[order.items[kept - 1]].y)
            order.items[kept++] = order.items[i];
    order.count = kept;
    return order;
}

double front_hypervolume(const CostPair *points, int count, CostPair limit)
{
    g_auto(IntArray) front = front_of(points, count);
    double volume = 0, ceiling = limit.y;
    for (int i = 0; i < front.count; i++) {
        const CostPair point = points[front.items[i]];
        if (point.x < limit.x && point.y < ceiling) {
            volume += (limit.x - point.x) * (ceiling - point.y);
            ceiling = point.y;
        }
    }
    return volume;
}
