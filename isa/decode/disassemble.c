// The listing has to assemble to the same bytes again. So addresses and bits stand in comments. A
// branch names its target: by the relocation's symbol, by a symbol that only that place has, or by
// a label made from its address.
#include "isa/decode/disassemble.h"

#include "isa/decode/code_tags.h"
#include "isa/decode/marks.h"
#include "isa/decode/print.h"
#include "isa/elf/elf_file.h"
#include "isa/operations/relocations.h"

typedef struct Listing {
    const ElfFile *file;
    const Program *program; // NULL for an object
    Machine machine;
    const DisassemblyOptions *options;
    GHashTable *name_counts;
    FILE *stream;

    uint32_t section_index;
    const ElfSection *section;
    GHashTable *symbols;     // by address, each a GSList
    GHashTable *relocations; // by address
    GHashTable *targets;     // the addresses that are branched to
    const CodeTags *tags;
    Location line;
} Listing;

static gpointer key(uint32_t address)
{
    return GUINT_TO_POINTER(address);
}

static bool is_label(const ElfSymbol *symbol)
{
    return symbol->place == ELF_IN_SECTION && symbol->type != STT_SECTION &&
           symbol->name[0] != '\0';
}

static bool is_unique(const Listing *listing, const ElfSymbol *symbol)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(listing->name_counts, symbol->name)) == 1;
}

