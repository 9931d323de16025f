slotwise_library(vectorize_remarks SOURCES remarks.c method.c USES support)
add_subdirectory(arithmetic)
add_subdirectory(wfv)
