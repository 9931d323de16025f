// Answers the linker's requests for symbols: finds the member, and takes its object from the cache
// or compiles it.
#include "pipeline/libraries/libraries.h"

#include "isa/machine/machine_file.h"
#include "pipeline/libraries/bitcode_archive.h"
#include "pipeline/libraries/cache.h"
#include "sched/assign/assigner.h"
#include "sched/schedulers/scheduler.h"
#include "support/array.h"
#include "support/file.h"
#include "target/codegen/codegen.h"
#include "target/ir/ir.h"
#include "target/ir/markers.h"

#include <llvm-c/IRReader.h>
#include <string.h>

// In the order of search.
static const char *const standard_libraries[] = {"runtime", "arithmetic", "system", "c",
                                                 "m",       "manycore",   NULL};

// Libraries that build scripts ask for, whose functions are in the standard ones.
static const char *const absorbed_libraries[] = {"gcc", "rt", NULL};

typedef struct Library {
    const char *name;
    BitcodeArchive *archive; // opened when a search first gets this far
} Library;

struct Libraries {
    LinkLibrary interface;
    ARRAY(Library) searched;
    CodegenOptions options;
    Codegen *codegen; // made when the cache first misses
    Cache *cache;
    char *target_key; // what an object depends on besides its bitcode
    char *found_name;
};

static char *library_path(const char *name)
{
    g_autofree char *relative = g_strdup_printf("share/slotwise/lib/lib%s.a", name);
    return file_installed_path(relative);
}

