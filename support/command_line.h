// Programs made of commands, as git is: tables of commands and options, the parser that reads
// them, and the help text that is written from them.
#pragma once

#include "support/array.h"
#include "support/error.h"

#include <stdint.h>
#include <stdio.h>

typedef enum OptionForm {
    OPTION_VALUE,  // `--name value` or `--name=value`; a one-letter name also takes `-Ivalue`
    OPTION_FLAG,   // `--name`
    OPTION_PREFIX, // the rest of the word, which may be empty, is the value: `-O2`, `-Wall`
} OptionForm;

// An option is known by its address, so commands share one by pointing at it.
typedef struct Option {
    const char *name;  // with its dashes
    const char *value; // what the help calls its value, such as "FILE"
    const char *help;  // NULL hides the option
    OptionForm form;
    const char *alias; // another spelling, such as "-j"
} Option;

typedef struct Argument {
    const Option *option; // NULL for an operand
    const char *value;
} Argument;

typedef struct CommandLine {
    ARRAY(Argument) arguments;    // options and operands, in the order in which they were given
    ARRAY(const char *) operands; // the operands alone
    char **rest;                  // what follows `--`; NULL-terminated, and never NULL itself
    int rest_count;
} CommandLine;

enum { ANY_OPERAND_COUNT = -1 };

typedef struct Command {
    const char *name;
    const char *usage;            // what follows the name, such as "[OPTIONS] FILE"
    const char *summary;          // one line, for the list of commands
    const char *description;      // may be NULL
    const Option *const *options; // NULL-terminated; may be NULL
    const char *examples;         // lines
    int min_operands;
    int max_operands;
    bool takes_rest;    // without it, what follows `--` counts as operands
    bool parses_itself; // every word, `--help` too, arrives in `rest`
    bool hidden;        // for the program's own use
    // Returns the exit status. It prints its own errors, usually by `return error_report(&error)`.
    int (*run)(const CommandLine *line);
} Command;

typedef struct Tool {
    const char *name;
    const char *version;
    const char *summary;
    const Command *const *commands; // NULL-terminated
} Tool;

// Finds the command, answers --help and --version, parses the rest and runs it.
int tool_main(const Tool *tool, int argc, char **argv);

// `words` is NULL-terminated and must outlive `line`. On failure there is nothing to free.
bool command_line_parse(const Command *command, char **words, CommandLine *line, Error *error);
void command_line_free(CommandLine *line);

bool command_line_has(const CommandLine *line, const Option *option);

// The last value given, or `fallback`.
const char *command_line_value(const CommandLine *line, const Option *option, const char *fallback);

// Every value given, NULL-terminated. Free the list, but not its strings, with g_free.
const char **command_line_values(const CommandLine *line, const Option *option);

// These two leave the result alone if the option was not given.
bool command_line_integer(const CommandLine *line, const Option *option, int64_t low, int64_t high,
                          int64_t *value, Error *error);
bool command_line_choice(const CommandLine *line, const Option *option, const char *const *choices,
                         int *index, Error *error);
