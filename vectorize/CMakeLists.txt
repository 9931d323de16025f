slotwise_library(vectorize_remarks SOURCES remarks.c method.c USES support)
add_subdirectory(wfv)
slotwise_library(vectorize SOURCES driver kernel images regions group trials.c loops
    USES vectorize_wfv target_match target_cost vectorize_remarks ir shim isa_machine support LLVM::LLVM)
