#include "pipeline/driver/stored_ir.h"

#include "isa/elf/elf_file.h"
#include "pipeline/kernel/ir_input.h"
#include "target/ir/serialize.h"

#include <string.h>

#define IR_SECTION ".ir.module"
// A serialized GVariant: the level; the two vectorizers; the other ModuleOptions; the scheduler,
// assigner, passes and heuristics; the bitcode's checksum, and the bitcode.
#define PACKED_TYPE "(ubbbbbbsssssay)"
#define PACKED_FORMAT "(ubbbbbbsssss@ay)"

GBytes *stored_ir_pack(LLVMModuleRef module, const ModuleOptions *options,
                       const CodegenOptions *codegen)
{
    g_autoptr(GBytes) bitcode = ir_module_bitcode(module);
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bitcode);
    g_autofree char *scheduler = g_strescape(codegen->scheduler, NULL); // a path need not be UTF-8
    g_autofree char *assigner = g_strescape(codegen->assigner, NULL);
    g_autofree char *disabled = pass_settings_disabled_text(&codegen->passes);
    g_autofree char *heuristics = heuristics_changed_text(&codegen->passes.heuristics);
    g_autoptr(GVariant) packed = g_variant_ref_sink(g_variant_new(
        PACKED_FORMAT, codegen->level, options->vectorizers.loops, options->vectorizers.slp,
        options->is_c, options->has_lines, options->borrows_lines, options->warns, scheduler,
        assigner, disabled, heuristics, checksum,
        g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bitcode, true)));
    return g_variant_get_data_as_bytes(packed);
}

bool stored_ir_unpack(LLVMContextRef context, const LinkInput *packed, StoredIr *stored,
                      Error *error)
{
    g_autoptr(GVariant) fields = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(PACKED_TYPE), packed->bytes, false));
    guint32 level;
    gboolean loops, slp, is_c, has_lines, borrows_lines, warns;
    g_autofree char *scheduler = NULL;
    g_autofree char *assigner = NULL;
    g_autofree char *checksum = NULL;
    g_autoptr(GVariant) contents = NULL;
    g_variant_get(fields, PACKED_FORMAT, &level, &loops, &slp, &is_c, &has_lines, &borrows_lines,
                  &warns, &scheduler, &assigner, &stored->disabled, &stored->heuristics, &checksum,
                  &contents);
    stored->options = (ModuleOptions){{loops, slp}, is_c, has_lines, borrows_lines, warns};
    stored->scheduler = g_strcompress(scheduler);
    stored->assigner = g_strcompress(assigner);

    // LLVM's reader trusts its input.
    g_autoptr(GBytes) bitcode = g_variant_get_data_as_bytes(contents);
    g_autofree char *actual = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bitcode);
    if (level > OPT_SIZE || strcmp(checksum, actual) != 0)
        return error_at(error, EXIT_BAD_INPUT, (Location){packed->name, 0},
                        "the IR in this object is damaged; compile it again");
    stored->level = (OptLevel)level;
    stored->module = ir_input_parse(context, packed->name, bitcode, error);
    return stored->module != NULL;
}

void stored_ir_apply_tuning(const StoredIr *stored, PassSettings *passes)
{
    g_autofree char *own = heuristics_changed_text(&passes->heuristics);
    g_autofree char *both = g_strjoin(",", stored->heuristics, own, NULL);
    g_auto(GStrv) assignments = g_strsplit(both, ",", -1);
    g_auto(GStrv) disabled = g_strsplit(stored->disabled, ",", -1);
    Error unknown;
    for (char **assignment = assignments; *assignment; assignment++)
        heuristics_assign(&passes->heuristics, *assignment, &unknown);
    for (char **name = disabled; *name; name++)
        pass_settings_disable(passes, *name, &unknown);
}

void stored_ir_free(StoredIr *stored)
{
    g_free(stored->scheduler);
    g_free(stored->assigner);
    g_free(stored->disabled);
    g_free(stored->heuristics);
}

void stored_ir_attach(LLVMModuleRef module, GBytes *packed)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMValueRef contents = LLVMConstStringInContext2(context, g_bytes_get_data(packed, NULL),
                                                      g_bytes_get_size(packed), true);
    LLVMValueRef variable = LLVMAddGlobal(module, LLVMTypeOf(contents), "slotwise.stored_ir");
    LLVMSetInitializer(variable, contents);
    LLVMSetGlobalConstant(variable, true);
    LLVMSetLinkage(variable, LLVMPrivateLinkage);
    LLVMSetSection(variable, IR_SECTION);
    // This keeps the section out of the program.
    LLVMGlobalSetMetadata(variable, LLVMGetMDKindIDInContext(context, "exclude", strlen("exclude")),
                          LLVMMDNodeInContext2(context, NULL, 0));
}

GBytes *stored_ir_of(const LinkInput *object)
{
    ElfFile file;
    Error left_to_linker;
    if (!elf_file_open(object->name, object->bytes, &file, &left_to_linker))
        return NULL;
    const ElfSection *section = elf_file_section(&file, IR_SECTION);
    GBytes *packed =
        section && section->data ? g_bytes_new(section->data, section->header.sh_size) : NULL;
    elf_file_close(&file);
    return packed;
}