static char *quoted_if_needed(const char *name)
{
    const char *plain = "^(?!([rv][0-9]+|sp|lr|if)$)[a-z_.][a-z0-9_.$]*$";
    if (g_regex_match_simple(plain, name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return g_strdup(name);
    g_autofree char *escaped = g_strescape(name, NULL);
    return g_strdup_printf("\"%s\"", escaped);
}

static char *label_at(const Listing *listing, uint32_t address)
{
    return g_strdup_printf(".L%u_%x", listing->section_index, address);
}

static uint32_t section_end(const Listing *listing)
{
    return listing->section->header.sh_addr + listing->section->header.sh_size;
}

static const uint8_t *bytes_at(const Listing *listing, uint32_t address)
{
    return listing->section->data + (address - listing->section->header.sh_addr);
}

// Data is listed in these.
enum { LONG_BYTES = sizeof(uint32_t) };

static uint32_t bits_at(const Listing *listing, uint32_t address)
{
    uint32_t bits;
    memcpy(&bits, bytes_at(listing, address), sizeof bits);
    return bits;
}

static bool decode_at(const Listing *listing, uint32_t word, int slot, Operation *operation)
{
    const Machine *machine = &listing->machine;
    return operation_decode(machine, operation_bits_at(machine, bytes_at(listing, word), slot),
                            slot, operation);
}

static uint32_t slot_offset(const Listing *listing, uint32_t word, int slot)
{
    return (uint32_t)word_slot_offset(&listing->machine, bytes_at(listing, word), slot);
}

// The relocation of the operation in `slot`, or NULL. A `nop` that is not stored has none.
static const Elf32_Rela *relocation_in(const Listing *listing, uint32_t word, int slot)
{
    const uint32_t offset = slot_offset(listing, word, slot);
    return offset < slot_offset(listing, word, slot + 1)
               ? g_hash_table_lookup(listing->relocations, key(word + offset))
               : NULL;
}

static bool is_mark(const Listing *listing, uint32_t address)
{
    return is_mark_at(&listing->machine, bytes_at(listing, address),
                      section_end(listing) - address);
}

// How many slots a piece of that size has: all if it is a whole word, one if it is a whole mark,
// and else none.
static int slots_in(const Listing *listing, uint32_t address, uint32_t size)
{
    const Machine *machine = &listing->machine;
    if (is_mark(listing, address))
        return (int)size == mark_bytes(machine);
    return (int)size == word_bytes_at(machine, bytes_at(listing, address)) ? machine->slots : 0;
}

// A whole word or mark, unless a symbol, data or the section's end cuts it short.
static uint32_t piece_size(const Listing *listing, uint32_t address)
{
    const uint32_t left = section_end(listing) - address;
    const uint32_t word =
        (uint32_t)(is_mark(listing, address)
                       ? mark_bytes(&listing->machine)
                       : word_bytes_at(&listing->machine, bytes_at(listing, address)));
    if (left < LONG_BYTES)
        return 1;
    for (uint32_t offset = 0; offset < word; offset += LONG_BYTES) {
        const Elf32_Rela *entry = g_hash_table_lookup(listing->relocations, key(address + offset));
        if (offset + LONG_BYTES > left ||
            (entry && ELF32_R_TYPE(entry->r_info) <= RELOCATION_REL32) ||
            (offset > 0 && g_hash_table_contains(listing->symbols, key(address + offset))))
            return LONG_BYTES;
    }
    return word;
}

static bool find_target(const Listing *listing, uint32_t word, int slot, uint32_t *target)
{
    Operation operation;
    const Operand *destination =
        decode_at(listing, word, slot, &operation) ? operation_destination(&operation) : NULL;
    if (!destination || destination->kind != OPERAND_TARGET || relocation_in(listing, word, slot))
        return false;
    *target = word + (uint32_t)destination->value;
    return true;
}

// Only a target that starts a word can have a label.
static void find_targets(Listing *listing)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    const uint32_t begin = listing->section->header.sh_addr;
    uint32_t size, target;
    for (uint32_t address = begin; address < section_end(listing); address += size) {
        size = piece_size(listing, address);
        for (int slot = 0; slot < slots_in(listing, address, size); slot++)
            if (find_target(listing, address, slot, &target))
                g_hash_table_add(wanted, key(target));
    }
    for (uint32_t address = begin; address < section_end(listing);
         address += piece_size(listing, address))
        if (g_hash_table_contains(wanted, key(address)))
            g_hash_table_add(listing->targets, key(address));
}

static const ElfSymbol *unique_symbol_at(const Listing *listing, uint32_t address)
{
    for (const GSList *link = g_hash_table_lookup(listing->symbols, key(address)); link;
         link = link->next)
        if (is_unique(listing, link->data))
            return link->data;
    return NULL;
}

// `offset` is that of the entry in its word.
static char *relocated_value(const Listing *listing, const Elf32_Rela *entry, uint32_t offset)
{
    const Relocation relocation = ELF32_R_TYPE(entry->r_info);
    const bool is_branch = relocation == RELOCATION_BRANCH || relocation == RELOCATION_JUMP;
    const int64_t addend = (int64_t)entry->r_addend - (is_branch ? offset : 0);
    g_autofree char *name =
        quoted_if_needed(listing->file->symbols[ELF32_R_SYM(entry->r_info)].name);
    g_autofree char *sum =
        addend ? g_strdup_printf("%s%+" G_GINT64_FORMAT, name, addend) : g_strdup(name);
    if (relocation == RELOCATION_HIGH || relocation == RELOCATION_LOW)
        return g_strdup_printf("%%%s(%s)", relocation == RELOCATION_HIGH ? "hi" : "lo", sum);
    return g_strconcat(sum, relocation == RELOCATION_REL32 ? "-." : "", NULL);
}

// NULL if the slot has no operand that is an address.
static char *name_operand(const Listing *listing, uint32_t word, int slot)
{
    const Elf32_Rela *entry = relocation_in(listing, word, slot);
    uint32_t target;
    if (entry)
        return relocated_value(listing, entry, slot_offset(listing, word, slot));
    if (!find_target(listing, word, slot, &target) ||
        !g_hash_table_contains(listing->targets, key(target)))
        return NULL;
    const ElfSymbol *symbol = unique_symbol_at(listing, target);
    return symbol ? quoted_if_needed(symbol->name) : label_at(listing, target);
}

static bool is_branch_at(const Listing *listing, uint32_t word, int slot)
{
    Operation operation;
    return decode_at(listing, word, slot, &operation) && operation_destination(&operation);
}

static void print_piece(const Listing *listing, uint32_t address, uint32_t size, GString *text)
{
    if (size < LONG_BYTES) {
        g_string_append_printf(text, ".byte 0x%02x", *bytes_at(listing, address));
        return;
    }
    const Elf32_Rela *entry = g_hash_table_lookup(listing->relocations, key(address));
    if (entry && ELF32_R_TYPE(entry->r_info) <= RELOCATION_REL32) {
        g_autofree char *value = relocated_value(listing, entry, 0);
        g_string_append_printf(text, ".long %s", value);
        return;
    }
    const int slots = slots_in(listing, address, size);
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    OperandNames names[MAX_SLOTS];
    for (int slot = 0; slot < slots; slot++) {
        char *name = name_operand(listing, address, slot);
        g_ptr_array_add(owned, name);
        // A branch may compare with an immediate, which is never an address.
        names[slot] = is_branch_at(listing, address, slot) ? (OperandNames){.target = name}
                                                           : (OperandNames){.immediate = name};
    }
    Operation mark;
    if (slots > 0 && is_mark(listing, address) && decode_at(listing, address, 0, &mark))
        print_operation(text, &mark, names[0]);
    else if (slots < listing->machine.slots ||
             !print_word(text, bytes_at(listing, address), &listing->machine, names))
        for (uint32_t offset = 0; offset < size; offset += LONG_BYTES)
            g_string_append_printf(text, "%s0x%08x", offset ? ", " : ".long ",
                                   bits_at(listing, address + offset));
}

static bool is_wanted(const Listing *listing, const char *name)
{
    const char *const *functions = listing->options->functions;
    return !functions || !*functions || (name && g_strv_contains(functions, name));
}

static void print_labels(const Listing *listing, uint32_t address)
{
    for (const GSList *link = g_hash_table_lookup(listing->symbols, key(address)); link;
         link = link->next) {
        const ElfSymbol *symbol = link->data;
        g_autofree char *name = quoted_if_needed(symbol->name);
        if (symbol->type == STT_FUNC)
            fputc('\n', listing->stream);
        if (!listing->program && symbol->binding != STB_LOCAL)
            fprintf(listing->stream, "    %s %s\n",
                    symbol->binding == STB_WEAK ? ".weak" : ".globl", name);
        fprintf(listing->stream, "%s%s:\n", is_unique(listing, symbol) ? "" : "# ", name);
    }
    if (g_hash_table_contains(listing->targets, key(address)) &&
        !unique_symbol_at(listing, address)) {
        g_autofree char *label = label_at(listing, address);
        fprintf(listing->stream, "%s:\n", label);
    }
}

static void print_line(Listing *listing, uint32_t address, uint32_t size)
{
    const Location line = listing->program && listing->options->show_lines
                              ? program_line_at(listing->program, address)
                              : (Location){0};
    if (line.file && (line.file != listing->line.file || line.line != listing->line.line)) {
        g_autofree char *file = g_strescape(line.file, NULL);
        fprintf(listing->stream, "    # %s:%d\n", file, line.line);
    }
    listing->line = line;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "    /* %08x", address);
    for (uint32_t offset = 0; listing->options->show_bits && offset + LONG_BYTES <= size;
         offset += LONG_BYTES)
        g_string_append_printf(text, " %08x", bits_at(listing, address + offset));
    g_string_append(text, " */ ");
    print_piece(listing, address, size, text);
    const TagText tags =
        word_tags_describe(code_tags_at(listing->tags, address), &listing->machine);
    if (*tags.text)
        g_string_append_printf(text, " # %s", tags.text);
    fprintf(listing->stream, "%s\n", text->str);
}

