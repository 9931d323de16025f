#include "bench/sweep/journal.h"

#include "bench/common/new_file.h"
#include "bench/common/paths.h"
#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// KEY <tab> OUTCOME <tab> CHECKSUM, under a first line that names the format.
#define HEADER "slotwise journal 2\n"
#define FIRST_HEADER "slotwise journal 1\n" // its outcomes have no stamps, so none is kept
enum { KEY_FIELD = RUN_KEY_LENGTH + 1, CHECKSUM_FIELD = sizeof "\t12345678\n" - 1 };

typedef struct Place {
    RunKey key;
    int length;
    off_t offset;
} Place;

struct Journal {
    char *path;
    int file;
    off_t size;
    bool has_first_header;
    GHashTable *places; // by Place.key.hex
    GMutex mutex;
};

typedef struct LineReader {
    FILE *stream;
    char *line;
    size_t capacity;
} LineReader;

// The length of the next whole line, or 0.
static size_t next_line(LineReader *reader)
{
    const ssize_t length = getline(&reader->line, &reader->capacity, reader->stream);
    return length > 0 && reader->line[length - 1] == '\n' ? (size_t)length : 0;
}

static void line_reader_close(LineReader *reader)
{
    if (reader->stream)
        fclose(reader->stream);
    free(reader->line);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LineReader, line_reader_close)

static void format_checksum(const char *text, size_t length, char field[CHECKSUM_FIELD + 1])
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, length);
    snprintf(field, CHECKSUM_FIELD + 1, "\t%08x\n", g_bytes_hash(bytes));
}

static bool is_intact(const char *line, size_t length)
{
    if (length < KEY_FIELD + CHECKSUM_FIELD || length > INT32_MAX)
        return false;
    char field[CHECKSUM_FIELD + 1];
    format_checksum(line, length - CHECKSUM_FIELD, field);
    return memcmp(line + length - CHECKSUM_FIELD, field, CHECKSUM_FIELD) == 0;
}

static void note_place(Journal *journal, const char *line, size_t length, off_t offset)
{
    Place *place = g_new0(Place, 1);
    memcpy(place->key.hex, line, RUN_KEY_LENGTH);
    place->length = (int)length;
    place->offset = offset;
    g_hash_table_replace(journal->places, place->key.hex, place);
}

// What a failed write leaves is overwritten by the next one.
static bool write_at_end(Journal *journal, const char *text, size_t length, Error *error)
{
    for (size_t done = 0; done < length;) {
        const ssize_t written =
            pwrite(journal->file, text + done, length - done, journal->size + (off_t)done);
        if (written < 0)
            return file_error(error, journal->path, "write");
        done += written;
    }
    journal->size += (off_t)length;
    return true;
}

