slotwise_library(isa_link SOURCES . USES isa_elf)
