// The steps from a kernel's source to a program: front end, built-in functions, launchers, software
// arithmetic, back end, linker.
#include "pipeline/kernel/kernel_compile.h"

#include "pipeline/builtins/builtins.h"
#include "pipeline/check/log_abi.h"
#include "pipeline/feedback/probes.h"
#include "pipeline/feedback/weights.h"
#include "pipeline/kernel/collective_scratch.h"
#include "pipeline/kernel/kernel_source.h"
#include "pipeline/kernel/manycore/task_kernels.h"
#include "pipeline/kernel/program_variables.h"
#include "pipeline/kernel/reference/instrument.h"
#include "pipeline/launch/launch_range.h"
#include "pipeline/libraries/libraries.h"
#include "target/arithmetic/arithmetic.h"
#include "target/ir/markers.h"
#include "target/ir/operation_calls.h"
#include "target/ir/serialize.h"
#include "target/match/bind.h"
#include "vectorize/driver/vectorize.h"

#include <string.h>

static bool keep_only_kernel(KernelInfoArray *kernels, const char *name, const char *path,
                             Error *error)
{
    if (!kernel_infos_find(kernels, name)) {
        g_autofree const char **names = g_new0(const char *, kernels->count + 1);
        for (int i = 0; i < kernels->count; i++)
            names[i] = kernels->items[i].name;
        error_at(error, EXIT_BAD_INPUT, (Location){path, 0}, "there is no kernel named '%s'", name);
        return kernels->count > 0 && error_suggest(error, name, names);
    }
    int count = kernels->count;
    kernels->count = 0;
    for (int i = 0; i < count; i++) {
        if (strcmp(kernels->items[i].name, name) == 0)
            kernels->items[kernels->count++] = kernels->items[i];
        else
            kernel_info_free(&kernels->items[i]);
    }
    return true;
}

static bool check_required_sizes(const KernelInfoArray *kernels, Extent size, Error *error)
{
    for (int i = 0; size.dimensions && i < kernels->count; i++) {
        const KernelInfo *kernel = &kernels->items[i];
        const Extent required = extent_from_sizes(kernel->required_size);
        if (required.dimensions && !extent_equal(required, size))
            return error_at(error, EXIT_BAD_INPUT,
                            (Location){kernel->where.file, kernel->where.line},
                            REQUIRED_SIZE_REFUSAL, extent_text(size).text, kernel->name,
                            extent_text(required).text);
    }
    return true;
}

static bool complete_module(LLVMModuleRef module, const KernelInfoArray *kernels, Error *error)
{
    for (int i = 0; i < kernels->count; i++)
        if (!vectorize_check_kernel(module, &kernels->items[i], error))
            return false;
    if (!kernel_source_check_features(module, error))
        return false;
    g_auto(GStrv) declarations = kernel_source_own_declarations(module);
    return builtins_link(module, error) && kernel_source_check_defined(module, declarations, error);
}

static bool optimizes(const CodegenOptions *options)
{
    return options->level != OPT_NONE && pass_settings_allow(&options->passes, PASS_OPTIMIZE);
}

// Probes of either kind must run once for each work-item.
static bool is_plain(const KernelOptions *options)
{
    return options->reference || options->counts_branches;
}

static bool has_plugins(const KernelOptions *options)
{
    return options->pass_plugins[0] && !is_plain(options);
}

// With widening off, a plug-in's vectorizer gets the launchers' loops over the work-items.
static bool leaves_widening_to_plugins(const KernelOptions *options)
{
    return !pass_settings_allow(&options->codegen.passes, PASS_WIDEN);
}

static const char *plugins_for_work_items(const KernelOptions *options)
{
    if (!has_plugins(options))
        return NULL;
    return leaves_widening_to_plugins(options) ? PLUGINS_ON_WORK_ITEM
                                               : PLUGINS_ON_WORK_ITEM "," PLUGINS_BEFORE_WIDENING;
}

