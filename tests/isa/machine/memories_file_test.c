#include "isa/machine/machine_file.h"

#include <criterion/criterion.h>
#include <glib.h>

static bool parse(const char *sections, Machine *machine, Error *error)
{
    cr_assert(machine_load("urisc", NULL, machine, error));
    g_autofree char *core = machine_to_text(machine);
    g_autofree char *text = g_strconcat(sections, "\n", core, NULL);
    return machine_parse("m.ini", text, NULL, machine, error);
}

Test(memories_file, reads_what_people_write_and_survives_a_round_trip)
{
    Machine machine;
    Machine again;
    Error error;
    cr_assert(parse("[Mapping]\nTypes = I16 : Fast, v4i32:0\nspaces = 1:0-3:1\n"
                    "[memory slow]\nlatency = 20\n[MEMORY fast]\nsize = 64 KiB\ncached = No\n"
                    "[cache]\nsize = 4k",
                    &machine, &error),
              "%s", error.message);
    const MemorySystem *system = &machine.memory;
    cr_assert(system->count == 2 && system->memories[1].size == 65536 &&
              system->cache.size == 4096);
    cr_assert_eq(memory_system_place(system, "x", "i16", SPACE_GLOBAL), 1);
    cr_assert_eq(memory_system_place(system, "x", "v4i32", SPACE_LOCAL), 0);
    cr_assert_eq(memory_system_place(system, NULL, NULL, SPACE_LOCAL), 1);
    g_autofree char *text = machine_to_text(&machine);
    cr_assert(machine_parse("text", text, NULL, &again, &error), "%s", error.message);
    cr_assert_arr_eq(&again.memory, system, sizeof *system);
}

Test(memories_file, names_the_line_and_cause_of_a_mistake)
{
    static const char *const cases[][2] = {
        {"[memory a]\nwidth = 12", "m.ini:2: error: width must be a power of two"},
        {"[memory a]\nsize = 5G", "m.ini:2: error: size must be"},
        {"[memory a]\nbanks = 0", "m.ini:2: error: banks must be"},
        {"[memory load]\nbanks = 1", "m.ini:1: error: a memory needs a name"},
        {"[cache]\nsize = 1K", "m.ini:1: error: the cache has no memory behind it"},
        {"[memory a]\n[cache]\nsize = 100", "m.ini:2: error: the cache's size, 100, must be"},
        {"[memory a]\n[mapping]\nspaces = 1:1", "m.ini:3: error: '1' is neither a memory nor"},
        {"[memory a]\n[mapping]\nspaces = 2:0-4:0", "m.ini:3: error: 'constant' is mapped twice"},
        {"[memory a]\n[mapping]\ntypes = short:a", "m.ini:3: error: 'short' is not a type"},
        {"[memory a]\n[mapping]\nspaces = local", "m.ini:3: error: 'local' must be WHAT:MEMORY"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        Machine machine;
        Error error = {0};
        cr_expect(!parse(cases[index][0], &machine, &error) &&
                      g_str_has_prefix(error.message, cases[index][1]),
                  "'%s', not '%s'", error.message, cases[index][1]);
    }
}
