// Tells what language an input is in.
#include "pipeline/driver/driver.h"
#include "support/text.h"

#include <string.h>

typedef struct Spelling {
    const char *text;
    InputKind kind;
} Spelling;

static const Spelling suffixes[] = {
    {".c", INPUT_C},      {".i", INPUT_C},        {".h", INPUT_C},        {".cpp", INPUT_CXX},
    {".cc", INPUT_CXX},   {".cxx", INPUT_CXX},    {".c++", INPUT_CXX},    {".cl", INPUT_OPENCL},
    {".ll", INPUT_IR},    {".bc", INPUT_IR},      {".s", INPUT_ASSEMBLY}, {".asm", INPUT_ASSEMBLY},
    {".o", INPUT_OBJECT}, {".obj", INPUT_OBJECT}, {".a", INPUT_OBJECT}};

// In the order of InputKind.
static const char *const languages[] = {"c", "c++", "cl", "ir", "assembler", "assembler-with-cpp",
                                        NULL};

bool driver_kind_of_file(const char *path, InputKind *kind, Error *error)
{
    // The one suffix whose letter case counts.
    if (g_str_has_suffix(path, ".S")) {
        *kind = INPUT_ASSEMBLY_WITH_MACROS;
        return true;
    }
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; suffix && i < G_N_ELEMENTS(suffixes); i++) {
        if (text_equal(suffix, suffixes[i].text)) {
            *kind = suffixes[i].kind;
            return true;
        }
    }
    return error_at(error, EXIT_BAD_INPUT, (Location){path, 0},
                    "the name does not tell the language; end it in .c, .cpp, .cl, .ll, .bc, .s, "
                    ".o or .a, or put -x LANGUAGE before it");
}

bool driver_kind_of_language(const char *language, InputKind *kind, Error *error)
{
    const int found = text_find(language, languages);
    if (found < 0) {
        error_at(error, EXIT_BAD_INPUT, (Location){"-x", 0}, "unknown language '%s'", language);
        return error_suggest(error, language, languages);
    }
    *kind = (InputKind)found;
    return true;
}
