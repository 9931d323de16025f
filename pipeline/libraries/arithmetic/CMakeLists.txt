slotwise_core_library(core_arithmetic OUTPUT libarithmetic.a SOURCES .
    OPTIONS -std=gnu11 -ffreestanding ${SLOTWISE_CORE_WARNINGS})

# The tests compare a host build with the host's own arithmetic.
if(SLOTWISE_TESTS)
    slotwise_library(host_arithmetic SOURCES .)
    target_compile_definitions(host_arithmetic PUBLIC ARITHMETIC_ON_HOST)
    target_compile_definitions(host_arithmetic_sanitized PUBLIC ARITHMETIC_ON_HOST)
endif()
