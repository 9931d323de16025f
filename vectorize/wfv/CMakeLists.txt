slotwise_library(vectorize_wfv SOURCES . USES target_packed target_cost vectorize_remarks ir shim
                 isa_machine support LLVM::LLVM)
