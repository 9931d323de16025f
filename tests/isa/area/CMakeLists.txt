slotwise_unit_tests(isa_area)
target_compile_definitions(tests_isa_area PRIVATE
    MEASURED_FILE="${PROJECT_SOURCE_DIR}/isa/area/synthesis/measured.csv")
