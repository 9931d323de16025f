#include "sched/records/loop_record.h"

#include "sched/graph/graph_file.h"

#include <glib.h>

enum { HEADER_FIELDS = 4, FIELD_BYTES = 4 };

static json_t *json_from_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    return json_string(valid);
}

const char *repair_name(Repair repair)
{
    static const char *const names[REPAIR_END] = {[REPAIR_SPILLS] = "spills",
                                                  [REPAIR_LARGER_II] = "larger-ii",
                                                  [REPAIR_OTHER_SCHEDULER] = "other-scheduler",
                                                  [REPAIR_ANNEALING] = "annealing"};
    return names[repair];
}

static json_t *access_to_json(const RecurringAccess *access)
{
    return json_pack("{s:b, s:o, s:o, s:i, s:i}", "store", access->is_store, "object",
                     json_from_text(access->object), "file", json_from_text(access->file), "line",
                     access->line, "column", access->column);
}

static json_t *reasons_to_json(const LoopRecord *record)
{
    json_t *json = json_pack("{s:o, s:b, s:i}", "lanes_remark",
                             json_from_text(record->lanes_remark), "short_of_registers",
                             record->short_of_registers, "kernel_time", record->steady_time);
    if (record->recurs_through_memory)
        json_object_set_new(json, "recurring",
                            json_pack("[oo]", access_to_json(&record->recurring[0]),
                                      access_to_json(&record->recurring[1])));
    return json;
}

char *loop_record_text(const LoopRecord *record)
{
    json_auto_t *json = json_pack(
        "{s:o, s:o, s:o, s:o, s:o, s:o, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:[ii], s:i, s:i, "
        "s:b}",
        "id", json_from_text(record->id), "function", json_from_text(record->function), "file",
        json_from_text(record->file), "scheduler", json_from_text(record->scheduler), "limit",
        json_from_text(record->limit), "remark", json_from_text(record->remark), "line",
        record->line, "items", record->items, "ops", record->ops, "ii", record->ii, "res_mii",
        record->res_mii, "rec_mii", record->rec_mii, "stages", record->stages, "copies",
        record->copies, "max_live", record->max_live[FILE_SCALAR], record->max_live[FILE_VECTOR],
        "spills", record->spills, "kernel_words", record->steady_words, "optimal",
        record->optimal != OPTIMAL_UNPROVED);
    const RawAnswer *raw = &record->raw;
    json_object_update_new(
        json, json_pack("{s:b, s:i, s:i, s:i, s:i, s:i}", "for_registers",
                        record->optimal == OPTIMAL_FOR_REGISTERS, "source_mii", record->source_mii,
                        "raw_ii", raw->ii, "raw_scalar", raw->max_live[FILE_SCALAR], "raw_vector",
                        raw->max_live[FILE_VECTOR], "repairs", (int)raw->repairs));
    json_object_update_new(json, reasons_to_json(record));
    json_object_update_new(json, json_pack("{s:b, s:b, s:i, s:i}", "hardware_loop",
                                           record->is_hardware_loop, "kernel_only",
                                           record->is_kernel_only, "rotating_scalar",
                                           record->rotating[FILE_SCALAR], "rotating_vector",
                                           record->rotating[FILE_VECTOR]));
    const int count = record->graph.ops.count;
    if (count > 0)
        json_object_set_new(json, "graph", graph_to_json(&record->graph));
    if (record->schedule.time) {
        json_object_set_new(json, "time", json_from_ints(record->schedule.time, count));
        json_object_set_new(json, "slot", json_from_ints(record->schedule.slot, count));
    }
    char *compact = json_dumps(json, JSON_COMPACT | JSON_ENSURE_ASCII);
    char *padded = g_strdup_printf("%s%*s", compact, (int)(-strlen(compact) % FIELD_BYTES), "");
    free(compact);
    return padded;
}

void loop_record_free(LoopRecord *record)
{
    g_free(record->id);
    g_free(record->function);
    g_free(record->file);
    g_free(record->scheduler);
    g_free(record->limit);
    g_free(record->remark);
    g_free(record->lanes_remark);
    for (size_t i = 0; i < G_N_ELEMENTS(record->recurring); i++) {
        g_free(record->recurring[i].object);
        g_free(record->recurring[i].file);
    }
    ARRAY_FREE(&record->ranges);
    graph_free(&record->graph);
    schedule_free(&record->schedule);
}

void loop_records_free(LoopRecordArray *records)
{
    for (int i = 0; i < records->count; i++)
        loop_record_free(&records->items[i]);
    ARRAY_FREE(records);
}

static uint32_t field_at(const uint8_t *data, size_t index)
{
    uint32_t field = 0;
    memcpy(&field, data + index * FIELD_BYTES, sizeof field);
    return GUINT32_FROM_LE(field);
}

static char *text_of(const json_t *json, const char *key)
{
    const char *text = json_string_value(json_object_get(json, key));
    return g_strdup(text ? text : "");
}

// 0 if it is left out.
static int number_of(const json_t *json, const char *key)
{
    return (int)CLAMP(json_integer_value(json_object_get(json, key)), 0, INT32_MAX / 2);
}

