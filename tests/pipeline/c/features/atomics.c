#include "check.h"

#include <stdatomic.h>

TEST(atomics_of_every_width)
{
    static _Atomic uint8_t bytes[4] = {1, 250, 3, 4};
    static _Atomic int16_t half = -2;
    static atomic_int word = 12;
    static _Atomic int64_t wide = 0xffffffff;
    CHECK(atomic_fetch_add(&bytes[1], 10) == 250 && bytes[1] == 4 && bytes[0] == 1 &&
          bytes[2] == 3);
    CHECK(atomic_exchange(&half, 7) == -2 && --half == 6);
    CHECK(atomic_fetch_and(&word, 6) == 12 && atomic_fetch_or(&word, 1) == 4 && (word ^= 7) == 2);
    CHECK(++wide == 0x100000000LL && atomic_load_explicit(&wide, memory_order_acquire) >> 32 == 1);
    atomic_thread_fence(memory_order_seq_cst);
}

TEST(compare_and_exchange)
{
    static _Atomic int8_t value = -1;
    int8_t expected = 5;
    CHECK(!atomic_compare_exchange_strong(&value, &expected, 9) && expected == -1);
    CHECK(atomic_compare_exchange_strong(&value, &expected, 9) && value == 9);

    static atomic_flag flag = ATOMIC_FLAG_INIT;
    CHECK(!atomic_flag_test_and_set(&flag) && atomic_flag_test_and_set(&flag));

    static _Atomic float real = 1.5F;
    CHECK((real += 2) == 3.5F);
}

typedef struct Record {
    int fields[5];
} Record;

TEST(atomics_larger_than_a_register_pair)
{
    static _Atomic Record shared;
    Record expected = {{1}};
    const Record desired = {{1, 2, 3, 4, 5}};
    CHECK(!atomic_compare_exchange_strong(&shared, &expected, desired) && expected.fields[0] == 0);
    CHECK(atomic_compare_exchange_strong(&shared, &expected, desired));
    const Record old = atomic_exchange(&shared, expected);
    const Record now = atomic_load(&shared);
    CHECK(old.fields[4] == 5 && now.fields[4] == 0);
}
