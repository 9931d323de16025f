slotwise_library(isa_elf SOURCES . USES isa_machine PkgConfig::LIBELF PkgConfig::LIBDW)
