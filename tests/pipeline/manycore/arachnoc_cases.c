// Each case is chosen by the first letter of the argument. Tasks show what they see by printing
// letters.
#include <arachnoc.h>
#include <unistd.h>

enum { ROOM = 2048, CHAIN = 40 };

static int own_to_each_node;

static void say(int letter)
{
    write(STDOUT_FILENO, &(char){(char)letter}, 1);
}

static void delay(int steps)
{
    for (volatile int i = 0; i < steps; i++)
        ;
}

static void signal_late(int task)
{
    delay(3000 - 1000 * task);
    say('0' + task);
    __sync(9);
}

static void finish(int letter)
{
    say(letter);
    __sync(ARACHNOC_OS);
    __rfe();
}

// Task 3's sync comes before the __synexec, and the others after it.
static void fork_and_join(int process)
{
    (void)process;
    for (int task = 1; task <= 3; task++)
        __exec(task, signal_late, task);
    delay(300);
    __synexec(9, finish, 'J', (int[]){1, 2, 3}, 3);
}

static void pass_on(int task)
{
    int count;
    __receive(task - 1, &count, sizeof count);
    count++;
    __send(task == CHAIN ? 0 : task + 1, &count, sizeof count);
}

// More tasks wait on one node than it has cores.
static void make_chain(int process)
{
    (void)process;
    for (int task = CHAIN; task >= 1; task--) {
        __target_node(task, 1 + task % 2);
        __exec(task, pass_on, task);
    }
    int count = 'A';
    __send(1, &count, sizeof count);
    const size_t size = __receive(ARACHNOC_ANY_TASK, &count, sizeof count);
    finish(size == sizeof count ? count : '?');
}

static void show_node(int is_setter)
{
    own_to_each_node += is_setter;
    say('0' + __node_id());
    say('0' + own_to_each_node);
    __sync(is_setter ? 2 : 3);
}

static void target_nodes(int process)
{
    (void)process;
    __target_node(1, 5);
    __target_node(2, 5);
    __target_node(3, 7);
    __synexec(3, show_node, 0, (int[]){2}, 1);
    __synexec(2, show_node, 0, (int[]){1}, 1);
    __exec(1, show_node, 1);
}

static void take_a_while(int process)
{
    say('0' + process);
    delay(1000);
    finish('a' + process - 1);
}

static void wait_in_vain(int process)
{
    int nothing;
    __synexec(5, finish, 0, (int[]){4}, 1);
    __receive(7, &nothing, sizeof nothing); // deadlock
    say(process);
}

static void send_too_much(int process)
{
    char bytes[100] = {0};
    __send(0, bytes, sizeof bytes);
    __receive(0, bytes, process);
}

static void flood(int process)
{
    for (;;)
        __send(1, &process, sizeof process);
}

int main(int argc, char **argv)
{
    switch (argc > 1 ? argv[1][0] : 0) {
    case 'j':
        create_process(fork_and_join, ROOM, 1);
        break;
    case 'c':
        create_process(make_chain, ROOM, 1);
        break;
    case 't':
        create_process(target_nodes, ROOM, 0);
        break;
    case 'p': // the master has room for two of these at once
        for (int i = 0; i < 3; i++)
            create_process(take_a_while, 200000, 1);
        break;
    case 'd':
        create_process(wait_in_vain, ROOM, 1);
        break;
    case 'm':
        create_process(send_too_much, ROOM, 0);
        break;
    case 'f':
        create_process(flood, ROOM, 0);
        break;
    case 'l':
        create_process(finish, 1 << 20, 1);
        break;
    default:
        return 100;
    }
    run_processes();
    return 0;
}
