// The tags (isa/machine/op_tags.h) of the words of a program or object, by address. Code without
// tags, such as assembly, and code whose tags are damaged reads as ordinary work: tags only add to
// a listing or an explanation, and their loss should never stop a run.
#pragma once

#include "isa/elf/program.h"
#include "isa/machine/op_tags.h"

typedef struct CodeTags CodeTags;
typedef struct ElfFile ElfFile;

CodeTags *code_tags_of_program(const Program *program);

// Those of one section of an object, whose addresses count from that section's start.
CodeTags *code_tags_of_section(const ElfFile *object, uint32_t section, const Machine *machine);

void code_tags_free(CodeTags *tags);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CodeTags, code_tags_free)

// Never NULL.
const WordTags *code_tags_at(const CodeTags *tags, uint32_t word);
