// The map file: where each section and symbol went, and what was removed.
#include "isa/link/link_state.h"

static void write_symbol(GString *map, const LinkSymbol *symbol)
{
    g_string_append_printf(map, "%08x %10u          %s\n", link_symbol_address(symbol),
                           symbol->size, symbol->name);
}

// Groups the named symbols of all objects by the order of their sections.
static LinkSymbolArray *symbols_by_section(const Linker *linker)
{
    LinkSymbolArray *lists = g_new0(LinkSymbolArray, linker->section_count);
    for (int i = 0; i < linker->objects.count; i++) {
        const LinkObject *object = linker->objects.items[i];
        for (uint32_t index = 0; index < object->file.symbol_count; index++) {
            LinkSymbol *symbol = object->symbols[index];
            if (symbol->definition == &object->file.symbols[index] && symbol->section &&
                symbol->definition->type != STT_SECTION && !g_str_has_prefix(symbol->name, ".L"))
                ARRAY_PUSH(&lists[symbol->section->order], symbol);
        }
    }
    return lists;
}

static void write_output(const Linker *linker, const OutputSection *output,
                         const LinkSymbolArray *symbols, GString *map)
{
    g_string_append_printf(map, "%08x %10u  %s\n", output->address, output->size, output->name);
    for (int i = 0; i < output->inputs.count; i++) {
        const InputSection *input = output->inputs.items[i];
        g_string_append_printf(map, "%08x %10u      %s:(%s)\n", output->address + input->offset,
                               input->source->header.sh_size, input->object->file.name,
                               input->source->name);
        for (int index = 0; index < symbols[input->order].count; index++)
            write_symbol(map, symbols[input->order].items[index]);
    }
    for (int index = 0; index < linker->symbols.count; index++)
        if (linker->symbols.items[index]->output == output)
            write_symbol(map, linker->symbols.items[index]);
}

static void write_removed(const LinkObject *object, GString *map)
{
    for (uint32_t index = 0; index < object->file.section_count; index++) {
        const ElfSection *section = &object->file.sections[index];
        if (!object->sections[index].output && (section->header.sh_flags & SHF_ALLOC) &&
            section->header.sh_size > 0)
            g_string_append_printf(map, "%19u      %s:(%s)\n", section->header.sh_size,
                                   object->file.name, section->name);
    }
}

void link_write_map(const Linker *linker, GString *map)
{
    g_autofree LinkSymbolArray *symbols = symbols_by_section(linker);
    g_string_append_printf(map, "Machine: %s\n\n address      bytes  section, input, symbol\n",
                           linker->machine.name);
    for (SectionClass class = 0; class < CLASS_UNLOADED; class++) {
        for (int index = 0; index < linker->outputs.count; index++) {
            const OutputSection *output = linker->outputs.items[index];
            if (output->class == class && output->size > 0)
                write_output(linker, output, symbols, map);
        }
    }
    g_string_append(map, "\nRemoved as unused:\n");
    for (int index = 0; index < linker->objects.count; index++)
        write_removed(linker->objects.items[index], map);
    for (int index = 0; index < linker->section_count; index++)
        ARRAY_FREE(&symbols[index]);
}
