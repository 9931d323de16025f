# Everything that Slotwise takes from the system, as imported targets.

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.74)
pkg_check_modules(INIH REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(LIBDW REQUIRED IMPORTED_TARGET libdw)
pkg_check_modules(LIBELF REQUIRED IMPORTED_TARGET libelf)

find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config REQUIRED)
foreach(query version includedir libdir bindir)
    string(TOUPPER ${query} name)
    execute_process(COMMAND ${LLVM_CONFIG} --${query} OUTPUT_VARIABLE LLVM_${name}
                    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
if(NOT LLVM_VERSION MATCHES "^22\\.")
    message(FATAL_ERROR "Slotwise needs LLVM 22, but ${LLVM_CONFIG} is ${LLVM_VERSION}")
endif()
find_program(LLVM_TBLGEN llvm-tblgen PATHS ${LLVM_BINDIR} NO_DEFAULT_PATH REQUIRED)

find_library(LLVM_LIBRARY LLVM PATHS ${LLVM_LIBDIR} NO_DEFAULT_PATH REQUIRED)
add_library(LLVM::LLVM INTERFACE IMPORTED)
target_link_libraries(LLVM::LLVM INTERFACE ${LLVM_LIBRARY})
target_include_directories(LLVM::LLVM INTERFACE ${LLVM_INCLUDEDIR})
# Debian builds LLVM with NDEBUG, and the layout of its classes depends on that.
target_compile_definitions(LLVM::LLVM INTERFACE $<$<COMPILE_LANGUAGE:CXX>:NDEBUG>)

find_library(CLANG_LIBRARY clang-cpp PATHS ${LLVM_LIBDIR} NO_DEFAULT_PATH REQUIRED)
add_library(LLVM::Clang INTERFACE IMPORTED)
target_link_libraries(LLVM::Clang INTERFACE ${CLANG_LIBRARY} LLVM::LLVM)
