// An example of a plug-in for --assign. Each op joins the cluster that computes most of its
// operands, unless that one already has more than its share of the work. An op with no such
// operands starts a new chain, in the cluster with the least work.
#include <slotwise_clusters.h>

enum { UNPLACED = -1 };

static int operands_in(const SlotwiseRegion *region, const int *cluster, int op, int wanted)
{
    int count = 0;
    for (int i = 0; i < region->read_count; i++) {
        const int writer = region->operands[region->reads[i].operand].op;
        count += region->reads[i].op == op && writer != SLOTWISE_ON_ENTRY &&
                 !region->choices[writer].is_repeated && cluster[writer] == wanted;
    }
    return count;
}

static int choose(const SlotwiseRegion *region, const int *cluster, const int *work, int op)
{
    const int share = region->op_count / region->cluster_count + 1;
    int best = UNPLACED;
    int best_score = 0;
    for (int own = 0; own < region->cluster_count; own++) {
        if (!(region->choices[op].clusters >> own & 1))
            continue;
        const int pull = work[own] > share ? 0 : operands_in(region, cluster, op, own);
        const int score = pull * region->op_count - work[own];
        if (best == UNPLACED || score > best_score) {
            best = own;
            best_score = score;
        }
    }
    return best;
}

bool slotwise_assign(const SlotwiseRegion *region, int *cluster)
{
    int work[SLOTWISE_MAX_CLUSTERS] = {0};
    for (int op = 0; op < region->op_count; op++)
        cluster[op] = UNPLACED;
    for (int i = 0; i < region->op_count; i++) {
        const int op = region->order[i];
        cluster[op] = choose(region, cluster, work, op);
        work[cluster[op]]++;
    }
    return true;
}
