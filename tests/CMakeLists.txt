# Tests are laid out like the source, and found by their names:
#   *_test.c      Criterion tests; a folder's CMakeLists.txt says what they link to
#   *_test.sh     end-to-end scripts, written with harness/checks.sh
#   filecheck/*   files whose RUN lines pipe IR or assembly into FileCheck

pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

set(test_environment
    "SLOTWISE_BUILD=${PROJECT_BINARY_DIR}" "SLOTWISE_SOURCE=${PROJECT_SOURCE_DIR}"
    "SLOTWISE_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache" "LLVM_BINDIR=${LLVM_BINDIR}"
    # Without abort_on_error, Criterion prints a leak and passes.
    "ASAN_OPTIONS=abort_on_error=1" "UBSAN_OPTIONS=print_stacktrace=1:abort_on_error=1"
    "G_SLICE=always-malloc")

function(slotwise_add_test path)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/tests OUTPUT_VARIABLE name)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${test_environment}" TIMEOUT 600
                         SKIP_RETURN_CODE 77)
endfunction()

# Builds the C files of the current folder into one Criterion program, under the sanitizers.
function(slotwise_unit_tests)
    cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR}
               OUTPUT_VARIABLE folder)
    string(MAKE_C_IDENTIFIER ${folder} target)
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    add_executable(${target} ${sources})
    slotwise_link_sanitized(${target} ${ARGN} PkgConfig::CRITERION)
    slotwise_add_test(${CMAKE_CURRENT_SOURCE_DIR} $<TARGET_FILE:${target}> --jobs 1)
endfunction()

file(GLOB_RECURSE unit_lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM unit_lists ${CMAKE_CURRENT_LIST_FILE})
foreach(list ${unit_lists})
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script ${scripts})
    slotwise_add_test(${script} bash ${script})
endforeach()

file(GLOB_RECURSE checked_files CONFIGURE_DEPENDS *.c *.cl *.ll *.s)
list(FILTER checked_files INCLUDE REGEX "/filecheck/[^/]*$")
foreach(checked ${checked_files})
    slotwise_add_test(${checked} bash ${CMAKE_CURRENT_SOURCE_DIR}/harness/run_lines.sh ${checked})
endforeach()
