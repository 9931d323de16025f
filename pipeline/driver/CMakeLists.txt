slotwise_library(driver SOURCES . USES ir kernel libraries measure target_frontend target_arithmetic)
