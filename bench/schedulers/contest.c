#include "bench/schedulers/contest.h"

#include "bench/common/paths.h"
#include "bench/common/process.h"
#include "support/file.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

const Entrant *contest_entrant(const Contest *contest, const char *scheduler)
{
    for (int i = 0; i < contest->entrants.count; i++)
        if (strcmp(contest->entrants.items[i].scheduler, scheduler) == 0)
            return &contest->entrants.items[i];
    return NULL;
}

static const json_t *loops_of(const Entrant *entrant, int subject)
{
    return json_object_get(json_array_get(entrant->runs, subject), "loops");
}

static const char *id_of(const json_t *loops, size_t index)
{
    return json_string_value(json_object_get(json_array_get(loops, index), "id"));
}

const json_t *contest_loop_figures(const Entrant *entrant, const ContestLoop *loop)
{
    const json_t *loops = loops_of(entrant, loop->subject);
    for (size_t i = 0; i < json_array_size(loops); i++)
        if (g_strcmp0(id_of(loops, i), loop->id) == 0)
            return json_array_get(loops, i);
    return NULL;
}

static double seconds_of_children(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

// Without an entrant, the command takes its machine from the program.
static Words start_command(const Contest *contest, const char *name, const Entrant *entrant)
{
    g_autofree char *slotwise = file_installed_path("bin/slotwise");
    Words command = {0};
    words_add(&command, slotwise);
    words_add(&command, name);
    if (entrant) {
        words_add_all(&command, &contest->machine_options);
        words_addf(&command, "--sched=%s", entrant->scheduler);
    }
    return command;
}

// `digest` may be NULL.
static bool run_command(Words *command, char **digest, Error *error)
{
    g_auto(Process) process = process_run(words_vector(command), (ProcessOptions){0});
    if (process_succeeded(&process)) {
        if (digest)
            *digest = g_strdup(process.output_digest);
        return true;
    }
    g_autofree char *complaint = process_complaint(&process);
    g_autofree char *text = words_join(command, " ");
    const bool refused = process.end == PROCESS_EXITED && process.code == EXIT_BAD_INPUT;
    return error_set(error, refused ? EXIT_BAD_INPUT : EXIT_FAILED, "%s\n  in: %s", complaint,
                     text);
}

static char *graph_folder(const Contest *contest, int subject)
{
    g_autofree char *stem = path_stem(contest->subjects.items[subject]);
    return g_strdup_printf("%s/graphs/%d-%s", contest->folder, subject + 1, stem);
}

// Only a C program has a `digest` of its output; a kernel's run checks its own result.
static bool run_subject(const Contest *contest, Entrant *entrant, int subject, char **digest,
                        Error *error)
{
    const char *source = contest->subjects.items[subject];
    const bool is_program = g_str_has_suffix(source, ".c");
    g_autofree char *program = g_build_filename(contest->folder, "program.elf", NULL);
    g_autofree char *stats = g_build_filename(contest->folder, "stats.json", NULL);
    g_autofree char *graphs = graph_folder(contest, subject);
    g_auto(Words) compile = start_command(contest, "cc", entrant);
    words_add_vector(&compile, (char *[]){"-O2", "-o", program, (char *)source, NULL});
    g_auto(Words) run = start_command(contest, "run", is_program ? NULL : entrant);
    words_add(&run, is_program ? program : source);
    words_addf(&run, "--stats=%s", stats);
    if (strcmp(entrant->scheduler, GRAPH_SOURCE) == 0)
        words_addf(&run, "--graphs=%s", graphs);

    const double start = seconds_of_children();
    const bool ran = (!is_program || run_command(&compile, NULL, error)) &&
                     run_command(&run, is_program ? digest : NULL, error);
    entrant->seconds += seconds_of_children() - start;
    json_t *figures = ran ? json_load_file(stats, 0, NULL) : NULL;
    remove(program);
    remove(stats);
    return ran &&
           (json_array_append_new(entrant->runs, figures) == 0 || file_error(error, stats, "read"));
}

static bool run_all_entrants(Contest *contest, int subject, Error *error)
{
    g_autofree char *first_digest = NULL;
    for (int i = 0; i < contest->entrants.count; i++) {
        Entrant *entrant = &contest->entrants.items[i];
        g_autofree char *digest = NULL;
        if (!run_subject(contest, entrant, subject, &digest, error))
            return false;
        if (i == 0)
            first_digest = g_steal_pointer(&digest);
        else if (g_strcmp0(digest, first_digest) != 0)
            return error_at(error, EXIT_FAILED, (Location){contest->subjects.items[subject], 0},
                            "its output under '%s' is not that under '%s'", entrant->scheduler,
                            contest->entrants.items[0].scheduler);
    }
    return true;
}

// A loop with a call on its likeliest path has no graph.
static void collect_loops(Contest *contest, int subject, GHashTable *known_graphs)
{
    const json_t *loops = loops_of(contest_entrant(contest, GRAPH_SOURCE), subject);
    g_autofree char *folder = graph_folder(contest, subject);
    for (size_t i = 0; i < json_array_size(loops); i++) {
        g_autofree char *name = g_strdelimit(g_strdup(id_of(loops, i)), "/", '_');
        g_autofree char *path = g_strdup_printf("%s/%s.json", folder, name);
        char *graph = NULL;
        if (g_file_get_contents(path, &graph, NULL, NULL) && g_hash_table_add(known_graphs, graph))
            ARRAY_PUSH(&contest->loops,
                       (ContestLoop){subject, g_strdup(id_of(loops, i)), g_steal_pointer(&path)});
    }
}

static bool schedule_graphs(const Contest *contest, Entrant *entrant, Error *error)
{
    g_autofree char *path = g_build_filename(contest->folder, "answers.json", NULL);
    g_auto(Words) command = start_command(contest, "sched", entrant);
    words_add_vector(&command, (char *[]){"--time", "-o", path, "--", NULL});
    for (int i = 0; i < contest->loops.count; i++)
        words_add(&command, contest->loops.items[i].graph);
    if (!run_command(&command, NULL, error))
        return false;
    FILE *stream = fopen(path, "re");
    if (!stream)
        return file_error(error, path, "read");
    entrant->answers = json_array();
    while (json_array_append_new(entrant->answers,
                                 json_loadf(stream, JSON_DISABLE_EOF_CHECK, NULL)) == 0)
        continue;
    fclose(stream);
    remove(path);
    return true;
}

bool contest_run(Contest *contest, Error *error)
{
    g_autoptr(GHashTable) known_graphs =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < contest->entrants.count; i++)
        contest->entrants.items[i].runs = json_array();
    for (int subject = 0; subject < contest->subjects.count; subject++) {
        fprintf(stderr, "[%d/%d] %s\n", subject + 1, contest->subjects.count,
                contest->subjects.items[subject]);
        if (!run_all_entrants(contest, subject, error))
            return false;
        collect_loops(contest, subject, known_graphs);
    }
    if (contest->loops.count == 0)
        return error_set(error, EXIT_BAD_INPUT,
                         "there is no loop to schedule; name other programs");
    for (int i = 0; i < contest->entrants.count; i++)
        if (strcmp(contest->entrants.items[i].scheduler, "llvm") != 0 &&
            !schedule_graphs(contest, &contest->entrants.items[i], error))
            return false;
    return true;
}

void contest_free(Contest *contest)
{
    for (int i = 0; i < contest->entrants.count; i++) {
        json_decref(contest->entrants.items[i].runs);
        json_decref(contest->entrants.items[i].answers);
    }
    for (int i = 0; i < contest->loops.count; i++) {
        g_free(contest->loops.items[i].id);
        g_free(contest->loops.items[i].graph);
    }
    words_free(&contest->machine_options);
    words_free(&contest->subjects);
    ARRAY_FREE(&contest->entrants);
    ARRAY_FREE(&contest->loops);
}
