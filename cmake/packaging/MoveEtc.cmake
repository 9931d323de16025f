# The package's prefix is /usr, but the OpenCL loader looks in /etc.
set(root ${CPACK_TEMPORARY_DIRECTORY})
if(CPACK_GENERATOR STREQUAL DEB)
    file(RENAME ${root}/usr/etc ${root}/etc)
endif()
