// What CL_DEVICE_EXTENSIONS may promise of the language. Code on the core includes this too.
#pragma once

#define FRONTEND_OPENCL_EXTENSIONS                                                                 \
    "cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics "                              \
    "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics "                        \
    "cl_khr_local_int32_extended_atomics cl_khr_int64_base_atomics "                               \
    "cl_khr_int64_extended_atomics cl_khr_fp64 cl_khr_3d_image_writes"
