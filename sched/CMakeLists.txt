find_library(CADICAL_LIBRARY cadical REQUIRED)
add_library(CaDiCaL::CaDiCaL INTERFACE IMPORTED GLOBAL)
target_link_libraries(CaDiCaL::CaDiCaL INTERFACE ${CADICAL_LIBRARY} stdc++ m)

slotwise_library(sched_graph SOURCES graph records USES isa_machine PkgConfig::JANSSON)
slotwise_library(sched SOURCES schedulers assign code values registers block motion loop pressure passes
                 USES sched_graph CaDiCaL::CaDiCaL ${CMAKE_DL_LIBS})

foreach(header slotwise_scheduler.h slotwise_clusters.h)
    configure_file(plugin/${header} ${PROJECT_BINARY_DIR}/include/${header} COPYONLY)
    install(FILES plugin/${header} DESTINATION include)
endforeach()

foreach(example example_scheduler example_block_scheduler example_assigner)
    install(FILES plugin/${example}.c DESTINATION share/slotwise/examples)
    add_library(${example} MODULE plugin/${example}.c)
    target_include_directories(${example} PRIVATE plugin)
    set_target_properties(${example} PROPERTIES PREFIX "")
endforeach()
