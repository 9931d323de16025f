slotwise_library(target_match SOURCES . USES target_cost isa_meaning_ir ir shim isa_machine CaDiCaL::CaDiCaL m)
