#include "pipeline/measure/figures_json.h"
#include "pipeline/profile/profile.h"

enum { PROFILE_FORMAT_VERSION = 1 };

static json_t *text_or_null(const char *text)
{
    return text ? figures_text(text) : json_null();
}

static json_t *with_costs(json_t *object, const Profile *profile, const Costs *costs)
{
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        if (profile_has_cost(profile, cost))
            json_object_set_new(object, cost_name(&profile->machine, cost).text,
                                json_integer((json_int_t)costs->of[cost]));
    return object;
}

static json_t *identify(const ProfileSite *site, ProfileView view)
{
    const Location line = view == VIEW_LOOPS ? site->loop_line : site->line;
    json_t *object = json_pack("{so si}", "file", text_or_null(line.file), "line", line.line);
    if (view == VIEW_FUNCTIONS || view == VIEW_WORDS)
        json_object_set_new(object, "function", figures_text(site->function));
    if (view == VIEW_LOOPS || view == VIEW_WORDS)
        json_object_set_new(object, "loop", text_or_null(site->loop));
    if (view == VIEW_WORDS)
        json_object_update_new(object,
                               json_pack("{so sI ss}", "program", figures_text(site->program_name),
                                         "address", (json_int_t)site->word, "text", site->text));
    return object;
}

static json_t *with_lane_use(json_t *object, const Costs *costs)
{
    const LaneCounts lanes = {.all = costs->of[COST_VECTOR_LANES],
                              .idle = costs->of[COST_IDLE_LANES]};
    if (lanes.all > 0)
        json_object_set_new(object, "lane_use", json_real(lane_use_of(&lanes)));
    return object;
}

static json_t *call_graph_to_json(const Profile *profile)
{
    json_t *list = json_array();
    CallGraphRows rows = profile_call_graph(profile);
    for (int index = 0; index < rows.count; index++) {
        const FunctionCalls *row = &rows.items[index];
        json_t *callees = json_array();
        for (int i = 0; i < row->callees.count; i++) {
            const ProfileCall *call = &row->callees.items[i];
            json_array_append_new(
                callees, json_pack("{so sI sI}", "function", figures_text(call->callee), "calls",
                                   (json_int_t)call->calls, "cycles", (json_int_t)call->cycles));
        }
        json_array_append_new(list,
                              json_pack("{so sI sI sI so}", "function", figures_text(row->function),
                                        "calls", (json_int_t)row->calls, "cycles",
                                        (json_int_t)row->own_cycles, "inclusive_cycles",
                                        (json_int_t)row->inclusive_cycles, "callees", callees));
    }
    call_graph_rows_free(&rows);
    return list;
}

void profile_write_json(const Profile *profile, GString *text)
{
    static const char *const views[] = {[VIEW_FUNCTIONS] = "functions",
                                        [VIEW_LOOPS] = "loops",
                                        [VIEW_LINES] = "lines",
                                        [VIEW_WORDS] = "words"};
    const Costs total = profile_total(profile);
    json_auto_t *root = json_pack("{si so si sb so}", "version", PROFILE_FORMAT_VERSION, "machine",
                                  figures_text(profile->machine.name), "slots",
                                  profile->machine.slots, "only_marked", profile->only_marked,
                                  "total", with_costs(json_object(), profile, &total));
    for (ProfileView view = 0; view < G_N_ELEMENTS(views); view++) {
        json_t *list = json_array();
        ProfileRows rows = profile_rows(profile, view);
        for (int index = 0; index < rows.count; index++) {
            const ProfileRow *row = &rows.items[index];
            json_t *object = with_costs(identify(row->site, view), profile, &row->costs);
            json_array_append_new(list, with_lane_use(object, &row->costs));
        }
        ARRAY_FREE(&rows);
        json_object_set_new(root, views[view], list);
    }
    json_object_set_new(root, "call_graph", call_graph_to_json(profile));
    if (profile->branches->functions.count > 0)
        json_object_set_new(root, "branches", branch_counts_to_json(profile->branches));
    char *dumped = json_dumps(root, JSON_INDENT(1));
    g_string_append_printf(text, "%s\n", dumped);
    free(dumped);
}
