#include "bench/suggest/suggest.h"

#include "bench/common/interrupt.h"
#include "bench/suggest/candidates.h"
#include "isa/machine/machine_file.h"
#include "isa/machine/operations_file.h"
#include "support/file.h"
#include "support/warnings.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

// An operation must gain this much, and one whose estimate is below that share is not tried.
static const double LEAST_GAIN = 1.005;
static const double LEAST_SHARE = 0.003;

typedef struct Suggestion {
    const SuggestRequest *request;
    GString *text;   // of the machine with the operations found so far
    Trial *first;    // for each program, on the machine as it was given
    int64_t *cycles; // and on the present one
    int last_number; // in an operation's name
    int runs_left;
    GHashTable *lost; // the expressions that gained nothing
} Suggestion;

typedef struct Outcome {
    const Candidate *candidate;
    double gain; // the geometric mean over the programs; 0 if one failed
    int64_t *cycles;
} Outcome;

static char *scratch_file(const Tunable *program, const char *name)
{
    return g_build_filename(program->scratch, name, NULL);
}

// A survey adds the dump and the profile that candidates_add reads.
static Trial run_on(const Tunable *program, const char *machine_text, bool surveys)
{
    Error error;
    g_autofree char *path = scratch_file(program, "machine.ini");
    if (!file_write(path, machine_text, strlen(machine_text), &error))
        return (Trial){.end = TRIAL_FAILED, .complaint = g_strdup(error.message)};
    g_autofree char *profile = scratch_file(program, "profile.json");
    g_auto(Words) code = {0};
    g_auto(Words) running = {0};
    words_add_all(&code, &program->code);
    words_addf(&code, "--machine=%s", path);
    if (surveys) {
        words_add(&code, "--dump-after=match-operations");
        words_addf(&running, "--profile=%s", profile);
    }
    words_add_all(&running, &program->running);
    Tunable tunable = *program;
    tunable.code = code;
    tunable.running = running;
    tunable.keeps_messages = surveys;
    return trial_run(&tunable, NULL, false);
}

static bool survey(Suggestion *job, CandidateArray *candidates, Error *error)
{
    const SuggestRequest *request = job->request;
    for (int i = 0; i < request->program_count; i++) {
        const Tunable *program = &request->programs[i];
        g_auto(Trial) trial = run_on(program, job->text->str, true);
        if (trial.end != TRIAL_PASSED)
            return error_set(error, trial.end == TRIAL_REFUSED ? EXIT_BAD_INPUT : EXIT_FAILED,
                             "%s does not run: %s", program->code.items[0], trial.complaint);
        g_autofree char *path = scratch_file(program, "profile.json");
        json_auto_t *profile = json_load_file(path, 0, NULL);
        candidates_add(candidates, &request->machine, trial.messages, profile);
        job->cycles[i] = trial.cycles;
        if (!job->first[i].output)
            job->first[i] =
                (Trial){.cycles = trial.cycles, .output = g_steal_pointer(&trial.output)};
    }
    candidates_sort(candidates);
    return true;
}

static void append_section(const Suggestion *job, const Candidate *candidate, GString *text)
{
    g_autofree char *name = g_strdup_printf("op%d", job->last_number);
    operation_append_text(&(OperationDefinition){.name = name,
                                                 .computes = candidate->computes,
                                                 .unit = UNIT_MUL,
                                                 .latency = candidate->latency,
                                                 .by_lane = true,
                                                 .is_quiet = job->request->program_count > 1},
                          &job->request->machine, text);
}

static Outcome try_candidate(const Suggestion *job, const Candidate *candidate)
{
    const SuggestRequest *request = job->request;
    g_autoptr(GString) text = g_string_new(job->text->str);
    append_section(job, candidate, text);
    Outcome outcome = {candidate, 1, g_new0(int64_t, request->program_count)};
    for (int i = 0; i < request->program_count && outcome.gain > 0; i++) {
        g_auto(Trial) trial = run_on(&request->programs[i], text->str, false);
        const bool is_right =
            trial.end == TRIAL_PASSED && g_str_equal(trial.output, job->first[i].output);
        if (!is_right && trial.end != TRIAL_INTERRUPTED)
            warning_at((Location){request->programs[i].code.items[0], 0}, "'%s' is left out: %s",
                       candidate->computes,
                       trial.complaint ? trial.complaint : "the output differs with it");
        outcome.cycles[i] = trial.cycles;
        outcome.gain *= is_right ? pow((double)job->cycles[i] / (double)MAX(1, trial.cycles),
                                       1.0 / request->program_count)
                                 : 0;
    }
    return outcome;
}

