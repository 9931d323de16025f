slotwise_library(launch_file SOURCES file USES support)
slotwise_library(launch SOURCES plan run USES launch_file measure kernel)