static bool run_plugins_on_source(const Codegen *codegen, LLVMModuleRef module,
                                  const KernelOptions *options, const KernelInfoArray *kernels,
                                  Error *error)
{
    pass_plugins_attach(codegen, options->pass_plugins);
    if (!codegen_run_passes(codegen, module, PLUGINS_ON_SOURCE, error))
        return false;
    for (int i = 0; i < kernels->count; i++) {
        LLVMValueRef kernel = LLVMGetNamedFunction(module, kernels->items[i].name);
        if (!kernel || LLVMIsDeclaration(kernel))
            return error_at(error, EXIT_FAILED,
                            (Location){plugin_path(options->pass_plugins[0]), 0},
                            "the pass plug-ins removed the kernel '%s'", kernels->items[i].name);
    }
    return true;
}

static bool run_plugins_on_launchers(const Codegen *codegen, LLVMModuleRef module,
                                     const KernelOptions *options, Error *error)
{
    return codegen_run_passes(codegen, module,
                              leaves_widening_to_plugins(options)
                                  ? "function(" PLUGINS_BEFORE_WIDENING "," PLUGINS_AFTER_WIDENING
                                    ")," PLUGINS_LAST
                                  : "function(" PLUGINS_AFTER_WIDENING ")," PLUGINS_LAST,
                              error);
}

static bool build_launchers(const Codegen *codegen, LLVMModuleRef module,
                            const KernelOptions *options, KernelProgram *program, Error *error)
{
    const CodegenOptions *settings = codegen_options(codegen);
    VectorizeOptions vectorize = {
        .machine = &settings->machine,
        .target = codegen_target_machine(codegen),
        .runner = codegen_runner(codegen),
        .work_item_passes = plugins_for_work_items(options),
        .method = is_plain(options) ? METHOD_PLAIN : options->method,
        .buffers = options->buffers,
        .call_per_group = options->call_per_group && !options->reference,
        .one_item_per_task = options->one_item_per_task,
        .turn_observer = options->reference ? CHECK_RESUME_FUNCTION : NULL,
        .trials = options->trials,
        .skips_estimates = is_plain(options),
    };
    memcpy(vectorize.group_size, options->group_size, sizeof vectorize.group_size);
    codegen_adopt(codegen, module);
    if (has_plugins(options) &&
        !run_plugins_on_source(codegen, module, options, &program->kernels, error))
        return false;
    if (!(machine_is_manycore(&settings->machine) ? task_kernels_build : vectorize_module)(
            module, &vectorize, &program->kernels, &program->remarks, error))
        return false;
    if (has_plugins(options) && !run_plugins_on_launchers(codegen, module, options, error))
        return false;
    ArithmeticOptions arithmetic = {&settings->machine, codegen_runner(codegen), ARITHMETIC_KERNEL};
    if (optimizes(settings) && arithmetic_lower_module(module, &arithmetic))
        return codegen_run_passes(codegen, module, ARITHMETIC_CLEANUP_PASSES, error);
    return pass_runner_check(codegen_runner(codegen), error);
}

static GBytes *link_launchers(const CodegenOptions *options, const char *path, GBytes *object,
                              const KernelInfoArray *kernels, bool has_probes, Error *error)
{
    if (kernels->count == 0) {
        error_at(error, EXIT_FAILED, (Location){path, 0}, "it defines no kernel");
        return NULL;
    }
    g_autofree const char **launchers =
        g_new0(const char *, kernels->count + INSTRUMENT_TABLE_COUNT + 1);
    if (has_probes)
        memcpy(launchers + kernels->count, instrument_tables, sizeof instrument_tables);
    int64_t saved_bytes = 0;
    for (int i = 0; i < kernels->count; i++) {
        const KernelInfo *kernel = &kernels->items[i];
        const int *size = kernel->group_size;
        int items = size[0] > 0 ? size[0] * size[1] * size[2] : LAUNCH_MAX_GROUP_ITEMS;
        saved_bytes = MAX(saved_bytes, kernel->private_bytes * items);
        launchers[i] = kernel->launcher;
    }
    LinkOptions link = {
        .inputs = &(LinkInput){path, object},
        .input_count = 1,
        .machine = &options->machine,
        .entry = launchers[0],
        .keep = launchers,
        .stack_size = machine_is_manycore(&options->machine)
                          ? MASTER_LAUNCH_STACK_SIZE
                          : LINK_DEFAULT_STACK_SIZE + (uint32_t)(saved_bytes >> 16 << 16),
    };
    return libraries_link(&link,
                          &(LibraryChoice){.scheduler = options->scheduler,
                                           .assigner = options->assigner,
                                           .passes = &options->passes},
                          error);
}

