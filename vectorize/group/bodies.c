#include "vectorize/group/bodies.h"

#include "target/ir/listing.h"
#include "target/ir/run_passes.h"
#include "vectorize/kernel/accesses.h"

static WfvArgument *describe_arguments(const BodyRequest *request)
{
    int count = (int)LLVMCountParams(request->row_function);
    WfvArgument *arguments = g_new0(WfvArgument, count);
    for (int i = 0; i < count; i++) {
        LLVMValueRef parameter = LLVMGetParam(request->row_function, i);
        arguments[i].kind = WFV_UNIFORM;
        arguments[i].is_buffer = LLVMGetTypeKind(LLVMTypeOf(parameter)) == LLVMPointerTypeKind &&
                                 object_is_known(parameter);
    }
    arguments[count - 1] = (WfvArgument){
        .kind = WFV_STRIDED,
        .stride = 1,
        .alignment = request->aligned ? request->width : 0,
        .is_local_id = request->row.numbering == NUMBER_IN_GROUP,
    };
    return arguments;
}

static BuiltBody build(Bodies *bodies, BodyRequest request)
{
    Compilation *compilation = bodies->compilation;
    const VectorizeOptions *options = compilation->options;
    g_autofree WfvArgument *arguments = describe_arguments(&request);
    Machine machine = *options->machine;
    if (request.without_lanes) {
        machine.lanes = 1;
        machine.packed = false;
    }
    BuiltBody built = {
        .request = request,
        .body = {request.row_function, request.width, request.masked, {.size = 0}, 0}};
    if (request.width > 1) {
        WfvRequest widening = {
            .function = request.row_function,
            .arguments = arguments,
            .width = request.width,
            .masked = request.masked,
            .in_lockstep = request.in_lockstep,
            .is_whole = true,
            .machine = &machine,
            .runner = options->runner,
            .remarks = &built.remarks,
            .listings = options->runner->settings.listings ? &built.listings : NULL,
            .kernel = compilation->kernel->name,
        };
        const bool widens = compilation_begin(compilation, PASS_WIDEN) ||
                            (request.in_lockstep && !compilation->failed);
        built.body.function = widens ? wfv_widen(&widening, &bodies->refusal) : NULL;
        // The row function is left as it was, and the vectorizer has verified its own result.
        compilation_end(compilation,
                        built.body.function ? built.body.function : request.row_function, false);
        if (!built.body.function)
            return built;
    }
    if (!compilation->failed && !options->skips_estimates)
        built.body.cost =
            wfv_estimate(built.body.function, arguments, (int)LLVMCountParams(request.row_function),
                         &(CostModel){&machine, compilation_heuristics(compilation)});
    if (request.without_lanes)
        ir_scalarize(built.body.function);
    return built;
}

RowBody bodies_get(Bodies *bodies, BodyRequest request)
{
    if (request.width == 1)
        request.masked = request.aligned = request.without_lanes = false;
    for (int i = 0; i < bodies->built.count; i++) {
        const BodyRequest *known = &bodies->built.items[i].request;
        if (known->row_function == request.row_function && known->width == request.width &&
            known->masked == request.masked && known->aligned == request.aligned &&
            known->without_lanes == request.without_lanes)
            return bodies->built.items[i].body;
    }
    BuiltBody built = build(bodies, request);
    ARRAY_PUSH(&bodies->built, built);
    return built.body;
}

void bodies_publish_remarks(const Bodies *bodies, const RowBody *body)
{
    IrListings *listings = bodies->compilation->options->runner->settings.listings;
    if (body->width == 1)
        ir_list_function(listings, body->function, BEFORE_WIDENING,
                         bodies->compilation->kernel->name, NULL);
    for (int i = 0; i < bodies->built.count; i++) {
        BuiltBody *built = &bodies->built.items[i];
        if (built->body.function == body->function)
            ir_listings_move(listings, &built->listings);
        for (int j = 0; built->body.function == body->function && j < built->remarks.count; j++) {
            const Remark *remark = &built->remarks.items[j];
            compilation_remark(bodies->compilation, (Location){remark->file, remark->line}, "%s",
                               remark->text);
        }
    }
}

void bodies_free(Bodies *bodies, const ItemPlan *chosen)
{
    for (int i = 0; i < bodies->built.count; i++) {
        BuiltBody *built = &bodies->built.items[i];
        LLVMValueRef function = built->body.function;
        if (function && built->body.width > 1 && function != chosen->main.function &&
            function != chosen->rest.function)
            LLVMDeleteFunction(function);
        remarks_free(&built->remarks);
        ir_listings_free(&built->listings);
    }
    ARRAY_FREE(&bodies->built);
}
