cmake_minimum_required(VERSION 3.25)
project(Slotwise VERSION 0.1.0 LANGUAGES C CXX)

option(SLOTWISE_TESTS "Build the tests, and a sanitized copy of the C code for them" OFF)
option(SLOTWISE_WERROR "Treat warnings as errors" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Dependencies)
include(Components)
include(CoreLibraries)

add_subdirectory(support)
add_subdirectory(isa)
add_subdirectory(sched)
add_subdirectory(target)
add_subdirectory(vectorize)
add_subdirectory(pipeline)
add_subdirectory(bench)

if(SLOTWISE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
