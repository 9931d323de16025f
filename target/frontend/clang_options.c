#include "target/frontend/clang_options.h"

#include <fnmatch.h>
#include <string.h>

// Each of these takes the next word as its value.
static const char *const with_value[] = {
    "-D",         "-U",  "-I",  "-include", "-imacros", "-iquote", "-isystem",
    "-idirafter", "-MF", "-MT", "-MQ",      "-Xclang",  "-mllvm",  NULL};

// The patterns are a shell's. One that starts with -f stands for its -fno- form too.
static const char *const working[] = {
    // The preprocessor and the diagnostics.
    "-[DUI]*", "-include*", "-imacros*", "-iquote*", "-isystem*", "-idirafter*", "-nostdinc",
    "-undef", "-M", "-M[MDPG]", "-MMD", "-M[FTQ]*", "-P", "-dM", "-v", "-w", "-W", "-Wp,*",
    "-W[!al]*", "-W[al][!,]*", "-pedantic*", "-fdiagnostics-*", "-fcolor-diagnostics",
    "-fcaret-diagnostics", "-fansi-escape-codes", "-fshow-*", "-fmessage-length=*",
    "-ferror-limit=*", "-fmax-errors=*", "-f*-backtrace-limit=*", "-fspell-checking",
    "-f*-prefix-map=*", "-f*-compilation-dir=*", "-f*-charset=*", "-fdirectives-only",
    "-frewrite-includes", "-fuse-line-directives", "-fmax-tokens=*",
    // The language.
    "-std=*", "-ansi", "-trigraphs", "-ftrigraphs", "-fdigraphs", "-ffreestanding", "-fhosted",
    "-fbuiltin", "-fbuiltin-*", "-fsigned-char", "-funsigned-char", "-fsigned-bitfields",
    "-fshort-enums", "-fshort-wchar", "-fpack-struct*", "-fcommon", "-fasm", "-fgnu89-inline",
    "-fgnu-keywords", "-fgnuc-version=*", "-fms-extensions", "-fms-anonymous-structs", "-fdeclspec",
    "-fdollars-in-identifiers", "-flax-vector-conversions*", "-fstrict-flex-arrays=*",
    "-ffixed-point", "-fbracket-depth=*", "-fconstexpr-*", "-ftemplate-depth*", "-fchar8_t",
    "-fpermissive", "-faccess-control", "-felide-constructors", "-foperator-names",
    "-fsized-deallocation", "-faligned-*", "-fcheck-new", "-fuse-cxa-atexit", "-frtti",
    "-fthreadsafe-statics", "-fopenmp-simd",
    // What Clang writes into the IR.
    "-O[0123s]", "-fwrapv", "-fwrapv-pointer", "-ftrapv", "-fstrict-overflow", "-fstrict-aliasing",
    "-fstrict-enums", "-fstrict-return", "-fstrict-float-cast-overflow", "-ffinite-loops",
    "-fdelete-null-pointer-checks", "-ftrivial-auto-var-init=*", "-finline", "-finline-functions",
    "-finline-hint-functions", "-funroll-loops", "-fjump-tables", "-fomit-frame-pointer",
    "-foptimize-sibling-calls", "-finstrument-functions", "-fkeep-static-consts",
    "-fdiscard-value-names", "-fident", "-ffast-math", "-fmath-errno", "-ffp-contract=*",
    "-ffinite-math-only", "-funsafe-math-optimizations", "-fassociative-math", "-freciprocal-math",
    "-fsigned-zeros", "-fapprox-func", "-fhonor-*", "-fcx-*", "-fcomplex-arithmetic=*",
    "-fexcess-precision=*", "-g", "-g[0-3]", "-ggdb", "-ggdb[0-3]", "-gline-tables-only",
    // OpenCL's.
    "-cl-std=*", "-cl-ext=*", "-cl-opt-disable", "-cl-kernel-arg-info", "-cl-no-signed-zeros",
    "-cl-single-precision-constant", "-cl-finite-math-only", "-cl-unsafe-math-optimizations",
    "-cl-fast-relaxed-math", "-cl-mad-enable", "-cl-uniform-work-group-size",
    // Harmless: programs are static and have one thread, and nothing unwinds their stacks.
    "-fpic", "-fPIC", "-fpie", "-fPIE", "-fplt", "-fvisibility*", "-fsemantic-interposition",
    "-ftls-model=*", "-f*unwind-tables", NULL};

// These ask for what is done anyway, or only permit something. Their opposites would be ignored.
static const char *const harmless[] = {"-ffunction-sections",
                                       "-fdata-sections",
                                       "-fverbose-asm",
                                       "-fintegrated-as",
                                       "-fmerge-all-constants",
                                       "-fzero-initialized-in-bss",
                                       "-ffp-model=precise",
                                       "-ffp-model=fast",
                                       "-fno-exceptions",
                                       "-fno-lto",
                                       "-fno-fat-lto-objects",
                                       "-fuse-linker-plugin",
                                       "-fno-openmp",
                                       "-fno-trapping-math",
                                       "-fno-rounding-math",
                                       "-fno-stack-*",
                                       "-fno-sanitize*",
                                       "-fno-profile-*",
                                       "-cl-strict-aliasing",
                                       "-cl-denorms-are-zero",
                                       "-cl-fp32-correctly-rounded-divide-sqrt",
                                       NULL};

// Clang does not see these. The first two tune other vendors' compilers, and programs pass them
// without asking whose this is. With -O0, Clang would leave out the bodies of inline functions.
static const char *const withheld_from_kernels[] = {"-cl-nv-*", "-cl-intel-*", "-O*", NULL};

// Clang does not know this one, which only permits something.
static const char needless_promise[] = "-cl-no-subgroup-ifp";

// Nor these, for which Clang would call a run-time library or read a format of its own.
static const char *const for_profiles[] = {"-fprofile-*",     "-fcs-profile-*",
                                           "-fauto-profile*", "-fcoverage-mapping",
                                           "-ftest-coverage", NULL};

static bool matches_any(const char *word, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, word, 0) != 0)
        patterns++;
    return *patterns != NULL;
}

static bool is_known(const char *word)
{
    g_autofree char *positive = g_str_has_prefix(word, "-fno-")
                                    ? g_strconcat("-f", word + strlen("-fno-"), NULL)
                                    : g_strdup(word);
    return matches_any(positive, working) || matches_any(word, harmless);
}

char **clang_options_review(const char *const *options, Language language, const char *path,
                            GString *log)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    const bool warns = options && !g_strv_contains(options, "-w");
    for (const char *const *word = options; word && *word; word++) {
        const char *option = *word;
        const char *value = g_strv_contains(with_value, option) && word[1] ? *++word : NULL;
        if (strcmp(option, needless_promise) == 0)
            continue;
        const bool is_for_profiles = matches_any(option, for_profiles);
        const bool is_withheld = is_for_profiles || (language == LANGUAGE_OPENCL &&
                                                     matches_any(option, withheld_from_kernels));
        if (!is_withheld)
            g_strv_builder_add_many(kept, option, value, NULL);
        if (!warns || (!is_withheld && is_known(option)))
            continue;
        g_string_append_printf(log, "%s: warning: '%s%s%s' is not supported, and %s%s\n", path,
                               option, value ? " " : "", value ? value : "",
                               is_withheld ? "has no effect" : "may have no effect",
                               is_for_profiles ? "; see 'slotwise run --profile' and --profile-use"
                                               : "");
    }
    return g_strv_builder_end(kept);
}
