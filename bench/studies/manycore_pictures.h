// The timelines and heat maps that go with the study of the two manycores.
#pragma once

#include "support/error.h"

#include <glib.h>

#define PICTURED_STUDY "manycore"

// `slotwise` is the program to run, or NULL for the one beside this.
bool manycore_pictures_write(const char *slotwise, const char *study_folder, Error *error);

// Adds them to the page of results.
void manycore_pictures_append(GString *page);
