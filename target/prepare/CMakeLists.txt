slotwise_library(target_prepare SOURCES . USES target_packed target_match target_cost target_guard ir shim isa_machine m)