static void read_schedule(const json_t *json, LoopRecord *record)
{
    const json_t *time = json_object_get(json, "time");
    const json_t *slot = json_object_get(json, "slot");
    if (!time)
        return;
    record->schedule = schedule_create(&record->graph, record->ii);
    for (int op = 0; op < record->graph.ops.count; op++) {
        record->schedule.time[op] = (int)json_integer_value(json_array_get(time, op));
        record->schedule.slot[op] = (int)json_integer_value(json_array_get(slot, op));
    }
}

static void read_reasons(const json_t *json, LoopRecord *record)
{
    const json_t *recurring = json_object_get(json, "recurring");
    record->lanes_remark = text_of(json, "lanes_remark");
    record->short_of_registers = json_is_true(json_object_get(json, "short_of_registers"));
    record->steady_time = number_of(json, "kernel_time");
    record->recurs_through_memory = recurring != NULL;
    for (size_t i = 0; recurring && i < G_N_ELEMENTS(record->recurring); i++) {
        const json_t *access = json_array_get(recurring, i);
        record->recurring[i] =
            (RecurringAccess){.is_store = json_is_true(json_object_get(access, "store")),
                              .object = text_of(access, "object"),
                              .file = text_of(access, "file"),
                              .line = number_of(access, "line"),
                              .column = number_of(access, "column")};
    }
}

static bool read_text(const char *text, size_t size, const Machine *machine, LoopRecord *record)
{
    json_auto_t *json = json_loadb(text, size, 0, NULL);
    int optimal = 0;
    if (!json ||
        json_unpack(json, "{s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:[ii], s:i, s:i, s:b}", "line",
                    &record->line, "items", &record->items, "ops", &record->ops, "ii", &record->ii,
                    "res_mii", &record->res_mii, "rec_mii", &record->rec_mii, "stages",
                    &record->stages, "copies", &record->copies, "max_live",
                    &record->max_live[FILE_SCALAR], &record->max_live[FILE_VECTOR], "spills",
                    &record->spills, "kernel_words", &record->steady_words, "optimal",
                    &optimal) != 0)
        return false;
    record->optimal = json_is_true(json_object_get(json, "for_registers")) ? OPTIMAL_FOR_REGISTERS
                      : optimal                                            ? OPTIMAL_FOR_SOURCE
                                                                           : OPTIMAL_UNPROVED;
    record->source_mii = number_of(json, "source_mii");
    record->raw = (RawAnswer){.ii = number_of(json, "raw_ii"),
                              .max_live = {[FILE_SCALAR] = number_of(json, "raw_scalar"),
                                           [FILE_VECTOR] = number_of(json, "raw_vector")},
                              .repairs = number_of(json, "repairs")};
    record->is_hardware_loop = json_is_true(json_object_get(json, "hardware_loop"));
    record->is_kernel_only = json_is_true(json_object_get(json, "kernel_only"));
    record->rotating[FILE_SCALAR] = number_of(json, "rotating_scalar");
    record->rotating[FILE_VECTOR] = number_of(json, "rotating_vector");
    record->id = text_of(json, "id");
    record->function = text_of(json, "function");
    record->file = text_of(json, "file");
    record->scheduler = text_of(json, "scheduler");
    record->limit = text_of(json, "limit");
    record->remark = text_of(json, "remark");
    read_reasons(json, record);
    record->graph.machine = *machine;
    const json_t *graph = json_object_get(json, "graph");
    Error ignored;
    if (graph && !graph_from_json("", graph, machine, &record->graph, &ignored))
        return false;
    read_schedule(json, record);
    return true;
}

// Returns the size of the record at `data`, or 0 if it is damaged.
static size_t read_record(const uint8_t *data, size_t size, const Machine *machine,
                          LoopRecordArray *records)
{
    if (size < HEADER_FIELDS * FIELD_BYTES)
        return 0;
    const uint64_t range_count = field_at(data, 1);
    const uint64_t text_size = field_at(data, 2);
    const uint64_t text_start = (HEADER_FIELDS + 2 * range_count) * FIELD_BYTES;
    if (text_start + text_size > size)
        return 0;
    LoopRecord record = {.steady_start = field_at(data, 3)};
    if (record.steady_start == 0)
        return text_start + text_size;
    uint64_t code_bytes = 0;
    for (size_t i = 0; i < range_count; i++) {
        const LoopRange range = {field_at(data, HEADER_FIELDS + 2 * i),
                                 field_at(data, HEADER_FIELDS + 2 * i + 1)};
        ARRAY_PUSH(&record.ranges, range);
        code_bytes += range.end - range.start;
    }
    const bool sound = code_bytes <= INT32_MAX &&
                       read_text((const char *)data + text_start, text_size, machine, &record);
    ARRAY_PUSH(records, record);
    return sound ? text_start + text_size : 0;
}

bool loop_records_read(const char *path, const uint8_t *section, size_t size,
                       const Machine *machine, LoopRecordArray *records, Error *error)
{
    *records = (LoopRecordArray){0};
    for (size_t at = 0, used = 0; at < size; at += used) {
        const bool known =
            size - at < FIELD_BYTES || field_at(section + at, 0) == LOOP_RECORD_VERSION;
        used = known ? read_record(section + at, size - at, machine, records) : 0;
        if (used == 0) {
            loop_records_free(records);
            return error_at(error, EXIT_BAD_INPUT, (Location){path, 0},
                            "section " LOOP_SECTION_NAME " is %s; compile the program again",
                            known ? "damaged" : "from another version of Slotwise");
        }
    }
    return true;
}
