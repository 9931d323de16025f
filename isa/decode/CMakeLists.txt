slotwise_library(isa_encoding SOURCES encoding.c marks.c USES isa_machine)
slotwise_library(isa_decode SOURCES code_tags.c print.c disassemble.c program_words.c
                 USES isa_encoding isa_elf)
