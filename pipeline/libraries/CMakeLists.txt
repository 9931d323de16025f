slotwise_library(bitcode_archive SOURCES bitcode_archive.c USES support PkgConfig::LIBELF)
slotwise_library(libraries SOURCES cache.c libraries.c
    USES bitcode_archive isa_machine isa_link target_codegen ir)
# The cache tells builds apart by their build ids.
target_link_options(libraries INTERFACE LINKER:--build-id)

slotwise_core_library(core_runtime OUTPUT libruntime.a SOURCES runtime
    OPTIONS -std=gnu11 -ffreestanding ${SLOTWISE_CORE_WARNINGS})
add_subdirectory(newlib)
add_subdirectory(arithmetic)
add_subdirectory(manycore)
