set(folder ${SLOTWISE_DATA_DIR}/benchmarks)

file(GLOB_RECURSE data_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cl *.ini *.pgm)
foreach(file ${data_files})
    configure_file(${file} ${folder}/${file} COPYONLY)
endforeach()

# Launch files name the program by its place beside them.
slotwise_program(benchmark_reference SOURCES ../reference . USES support)
set_target_properties(benchmark_reference PROPERTIES OUTPUT_NAME reference
                      RUNTIME_OUTPUT_DIRECTORY ${folder})

install(DIRECTORY ./ DESTINATION share/slotwise/benchmarks PATTERN CMakeLists.txt EXCLUDE)
install(TARGETS benchmark_reference DESTINATION share/slotwise/benchmarks)