// Tries `quota` candidates, and more if none of those gains.
static Outcome best_candidate(Suggestion *job, const CandidateArray *candidates, int quota)
{
    Outcome best = {.gain = LEAST_GAIN};
    for (const Candidate *candidate = candidates->items;
         candidate < candidates->items + candidates->count; candidate++) {
        if (job->runs_left == 0 || (quota <= 0 && best.candidate) || interrupt_requested() ||
            candidate->share < LEAST_SHARE * job->request->program_count)
            break;
        if (g_hash_table_contains(job->lost, candidate->computes))
            continue;
        quota--;
        job->runs_left--;
        Outcome outcome = try_candidate(job, candidate);
        if (outcome.gain < 1)
            g_hash_table_add(job->lost, g_strdup(candidate->computes));
        const Outcome worse = outcome.gain > best.gain ? best : outcome;
        best = outcome.gain > best.gain ? outcome : best;
        g_free(worse.cycles);
    }
    return best;
}

static void add_operation(Suggestion *job, const Outcome *outcome)
{
    const SuggestRequest *request = job->request;
    g_string_append_printf(job->text, "\n; gain %.3f", outcome->gain);
    for (int i = 0; i < request->program_count; i++) {
        g_autofree char *name = g_strescape(request->programs[i].code.items[0], NULL);
        g_string_append_printf(job->text, "\n;   %s: %" PRId64 " to %" PRId64 " cycles", name,
                               job->cycles[i], outcome->cycles[i]);
        job->cycles[i] = outcome->cycles[i];
    }
    append_section(job, outcome->candidate, g_string_append_c(job->text, '\n'));
    printf("op%-3d gain %.3f  latency %-2d  %s\n", job->last_number, outcome->gain,
           outcome->candidate->latency, outcome->candidate->computes);
    fflush(stdout);
}

static void choose_next_name(Suggestion *job)
{
    for (;;) {
        g_autofree char *name = g_strdup_printf("vop%d", ++job->last_number);
        if (!machine_find_defined(&job->request->machine, name) &&
            !machine_find_defined(&job->request->machine, name + 1))
            return;
    }
}

static void print_total(const Suggestion *job)
{
    const SuggestRequest *request = job->request;
    double gain = 1;
    for (int i = 0; i < request->program_count; i++) {
        printf("%s: %" PRId64 " to %" PRId64 " cycles\n", request->programs[i].code.items[0],
               job->first[i].cycles, job->cycles[i]);
        gain *= pow((double)job->first[i].cycles / (double)MAX(1, job->cycles[i]),
                    1.0 / request->program_count);
    }
    printf("gain %.3f in all, after %d candidates; the machine is in %s\n", gain,
           request->runs - job->runs_left, request->out);
}

static bool run_rounds(Suggestion *job, Error *error)
{
    const SuggestRequest *request = job->request;
    bool ok = true, gains = true;
    for (int left = request->operations; ok && gains && left > 0 && !interrupt_requested();
         left--) {
        CandidateArray candidates = {0};
        choose_next_name(job);
        ok = survey(job, &candidates, error);
        const Outcome best =
            ok ? best_candidate(job, &candidates, (job->runs_left + left - 1) / left)
               : (Outcome){0};
        gains = best.candidate != NULL;
        if (gains)
            add_operation(job, &best);
        ok = ok && ((!gains && interrupt_requested()) ||
                    file_write(request->out, job->text->str, job->text->len, error));
        g_free(best.cycles);
        candidates_free(&candidates);
    }
    return ok;
}

static GString *starting_text(const SuggestRequest *request)
{
    GString *text = g_string_new(
        "; From `slotwise suggest`. Each gain is measured, on top of the operations above it.\n");
    Machine machine = request->machine;
    g_snprintf(machine.name, sizeof machine.name, "%.40s-suggested",
               g_str_is_ascii(request->machine.name) ? request->machine.name : "custom");
    g_autofree char *whole = machine_to_text(&machine);
    if (request->base)
        g_string_append_printf(text, "[machine]\nname = %s\nbase = %s\n", machine.name,
                               request->base);
    else
        g_string_append(text, whole);
    return text;
}

bool suggest(const SuggestRequest *request, Error *error)
{
    g_autoptr(GString) text = starting_text(request);
    g_autofree Trial *first = g_new0(Trial, request->program_count);
    g_autofree int64_t *cycles = g_new0(int64_t, request->program_count);
    g_autoptr(GHashTable) lost = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Suggestion job = {request, text, first, cycles, 0, request->runs, lost};
    const bool ok = run_rounds(&job, error);
    if (ok && !interrupt_requested())
        print_total(&job);
    for (int i = 0; i < request->program_count; i++)
        trial_free(&first[i]);
    return ok;
}
