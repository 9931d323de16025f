#include "bench/render/point_labels.h"

#include <glib.h>
#include <math.h>

static const double gap = 0.035; // from the point to the label's edge
enum { MOST_TRIED = 64 };        // no figure has room for more

static bool overlap(Box left, Box right)
{
    return 2 * fabs(left.x - right.x) < left.width + right.width &&
           2 * fabs(left.y - right.y) < left.height + right.height;
}

static double distance(Box box, Box point)
{
    return hypot(fmax(fabs(point.x - box.x) - box.width / 2, 0),
                 fmax(fabs(point.y - box.y) - box.height / 2, 0));
}

// Outside the plot, a label would run into the tics.
static bool suits(const LabelSpace *space, const PointLabel *label, Box box)
{
    if (!(box.x >= box.width / 2 && box.x + box.width / 2 <= space->width &&
          box.y >= box.height / 2 && box.y + box.height / 2 <= space->height))
        return false;
    for (const PointLabel *other = space->labels.items;
         other < space->labels.items + space->labels.count; other++)
        if (other != label && ((other->is_placed && overlap(other->box, box)) ||
                               distance(box, other->point) <= distance(box, label->point)))
            return false;
    return true;
}

static void place(const LabelSpace *space, PointLabel *label)
{
    static const int ways[][2] = {{-1, -1}, {-1, 0}, {0, -1}, {1, 1},
                                  {1, 0},   {0, 1},  {1, -1}, {-1, 1}};
    int fewest = G_MAXINT;
    for (size_t way = 0; way < G_N_ELEMENTS(ways); way++) {
        const double apart = ways[way][0] && ways[way][1] ? gap / 2 : gap;
        Box box = label->box;
        box.x = label->point.x + ways[way][0] * (apart + box.width / 2);
        box.y = label->point.y + ways[way][1] * (apart + box.height / 2);
        int covered = suits(space, label, box) ? 0 : G_MAXINT;
        for (int i = 0; covered < fewest && i < space->marks.count; i++)
            covered += overlap(space->marks.items[i], box) &&
                       distance(space->marks.items[i], label->point) > 0;
        if (covered < fewest) {
            fewest = covered;
            label->box = box;
        }
    }
    label->is_placed = fewest < G_MAXINT;
}

void labels_place(LabelSpace *space)
{
    const int count = space->labels.count;
    PointLabel *labels = space->labels.items;
    g_autofree double *gains = g_new(double, count);
    for (int i = 0; i < count; i++)
        gains[i] =
            i == 0 || i == count - 1 ? INFINITY : fabs(labels[i].point.y - labels[i - 1].point.y);
    for (int turn = 0; turn < MIN(count, MOST_TRIED); turn++) {
        int next = 0;
        for (int i = 1; i < count; i++)
            next = gains[i] > gains[next] ? i : next;
        gains[next] = -1;
        place(space, &labels[next]);
    }
}