static GBytes *generate(const Codegen *codegen, LLVMModuleRef module, const KernelSource *source,
                        const KernelOptions *options, KernelProgram *program, Error *error)
{
    if (options->edit)
        options->edit(module);
    if (!build_launchers(codegen, module, options, program, error))
        return NULL;
    if (options->edit)
        options->edit(module);
    if (options->reference)
        instrument_export_tables(module);
    if (options->finish)
        options->finish(module, program, source);
    if (options->output == KERNEL_OUTPUT_IR)
        return ir_module_text(module);
    OutputKind kind = options->output == KERNEL_OUTPUT_ASSEMBLY ? OUTPUT_ASSEMBLY : OUTPUT_OBJECT;
    g_autoptr(GBytes) code = codegen_emit(codegen, module, kind, error);
    if (!code || options->output != KERNEL_OUTPUT_PROGRAM)
        return g_steal_pointer(&code);
    return link_launchers(codegen_options(codegen), source->path, code, &program->kernels,
                          options->reference, error);
}

static bool compile_module(LLVMModuleRef module, const KernelSource *source,
                           const KernelOptions *options, KernelProgram *program, Error *error)
{
    settle_operation_calls(module);
    const bool only_parses = options->output == KERNEL_OUTPUT_PARSED;
    if (only_parses)
        program->code = ir_module_bitcode(module);
    // A part of a program may point to variables that it gets only when it is linked.
    if (kernel_module_is_version_2(module) &&
        !program_variables_gather(module, source->path, &program->variables, error) &&
        (!only_parses || options->check))
        return false;
    program->kernels = kernel_infos_read(module, kernel_options_sub_group_size(options));
    if (options->kernel &&
        !keep_only_kernel(&program->kernels, options->kernel, source->path, error))
        return false;
    if (!options->is_partial_group &&
        !check_required_sizes(&program->kernels, extent_from_sizes(options->group_size), error))
        return false;
    if (only_parses) {
        program->inputs = kernel_source_inputs(source);
        return !options->check || complete_module(module, &program->kernels, error);
    }
    if (options->kernel)
        kernel_source_keep_only(module, options->kernel);
    allow_requested_contraction(module, &options->codegen.machine);
    if (options->counts_branches)
        insert_probes(module);
    else if (options->profile)
        weigh_branches(module, options->profile);
    if (!complete_module(module, &program->kernels, error))
        return false;
    collective_scratch_reserve(module, &program->kernels, options->group_size);
    if (options->reference && !instrument_kernel(module, program->kernels.items,
                                                 extent_from_sizes(options->group_size), error))
        return false;
    CodegenOptions settings = options->codegen;
    if (LLVMGetNamedMetadataNumOperands(module, UNOPTIMIZED_METADATA) > 0)
        settings.level = OPT_NONE;
    if (is_plain(options))
        settings =
            (CodegenOptions){.machine = settings.machine, .level = OPT_NONE, .scheduler = "none"};
    settings.passes.hides_refusals |=
        is_plain(options) || (source->options && g_strv_contains(source->options, "-w"));
    if (!optimizes(&settings))
        vectorize_disable_optimizations(&settings.passes);
    // A kernel may be compiled several times, and only the listings of the code that stands count.
    if (settings.passes.listings)
        settings.passes.listings = &program->listings;
    Codegen *codegen = codegen_create(&settings);
    program->code = generate(codegen, module, source, options, program, error);
    codegen_free(codegen);
    return program->code != NULL;
}

static char **with_operation_macros(const char *const *options, const Machine *machine)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    add_operation_macros(words, machine->operations);
    if (options)
        g_strv_builder_addv(words, (const char **)options);
    return g_strv_builder_end(words);
}

