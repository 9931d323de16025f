# The built-in machine files are compiled in, so that llc finds them with no data folder.
set(entries "")
foreach(name urisc urisc-simd vliw4 vliw4-simd dsp4 vex-like hexagon-like c62x-like metal arachnoc)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS builtin/${name}.ini)
    file(READ builtin/${name}.ini text)
    string(REPLACE "\n" "\\n" text "${text}")
    string(APPEND entries "MACHINE(\"${name}\", \"${text}\")\n")
endforeach()
file(CONFIGURE OUTPUT ${SLOTWISE_GENERATED_DIR}/isa/builtin_machines.inc CONTENT "${entries}" @ONLY)

slotwise_library(isa_machine SOURCES . USES isa_meaning support AFTER operation_forms)
