add_executable(operation_tables generator/main.c generator/records.c generator/c_tables.c
               generator/manual_table.c)
target_link_libraries(operation_tables PRIVATE PkgConfig::GLIB PkgConfig::JANSSON)
set_target_properties(operation_tables PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB descriptions CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/isa/operations/*.td)
set(generated ${SLOTWISE_GENERATED_DIR}/isa)
add_custom_command(
    OUTPUT ${generated}/operation_forms.inc ${generated}/operation_table.md
    COMMAND ${LLVM_TBLGEN} -I ${PROJECT_SOURCE_DIR} --dump-json -o operations.json
            ${PROJECT_SOURCE_DIR}/isa/operations/Tables.td
    COMMAND operation_tables operations.json ${generated}/operation_forms.inc
            ${generated}/operation_table.md
    DEPENDS operation_tables ${descriptions}
    COMMENT "Generating the decode tables")
add_custom_target(operation_forms DEPENDS ${generated}/operation_forms.inc)

slotwise_library(isa_decode SOURCES decode.c print.c disassemble.c USES isa_elf AFTER operation_forms)