static bool compile_once(const KernelSource *source, const KernelOptions *options,
                         KernelProgram *program, Error *error)
{
    *program = (KernelProgram){0};
    GString *log = g_string_new(NULL);
    LLVMContextRef context = LLVMContextCreate();
    g_auto(GStrv) words = with_operation_macros(source->options, &options->codegen.machine);
    KernelSource extended = *source;
    extended.options = (const char *const *)words;
    LLVMModuleRef module = kernel_source_read(context, &extended, log, error);
    program->log = g_string_free(log, false);
    bool ok = module && compile_module(module, source, options, program, error);
    LLVMContextDispose(context);
    return ok;
}

static bool may_try_plans(const KernelOptions *options)
{
    return options->method == METHOD_AUTO && !is_plain(options) && optimizes(&options->codegen) &&
           pass_settings_allow(&options->codegen.passes, PASS_TRY_PLANS);
}

// Replaces `program` if the plans that the trials propose turn out better.
static bool try_other_plans(const KernelSource *source, const KernelOptions *options,
                            KernelProgram *program, Error *error)
{
    KernelProgram other;
    bool ok = compile_once(source, options, &other, error);
    const TrialVerdict verdict =
        ok ? trials_judge(options->trials, &options->codegen.passes.heuristics) : TRIAL_KEEP_FIRST;
    if (verdict == TRIAL_COMPILE_AGAIN) {
        kernel_program_free(&other);
        ok = compile_once(source, options, &other, error);
    }
    kernel_program_free(verdict == TRIAL_KEEP_FIRST ? &other : program);
    if (verdict != TRIAL_KEEP_FIRST)
        *program = other;
    return ok;
}

static bool compile_with_trials(const KernelSource *source, const KernelOptions *options,
                                KernelProgram *program, Error *error)
{
    if (!may_try_plans(options))
        return compile_once(source, options, program, error);
    Trials trials = {0};
    KernelOptions tried = *options;
    tried.trials = &trials;
    tried.codegen.loop_costs = &trials.costs;
    const bool ok = compile_once(source, &tried, program, error) &&
                    (!trials_propose(&trials, &options->codegen.passes.heuristics) ||
                     try_other_plans(source, &tried, program, error));
    trials_free(&trials);
    return ok;
}

// A task's first work-item waits for the other tasks on behalf of all, which it cannot do once it
// has returned.
static bool needs_one_item_per_task(const KernelOptions *options, const KernelProgram *program)
{
    for (int i = 0; i < program->kernels.count; i++)
        if (program->kernels.items[i].may_return_early)
            return machine_is_manycore(&options->codegen.machine);
    return false;
}

static bool compile_for_tasks(const KernelSource *source, const KernelOptions *options,
                              KernelProgram *program, Error *error)
{
    if (!compile_with_trials(source, options, program, error))
        return false;
    if (!needs_one_item_per_task(options, program))
        return true;
    KernelOptions narrow = *options;
    narrow.one_item_per_task = true;
    kernel_program_free(program);
    return compile_with_trials(source, &narrow, program, error);
}

bool kernel_compile(const KernelSource *source, const KernelOptions *options,
                    KernelProgram *program, Error *error)
{
    const bool ok = compile_for_tasks(source, options, program, error);
    ir_listings_move(options->codegen.passes.listings, &program->listings);
    return ok;
}

void kernel_program_free(KernelProgram *program)
{
    if (program->code)
        g_bytes_unref(program->code);
    kernel_infos_free(&program->kernels);
    remarks_free(&program->remarks);
    ir_listings_free(&program->listings);
    g_free(program->variables);
    g_free(program->log);
    g_strfreev(program->inputs);
    *program = (KernelProgram){0};
}

int kernel_options_sub_group_size(const KernelOptions *options)
{
    return options->sub_group_size > 0 ? options->sub_group_size
                                       : MAX(options->codegen.machine.lanes, 1);
}

void kernel_options_use_thesis_preset(KernelOptions *options)
{
    const Machine *machine = &options->codegen.machine;
    options->method = machine->lanes > 1   ? METHOD_LOOPS
                      : machine->slots > 1 ? METHOD_REPLICATE
                                           : METHOD_PLAIN;
    options->codegen.scheduler = "list";
    options->call_per_group = true;
}
