slotwise_library(vectorize_arithmetic SOURCES . USES isa_machine support LLVM::LLVM)