static void print_section(Listing *listing)
{
    bool shown = is_wanted(listing, NULL);
    g_autofree char *name = quoted_if_needed(listing->section->name);
    if (shown)
        fprintf(listing->stream, "\n    .section %s, \"ax\", @progbits\n", name);
    uint32_t size, shown_until = 0;
    for (uint32_t address = listing->section->header.sh_addr; address < section_end(listing);
         address += size) {
        for (const GSList *link = g_hash_table_lookup(listing->symbols, key(address)); link;
             link = link->next) {
            const ElfSymbol *symbol = link->data;
            if (is_wanted(listing, symbol->name))
                shown_until =
                    MAX(shown_until, symbol->size ? address + symbol->size : section_end(listing));
        }
        size = piece_size(listing, address);
        if (shown || address < shown_until) {
            print_labels(listing, address);
            print_line(listing, address, size);
        }
    }
}

static void index_section(Listing *listing, const GSList *symbols, const ElfSection *relocations)
{
    for (const GSList *link = symbols; link; link = link->next) {
        const ElfSymbol *symbol = link->data;
        GSList *others = g_hash_table_lookup(listing->symbols, key(symbol->value));
        g_hash_table_steal(listing->symbols, key(symbol->value));
        g_hash_table_insert(listing->symbols, key(symbol->value),
                            g_slist_prepend(others, link->data));
    }
    for (uint32_t index = 0; index < elf_relocation_count(relocations); index++) {
        const Elf32_Rela entry = elf_relocation_at(relocations, index);
        if (ELF32_R_TYPE(entry.r_info) != RELOCATION_NONE)
            g_hash_table_insert(listing->relocations, key(entry.r_offset),
                                g_memdup2(&entry, sizeof entry));
    }
    find_targets(listing);
}

