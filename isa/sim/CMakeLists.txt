slotwise_library(isa_sim SOURCES . USES isa_decode isa_meaning_ir LLVM::LLVM m)
