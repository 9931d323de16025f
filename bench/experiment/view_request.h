// A table or figure as the user asks for it: by the options of `slotwise plot`, or by the same keys
// in a [plot NAME] section.
#pragma once

#include "support/error.h"

#include <glib.h>

typedef enum ViewKey {
    VIEW_X,
    VIEW_Y,
    VIEW_SERIES,
    VIEW_WHERE,
    VIEW_BASELINE,
    VIEW_KIND,
    VIEW_TITLE,
    VIEW_X_TITLE,
    VIEW_Y_TITLE,
    VIEW_KEY_COUNT
} ViewKey;

extern const char *const view_keys[VIEW_KEY_COUNT + 1];

typedef struct ViewRequest {
    char *name;                   // of its files
    char *values[VIEW_KEY_COUNT]; // NULL where nothing was said
    char *file;                   // NULL on the command line
    int lines[VIEW_KEY_COUNT];
} ViewRequest;

// Where a key was given, for an error about it.
Location view_request_location(const ViewRequest *request, ViewKey key);

// Refuses a name that would not be a plain file name.
bool view_name_check(const char *name, Location where, Error *error);

void view_request_free(ViewRequest *request);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ViewRequest, view_request_free)
