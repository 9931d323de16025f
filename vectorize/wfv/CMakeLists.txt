slotwise_library(vectorize_wfv SOURCES . USES vectorize_arithmetic vectorize_remarks ir shim
                 isa_machine support LLVM::LLVM)
