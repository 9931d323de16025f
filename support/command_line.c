#include "support/command_line.h"

#include "support/text.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

typedef struct Match {
    const Option *option;
    size_t length;     // of the name that matched: the longest wins
    const char *value; // NULL if the word holds none
} Match;

static void match_spelling(const Option *option, const char *name, const char *word, Match *best)
{
    const size_t length = name ? strlen(name) : 0;
    if (length <= best->length || strncmp(word, name, length) != 0)
        return;
    const char *tail = word + length;
    const bool one_letter = length == 2;
    if (option->form == OPTION_PREFIX || (*tail && one_letter && option->form == OPTION_VALUE))
        *best = (Match){option, length, tail};
    else if (*tail == '\0' || *tail == '=')
        *best = (Match){option, length, *tail ? tail + 1 : NULL};
}

static Match match_option(const Command *command, const char *word)
{
    Match best = {0};
    for (const Option *const *option = command->options; option && *option; option++) {
        match_spelling(*option, (*option)->name, word, &best);
        match_spelling(*option, (*option)->alias, word, &best);
    }
    return best;
}

static bool refuse_option(const Command *command, const char *word, Error *error)
{
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Option *const *option = command->options; option && *option; option++)
        if ((*option)->help)
            g_ptr_array_add(names, (char *)(*option)->name);
    g_ptr_array_add(names, "--help");
    g_ptr_array_add(names, NULL);
    error_set(error, EXIT_BAD_INPUT, "'%s' has no option '%s'", command->name, name);
    return error_suggest(error, name, (const char *const *)names->pdata);
}

// Reads the option at `*word`, and leaves `*word` at the last word that it used.
static bool parse_option(const Command *command, char ***word, CommandLine *line, Error *error)
{
    Match match = match_option(command, **word);
    const Option *option = match.option;
    if (!option)
        return refuse_option(command, **word, error);
    if (option->form == OPTION_FLAG && match.value)
        return error_set(error, EXIT_BAD_INPUT, "%s takes no value", option->name);
    if (option->form == OPTION_VALUE && !match.value) {
        const char *next = (*word)[1];
        if (!next || strcmp(next, "--") == 0 ||
            (g_str_has_prefix(next, "--") && match_option(command, next).option))
            return error_set(error, EXIT_BAD_INPUT, "%s needs a value: %s %s", option->name,
                             option->name, option->value);
        match.value = *++*word;
    }
    ARRAY_PUSH(&line->arguments, (Argument){option, match.value ? match.value : ""});
    return true;
}

static void add_operand(CommandLine *line, const char *word)
{
    ARRAY_PUSH(&line->arguments, (Argument){NULL, word});
    ARRAY_PUSH(&line->operands, word);
}

static bool check_operands(const Command *command, const CommandLine *line, Error *error)
{
    if (line->operands.count < command->min_operands)
        return error_set(error, EXIT_BAD_INPUT, "too few arguments; the form is: %s %s",
                         command->name, command->usage);
    if (command->max_operands != ANY_OPERAND_COUNT && line->operands.count > command->max_operands)
        return error_set(error, EXIT_BAD_INPUT, "'%s' is one argument too many; the form is: %s %s",
                         line->operands.items[command->max_operands], command->name,
                         command->usage);
    return true;
}

bool command_line_parse(const Command *command, char **words, CommandLine *line, Error *error)
{
    *line = (CommandLine){0};
    bool ok = true;
    char **word = words;
    for (; ok && !command->parses_itself && *word; word++) {
        if (strcmp(*word, "--") == 0) {
            for (word++; !command->takes_rest && *word; word++)
                add_operand(line, *word);
            break;
        }
        if ((*word)[0] == '-' && (*word)[1] != '\0')
            ok = parse_option(command, &word, line, error);
        else
            add_operand(line, *word);
    }
    line->rest = word;
    line->rest_count = (int)g_strv_length(word);
    if (ok && check_operands(command, line, error))
        return true;
    command_line_free(line);
    return false;
}

void command_line_free(CommandLine *line)
{
    ARRAY_FREE(&line->arguments);
    ARRAY_FREE(&line->operands);
}

bool command_line_has(const CommandLine *line, const Option *option)
{
    return command_line_value(line, option, NULL) != NULL;
}

const char *command_line_value(const CommandLine *line, const Option *option, const char *fallback)
{
    for (int i = line->arguments.count - 1; i >= 0; i--)
        if (line->arguments.items[i].option == option)
            return line->arguments.items[i].value;
    return fallback;
}

const char **command_line_values(const CommandLine *line, const Option *option)
{
    const char **values = g_new0(const char *, line->arguments.count + 1);
    int count = 0;
    for (int i = 0; i < line->arguments.count; i++)
        if (line->arguments.items[i].option == option)
            values[count++] = line->arguments.items[i].value;
    return values;
}

bool command_line_integer(const CommandLine *line, const Option *option, int64_t low, int64_t high,
                          int64_t *value, Error *error)
{
    const char *text = command_line_value(line, option, NULL);
    return !text || text_to_integer(text, low, high, value) ||
           error_at(error, EXIT_BAD_INPUT, (Location){option->name, 0},
                    "'%s' is not a whole number from %" PRId64 " to %" PRId64, text, low, high);
}

bool command_line_choice(const CommandLine *line, const Option *option, const char *const *choices,
                         int *index, Error *error)
{
    const char *text = command_line_value(line, option, NULL);
    if (!text)
        return true;
    const int found = text_find(text, choices);
    if (found < 0) {
        error_at(error, EXIT_BAD_INPUT, (Location){option->name, 0}, "unknown value '%s'", text);
        return error_suggest(error, text, choices);
    }
    *index = found;
    return true;
}
