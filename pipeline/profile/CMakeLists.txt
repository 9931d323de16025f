slotwise_library(profile SOURCES . USES measure)
