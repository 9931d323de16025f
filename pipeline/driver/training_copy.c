#include "pipeline/driver/training_copy.h"

#include "pipeline/driver/recipe.h"
#include "pipeline/driver/stored_ir.h"
#include "pipeline/feedback/probes.h"
#include "pipeline/libraries/libraries.h"

// The copy's own speed matters little, so it is compiled quickly.
static GBytes *compile_with_probes(const Program *program, GBytes *packed, Error *error)
{
    LLVMContextRef context = LLVMContextCreate();
    g_auto(StoredIr) stored = {0};
    GBytes *object = NULL;
    if (stored_ir_unpack(context, &(LinkInput){program_name(program), packed}, &stored, error)) {
        Codegen *codegen = codegen_create(&(CodegenOptions){
            .machine = *program_machine(program), .level = OPT_1, .scheduler = "none"});
        insert_probes(stored.module);
        if (module_optimize(codegen, stored.module, &(ModuleOptions){.borrows_lines = true}, error))
            object = codegen_emit(codegen, stored.module, OUTPUT_OBJECT, error);
        codegen_free(codegen);
    }
    LLVMContextDispose(context);
    return object;
}

static bool make_objects(const Program *program, const Recipe *recipe, LinkInput *inputs,
                         Error *error)
{
    for (int i = 0; i < recipe->ingredients.count; i++) {
        const Ingredient *ingredient = &recipe->ingredients.items[i];
        inputs[i] = (LinkInput){program_name(program),
                                ingredient->kind == INGREDIENT_OBJECT
                                    ? g_bytes_ref(ingredient->bytes)
                                    : compile_with_probes(program, ingredient->bytes, error)};
        if (!inputs[i].bytes)
            return false;
    }
    return true;
}

Program *training_copy_build(const Program *program, Error *error)
{
    g_auto(Recipe) recipe = recipe_of(program);
    g_autofree LinkInput *inputs = g_new0(LinkInput, recipe.ingredients.count);
    const LinkOptions options = {.inputs = inputs,
                                 .input_count = recipe.ingredients.count,
                                 .machine = program_machine(program),
                                 .entry = recipe.entry,
                                 .keep = (const char *const *)recipe.keep,
                                 .stack_size = recipe.stack_size};
    const PassSettings usual = {0};
    const LibraryChoice choice = {.passes = &usual,
                                  .extra = (const char *const *)recipe.extra_libraries};
    g_autoptr(GBytes) copy = !make_objects(program, &recipe, inputs, error) ? NULL
                             : recipe.has_libraries ? libraries_link(&options, &choice, error)
                                                    : link_program(&options, error);
    for (int i = 0; i < options.input_count; i++)
        g_clear_pointer(&inputs[i].bytes, g_bytes_unref);
    return copy ? program_from_bytes(program_name(program), copy, error) : NULL;
}
