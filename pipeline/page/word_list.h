// The words that a page lists: the busiest that ran, and those that its loops are drawn from.
#pragma once

#include "pipeline/explain/explained_run.h"
#include "pipeline/page/sources.h"

typedef struct WordList WordList;

// Charges each word's cycles to the source lines of its operations, in equal parts.
WordList *word_list_new(const ExplainedRun *run, Sources *sources);
void word_list_free(WordList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WordList, word_list_free)

// Lists the words that the loop repeats, whether they ran or not.
void word_list_keep_loop(WordList *list, int code, const LoopRecord *loop);

// Sets `codes`, each a list of functions with their words, and `countedCycles` and `unlistedWords`.
void word_list_describe(const WordList *list, json_t *run);
