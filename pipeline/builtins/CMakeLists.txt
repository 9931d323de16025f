find_file(LIBCLC_BITCODE nvptx64--.bc PATHS /usr/lib/clc /usr/share/clc REQUIRED)

slotwise_library(builtins SOURCES builtins.c printf_calls.c USES bitcode_archive ir vectorize)
set_source_files_properties(builtins.c PROPERTIES
    COMPILE_DEFINITIONS LIBCLC_PATH="${LIBCLC_BITCODE}")

slotwise_core_library(core_builtins OUTPUT libbuiltins.a SOURCES opencl
    OPTIONS -cl-std=CL3.0 -fdiscard-value-names -fno-strict-aliasing ${SLOTWISE_CORE_WARNINGS})
