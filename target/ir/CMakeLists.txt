slotwise_library(ir SOURCES . USES support LLVM::LLVM)
