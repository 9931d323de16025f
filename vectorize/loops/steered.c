#include "vectorize/loops/steered.h"

#include "target/cost/features.h"
#include "target/ir/hints.h"
#include "target/ir/pragmas.h"
#include "vectorize/loops/analysis/source_loop.h"
#include "vectorize/wfv/analysis/request.h"

enum { MOST_VECTORS = 4, MOST_JAMMED = 4 };

static int offer_form(FormQuestion *asked, LoopForm form)
{
    const char *manner = "";
    if (form.is_by_llvm)
        manner = " by-llvm";
    else if (form.width > 1 && form.style != STEPS_IN_LANES)
        manner = form.style == STEPS_MASKED ? " masked" : " jammed";
    const int index =
        question_add_candidate(&asked->question, form.width, 0, "%d%s", form.width, manner);
    if (index == asked->forms.count)
        ARRAY_PUSH(&asked->forms, form);
    return index;
}

static void offer_steps(const LoopJob *job, const IrLoop *loop, FormQuestion *asked)
{
    const bool is_nest = !shim_loop_is_innermost(loop);
    const int lanes = job->machine->lanes;
    if (job->may_vectorize &&
        pass_is_on(job->runner, is_nest ? PASS_WIDEN_NESTS : PASS_WIDEN_LOOPS)) {
        for (int width = MAX(lanes, 2); width <= MIN(MOST_VECTORS * lanes, WFV_MAX_WIDTH);
             width *= 2)
            offer_form(asked, (LoopForm){.width = width, .style = STEPS_IN_LANES});
        offer_form(asked, (LoopForm){.width = MAX(lanes, 2), .style = STEPS_MASKED});
    }
    if (is_nest && pass_is_on(job->runner, PASS_JAM_NESTS) &&
        !hint_loop_property(loop_branch(loop), LOOP_NO_UNROLLING))
        for (int width = 2; width <= MOST_JAMMED; width *= 2)
            offer_form(asked, (LoopForm){.width = width, .style = STEPS_JAMMED});
}

FormQuestion form_question(const LoopJob *job, const FormOffer *offer)
{
    const CostModel model = job_costs(job);
    FormQuestion asked = {.question = {.kind = SLOTWISE_VECTORIZE,
                                       .function = ir_name(job->function),
                                       .where = loop_place(loop_branch(offer->loop))}};
    features_of_loop(&asked.question, &model, offer->loop);
    question_add_feature(&asked.question, "trips", offer->trips);
    question_add_feature(&asked.question, "is_innermost", shim_loop_is_innermost(offer->loop));
    offer_form(&asked, (LoopForm){.width = 1});
    if (offer->llvm_width > 1)
        offer_form(&asked, (LoopForm){.width = offer->llvm_width, .is_by_llvm = true});
    if (offer->can_step)
        offer_steps(job, offer->loop, &asked);
    asked.question.model = offer_form(&asked, offer->model);
    return asked;
}

void form_question_free(FormQuestion *asked)
{
    question_free(&asked->question);
    ARRAY_FREE(&asked->forms);
}
