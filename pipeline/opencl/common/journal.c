#include "pipeline/opencl/common/journal.h"

#include "pipeline/measure/manycore_figures.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// One write for a line, so that those of other processes cannot get into it.
bool journal_add_launch(int journal, json_t *record)
{
    char *line = json_dumps(record, JSON_COMPACT);
    json_decref(record);
    if (!line)
        return false;
    const size_t length = strlen(line) + 1;
    line[length - 1] = '\n';
    const bool ok = write(journal, line, length) == (ssize_t)length;
    free(line);
    return ok;
}

bool journal_add_failure(int journal)
{
    return journal_add_launch(journal, json_object());
}

json_t *journal_figures(FILE *journal, const Machine *machine)
{
    g_autoptr(FigureTotals) totals = figure_totals_new(machine);
    json_int_t failures = fseek(journal, 0, SEEK_SET) != 0;
    json_t *manycore = json_object();
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, journal) > 0;) {
        json_auto_t *record = json_loads(line, 0, NULL);
        if (json_is_string(json_object_get(record, "kernel")))
            figure_totals_add(totals, json_incref(record));
        else if (json_object_get(record, "manycore"))
            manycore_figures_add(manycore, record);
        else
            failures++;
    }
    free(line);
    json_t *figures = figure_totals_to_json(totals);
    json_object_update_new(figures, manycore);
    json_object_set_new(figures, "failed_launches", json_integer(failures));
    return figures;
}
