#include "pipeline/page/html.h"

#include "support/file.h"

static const unsigned char style[] = {
#include "pipeline/page/style.inc"
};
static const unsigned char script[] = {
#include "pipeline/page/script.inc"
};

// Users' text is only ever inside JSON strings, where a `<` could still end the script element.
static int append_inert(const char *text, size_t size, void *page)
{
    for (size_t i = 0; i < size; i++)
        if (text[i] == '<')
            g_string_append(page, "\\u003c");
        else
            g_string_append_c((GString *)page, text[i]);
    return 0;
}

bool page_write(const json_t *runs, const char *path, Error *error)
{
    g_autoptr(GString) page =
        g_string_new("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                     "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                     "<title>Slotwise</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>\n");
    g_string_append_len(page, (const char *)style, sizeof style);
    g_string_append(page, "</style>\n</head>\n<body>\n<noscript>This page needs JavaScript."
                          "</noscript>\n<script id=\"runs\" type=\"application/json\">\n");
    json_dump_callback(runs, append_inert, page, JSON_COMPACT | JSON_REAL_PRECISION(15));
    g_string_append(page, "\n</script>\n<script>\n");
    g_string_append_len(page, (const char *)script, sizeof script);
    g_string_append(page, "</script>\n</body>\n</html>\n");
    return file_write(path, page->str, page->len, error);
}
