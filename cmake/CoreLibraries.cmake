# Libraries that run on the simulated core. They are built once, to machine-neutral bitcode.

find_program(LLVM_AR llvm-ar PATHS ${LLVM_BINDIR} NO_DEFAULT_PATH REQUIRED)

set(SLOTWISE_CORE_LIBRARY_DIR ${SLOTWISE_DATA_DIR}/lib)
set(SLOTWISE_CORE_INCLUDE_DIR ${SLOTWISE_DATA_DIR}/include) # the C library's headers
set(SLOTWISE_CORE_WARNINGS -Wall -Wextra $<$<BOOL:${SLOTWISE_WERROR}>:-Werror>)
file(MAKE_DIRECTORY ${SLOTWISE_CORE_LIBRARY_DIR} ${SLOTWISE_CORE_INCLUDE_DIR})

# slotwise_core_library(TARGET OUTPUT file SOURCES file-or-folder...
#                       [OPTIONS clang-flag...] [PASSES opt-pipeline])
# compiles .c and .cl files into share/slotwise/lib/<file>. An OUTPUT named *.a is an archive with a
# member for each source, and one named *.bc is a single module.
function(slotwise_core_library target)
    cmake_parse_arguments(ARG "" "OUTPUT;PASSES" "SOURCES;OPTIONS" ${ARGN})
    if(NOT ARG_PASSES)
        set(ARG_PASSES "function(sroa)")
    endif()
    set(sources "")
    foreach(path ${ARG_SOURCES})
        cmake_path(ABSOLUTE_PATH path)
        if(IS_DIRECTORY ${path})
            file(GLOB_RECURSE path CONFIGURE_DEPENDS ${path}/*.c ${path}/*.cl)
        endif()
        list(APPEND sources ${path})
    endforeach()

    set(output ${SLOTWISE_CORE_LIBRARY_DIR}/${ARG_OUTPUT})
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.dir)
    file(MAKE_DIRECTORY ${folder})
    set(kind module)
    set(archive "")
    if(output MATCHES "\\.a$")
        set(kind members)
        set(archive COMMAND ${CMAKE_COMMAND} -E rm -f ${output}
                    COMMAND ${LLVM_AR} qcsD ${output} @members.txt)
    endif()
    # Depending on the tool itself would rebuild every library whenever support/ changes.
    set(frontend ${PROJECT_SOURCE_DIR}/target/frontend)
    add_custom_command(OUTPUT ${output}
        COMMAND build_bitcode ${kind} ${output} ${ARG_PASSES} ${folder} ${sources}
                -- -I${PROJECT_SOURCE_DIR} ${ARG_OPTIONS}
        ${archive}
        DEPENDS ${sources} ${frontend}/URISCTargetInfo.cpp
        DEPFILE ${folder}/depends.d
        WORKING_DIRECTORY ${folder}
        COMMENT "Compiling ${ARG_OUTPUT} to bitcode" VERBATIM COMMAND_EXPAND_LISTS)
    add_custom_target(${target} ALL DEPENDS ${output})
    install(FILES ${output} DESTINATION share/slotwise/lib)
endfunction()
