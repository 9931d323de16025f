// What a program carries so that it can be built again, for its branch counts or for another
// machine: the IR of each object that has some, the other objects whole, and the link's options.
#pragma once

#include "isa/elf/program.h"
#include "isa/link/survey.h"

// `libraries` is as LibraryChoice.extra. NULL if no object has IR.
GBytes *recipe_pack(const LinkOptions *options, const char *const *libraries,
                    const LinkSurvey *survey);

typedef enum IngredientKind {
    INGREDIENT_OBJECT,
    INGREDIENT_IR,     // packed, as in stored_ir.h
    INGREDIENT_LTO_IR, // the same, of a file that was compiled with -flto
} IngredientKind;

typedef struct Ingredient {
    IngredientKind kind;
    GBytes *bytes;
} Ingredient;

typedef struct Recipe {
    char *entry; // or NULL
    char **keep;
    bool has_libraries;
    char **extra_libraries;
    uint32_t stack_size;
    ARRAY(Ingredient) ingredients;
} Recipe;

bool program_has_recipe(const Program *program);
Recipe recipe_of(const Program *program);
void recipe_free(Recipe *recipe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recipe, recipe_free)
