# What an installation has besides the programs, and the Debian package that `cpack` makes of it.

configure_file(slotwise.pc.in ${PROJECT_BINARY_DIR}/lib/pkgconfig/slotwise.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lib/pkgconfig/slotwise.pc DESTINATION lib/pkgconfig)
configure_file(toolchain.cmake ${SLOTWISE_DATA_DIR} COPYONLY)
configure_file(run-program ${SLOTWISE_DATA_DIR} COPYONLY)
install(FILES toolchain.cmake DESTINATION share/slotwise)
install(PROGRAMS run-program DESTINATION share/slotwise)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME slotwise)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/slotwise)
install(FILES ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION share/doc/slotwise)

# The man pages are made when installing, so that they add nothing to the time of a rebuild.
set(pages ${CMAKE_CURRENT_BINARY_DIR}/man1)
install(CODE "execute_process(COMMAND bash [[${CMAKE_CURRENT_SOURCE_DIR}/make_man_pages.sh]]
                              [[$<TARGET_FILE:slotwise>]] [[${pages}]] COMMAND_ERROR_IS_FATAL ANY)")
install(DIRECTORY ${pages} DESTINATION share/man)

# With no folder in it, the ICD file stays right when the installation is moved.
install(FILES slotwise.icd DESTINATION etc/OpenCL/vendors)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME slotwise)
set(CPACK_PACKAGE_CONTACT "The Slotwise project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "testbed for vectorizing and VLIW compiler back ends")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Compiles OpenCL and C for SIMD and VLIW machines that are described in a file,
simulates the machine code, and turns sweeps into tables and figures.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "gnuplot-nox | gnuplot, graphviz, libclang-common-22-dev, ocl-icd-libopencl1")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, slurm-client")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/conffiles)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/MoveEtc.cmake)
set(CPACK_STRIP_FILES ON)
include(CPack)
