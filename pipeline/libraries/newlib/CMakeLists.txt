# newlib, from Debian's source package, with port/ joining it to the simulator.

find_file(NEWLIB_TARBALL newlib-3.3.0.tar.xz PATHS /usr/src/newlib REQUIRED)
set(newlib ${CMAKE_CURRENT_BINARY_DIR}/newlib-salsa/newlib)
if(NOT EXISTS ${newlib}/unpacked)
    file(ARCHIVE_EXTRACT INPUT ${NEWLIB_TARBALL} DESTINATION ${CMAKE_CURRENT_BINARY_DIR}
         PATTERNS newlib-salsa/newlib/libc newlib-salsa/newlib/libm newlib-salsa/COPYING.NEWLIB)
    file(TOUCH ${newlib}/unpacked)
endif()

# The headers are newlib's, less those that we replace and those that Clang's own do better.
file(GLOB_RECURSE own_headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/include CONFIGURE_DEPENDS include/*)
file(GLOB_RECURSE headers RELATIVE ${newlib}/libc/include ${newlib}/libc/include/*.h)
list(REMOVE_ITEM headers ${own_headers} complex.h stdio.h stdatomic.h tgmath.h threads.h)
foreach(header ${headers})
    cmake_path(GET header PARENT_PATH folder)
    file(COPY ${newlib}/libc/include/${header} DESTINATION ${SLOTWISE_CORE_INCLUDE_DIR}/${folder})
endforeach()
foreach(header ${own_headers})
    configure_file(include/${header} ${SLOTWISE_CORE_INCLUDE_DIR}/${header} COPYONLY)
endforeach()
function(newlib_header_with header old new)
    file(READ ${newlib}/libc/include/${header} text)
    string(REPLACE "${old}" "${new}" text "${text}")
    file(CONFIGURE OUTPUT ${SLOTWISE_CORE_INCLUDE_DIR}/${header} CONTENT "@text@" @ONLY)
endfunction()
# The long double functions exist everywhere, and a program may only write to its working folder.
newlib_header_with(complex.h "defined(__CYGWIN__)" 1)
newlib_header_with(stdio.h "\"/tmp\"" "\".\"")
install(DIRECTORY ${SLOTWISE_CORE_INCLUDE_DIR} DESTINATION share/slotwise)
install(FILES ${newlib}/../COPYING.NEWLIB DESTINATION share/doc/slotwise)

function(newlib_sources result)
    list(TRANSFORM ARGN REPLACE "(.+)" "${newlib}/\\1/*.c")
    file(GLOB sources ${ARGN})
    # Variants for small or large systems, databases, processes, and what libruntime.a has.
    list(FILTER sources EXCLUDE REGEX
        "/(nano-[^/]*|mallocr|[^/]*64r?|hash(_bigkey|_buf|_log2|_page)?|ndbm|rpmatch|mem(cpy|move|set|cmp)|arc4random[^/]*)\\.c$")
    list(FILTER sources EXCLUDE REGEX "/(sys(execve|fork|wait|link|fcntl)|fenv_stub|init|fini)\\.c$")
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Adds to libc a source that newlib compiles several times, with these macros defined.
function(newlib_variant name source)
    list(TRANSFORM ARGN REPLACE "(.+)" "#define \\1\n")
    string(CONCAT text ${ARGN} "#include \"${newlib}/libc/${source}\"\n")
    file(CONFIGURE OUTPUT variants/${name}.c CONTENT "${text}")
    set(libc ${libc} ${CMAKE_CURRENT_BINARY_DIR}/variants/${name}.c PARENT_SCOPE)
endfunction()

newlib_sources(libc libc/ctype libc/errno libc/locale libc/misc libc/search libc/signal libc/stdio
               libc/stdlib libc/string libc/syscalls libc/time)
list(APPEND libc ${newlib}/libc/reent/impure.c ${newlib}/libc/reent/reent.c
     ${newlib}/libc/reent/signgam.c)
foreach(part MALLOC FREE REALLOC CALLOC MEMALIGN VALLOC PVALLOC MALLINFO MALLOC_STATS MALLOPT
             MALLOC_USABLE_SIZE)
    string(TOLOWER ${part}_r name)
    newlib_variant(${name} stdlib/mallocr.c DEFINE_${part} INTERNAL_NEWLIB "HAVE_MMAP 0"
                   "MALLOC_ALIGNMENT 16")
endforeach()
foreach(family printf scanf wprintf wscanf)
    newlib_variant(svf${family} stdio/vf${family}.c STRING_ONLY)
    newlib_variant(vfi${family} stdio/vf${family}.c INTEGER_ONLY)
    newlib_variant(svfi${family} stdio/vf${family}.c STRING_ONLY INTEGER_ONLY)
endforeach()
newlib_sources(libm libm/common libm/complex libm/fenv libm/math)

set(options -std=gnu11 -fno-builtin -D_COMPILING_NEWLIB -idirafter ${SLOTWISE_CORE_INCLUDE_DIR})
set(newlib_options ${options} -w -fno-strict-aliasing -DHAVE_RENAME -DNO_EXEC -D_IEEE_LIBM)
slotwise_core_library(core_system OUTPUT libsystem.a SOURCES port
    OPTIONS ${options} -D_GNU_SOURCE ${SLOTWISE_CORE_WARNINGS})
slotwise_core_library(core_libc OUTPUT libc.a SOURCES ${libc}
    OPTIONS ${newlib_options} -I${newlib}/libc/time)
slotwise_core_library(core_libm OUTPUT libm.a SOURCES ${libm}
    OPTIONS ${newlib_options} -I${newlib}/libm/common)
