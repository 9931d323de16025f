// The functions behind the probes of a kernel's reference build; see pipeline/check/log_abi.h.
#include "pipeline/check/log_abi.h"
#include "pipeline/libraries/runtime/system_call.h"
#include "vectorize/turns_abi.h"

#include <stddef.h>

CheckLog check_log __asm__(CHECK_LOG_SYMBOL);
_Alignas(CHECK_FILLER_BYTES) volatile uint8_t check_filler[CHECK_FILLER_BYTES] __asm__(
    CHECK_FILLER_SYMBOL);

void check_note(uint32_t site, uint32_t value, uint32_t size) __asm__(CHECK_NOTE_FUNCTION);
void check_write(uint32_t site, uint32_t address, uint32_t size) __asm__(CHECK_WRITE_FUNCTION);
void check_turn(uint32_t site, uint32_t item, uint32_t is_entry) __asm__(CHECK_TURN_FUNCTION);
uint32_t check_item(void) __asm__(CHECK_ITEM_FUNCTION);
TurnObserver check_resume __asm__(CHECK_RESUME_FUNCTION);

static uint32_t running_item;
// A probe runs before its write, so the next such probe finds out whether memory has changed.
static CheckRecord *last_write;
static uint32_t digest_before;

// Exact for an aligned word. Otherwise, one change in 2^32 goes unseen.
static inline uint32_t digest_of(const CheckRecord *write)
{
    enum { ODD_MULTIPLIER = 0x01000193 };
    // NOLINTBEGIN(performance-no-int-to-ptr): one function serves every address space
    if (write->size == sizeof(uint32_t) && write->value % sizeof(uint32_t) == 0)
        return *(const volatile uint32_t *)write->value;
    uint32_t digest = 0;
#pragma clang loop unroll(disable) vectorize(disable)
    for (uint32_t i = 0; i < write->size; i++)
        digest = digest * ODD_MULTIPLIER + ((const volatile uint8_t *)write->value)[i];
    // NOLINTEND(performance-no-int-to-ptr)
    return digest;
}

static inline void settle_last_write(void)
{
    if (last_write && digest_of(last_write) != digest_before)
        last_write->site |= CHECK_CHANGED;
    last_write = NULL;
}

// The record is complete before the access is made, so the host can name one that faults.
static inline CheckRecord *append(uint32_t site, uint32_t value, uint32_t size)
{
    if (check_log.count == CHECK_LOG_RECORDS) {
        settle_last_write();
        SYSTEM_CALL(SYS_CHECK_LOG_FULL, 0, 0, 0);
    }
    CheckRecord *record = &check_log.records[check_log.count++];
    *record = (CheckRecord){site, value, size};
    __asm__ volatile("" ::: "memory");
    return record;
}

void check_note(uint32_t site, uint32_t value, uint32_t size)
{
    append(site, value, size);
}

void check_write(uint32_t site, uint32_t address, uint32_t size)
{
    settle_last_write();
    CheckRecord *record = append(site, address, size);
    digest_before = digest_of(record);
    last_write = size > 0 ? record : NULL;
}

void check_turn(uint32_t site, uint32_t item, uint32_t is_entry)
{
    if (is_entry && item == 0) {
        last_write = NULL; // left over if an earlier launch was stopped
        const uint8_t filler = (uint8_t)SYSTEM_CALL(SYS_CHECK_NEXT_GROUP, 0, 0, 0);
        for (int i = 0; check_filler[CHECK_FILLER_BYTES - 1] != filler; i++)
            check_filler[i] = filler;
    }
    running_item = item;
    append(site, item, 0);
}

void check_resume(uint32_t item, uint32_t sub_group_size, TurnWait waited)
{
    settle_last_write();
    running_item = item;
    append(waited == WAIT_AT_SUB_GROUP_BARRIER ? CHECK_AFTER_SUB_GROUP_BARRIER
                                               : CHECK_AFTER_EXCHANGE,
           item, sub_group_size);
}

uint32_t check_item(void)
{
    return running_item;
}
