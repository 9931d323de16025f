// --html and --versus: the page that shows a run, alone or beside others.
#pragma once

#include "pipeline/page/run_data.h"
#include "support/command_line.h"

extern const Option html_option, versus_option;
extern const Option page_data_option; // not typed: by it, the run of a --versus hands over its data

#define PAGE_OPTIONS &html_option, &versus_option, &page_data_option

bool wants_page(const CommandLine *line);

// Refuses a --versus that could not be run, before anything is.
bool check_page_options(const CommandLine *line, Error *error);

// Makes the runs of --versus, and writes the page. `figures` may be NULL.
bool write_page(const CommandLine *line, const ExplainedRun *run, const json_t *figures,
                const IrListings *listings, Error *error);

// The same for a program, which is compiled again for its IR.
bool write_program_page(const CommandLine *line, const ExplainedRun *run, Error *error);
