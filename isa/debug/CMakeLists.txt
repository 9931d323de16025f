slotwise_library(isa_debug SOURCES . USES isa_sim)
