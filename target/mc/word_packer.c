#include "target/mc/word_packer.h"

#include <glib.h>

static bool must_wait(const WordPacker *packer, const PackedOp *op)
{
    for (int reg = 0; reg < REGISTER_INDEXES; reg++)
        if ((op->reads[reg] || op->writes[reg]) && packer->readable[reg] > packer->word)
            return true;
    if (op->unit == UNIT_LOAD || op->unit == UNIT_STORE)
        return packer->memory_free > packer->word;
    // Nothing is known of the code at a branch's target, and a system call may read memory.
    return op->unit == UNIT_BRANCH &&
           (packer->all_done > packer->word + 1 || packer->memory_free > packer->word);
}

int word_packer_find_slot(const WordPacker *packer, const PackedOp *op)
{
    if (must_wait(packer, op))
        return -1;
    // The last free slot first, which leaves the branch's usual slot for it.
    const SlotSet slots = packer->machine->units[op->unit].slots & ~(packer->taken | op->barred);
    for (int slot = packer->machine->slots - 1; slot >= 0; slot--)
        if (slots >> slot & 1 && packer->unit_free[slot][op->unit] <= packer->word)
            return slot;
    return -1;
}

void word_packer_issue(WordPacker *packer, const PackedOp *op, int slot)
{
    const UnitTiming *timing = &packer->machine->units[op->unit];
    const int latency = op->latency ? op->latency : timing->latency;
    packer->taken |= op->unit == UNIT_BRANCH ? ~0u : 1u << slot;
    packer->unit_free[slot][op->unit] = packer->word + timing->busy;
    packer->all_done = MAX(packer->all_done, packer->word + MAX(latency, timing->busy));
    if (op->unit == UNIT_STORE)
        packer->memory_free = packer->word + 1;
    for (int reg = 0; reg < REGISTER_INDEXES; reg++)
        if (op->writes[reg])
            packer->readable[reg] = packer->word + latency;
}

void word_packer_next_word(WordPacker *packer)
{
    packer->word++;
    packer->taken = 0;
}
