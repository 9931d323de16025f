slotwise_library(explain SOURCES . USES driver launch profile)
