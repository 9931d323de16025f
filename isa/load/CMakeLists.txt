slotwise_library(isa_load SOURCES . USES isa_elf)
