// Uses the C library as programs do. Its output must be the same as with the host's.
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { EXIT_STATUS = 42 };

static void formats(void)
{
    printf("%d %5u %-6x| %+lld %c %.3s %" PRIu64 " %zu\n", -12, 34U, 0xbeefU, 1LL << 50, 'c',
           "truncated", UINT64_MAX, sizeof(int32_t));
    printf("%f %.17g %e %g %8.2Lf\n", 1.5, 0.1, -1e300, 5e-324, 2.345L);
    char *end;
    const long number = strtol("  -0x1fz", &end, 0);
    printf("%ld %s %.17g\n", number, end, strtod("2.2250738585072011e-308", NULL));
}

static void mathematics(double x)
{
    printf("%.12f %.12f %.12f %.12f %.5f\n", sin(x), exp(x), log(x), pow(x, 2.5), cosf((float)x));
}

static int compare_words(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static void sorts_standard_input(void)
{
    char **words = NULL;
    size_t count = 0;
    for (char word[16]; scanf("%15s", word) == 1; count++) {
        char **more = (char **)realloc((void *)words, (count + 1) * sizeof *words);
        if (!more)
            abort();
        words = more;
        word[0] = (char)toupper((unsigned char)word[0]);
        words[count] = strdup(word);
    }
    qsort((void *)words, count, sizeof *words, compare_words);
    for (size_t i = 0; i < count; i++) {
        puts(words[i]);
        free(words[i]);
    }
    free((void *)words);
}

static FILE *must_open(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (!file)
        abort();
    return file;
}

static void files(const char *path)
{
    FILE *file = must_open(path, "w");
    fputs("first line\n", file);
    fclose(file);
    file = must_open(path, "a");
    fputs("second line\n", file);
    fclose(file);

    printf("rename %d\n", rename(path, "renamed.txt"));
    const FILE *gone = fopen(path, "r");
    printf("%d %s\n", gone == NULL, strerror(errno));

    file = must_open("renamed.txt", "r");
    char line[32];
    fseek(file, -5, SEEK_END);
    const long place = ftell(file);
    printf("%ld %s", place, fgets(line, sizeof line, file));
    fclose(file);
    printf("remove %d\n", remove("renamed.txt"));

    file = tmpfile();
    fputs("temporary\n", file);
    fseek(file, 0, SEEK_SET);
    printf("%s", fgets(line, sizeof line, file));
    fclose(file);
}

static void heap_and_clock(void)
{
    const clock_t before = clock();
    void *aligned = aligned_alloc(256, 512);
    int *zeros = calloc(1 << 20, sizeof *zeros);
    printf("%d %d\n", (uintptr_t)aligned % 256 == 0, zeros && zeros[(1 << 20) - 1] == 0);
    free(zeros);
    free(aligned);
    printf("%d\n", clock() > before);

    printf("%d\n", timespec_get(&(struct timespec){0}, TIME_UTC) == TIME_UTC);

    char date[32];
    strftime(date, sizeof date, "%Y-%m-%d %H:%M", gmtime(&(time_t){1463000000}));
    puts(date);
}

static void say_goodbye(void)
{
    puts("exit handler");
}

__attribute__((destructor)) static void last_words(void)
{
    printf("destructor, with no newline");
}

int main(int argc, char **argv)
{
    atexit(say_goodbye);
    for (int i = 1; i < argc; i++)
        printf("argument '%s'\n", argv[i]);
    formats();
    mathematics(argc + 0.25);
    sorts_standard_input();
    files(argv[1]);
    heap_and_clock();
    fputs("to stderr\n", stderr);
    return EXIT_STATUS;
}
