slotwise_library(vectorize_arithmetic SOURCES . USES isa_machine support ir shim)
