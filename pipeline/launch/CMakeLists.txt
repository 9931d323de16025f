slotwise_library(launch_file SOURCES file USES support)
slotwise_library(launch SOURCES plan run USES launch_file messages measure kernel)

slotwise_program(slotwise-peer SOURCES peer USES messages)
add_dependencies(launch slotwise-peer)
install(TARGETS slotwise-peer DESTINATION bin)
