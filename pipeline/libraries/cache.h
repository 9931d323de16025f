// Compiled code kept on disk, under $SLOTWISE_CACHE_DIR or the user's cache folder. Any number of
// processes may share it. It is only ever a short cut: an entry that is damaged, or a folder that
// cannot be written, costs a compilation and nothing else.
#pragma once

#include <glib.h>

typedef struct Cache Cache;

// `kind` names a subfolder. Each build of Slotwise and of LLVM has its own entries.
Cache *cache_open(const char *kind);
void cache_close(Cache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cache, cache_close)

// `key` is a checksum, in hexadecimal, of everything else that the entry depends on.
GBytes *cache_get(const Cache *cache, const char *key); // NULL if there is no sound entry
void cache_put(const Cache *cache, const char *key, GBytes *data);
