// Included first in each random program.
#include <stdarg.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

// The programs print only checksums, and the real printf takes seconds to compile for a machine.
static int print_checksum(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    unsigned checksum = va_arg(arguments, unsigned);
    va_end(arguments);
    char line[] = "00000000\n";
    for (int i = 7; i >= 0; i--, checksum >>= 4)
        line[i] = "0123456789abcdef"[checksum & 15];
    return (int)write(STDOUT_FILENO, line, sizeof line - 1);
}
#define printf print_checksum

#ifndef __urisc__
// Ends a program that loops for ever. The others take a millisecond.
__attribute__((constructor)) static void limit_time(void)
{
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 50000}, 0);
}
#endif
