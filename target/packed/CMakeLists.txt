slotwise_library(target_packed SOURCES . USES target_cost ir shim isa_machine m)
