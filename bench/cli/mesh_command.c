// `slotwise mesh`: the timeline and the heat map of a run on a manycore.
#include "bench/cli/commands.h"

#include "bench/mesh/mesh_plots.h"

static const Option folder_option = {
    .name = "--out", .alias = "-o", .value = "DIR", .help = "where to write (default: here)"};
static const Option image_option = {
    .name = "--format", .value = "NAME", .help = "svg (default), png or pdf"};

static int run_mesh(const CommandLine *line)
{
    const char *const formats[] = {image_extensions[IMAGE_SVG], image_extensions[IMAGE_PNG],
                                   image_extensions[IMAGE_PDF], NULL};
    const char *folder = command_line_value(line, &folder_option, ".");
    Error error;
    int format = IMAGE_SVG;
    if (!command_line_choice(line, &image_option, formats, &format, &error) ||
        !mesh_plots_write(line->operands.items[0], folder, "", (ImageFormat)format, &error))
        return error_report(&error);
    fprintf(stderr, "Wrote the pictures to %s\n", folder);
    return EXIT_OK;
}

const Command mesh_command = {
    .name = "mesh",
    .usage = "STATS.json [--out DIR] [--format NAME]",
    .summary = "draw the timeline and the heat map of a run on a manycore",
    .description = "Writes timeline.svg and mesh.svg, each beside its gnuplot script and data.",
    .options = (const Option *const[]){&folder_option, &image_option, NULL},
    .examples = "slotwise run susan --machine metal --stats susan.json\n"
                "slotwise mesh susan.json --out pictures\n",
    .min_operands = 1,
    .max_operands = 1,
    .run = run_mesh,
};
