slotwise_unit_tests(bench isa_machine)
target_compile_definitions(tests_bench_unit PRIVATE
    SPACE_FILE="${CMAKE_CURRENT_SOURCE_DIR}/search_space.csv")