static bool load(Journal *journal, Error *error)
{
    journal->size = 0;
    journal->file = open(journal->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    g_auto(LineReader) reader = {.stream = journal->file < 0 ? NULL : fopen(journal->path, "re")};
    if (!reader.stream)
        return file_error(error, journal->path, "open");
    for (size_t length; (length = next_line(&reader)); journal->size += (off_t)length) {
        if (journal->size == 0)
            journal->has_first_header = strcmp(reader.line, FIRST_HEADER) == 0;
        if (journal->size == 0 && strcmp(reader.line, HEADER) != 0 && !journal->has_first_header)
            return error_at(error, EXIT_BAD_INPUT, (Location){journal->path, 1},
                            "another version of Slotwise wrote this; sweep into a new folder");
        if (is_intact(reader.line, length))
            note_place(journal, reader.line, length, journal->size);
    }
    if (ferror(reader.stream))
        return file_error(error, journal->path, "read");
    return journal->size > 0 || write_at_end(journal, HEADER, strlen(HEADER), error);
}

Journal *journal_open(const char *path, Error *error)
{
    g_autoptr(Journal) journal = g_new0(Journal, 1);
    journal->path = g_strdup(path);
    journal->places = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_mutex_init(&journal->mutex);
    return load(journal, error) ? g_steal_pointer(&journal) : NULL;
}

void journal_close(Journal *journal)
{
    if (journal->file >= 0)
        close(journal->file);
    g_hash_table_unref(journal->places);
    g_mutex_clear(&journal->mutex);
    g_free(journal->path);
    g_free(journal);
}

int journal_count(Journal *journal)
{
    g_mutex_lock(&journal->mutex);
    const int count = (int)g_hash_table_size(journal->places);
    g_mutex_unlock(&journal->mutex);
    return count;
}

int journal_count_outside(Journal *journal, GHashTable *families)
{
    g_mutex_lock(&journal->mutex);
    GHashTableIter places;
    g_hash_table_iter_init(&places, journal->places);
    int count = 0;
    for (gpointer hex; g_hash_table_iter_next(&places, &hex, NULL);) {
        g_autofree char *family = g_strndup(hex, RUN_FAMILY_LENGTH);
        count += !g_hash_table_contains(families, family);
    }
    g_mutex_unlock(&journal->mutex);
    return count;
}

static bool find_place(Journal *journal, const RunKey *key, Place *place)
{
    g_mutex_lock(&journal->mutex);
    const Place *found = g_hash_table_lookup(journal->places, key->hex);
    if (found)
        *place = *found;
    g_mutex_unlock(&journal->mutex);
    return found != NULL;
}

bool journal_has(Journal *journal, const RunKey *key)
{
    Place place;
    return find_place(journal, key, &place);
}

bool journal_read(Journal *journal, const RunKey *key, Outcome *outcome)
{
    *outcome = (Outcome){0};
    Place place;
    if (!find_place(journal, key, &place))
        return false;
    g_autofree char *line = g_malloc(place.length);
    if (pread(journal->file, line, place.length, place.offset) != place.length)
        return false;
    line[place.length - CHECKSUM_FIELD] = '\0';
    return outcome_decode(line + KEY_FIELD, outcome);
}

static bool append_line(Journal *journal, const char *line, size_t length, Error *error)
{
    g_mutex_lock(&journal->mutex);
    const off_t offset = journal->size;
    const bool ok = write_at_end(journal, line, length, error);
    if (ok)
        note_place(journal, line, length, offset);
    g_mutex_unlock(&journal->mutex);
    return ok;
}

bool journal_append(Journal *journal, const RunKey *key, const Outcome *outcome, Error *error)
{
    g_autoptr(GString) line = g_string_new(key->hex);
    g_string_append_c(line, '\t');
    outcome_encode(outcome, line);
    char checksum[CHECKSUM_FIELD + 1];
    format_checksum(line->str, line->len, checksum);
    g_string_append(line, checksum);
    return append_line(journal, line->str, line->len, error);
}

bool journal_absorb(Journal *journal, const char *path, off_t *offset, Error *error)
{
    g_auto(LineReader) reader = {.stream = fopen(path, "re")};
    if (!reader.stream || fseeko(reader.stream, *offset, SEEK_SET) != 0)
        return errno == ENOENT || file_error(error, path, "read");
    for (size_t length; (length = next_line(&reader)); *offset += (off_t)length)
        if (is_intact(reader.line, length) && !append_line(journal, reader.line, length, error))
            return false;
    return true;
}

static bool copy_kept(const Journal *journal, GHashTable *kept, FILE *copy)
{
    g_auto(LineReader) reader = {.stream = fopen(journal->path, "re")};
    if (!reader.stream)
        return false;
    fputs(HEADER, copy);
    for (size_t length; (length = next_line(&reader));) {
        if (!is_intact(reader.line, length))
            continue;
        RunKey key = {0};
        memcpy(key.hex, reader.line, RUN_KEY_LENGTH);
        if (g_hash_table_contains(kept, key.hex))
            fwrite(reader.line, 1, length, copy);
    }
    return !ferror(reader.stream);
}

bool journal_keep_only(Journal *journal, GHashTable *kept, Error *error)
{
    if (g_hash_table_size(kept) == g_hash_table_size(journal->places) && !journal->has_first_header)
        return true;
    NewFile copy;
    if (!new_file_open(&copy, journal->path, error))
        return false;
    if (!copy_kept(journal, kept, copy.stream)) {
        file_error(error, journal->path, "read");
        new_file_discard(&copy);
        return false;
    }
    if (!new_file_commit(&copy, error))
        return false;
    close(journal->file);
    g_hash_table_remove_all(journal->places);
    return load(journal, error);
}

bool journal_drop(Journal *journal, GHashTable *dropped, Error *error)
{
    g_autoptr(GHashTable) kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter runs;
    g_hash_table_iter_init(&runs, journal->places);
    for (gpointer key; g_hash_table_iter_next(&runs, &key, NULL);)
        if (!g_hash_table_contains(dropped, key))
            g_hash_table_add(kept, g_strdup(key));
    return journal_keep_only(journal, kept, error);
}