bool libraries_have(const char *name)
{
    g_autofree char *path = library_path(name);
    return g_strv_contains(absorbed_libraries, name) || g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static LLVMModuleRef read_member(LLVMContextRef context, GBytes *bitcode, const char *name,
                                 Error *error)
{
    size_t size;
    const char *data = g_bytes_get_data(bitcode, &size);
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(data, size, name);
    LLVMModuleRef module = NULL;
    char *cause = NULL;
    if (LLVMParseIRInContext2(context, buffer, &module, &cause))
        error_at(error, EXIT_BAD_INPUT, (Location){name, 0},
                 "this library is damaged; build or install Slotwise again");
    LLVMDisposeMessage(cause);
    LLVMDisposeMemoryBuffer(buffer);
    return module;
}

// Members are the same for every machine, so the assembly in a naked function asks for this.
static void define_register_count(LLVMModuleRef module, const Machine *machine)
{
    FOR_EACH_FUNCTION (function, module) {
        if (!ir_attribute(function, LLVMAttributeFunctionIndex, "naked"))
            continue;
        g_autofree char *line = g_strdup_printf(".set .Lmachine_registers, %d", machine->registers);
        LLVMAppendModuleInlineAsm(module, line, strlen(line));
        return;
    }
}

// -Rpass is about the user's code, and what it prints must not depend on the cache.
static void drop_remark(LLVMDiagnosticInfoRef diagnostic, void *unused)
{
    (void)diagnostic;
    (void)unused;
}

static GBytes *compile_member(Libraries *libraries, const Library *library, GBytes *bitcode,
                              Error *error)
{
    if (!libraries->codegen)
        libraries->codegen = codegen_create(&libraries->options);
    const Codegen *codegen = libraries->codegen;
    // The loops of memcpy and its like are long; those of printf would only grow.
    const bool vectorize = strcmp(library->name, "runtime") == 0;

    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = read_member(context, bitcode, libraries->found_name, error);
    GBytes *object = NULL;
    if (module) {
        LLVMContextSetDiagnosticHandler(context, drop_remark, NULL);
        define_register_count(module, &libraries->options.machine);
        LLVMGetOrInsertNamedMetadata(module, LIBRARY_METADATA, strlen(LIBRARY_METADATA));
        codegen_adopt(codegen, module);
        if (codegen_optimize(codegen, module, (Vectorizers){vectorize, vectorize}, error))
            object = codegen_emit(codegen, module, OUTPUT_OBJECT, error);
    }
    LLVMContextDispose(context);
    return object;
}

static GBytes *member_object(Libraries *libraries, const Library *library, GBytes *bitcode,
                             Error *error)
{
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(key, (const guchar *)libraries->target_key, -1);
    g_checksum_update(key, g_bytes_get_data(bitcode, NULL), (gssize)g_bytes_get_size(bitcode));
    GBytes *object = cache_get(libraries->cache, g_checksum_get_string(key));
    if (!object) {
        object = compile_member(libraries, library, bitcode, error);
        if (object)
            cache_put(libraries->cache, g_checksum_get_string(key), object);
    }
    return object;
}

// Sets `found_name` too. `*bitcode` stays NULL if no library has the symbol.
static bool find_member(Libraries *libraries, const char *symbol, const Library **owner,
                        GBytes **bitcode, Error *error)
{
    for (int i = 0; !*bitcode && i < libraries->searched.count; i++) {
        Library *library = &libraries->searched.items[i];
        if (!library->archive) {
            g_autofree char *path = library_path(library->name);
            library->archive = bitcode_archive_open(path, error);
            if (!library->archive)
                return false;
        }
        g_autofree char *member = NULL;
        *bitcode = bitcode_archive_find(library->archive, symbol, &member);
        if (*bitcode) {
            *owner = library;
            g_free(libraries->found_name);
            libraries->found_name = g_strdup_printf("lib%s.a(%s)", library->name, member);
        }
    }
    return true;
}

static bool find_symbol(LinkLibrary *self, const char *symbol, LinkInput *found, Error *error)
{
    Libraries *libraries = (Libraries *)self;
    const Library *library;
    g_autoptr(GBytes) bitcode = NULL;
    if (!find_member(libraries, symbol, &library, &bitcode, error))
        return false;
    if (bitcode)
        *found =
            (LinkInput){libraries->found_name, member_object(libraries, library, bitcode, error)};
    return !bitcode || found->bytes != NULL;
}

static GBytes *bitcode_of(Libraries *libraries, const char *symbol)
{
    const Library *library;
    GBytes *bitcode = NULL;
    Error left_to_linker;
    find_member(libraries, symbol, &library, &bitcode, &left_to_linker);
    return bitcode;
}

bool libraries_define(Libraries *libraries, const char *symbol)
{
    g_autoptr(GBytes) bitcode = bitcode_of(libraries, symbol);
    return bitcode != NULL;
}

LLVMModuleRef libraries_module_of(Libraries *libraries, LLVMContextRef context, const char *symbol)
{
    g_autoptr(GBytes) bitcode = bitcode_of(libraries, symbol);
    Error left_to_linker;
    return bitcode ? read_member(context, bitcode, libraries->found_name, &left_to_linker) : NULL;
}

LinkLibrary *libraries_for_linker(Libraries *libraries)
{
    return &libraries->interface;
}

static const char *builtin_or_auto(const char *name, const char *const *builtin)
{
    return name && g_strv_contains(builtin, name) ? name : "auto";
}

Libraries *libraries_open(const Machine *target, const LibraryChoice *choice)
{
    const char *scheduler = builtin_or_auto(choice->scheduler, scheduler_names);
    const char *assigner = builtin_or_auto(choice->assigner, assigner_names);
    // The same objects serve every mesh.
    Machine core = *target;
    core.platform.kind = PLATFORM_NONE;
    g_autofree char *machine = machine_to_text(&core);
    const PassSettings passes = pass_settings_for_back_end(choice->passes);
    g_autofree char *disabled = pass_settings_disabled_text(&passes);
    g_autofree char *heuristics = heuristics_changed_text(&passes.heuristics);
    g_autofree char *llvm_options =
        choice->llvm_options ? g_strjoinv("\n", (char **)choice->llvm_options) : g_strdup("");
    Libraries *libraries = g_new(Libraries, 1);
    *libraries = (Libraries){
        .interface = {find_symbol},
        .options = {.machine = core,
                    .level = OPT_2,
                    .scheduler = scheduler,
                    .assigner = assigner,
                    .passes = passes},
        .cache = cache_open("libraries"),
        .target_key =
            g_strjoin("\n", machine, scheduler, assigner, disabled, heuristics, llvm_options, NULL),
    };
    // -lm and -lc must not change the order of the standard libraries.
    for (const char *const *name = choice->extra; name && *name; name++)
        if (!g_strv_contains(standard_libraries, *name) &&
            !g_strv_contains(absorbed_libraries, *name))
            ARRAY_PUSH(&libraries->searched, (Library){.name = *name});
    for (const char *const *name = standard_libraries; *name; name++)
        ARRAY_PUSH(&libraries->searched, (Library){.name = *name});
    return libraries;
}

void libraries_close(Libraries *libraries)
{
    for (int i = 0; i < libraries->searched.count; i++)
        bitcode_archive_close(libraries->searched.items[i].archive);
    ARRAY_FREE(&libraries->searched);
    if (libraries->codegen)
        codegen_free(libraries->codegen);
    cache_close(libraries->cache);
    g_free(libraries->target_key);
    g_free(libraries->found_name);
    g_free(libraries);
}

GBytes *libraries_link(const LinkOptions *options, const LibraryChoice *choice, Error *error)
{
    g_autoptr(Libraries) libraries = libraries_open(options->machine, choice);
    LinkOptions with_libraries = *options;
    with_libraries.library = libraries_for_linker(libraries);
    return link_program(&with_libraries, error);
}
