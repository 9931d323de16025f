slotwise_library(kernel SOURCES . USES vectorize builtins libraries target_frontend target_codegen)
