#include "pipeline/profile/profile.h"

#include "isa/decode/print.h"
#include "isa/decode/program_words.h"
#include "pipeline/feedback/probe_records.h"
#include "pipeline/measure/core.h"
#include "sched/records/loop_record.h"
#include "support/file.h"

static const char *keep(Profile *profile, const char *text)
{
    return text ? g_string_chunk_insert_const(profile->strings, text) : NULL;
}

static Location keep_line(Profile *profile, Location line)
{
    if (profile->source_name && g_strcmp0(line.file, UNNAMED_SOURCE) == 0)
        line.file = profile->source_name;
    return line.line > 0 ? (Location){keep(profile, line.file), line.line} : (Location){0};
}

// Programs are told apart by their code, as one that has been freed may come again.
static char *program_identity(const Program *program)
{
    const ByteSpan code = program_image(program)->constants;
    g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_MD5, code.data, code.size);
    return g_strconcat(sum, program_name(program), NULL);
}

int profile_find_program(const Profile *profile, const Program *program)
{
    g_autofree char *identity = program_identity(program);
    guint number;
    return g_ptr_array_find_with_equal_func(profile->programs, identity, g_str_equal, &number)
               ? (int)number
               : -1;
}

static int program_number(Profile *profile, const Program *program)
{
    const int number = profile_find_program(profile, program);
    if (number >= 0)
        return number;
    g_ptr_array_add(profile->programs, program_identity(program));
    return (int)profile->programs->len - 1;
}

static const LoopRecord *loop_at(const LoopRecordArray *loops, uint32_t address)
{
    for (const LoopRecord *loop = loops->items; loop && loop < loops->items + loops->count; loop++)
        for (int index = 0; index < loop->ranges.count; index++)
            if (address >= loop->ranges.items[index].start &&
                address < loop->ranges.items[index].end)
                return loop;
    return NULL;
}

static const char *function_at(Profile *profile, const Program *program, uint32_t address)
{
    const ProgramSymbol *function = program_symbol_at(program, address);
    return keep(profile, function ? function->name : "(no function)");
}

static ProfileSite describe(Profile *profile, const Program *program, const LoopRecordArray *loops,
                            const SlotCosts *slot)
{
    const LoopRecord *loop = loop_at(loops, slot->word);
    const uint8_t *bytes =
        program_image(program)->constants.data + (slot->word - program_code_range(program).begin);
    g_autoptr(GString) text = g_string_new(NULL);
    print_word(text, bytes, &profile->machine, NULL);
    program_print_marks(text, program, slot->word);
    const uint32_t address = program_slot_address(program, slot->word, slot->slot);
    return (ProfileSite){.program_name = keep(profile, program_name(program)),
                         .word = slot->word,
                         .slot = slot->slot,
                         .function = function_at(profile, program, slot->word),
                         .loop = loop ? keep(profile, loop->id) : NULL,
                         .loop_line = loop ? keep_line(profile, (Location){loop->file, loop->line})
                                           : (Location){0},
                         .address = address,
                         .line = keep_line(profile, program_line_at(program, address)),
                         .text = keep(profile, text->str)};
}

static gpointer site_key(int program, const SlotCosts *slot)
{
    return GSIZE_TO_POINTER(((gsize)program << 32 | slot->word) * MAX_SLOTS + slot->slot);
}

// A host program may build several texts, whose lines must not be added up.
static const char *name_source(Profile *profile, const char *source)
{
    const char *text = keep(profile, source);
    if (!g_hash_table_contains(profile->source_names, text)) {
        const guint number = g_hash_table_size(profile->source_names) + 1;
        g_autofree char *numbered = g_strdup_printf("<source %u>", number);
        const char *name = keep(profile, number == 1 ? UNNAMED_SOURCE : numbered);
        g_hash_table_insert(profile->source_names, (char *)text, (char *)name);
        g_hash_table_insert(profile->source_texts, (char *)name, (char *)text);
    }
    return g_hash_table_lookup(profile->source_names, text);
}

static void add_call(Profile *profile, const Program *program, int site, const CallArc *arc)
{
    IntArray *own = &profile->sites.items[site].calls;
    int index = 0;
    while (index < own->count &&
           profile->calls.items[own->items[index]].callee_address != arc->callee)
        index++;
    if (index == own->count) {
        ARRAY_PUSH(own, profile->calls.count);
        ARRAY_PUSH(&profile->calls, (ProfileCall){site, function_at(profile, program, arc->callee),
                                                  arc->callee, 0, 0});
    }
    profile->calls.items[own->items[index]].calls += arc->calls;
    profile->calls.items[own->items[index]].cycles += arc->cycles;
}

void profile_add(Profile *profile, const Program *program, const SlotCostsArray *slots,
                 const char *source)
{
    profile->source_name = source ? name_source(profile, source) : NULL;
    const int number = program_number(profile, program);
    LoopRecordArray loops = {0};
    bool loops_read = false;
    for (int i = 0; i < slots->count; i++) {
        const SlotCosts *slot = &slots->items[i];
        gpointer key = site_key(number, slot);
        if (!g_hash_table_contains(profile->site_indexes, key)) {
            // Whoever made the simulator has read these before, and reported any damage.
            const ByteSpan section = program_section(program, LOOP_SECTION_NAME);
            Error ignored;
            loops_read =
                loops_read || loop_records_read(program_name(program), section.data, section.size,
                                                program_machine(program), &loops, &ignored);
            ProfileSite site = describe(profile, program, &loops, slot);
            site.program = number;
            g_hash_table_insert(profile->site_indexes, key, GINT_TO_POINTER(profile->sites.count));
            ARRAY_PUSH(&profile->sites, site);
        }
        const int index = GPOINTER_TO_INT(g_hash_table_lookup(profile->site_indexes, key));
        costs_add(&profile->sites.items[index].costs, &slot->costs);
        if (slot->call.callee)
            add_call(profile, program, index, &slot->call);
    }
    loop_records_free(&loops);
}

