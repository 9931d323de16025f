slotwise_library(sched_graph SOURCES graph records USES isa_machine PkgConfig::JANSSON)
