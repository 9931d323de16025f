slotwise_library(driver SOURCES . USES ir kernel libraries target_frontend vectorize_arithmetic)
