slotwise_library(isa_manycore SOURCES . USES isa_sim)
