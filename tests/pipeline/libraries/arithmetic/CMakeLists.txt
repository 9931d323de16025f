# The tests of the inline forms use the same operands and the same reference.
add_library(arithmetic_oracle STATIC oracle/amount.c oracle/operands.c oracle/reference.c)
target_link_libraries(arithmetic_oracle PUBLIC m)

slotwise_unit_tests(host_arithmetic arithmetic_oracle)
