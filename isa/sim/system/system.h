// The host's side of the system calls in system_calls.h.
#pragma once

#include "isa/sim/core/core.h"
#include "isa/sim/system_calls.h"

// False if the core faults or must wait; its state says which.
bool system_call(Simulator *core, const Word *word, const Operation *operation, uint32_t *result);

// The program's files. Each of these returns a result or minus a SystemError.
OpenFiles *open_files_new(const SimOptions *options);
void open_files_free(OpenFiles *files);
int32_t open_files_open(OpenFiles *files, const char *path, uint32_t flags, uint32_t mode);
int32_t open_files_close(OpenFiles *files, uint32_t file);
int32_t open_files_read(OpenFiles *files, uint32_t file, uint8_t *bytes, uint32_t size);
int32_t open_files_write(OpenFiles *files, uint32_t file, const uint8_t *bytes, uint32_t size);
int32_t open_files_seek(OpenFiles *files, uint32_t file, int32_t offset, uint32_t origin);
int32_t open_files_kind(OpenFiles *files, uint32_t file);
int32_t open_files_size(OpenFiles *files, uint32_t file);
int32_t open_files_unlink(OpenFiles *files, const char *path);
int32_t open_files_rename(OpenFiles *files, const char *from, const char *to);
