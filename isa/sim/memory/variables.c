#include "isa/sim/memory/variables.h"

#include "isa/operations/variable_records.h"

GHashTable *variables_read(const Program *program)
{
    GHashTable *variables = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    const ByteSpan section = program_section(program, VARIABLE_SECTION);
    for (size_t offset = 0; offset + sizeof(VariableRecord) < section.size;) {
        VariableRecord record;
        memcpy(&record, section.data + offset, sizeof record);
        const char *type = (const char *)section.data + offset + sizeof record;
        const size_t length = strnlen(type, section.size - offset - sizeof record);
        offset += sizeof record + (length + sizeof(uint32_t)) / sizeof(uint32_t) * sizeof(uint32_t);
        if (record.version != VARIABLE_RECORD_VERSION || offset > section.size)
            break;
        const VariableInfo info = {record.space, type};
        g_hash_table_insert(variables, GUINT_TO_POINTER(record.address),
                            g_memdup2(&info, sizeof info));
    }
    return variables;
}
