slotwise_unit_tests(launch)