static void list_section(Listing *listing, uint32_t index, const GSList *labels,
                         const ElfSection *entries)
{
    g_autoptr(GHashTable) symbols =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_slist_free);
    g_autoptr(GHashTable) relocations = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) targets = g_hash_table_new(NULL, NULL);
    g_autoptr(CodeTags) tags = listing->program
                                   ? code_tags_of_program(listing->program)
                                   : code_tags_of_section(listing->file, index, &listing->machine);
    listing->tags = tags;
    listing->section_index = index;
    listing->section = &listing->file->sections[index];
    listing->symbols = symbols;
    listing->relocations = relocations;
    listing->targets = targets;
    index_section(listing, labels, entries);
    print_section(listing);
}

static void list_sections(Listing *listing)
{
    const ElfFile *file = listing->file;
    g_autofree GSList **labels = g_new0(GSList *, file->section_count);
    g_autofree const ElfSection **relocations = g_new0(const ElfSection *, file->section_count);
    for (ElfSymbol *symbol = file->symbols; symbol < file->symbols + file->symbol_count; symbol++)
        if (is_label(symbol))
            labels[symbol->section] = g_slist_prepend(labels[symbol->section], symbol);
    for (const ElfSection *section = file->sections; section < file->sections + file->section_count;
         section++)
        if (section->header.sh_type == SHT_RELA)
            relocations[section->header.sh_info] = section;
    for (uint32_t index = 0; index < file->section_count; index++) {
        const ElfSection *section = &file->sections[index];
        if (elf_section_is_code(section) && section->data && section->header.sh_size > 0)
            list_section(listing, index, labels[index], relocations[index]);
        g_slist_free(labels[index]);
    }
}

static bool count_names(const Listing *listing, Error *error)
{
    const ElfFile *file = listing->file;
    g_autoptr(GPtrArray) functions = g_ptr_array_new();
    for (const ElfSymbol *symbol = file->symbols; symbol < file->symbols + file->symbol_count;
         symbol++) {
        if (!is_label(symbol) || !elf_section_is_code(&file->sections[symbol->section]))
            continue;
        const int count = GPOINTER_TO_INT(g_hash_table_lookup(listing->name_counts, symbol->name));
        g_hash_table_insert(listing->name_counts, (char *)symbol->name, GINT_TO_POINTER(count + 1));
        g_ptr_array_add(functions, (char *)symbol->name);
    }
    g_ptr_array_add(functions, NULL);
    for (const char *const *name = listing->options->functions; name && *name; name++) {
        if (!g_hash_table_contains(listing->name_counts, *name)) {
            error_at(error, EXIT_BAD_INPUT, (Location){file->name, 0}, "it has no function '%s'",
                     *name);
            return error_suggest(error, *name, (const char *const *)functions->pdata);
        }
    }
    return true;
}

static bool list_file(const ElfFile *file, const DisassemblyOptions *options, FILE *stream,
                      Error *error)
{
    const bool is_program = file->header.e_type == ET_EXEC;
    g_autoptr(Program) program =
        is_program ? program_from_bytes(file->name, file->bytes, error) : NULL;
    g_autoptr(GHashTable) name_counts = g_hash_table_new(g_str_hash, g_str_equal);
    Listing listing = {.file = file,
                       .program = program,
                       .options = options,
                       .name_counts = name_counts,
                       .stream = stream};
    if ((is_program && !program) || !elf_file_machine(file, &listing.machine, error) ||
        !count_names(&listing, error))
        return false;
    fprintf(stream, "# machine %s\n", listing.machine.name);
    list_sections(&listing);
    return true;
}

bool disassemble(const char *name, GBytes *elf, const DisassemblyOptions *options, FILE *stream,
                 Error *error)
{
    ElfFile file;
    if (!elf_file_open(name, elf, &file, error))
        return false;
    const bool ok = list_file(&file, options, stream, error);
    elf_file_close(&file);
    return ok;
}
