file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(shim STATIC ${sources})
target_compile_options(shim PRIVATE -fno-exceptions)
target_link_libraries(shim PUBLIC LLVM::LLVM)
