#include "tests/isa/sim/assembled.h"

#include "isa/link/linker.h"
#include "isa/machine/machine_file.h"
#include "target/codegen/codegen.h"

#include <criterion/criterion.h>

Machine test_machine(const char *name, const char *const *settings)
{
    Machine machine;
    Error error;
    cr_assert(machine_load(name, settings, &machine, &error), "%s", error.message);
    return machine;
}

GBytes *test_object(const Machine *machine, const char *source)
{
    Codegen *codegen = codegen_create(&(CodegenOptions){.machine = *machine});
    Error error;
    GBytes *object = codegen_assemble(codegen, "test.s", source, &error);
    cr_assert(object, "%s", error.message);
    codegen_free(codegen);
    return object;
}

Program *test_program(const Machine *machine, const char *source)
{
    g_autofree char *whole = g_strconcat(".text\n.globl _start\n_start:\n", source, "\n", NULL);
    g_autoptr(GBytes) object = test_object(machine, whole);
    const LinkOptions options = {
        .inputs = &(LinkInput){"test.o", object}, .input_count = 1, .keep_unused = true};
    Error error;
    g_autoptr(GBytes) executable = link_program(&options, &error);
    cr_assert(executable, "%s", error.message);
    Program *program = program_from_bytes("test.elf", executable, &error);
    cr_assert(program, "%s", error.message);
    return program;
}
