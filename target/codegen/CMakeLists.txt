slotwise_llvm_library(target_codegen USES target_backend)
target_sources(target_codegen PRIVATE optimize.c)
