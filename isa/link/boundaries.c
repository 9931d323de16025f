// The symbols that the linker defines, all of them the start or the end of a part of the program.
#include "isa/link/link_state.h"

typedef struct Boundary {
    const char *symbol;
    const char *section; // NULL for the whole of `class`
    SectionClass class;
    bool is_end;
} Boundary;

static const Boundary boundaries[] = {
    {"__preinit_array_start", ".preinit_array", CLASS_CONSTANTS, false},
    {"__preinit_array_end", ".preinit_array", CLASS_CONSTANTS, true},
    {"__init_array_start", ".init_array", CLASS_CONSTANTS, false},
    {"__init_array_end", ".init_array", CLASS_CONSTANTS, true},
    {"__fini_array_start", ".fini_array", CLASS_CONSTANTS, false},
    {"__fini_array_end", ".fini_array", CLASS_CONSTANTS, true},
    {"_etext", NULL, CLASS_CODE, true},
    {"__stack_bottom", NULL, CLASS_STACK, false},
    {"__stack_top", NULL, CLASS_STACK, true},
    {"__dso_handle", NULL, CLASS_DATA, false},
    {"_edata", NULL, CLASS_DATA, true},
    {"__bss_start", NULL, CLASS_ZEROED, false},
    {"_end", NULL, CLASS_ZEROED, true},
    {"end", NULL, CLASS_ZEROED, true},
    {"__heap_start", NULL, CLASS_ZEROED, true},
};

const char *link_bounded_section(const char *symbol)
{
    if (g_str_has_prefix(symbol, "__start_"))
        return symbol + strlen("__start_");
    return g_str_has_prefix(symbol, "__stop_") ? symbol + strlen("__stop_") : NULL;
}

static bool find_boundary(const char *name, Boundary *boundary)
{
    for (size_t index = 0; index < G_N_ELEMENTS(boundaries); index++) {
        *boundary = boundaries[index];
        if (strcmp(boundary->symbol, name) == 0)
            return true;
    }
    *boundary =
        (Boundary){name, link_bounded_section(name), CLASS_DATA, g_str_has_prefix(name, "__stop_")};
    return boundary->section != NULL;
}

bool link_is_boundary_symbol(const char *name)
{
    Boundary boundary;
    return find_boundary(name, &boundary);
}

void link_define_boundaries(Linker *linker)
{
    for (int index = 0; index < linker->symbols.count; index++) {
        LinkSymbol *symbol = linker->symbols.items[index];
        Boundary boundary;
        if (symbol->rank != RANK_UNDEFINED || !symbol->used ||
            !find_boundary(symbol->name, &boundary))
            continue;
        symbol->rank = RANK_STRONG;
        // A section that no object has is empty: both of its bounds are 0.
        symbol->output = boundary.section ? link_find_output(linker, boundary.section) : NULL;
        if (!boundary.section)
            symbol->value =
                (boundary.is_end ? linker->class_end : linker->class_begin)[boundary.class];
        else if (symbol->output)
            symbol->value = boundary.is_end ? symbol->output->size : 0;
    }
}
