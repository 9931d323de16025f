file(GLOB headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/include CONFIGURE_DEPENDS include/*.h)
foreach(header ${headers})
    configure_file(include/${header} ${SLOTWISE_CORE_INCLUDE_DIR}/${header} COPYONLY)
endforeach()

slotwise_core_library(core_manycore OUTPUT libmanycore.a SOURCES code
    OPTIONS -std=gnu11 -idirafter ${SLOTWISE_CORE_INCLUDE_DIR} ${SLOTWISE_CORE_WARNINGS})
