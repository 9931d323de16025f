# The OpenCL platform uses this too, so it must not need LLVM's compiler.
slotwise_library(measure SOURCES . USES isa_area isa_manycore isa_sim isa_decode sched_graph PkgConfig::JANSSON)
