// Callgrind's format, for KCachegrind and callgrind_annotate. Costs are each function's own: the
// simulator counts words, not calls.
#include "pipeline/profile/profile.h"

#include <inttypes.h>

// A name runs to the end of its line. One that starts with "(" and a digit would be read as a
// reference to an earlier name, unless a number of its own comes first.
static void write_name(GString *text, const char *key, const char *name, int *next_number)
{
    g_autofree char *one_line = g_strdelimit(g_strdup(name ? name : "???"), "\r\n", ' ');
    g_string_append_printf(text, "%s=", key);
    if (one_line[0] == '(')
        g_string_append_printf(text, "(%d) ", ++*next_number);
    g_string_append_printf(text, "%s\n", one_line);
}

static void write_costs(GString *text, const Profile *profile, const Costs *costs)
{
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        if (profile_has_cost(profile, cost))
            g_string_append_printf(text, " %" PRIu64, costs->of[cost]);
    g_string_append_c(text, '\n');
}

void profile_write_callgrind(const Profile *profile, GString *text)
{
    g_string_append(
        text, "# callgrind format\nversion: 1\ncreator: slotwise\npositions: instr line\nevents:");
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        if (profile_has_cost(profile, cost))
            g_string_append_printf(text, " %s", cost_name(&profile->machine, cost).text);
    const Costs total = profile_total(profile);
    g_string_append(text, "\nsummary:");
    write_costs(text, profile, &total);

    int names = 0;
    for (int index = 0; index < profile->sites.count; index++) {
        const ProfileSite *site = &profile->sites.items[index];
        if (index == 0 || site->program != site[-1].program ||
            site->function != site[-1].function) {
            g_string_append_c(text, '\n');
            write_name(text, "ob", site->program_name, &names);
            write_name(text, "fl", site->line.file, &names);
            write_name(text, "fn", site->function, &names);
        } else if (site->line.file != site[-1].line.file) {
            write_name(text, "fi", site->line.file, &names);
        }
        g_string_append_printf(text, "0x%x %d", site->address, site->line.line);
        write_costs(text, profile, &site->costs);
    }
}
