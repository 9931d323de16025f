#include "vectorize/remarks.h"

#include <glib.h>
#include <stdarg.h>
#include <string.h>

void remarks_add(RemarkArray *remarks, const char *kernel, Location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (int i = 0; i < remarks->count; i++) {
        const Remark *known = &remarks->items[i];
        if (known->line == where.line && strcmp(known->text, text) == 0 &&
            g_strcmp0(known->file, where.file) == 0 && g_strcmp0(known->kernel, kernel) == 0)
            return;
    }
    ARRAY_PUSH(remarks, (Remark){g_strdup(kernel), g_strdup(where.file), where.line,
                                 g_steal_pointer(&text), false});
}

void remarks_free(RemarkArray *remarks)
{
    for (int i = 0; i < remarks->count; i++) {
        g_free(remarks->items[i].kernel);
        g_free(remarks->items[i].file);
        g_free(remarks->items[i].text);
    }
    ARRAY_FREE(remarks);
}
