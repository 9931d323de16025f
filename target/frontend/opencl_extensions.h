// What the device may promise of the language, as names with spaces between. Code on the core
// includes this too.
#pragma once

#define FRONTEND_OPENCL_EXTENSIONS                                                                 \
    "cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics "                              \
    "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics "                        \
    "cl_khr_local_int32_extended_atomics cl_khr_int64_base_atomics "                               \
    "cl_khr_int64_extended_atomics cl_khr_fp64 cl_khr_3d_image_writes cl_khr_integer_dot_product"

// The optional features of OpenCL C 3.0.
#define FRONTEND_OPENCL_FEATURES                                                                   \
    "__opencl_c_int64 __opencl_c_fp64 __opencl_c_images __opencl_c_3d_image_writes "               \
    "__opencl_c_generic_address_space __opencl_c_program_scope_global_variables "                  \
    "__opencl_c_work_group_collective_functions __opencl_c_integer_dot_product_input_4x8bit "      \
    "__opencl_c_integer_dot_product_input_4x8bit_packed"

// A manycore has none of the rest.

#define FRONTEND_ONE_CORE_EXTENSIONS                                                               \
    "cl_khr_subgroups cl_khr_subgroup_extended_types cl_khr_subgroup_non_uniform_vote "            \
    "cl_khr_subgroup_ballot cl_khr_subgroup_shuffle cl_khr_subgroup_shuffle_relative"

#define FRONTEND_ONE_CORE_FEATURES                                                                 \
    "__opencl_c_subgroups __opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst "        \
    "__opencl_c_atomic_scope_device __opencl_c_atomic_scope_all_devices"
