slotwise_program(slotwise SOURCES . USES
    support
    isa_machine
    driver
    explain
    launch
    opencl_compiler
    isa_debug
    isa_load
    page
    profile
    LLVM::LLVM
)
set_source_files_properties(main.c cc_toolchain.c PROPERTIES
    COMPILE_DEFINITIONS SLOTWISE_VERSION="${PROJECT_VERSION}")
install(TARGETS slotwise DESTINATION bin)
