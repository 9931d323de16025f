add_subdirectory(libraries)
add_subdirectory(builtins)
add_subdirectory(driver)
add_subdirectory(cli)
