slotwise_library(target_prepare SOURCES . USES ir shim isa_machine m)
