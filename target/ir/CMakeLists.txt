slotwise_library(ir SOURCES . USES support shim LLVM::LLVM)
