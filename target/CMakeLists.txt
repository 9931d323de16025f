# Parsing these headers would be nine tenths of the time that each C++ file takes.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    set(headers AsmPrinter BasicTTIImpl CallingConvLower CodeGenTargetMachineImpl
        MachineBlockFrequencyInfo MachineFrameInfo MachineFunctionPass MachineInstrBuilder
        MachineLoopInfo MachinePipeliner MachineRegisterInfo Passes SDPatternMatch SelectionDAGISel
        TargetFrameLowering TargetInstrInfo TargetPassConfig)
    list(TRANSFORM headers REPLACE ".+" "<llvm/CodeGen/\\0.h>")
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    add_library(llvm_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
    target_compile_options(llvm_headers PRIVATE -fno-exceptions)
    target_link_libraries(llvm_headers PRIVATE LLVM::LLVM)
    target_precompile_headers(llvm_headers PRIVATE ${headers} <llvm/IR/DebugInfoMetadata.h>
        <llvm/MC/MCContext.h> <llvm/MC/MCStreamer.h> <llvm/MC/TargetRegistry.h>
        <llvm/Transforms/Utils/ScalarEvolutionExpander.h>)
endif()

function(slotwise_use_llvm_headers name)
    target_compile_options(${name} PRIVATE -fno-exceptions)
    if(TARGET llvm_headers)
        target_precompile_headers(${name} REUSE_FROM llvm_headers)
    endif()
endfunction()

# The C++ files of the current folder, which may include what TableGen generates.
function(slotwise_llvm_library name)
    cmake_parse_arguments(ARG "" "" USES ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_library(${name} STATIC ${sources})
    slotwise_use_llvm_headers(${name})
    target_link_libraries(${name} PUBLIC ${ARG_USES} LLVM::LLVM)
    add_dependencies(${name} target_tables)
endfunction()

add_subdirectory(ir)
add_subdirectory(guard)
add_subdirectory(shim)
add_subdirectory(cost)
add_subdirectory(match)
add_subdirectory(packed)
add_subdirectory(arithmetic)
add_subdirectory(frontend)
add_subdirectory(prepare)
add_subdirectory(backend/tablegen)
add_subdirectory(mc)
add_subdirectory(backend)
add_subdirectory(schedule)
add_subdirectory(codegen)
add_subdirectory(plugins)
