# Copies a folder's files into share/slotwise/DESTINATION, in the build tree and when installing.
function(slotwise_bench_data folder destination)
    cmake_path(ABSOLUTE_PATH folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
    foreach(file ${files})
        configure_file(${folder}/${file} ${SLOTWISE_DATA_DIR}/${destination}/${file} COPYONLY)
    endforeach()
    install(DIRECTORY ${folder}/ DESTINATION share/slotwise/${destination})
endfunction()

slotwise_bench_data(benchmarks benchmarks)
slotwise_bench_data(report/page report)
slotwise_bench_data(studies/experiments experiments)

# The benchmarks in C, in one folder. One that has a kernel's name is known as NAME_c.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/programs programs/*.c
     programs/dsp/*.c)
foreach(file ${programs} program.h harness/check.c)
    string(REGEX REPLACE "^dsp/" "" installed ${file})
    string(REGEX REPLACE "\\.c$" "" name ${installed})
    if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/benchmarks/${name})
        set(installed ${name}_c.c)
    endif()
    configure_file(programs/${file} ${SLOTWISE_DATA_DIR}/programs/${installed} COPYONLY)
    install(FILES programs/${file} DESTINATION share/slotwise/programs RENAME ${installed})
endforeach()

# A folder NAME with a reference.c defines reference_NAME.
file(GLOB references CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/benchmarks
     benchmarks/*/reference.c)
list(TRANSFORM references REPLACE "(.*)/reference.c" "REFERENCE(\\1)\n")
string(JOIN "" references ${references})
file(CONFIGURE OUTPUT ${SLOTWISE_GENERATED_DIR}/bench/reference/references.def CONTENT ${references})

# The benchmarks' launch files name this program by its place beside them.
slotwise_program(benchmark_reference SOURCES reference benchmarks USES support)
set_target_properties(benchmark_reference PROPERTIES OUTPUT_NAME reference
                      RUNTIME_OUTPUT_DIRECTORY ${SLOTWISE_DATA_DIR}/benchmarks)
install(TARGETS benchmark_reference DESTINATION share/slotwise/benchmarks)
add_dependencies(slotwise benchmark_reference)

# Not the programs under studies/experiments: a `main` in this library would replace Criterion's.
file(GLOB studies CONFIGURE_DEPENDS studies/*.c)
slotwise_library(bench
    SOURCES campaign common compare data experiment explore mesh render report schedulers ${studies}
            sweep tune suggest views
    USES support isa_area isa_machine PkgConfig::JANSSON csv)
slotwise_program(slotwise-bench SOURCES cli USES bench)
set_source_files_properties(cli/main.c PROPERTIES
    COMPILE_DEFINITIONS SLOTWISE_VERSION="${PROJECT_VERSION}")
install(TARGETS slotwise-bench DESTINATION bin)
