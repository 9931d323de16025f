// Each file's IR becomes a placeholder for the new machine, and the usual link step compiles those:
// together if the program was built with -flto, and else one by one.
#include "pipeline/driver/rebuild.h"

#include "pipeline/driver/link_step.h"
#include "pipeline/driver/placeholder.h"
#include "pipeline/driver/recipe.h"

typedef struct Rebuild {
    const char *name;
    ModuleEdit *edit;
    IrListings *listings;
    DriverJob job;
    char *scheduler; // the first file's, which the libraries get too, with its passes
    char *assigner;
} Rebuild;

static GBytes *make_placeholder(Rebuild *rebuild, GBytes *packed, Error *error)
{
    LLVMContextRef context = LLVMContextCreate();
    g_auto(StoredIr) stored = {0};
    GBytes *object = NULL;
    if (stored_ir_unpack(context, &(LinkInput){rebuild->name, packed}, &stored, error)) {
        CodegenOptions *of_link = &rebuild->job.kernel.codegen;
        CodegenOptions options = {of_link->machine, stored.level, .scheduler = stored.scheduler,
                                  .assigner = stored.assigner};
        stored_ir_apply_tuning(&stored, &options.passes);
        if (!rebuild->scheduler) {
            of_link->scheduler = rebuild->scheduler = g_strdup(stored.scheduler);
            of_link->assigner = rebuild->assigner = g_strdup(stored.assigner);
            of_link->passes = options.passes;
            of_link->passes.hides_refusals = true;
            of_link->passes.listings = rebuild->listings;
        }
        if (rebuild->edit)
            rebuild->edit(stored.module);
        stored.options.warns = false;
        Codegen *codegen = codegen_create(&options);
        codegen_adopt(codegen, stored.module);
        g_autoptr(GBytes) edited = stored_ir_pack(stored.module, &stored.options, &options);
        object = placeholder_emit(codegen, stored.module, edited, error);
        codegen_free(codegen);
    }
    LLVMContextDispose(context);
    return object;
}

static bool make_inputs(Rebuild *rebuild, const Recipe *recipe, LinkInput *inputs, Error *error)
{
    for (int i = 0; i < recipe->ingredients.count; i++) {
        const Ingredient *ingredient = &recipe->ingredients.items[i];
        if (ingredient->kind == INGREDIENT_LTO_IR)
            rebuild->job.lto = LTO_WANTED;
        inputs[i] =
            (LinkInput){rebuild->name, ingredient->kind == INGREDIENT_OBJECT
                                           ? g_bytes_ref(ingredient->bytes)
                                           : make_placeholder(rebuild, ingredient->bytes, error)};
        if (!inputs[i].bytes)
            return false;
    }
    return true;
}

static WordArray words_of(char **list)
{
    return (WordArray){.items = (const char **)list, .count = (int)g_strv_length(list)};
}

Program *program_rebuild(const Program *program, const Machine *machine, ModuleEdit *edit,
                         IrListings *listings, Error *error)
{
    g_auto(Recipe) recipe = recipe_of(program);
    Rebuild rebuild = {.name = program_name(program),
                       .edit = edit,
                       .listings = listings,
                       .job = {.stage = STAGE_PROGRAM,
                               .kernel = {.codegen = {.machine = *machine}},
                               .lto = LTO_REFUSED,
                               .machine_is_chosen = true,
                               .keep = words_of(recipe.keep),
                               .entry = recipe.entry,
                               .stack_size = recipe.stack_size,
                               .standard_libraries = recipe.has_libraries}};
    const int count = recipe.ingredients.count;
    const WordArray libraries = words_of(recipe.extra_libraries);
    g_autofree LinkInput *inputs = g_new0(LinkInput, count + 1);
    g_autoptr(GBytes) linked = make_inputs(&rebuild, &recipe, inputs, error)
                                   ? link_step(&rebuild.job, inputs, count, &libraries, error)
                                   : NULL;
    for (int i = 0; i < count; i++)
        g_clear_pointer(&inputs[i].bytes, g_bytes_unref);
    g_free(rebuild.scheduler);
    g_free(rebuild.assigner);
    return linked ? program_from_bytes(rebuild.name, linked, error) : NULL;
}
