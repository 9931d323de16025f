#include "bench/experiment/view_request.h"

enum { MAX_VIEW_NAME_LENGTH = 100 };

const char *const view_keys[VIEW_KEY_COUNT + 1] = {
    "x", "y", "series", "where", "baseline", "kind", "title", "x_title", "y_title", NULL};

static const char *const view_options[VIEW_KEY_COUNT] = {"--x",     "--y",        "--series",
                                                         "--where", "--baseline", "--kind",
                                                         "--title", "--x-title",  "--y-title"};

Location view_request_location(const ViewRequest *request, ViewKey key)
{
    if (request->file)
        return (Location){request->file, request->lines[key]};
    return (Location){view_options[key], 0};
}

bool view_name_check(const char *name, Location where, Error *error)
{
    const size_t length = strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.");
    if (g_ascii_isalnum(name[0]) && name[length] == '\0' && length <= MAX_VIEW_NAME_LENGTH)
        return true;
    return error_at(error, EXIT_BAD_INPUT, where,
                    "'%s' cannot name files; start with a letter or digit, and use up to %d "
                    "letters, digits, '-', '_' and '.'",
                    name, MAX_VIEW_NAME_LENGTH);
}

void view_request_free(ViewRequest *request)
{
    g_free(request->name);
    g_free(request->file);
    for (ViewKey key = 0; key < VIEW_KEY_COUNT; key++)
        g_free(request->values[key]);
    *request = (ViewRequest){0};
}
