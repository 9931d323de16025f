#include "pipeline/launch/plan/pgm.h"

#include "support/file.h"

#include <string.h>

enum { MAX_FILE_SIZE = 1 << 28, MAX_NUMBER = 65535 };

// The file's data ends in a NUL byte, which stops this. Returns -1 if no number is next.
static int read_number(const char **at)
{
    while (g_ascii_isspace(**at) || **at == '#')
        *at += **at == '#' ? strcspn(*at, "\r\n") : 1;
    char *end;
    const uint64_t number = g_ascii_strtoull(*at, &end, 10);
    const bool ok = g_ascii_isdigit(**at) && number <= MAX_NUMBER;
    *at = end;
    return ok ? (int)number : -1;
}

static bool read_levels(const char *at, const char *end, bool is_plain, int brightest,
                        GreyImage *image)
{
    const size_t count = (size_t)image->width * image->height;
    const size_t bytes_each = !is_plain && brightest > UINT8_MAX ? 2 : 1;
    const size_t left = end - at;
    if (left <= count * bytes_each)
        return false;
    // One white-space character ends the header; on Windows it may have become two.
    const bool has_crlf = at[0] == '\r' && at[1] == '\n' && left == count * bytes_each + 2;
    const uint8_t *raster = (const uint8_t *)at + 1 + has_crlf;
    image->levels = g_new(uint16_t, count);
    for (size_t i = 0; i < count; i++) {
        const int level = is_plain          ? read_number(&at)
                          : bytes_each == 1 ? raster[i]
                                            : raster[2 * i] << 8 | raster[2 * i + 1];
        if (level < 0 || level > brightest)
            return false;
        image->levels[i] = level;
    }
    return true;
}

bool pgm_read(const char *path, GreyImage *image, Error *error)
{
    *image = (GreyImage){0};
    g_autoptr(GBytes) bytes = file_read(path, MAX_FILE_SIZE, error);
    if (!bytes)
        return false;
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    const Location where = {path, 0};
    if (size < 2 || data[0] != 'P' || (data[1] != '2' && data[1] != '5'))
        return error_at(error, EXIT_BAD_INPUT, where, "a PGM image starts with P5 or P2");
    const char *at = data + 2;
    image->width = read_number(&at);
    image->height = read_number(&at);
    const int brightest = read_number(&at);
    if (image->width < 1 || image->height < 1 || brightest < 1)
        return error_at(error, EXIT_BAD_INPUT, where,
                        "the header needs a width, a height and a top level from 1 to 65535");
    if (read_levels(at, data + size, data[1] == '2', brightest, image))
        return true;
    g_clear_pointer(&image->levels, g_free);
    return error_at(error, EXIT_BAD_INPUT, where, "it does not hold %d x %d levels from 0 to %d",
                    image->width, image->height, brightest);
}
