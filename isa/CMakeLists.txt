add_subdirectory(machine)