static void collect(SimCollector *self, Simulator *simulator)
{
    Profile *profile = (Profile *)self;
    probes_collect(simulator, ((Profile *)self)->branches);
    bool marked;
    SlotCostsArray slots = simulator_costs(simulator, &marked);
    profile->only_marked |= marked;
    profile->machine = *simulator_machine(simulator);
    profile_add(profile, simulator_program(simulator), &slots, NULL);
    ARRAY_FREE(&slots);
}

Profile *profile_new(void)
{
    Profile *profile = g_new0(Profile, 1);
    profile->collector.collect = collect;
    profile->branches = branch_counts_new();
    profile->site_indexes = g_hash_table_new(NULL, NULL);
    profile->programs = g_ptr_array_new_with_free_func(g_free);
    profile->strings = g_string_chunk_new(1 << 12);
    profile->source_names = g_hash_table_new(NULL, NULL);
    profile->source_texts = g_hash_table_new(NULL, NULL);
    return profile;
}

void profile_free(Profile *profile)
{
    for (int index = 0; index < profile->sites.count; index++)
        ARRAY_FREE(&profile->sites.items[index].calls);
    ARRAY_FREE(&profile->sites);
    ARRAY_FREE(&profile->calls);
    branch_counts_free(profile->branches);
    g_hash_table_unref(profile->site_indexes);
    g_ptr_array_unref(profile->programs);
    g_hash_table_unref(profile->source_names);
    g_hash_table_unref(profile->source_texts);
    g_string_chunk_free(profile->strings);
    g_free(profile);
}

static int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int compare_places(const ProfileSite *a, const ProfileSite *b)
{
    return a->program != b->program ? a->program - b->program : compare_numbers(a->word, b->word);
}

// 0 if the two are in one row of the view.
static int compare_in_view(const ProfileSite *a, const ProfileSite *b, ProfileView view)
{
    switch (view) {
    case VIEW_FUNCTIONS:
        return g_strcmp0(a->function, b->function);
    case VIEW_LOOPS:
        return g_strcmp0(a->loop, b->loop);
    case VIEW_LINES:
        return a->line.file != b->line.file ? g_strcmp0(a->line.file, b->line.file)
                                            : a->line.line - b->line.line;
    default:
        return compare_places(a, b);
    }
}

static int compare_rows(const void *left, const void *right, void *view)
{
    const ProfileSite *a = ((const ProfileRow *)left)->site;
    const ProfileSite *b = ((const ProfileRow *)right)->site;
    const int order = compare_in_view(a, b, *(ProfileView *)view);
    return order ? order : compare_places(a, b) ? compare_places(a, b) : a->slot - b->slot;
}

static int compare_cycles(const void *left, const void *right)
{
    const ProfileRow *a = left;
    const ProfileRow *b = right;
    const int order = compare_numbers(b->costs.of[COST_CYCLES], a->costs.of[COST_CYCLES]);
    return order ? order : compare_places(a->site, b->site);
}

ProfileRows profile_rows(const Profile *profile, ProfileView view)
{
    ProfileRows rows = {0};
    for (int index = 0; index < profile->sites.count; index++)
        ARRAY_PUSH(&rows,
                   (ProfileRow){&profile->sites.items[index], profile->sites.items[index].costs});
    if (rows.count == 0)
        return rows;
    qsort_r(rows.items, rows.count, sizeof(ProfileRow), compare_rows, &view);
    int last = 0;
    for (int index = 1; index < rows.count; index++) {
        if (compare_in_view(rows.items[last].site, rows.items[index].site, view) == 0)
            costs_add(&rows.items[last].costs, &rows.items[index].costs);
        else
            rows.items[++last] = rows.items[index];
    }
    rows.count = last + 1;
    if (view == VIEW_FUNCTIONS || view == VIEW_LOOPS)
        qsort(rows.items, rows.count, sizeof(ProfileRow), compare_cycles);
    return rows;
}

Costs profile_total(const Profile *profile)
{
    Costs total = {0};
    for (int index = 0; index < profile->sites.count; index++)
        costs_add(&total, &profile->sites.items[index].costs);
    return total;
}

bool profile_has_cost(const Profile *profile, Cost cost)
{
    if (cost >= COST_FIRST_SLOT)
        return (int)cost - COST_FIRST_SLOT < profile->machine.slots;
    return cost < COST_FIRST_UNIT ||
           machine_has_unit(&profile->machine, (Unit)(cost - COST_FIRST_UNIT));
}

bool profile_path_is_json(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, ".json");
}

bool profile_write(const Profile *profile, const char *path, Error *error)
{
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *name = g_ascii_strdown(base, -1);
    g_autoptr(GString) text = g_string_new(NULL);
    if (profile_path_is_json(path))
        profile_write_json(profile, text);
    else if (strstr(name, "callgrind"))
        profile_write_callgrind(profile, text);
    else
        profile_write_text(profile, text);
    return file_write(path, text->str, text->len, error);
}
