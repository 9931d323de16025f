#include "check.h"

#include <string.h>
#include <unistd.h>

enum { MAX_TESTS = 256 };

static void (*tests[MAX_TESTS])(void);
static int test_count;
static unsigned passed;
static unsigned failed;

static void say(const char *text)
{
    if (write(STDOUT_FILENO, text, strlen(text)) < 0)
        _exit(2);
}

static void say_number(unsigned number)
{
    if (number >= 10)
        say_number(number / 10);
    say((char[]){(char)('0' + number % 10), '\0'});
}

void check_register(void (*test)(void))
{
    tests[test_count++] = test;
}

void check_that(bool holds, const char *file, int line)
{
    if (holds) {
        passed++;
        return;
    }
    failed++;
    say(file), say(":"), say_number(line), say(": failed\n");
}

int main(void)
{
    for (int i = 0; i < test_count; i++)
        tests[i]();
    say_number(passed), say(" passed\n");
    return failed > 0;
}
