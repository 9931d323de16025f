add_subdirectory(machine)
add_subdirectory(elf)
add_subdirectory(link)
