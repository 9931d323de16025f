#include "pipeline/driver/recipe.h"

#include "pipeline/driver/placeholder.h"

// A serialized GVariant: the entry; the symbols to keep; whether the libraries are searched, and
// the further ones; the stack's size; and each ingredient, after its kind.
#define RECIPE_TYPE "(ayaaybaayua(yay))"

GBytes *recipe_pack(const LinkOptions *options, const char *const *libraries,
                    const LinkSurvey *survey)
{
    g_auto(GVariantBuilder) objects = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(yay)"));
    bool has_ir = false;
    for (int i = 0; i < survey->objects.count; i++) {
        const LinkInput *object = &survey->objects.items[i];
        g_autoptr(GBytes) ir = stored_ir_of(object);
        const IngredientKind kind = !ir                      ? INGREDIENT_OBJECT
                                    : is_placeholder(object) ? INGREDIENT_LTO_IR
                                                             : INGREDIENT_IR;
        g_variant_builder_add(
            &objects, "(y@ay)", (guchar)kind,
            g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, ir ? ir : object->bytes, true));
        has_ir |= ir != NULL;
    }
    if (!has_ir)
        return NULL;
    g_autoptr(GVariant) recipe = g_variant_ref_sink(
        g_variant_new("(^ay^aayb^aayua(yay))", options->entry ? options->entry : "", options->keep,
                      options->library != NULL, libraries, options->stack_size, &objects));
    return g_variant_get_data_as_bytes(recipe);
}

bool program_has_recipe(const Program *program)
{
    return program_section(program, RECIPE_SECTION).size > 0;
}

Recipe recipe_of(const Program *program)
{
    const ByteSpan section = program_section(program, RECIPE_SECTION);
    g_autoptr(GBytes) bytes = g_bytes_new(section.data, section.size);
    g_autoptr(GVariant) packed =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(RECIPE_TYPE), bytes, false));
    g_autoptr(GVariant) listed = NULL;
    gboolean has_libraries;
    Recipe recipe = {0};
    g_variant_get(packed, "(^ay^aayb^aayu@a(yay))", &recipe.entry, &recipe.keep, &has_libraries,
                  &recipe.extra_libraries, &recipe.stack_size, &listed);
    recipe.has_libraries = has_libraries;
    if (!*recipe.entry)
        g_clear_pointer(&recipe.entry, g_free);
    for (size_t i = 0; i < g_variant_n_children(listed); i++) {
        guchar kind;
        g_autoptr(GVariant) contents = NULL;
        g_variant_get_child(listed, i, "(y@ay)", &kind, &contents);
        // Copied, since an ELF file must be aligned.
        ARRAY_PUSH(&recipe.ingredients,
                   (Ingredient){(IngredientKind)kind, g_bytes_new(g_variant_get_data(contents),
                                                                  g_variant_get_size(contents))});
    }
    return recipe;
}

void recipe_free(Recipe *recipe)
{
    g_free(recipe->entry);
    g_strfreev(recipe->keep);
    g_strfreev(recipe->extra_libraries);
    for (int i = 0; i < recipe->ingredients.count; i++)
        g_bytes_unref(recipe->ingredients.items[i].bytes);
    ARRAY_FREE(&recipe->ingredients);
}
