// Two applications at once on ArachNoC. Each forks tasks that sum a part of a series, and a last
// task that starts when all of them have signalled, receives their sums and prints the total.
//
//     slotwise cc -O2 --machine arachnoc arachnoc_sums.c -o sums.elf && slotwise run sums.elf
#include <arachnoc.h>
#include <stdio.h>

enum { PARTS = 16, TERMS = 1000, JOIN = PARTS + 1, MESSAGE_BYTES = 4096 };

typedef struct Work {
    unsigned first;
    unsigned power;
} Work;

static void sum_part(int unused)
{
    (void)unused;
    Work work;
    __receive(0, &work, sizeof work);
    unsigned long long sum = 0;
    for (unsigned n = work.first; n < work.first + TERMS; n++) {
        unsigned long long term = 1;
        for (unsigned i = 0; i < work.power; i++)
            term *= n;
        sum += term;
    }
    __send(JOIN, &sum, sizeof sum);
    __sync(JOIN);
    __rfe();
}

static void join(int power)
{
    unsigned long long total = 0;
    for (int task = 1; task <= PARTS; task++) {
        unsigned long long sum;
        __receive(task, &sum, sizeof sum);
        total += sum;
    }
    printf("the powers %d of 1 to %d add up to %llu\n", power, PARTS * TERMS, total);
    __sync(ARACHNOC_OS);
}

static void fork_parts(int process)
{
    const int power = process + 1;
    int parts[PARTS];
    for (int i = 0; i < PARTS; i++) {
        const Work work = {1 + i * TERMS, power};
        parts[i] = i + 1;
        __exec(parts[i], sum_part, 0);
        __send(parts[i], &work, sizeof work);
    }
    // Two tasks on one node would share the C library's variables.
    __target_node(JOIN, process);
    __synexec(JOIN, join, power, parts, PARTS);
}

int main(void)
{
    create_process(fork_parts, MESSAGE_BYTES, 1);
    create_process(fork_parts, MESSAGE_BYTES, 1);
    run_processes();
    return 0;
}
