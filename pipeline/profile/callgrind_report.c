// Callgrind's format, for KCachegrind and callgrind_annotate. Of a call, only the cycles are known.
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

// For each function, its first site, whose file is the one that the function is listed under.
static GHashTable *first_sites(const Profile *profile)
{
    GHashTable *sites = g_hash_table_new(NULL, NULL);
    for (int index = profile->sites.count - 1; index >= 0; index--)
        g_hash_table_insert(sites, (char *)profile->sites.items[index].function,
                            &profile->sites.items[index]);
    return sites;
}

// A call that began before a marked region has cycles but no count. Readers take a count of 0 for
// no call at all, so it is given as 1.
static void write_calls(GString *text, const Profile *profile, const ProfileSite *site,
                        GHashTable *functions, int *names)
{
    for (int index = 0; index < site->calls.count; index++) {
        const ProfileCall *call = &profile->calls.items[site->calls.items[index]];
        const ProfileSite *callee = g_hash_table_lookup(functions, call->callee);
        const Location start = callee ? callee->line : (Location){0};
        write_name(text, "cfl", start.file, names);
        write_name(text, "cfn", call->callee, names);
        // The stars stand for the position of the line before, which is the site's.
        g_string_append_printf(text, "calls=%" PRIu64 " 0x%x %d\n* * %" PRIu64 "\n",
                               MAX(call->calls, 1), call->callee_address, start.line, call->cycles);
    }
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
    g_autoptr(GHashTable) functions = first_sites(profile);
    for (int index = 0; index < profile->sites.count; index++) {
        const ProfileSite *site = &profile->sites.items[index];
        if (index == 0 || site->program != site[-1].program ||
            site->function != site[-1].function) {
            g_string_append_c(text, '\n');
            write_name(text, "ob", site->program_name, &names);
            const ProfileSite *first = g_hash_table_lookup(functions, site->function);
            write_name(text, "fl", first->line.file, &names);
            write_name(text, "fn", site->function, &names);
            if (site->line.file != first->line.file)
                write_name(text, "fi", site->line.file, &names);
        } else if (site->line.file != site[-1].line.file) {
            write_name(text, "fi", site->line.file, &names);
        }
        g_string_append_printf(text, "0x%x %d", site->address, site->line.line);
        write_costs(text, profile, &site->costs);
        write_calls(text, profile, site, functions, &names);
    }
}
