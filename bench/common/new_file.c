#include "bench/common/new_file.h"

#include "bench/common/paths.h"
#include "support/file.h"

#include <unistd.h>

bool new_file_open(NewFile *file, const char *path, Error *error)
{
    *file = (NewFile){.path = g_strdup(path), .draft_path = g_strconcat(path, ".draft", NULL)};
    file->stream = fopen(file->draft_path, "we");
    if (file->stream)
        return true;
    file_error(error, path, "write");
    new_file_discard(file);
    return false;
}

bool new_file_commit(NewFile *file, Error *error)
{
    const bool ok =
        (fflush(file->stream) == 0 && !ferror(file->stream) && fsync(fileno(file->stream)) == 0 &&
         rename(file->draft_path, file->path) == 0) ||
        file_error(error, file->path, "write");
    new_file_discard(file);
    return ok;
}

void new_file_discard(NewFile *file)
{
    if (file->stream) {
        fclose(file->stream);
        remove(file->draft_path);
    }
    g_free(file->path);
    g_free(file->draft_path);
    *file = (NewFile){0};
}
