slotwise_library(launch_file SOURCES file USES support)
slotwise_library(launch SOURCES plan run USES launch_file measure vectorize_remarks LLVM::LLVM)
if(TARGET kernel)
    target_link_libraries(launch PUBLIC kernel)
else()
    target_link_options(launch INTERFACE LINKER:--defsym=kernel_infos_find=0
                        LINKER:--defsym=kernel_options_use_thesis_preset=0)
endif()
