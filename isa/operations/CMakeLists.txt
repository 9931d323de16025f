slotwise_library(isa_meaning SOURCES meaning.c USES support m)
slotwise_library(isa_meaning_ir SOURCES ir USES isa_meaning LLVM::LLVM)

slotwise_find_sources(generator_sources generator)
add_executable(operation_tables ${generator_sources})
target_link_libraries(operation_tables PRIVATE isa_meaning PkgConfig::JANSSON)
set_target_properties(operation_tables PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB descriptions CONFIGURE_DEPENDS *.td)
set(outputs operation_forms.inc machine/builtin_meanings.h derived_patterns.td operation_table.md)
list(TRANSFORM outputs PREPEND ${SLOTWISE_GENERATED_DIR}/isa/)
file(MAKE_DIRECTORY ${SLOTWISE_GENERATED_DIR}/isa/machine)
# The program leaves a file alone if it would not change, so that little is rebuilt after it.
add_custom_command(
    OUTPUT operations.json BYPRODUCTS ${outputs}
    COMMAND ${LLVM_TBLGEN} -I ${PROJECT_SOURCE_DIR} --dump-json -o operations.json
            ${CMAKE_CURRENT_SOURCE_DIR}/Tables.td
    COMMAND operation_tables operations.json ${outputs}
    DEPENDS operation_tables ${descriptions}
    COMMENT "Generating the tables of operations")
add_custom_target(operation_forms DEPENDS operations.json)
