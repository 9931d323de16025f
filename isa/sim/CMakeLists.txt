slotwise_library(isa_sim SOURCES . USES isa_decode LLVM::LLVM m)
