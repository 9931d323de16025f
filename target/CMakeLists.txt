add_subdirectory(ir)
add_subdirectory(shim)
add_subdirectory(frontend)
