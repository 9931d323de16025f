// Calls the routines of the C library that spend their time in loops, and writes a checksum.
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>
#include <wchar.h>

enum { SIZE = 600, NUMBERS = 200 };

static char text[SIZE], copy[2 * SIZE];
static wchar_t wide[SIZE], wide_copy[2 * SIZE];
static unsigned checksum;

static void note(unsigned value)
{
    checksum = checksum * 31 + value;
}

static void use_strings(size_t length)
{
    memcpy(copy, text + 1, length);
    memmove(copy + 3, copy, length);
    memset(copy + length, 0, length);
    note(memcmp(copy + 3, text + 1, length - 3) == 0);
    note(strlen(text) + strnlen(copy, length));
    note(strncmp(strncpy(copy, text, length), text, length) == 0);
    note(strcmp(strncat(copy, text, length), text) > 0);
    note(strcasecmp(text, copy) < 0);
    note(strspn(text, "abcdefghijklmnopqrstuvwxy") + strcspn(text, "!?"));
    note(!memchr(text, '!', length) + !strchr(text, '?') + !strrchr(text, 'q'));
    note(!strstr(text, "needle") + !strpbrk(text, "0123"));
}

static void use_wide_strings(size_t length)
{
    note(mbstowcs(wide, text, SIZE));
    note(wcslen(wcscpy(wide_copy, wide)));
    note(wcsncmp(wcsncat(wide_copy, wide, length), wide, length) == 0);
    note(wmemcmp(wmemset(wide_copy, L'a', length), wide, length) < 0);
    note(!wmemchr(wide, L'!', length) + !wcschr(wide, L'?') + wcscspn(wide, L"!?"));
}

static int compare_numbers(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

static void use_numbers(void)
{
    int numbers[NUMBERS];
    for (int i = 0; i < NUMBERS; i++)
        numbers[i] = text[i] * text[i + 1];
    qsort(numbers, NUMBERS, sizeof *numbers, compare_numbers);
    note(numbers[NUMBERS / 2]);
    note(strtoul("1234567890", NULL, 10) + (unsigned)strtoll("-7fedcba987654321", NULL, 16));
    note((unsigned)strtod("31415926535897932384626433832795028841971e-33", NULL));
}

int main(int argc, char **argv)
{
    (void)argv;
    for (int i = 0; i < SIZE - 1; i++)
        text[i] = (char)('a' + (i * i + argc) % 26);
    use_strings(SIZE / 2 + argc);
    use_wide_strings(SIZE / 2 + argc);
    use_numbers();
    return write(1, &checksum, sizeof checksum) != sizeof checksum;
}
