// Counts primes on METAL. Each work-item tests one number. After a barrier, the first of each group
// adds the group's count to the total, under a mutex.
//
//     slotwise cc -O2 --machine metal metal_primes.c -o primes.elf && slotwise run primes.elf
#include <metal.h>
#include <stdio.h>

enum { GROUPS = 64, GROUP_SIZE = 16, NUMBERS = GROUPS * GROUP_SIZE };

// The master and each node have their own copy of these.
static unsigned numbers[NUMBERS];
static unsigned char is_prime[NUMBERS];
static int total;

static int test(unsigned number)
{
    for (unsigned divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0)
            return 0;
    return number > 1;
}

static void count_primes(void)
{
    const unsigned id = __sys_get_global_id(0);
    is_prime[id] = (unsigned char)test(numbers[id]);
    __sys_barrier();
    if (__sys_get_local_id(0) != 0)
        return;
    int count = 0;
    for (int i = 0; i < GROUP_SIZE; i++)
        count += is_prime[id + i];
    __sys_mutex_lock(&total, sizeof total);
    total += count;
    __sys_mutex_unlock(&total, sizeof total);
}

int main(void)
{
    for (int i = 0; i < NUMBERS; i++)
        numbers[i] = 2 * i + 3;
    __setMemWriteReadBuffer(numbers, numbers, sizeof numbers, METAL_TO_WORKERS);
    __setKernelSlave(count_primes);
    __createNDRange((unsigned[]){NUMBERS}, (unsigned[]){GROUPS}, (unsigned[]){GROUP_SIZE}, 1);
    __beginExec();
    __setMemWriteReadBuffer(is_prime, is_prime, sizeof is_prime, METAL_FROM_WORKERS);

    int last = NUMBERS - 1;
    while (!is_prime[last])
        last--;
    printf("%d odd primes up to %u; the last is %u\n", total, numbers[NUMBERS - 1], numbers[last]);
    return 0;
}
