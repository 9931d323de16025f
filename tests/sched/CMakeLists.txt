slotwise_unit_tests(sched)
