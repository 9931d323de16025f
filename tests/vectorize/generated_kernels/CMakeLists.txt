add_executable(generate-kernels generate_kernels.c)
slotwise_link_sanitized(generate-kernels support)
