// clGetDeviceInfo.
#include "pipeline/launch/image_format.h"
#include "pipeline/launch/variables_image.h"
#include "pipeline/opencl/runtime/capabilities.h"

typedef struct FixedAnswer {
    cl_device_info name;
    size_t size;
    cl_ulong value;
} FixedAnswer;

#define UINT(name, value) {CL_DEVICE_##name, sizeof(cl_uint), value}
#define SIZE(name, value) {CL_DEVICE_##name, sizeof(size_t), value}
#define ULONG(name, value) {CL_DEVICE_##name, sizeof(cl_ulong), value}

static const FixedAnswer fixed_answers[] = {
    UINT(VENDOR_ID, 0x5552),
    UINT(MAX_WORK_ITEM_DIMENSIONS, LAUNCH_DIMENSIONS),
    SIZE(MAX_WORK_GROUP_SIZE, DEVICE_MAX_GROUP_ITEMS),
    // Scalar code is preferred, since work-items fill the lanes.
    UINT(PREFERRED_VECTOR_WIDTH_CHAR, 1),
    UINT(PREFERRED_VECTOR_WIDTH_SHORT, 1),
    UINT(PREFERRED_VECTOR_WIDTH_INT, 1),
    UINT(PREFERRED_VECTOR_WIDTH_LONG, 1),
    UINT(PREFERRED_VECTOR_WIDTH_FLOAT, 1),
    UINT(PREFERRED_VECTOR_WIDTH_DOUBLE, 1),
    UINT(PREFERRED_VECTOR_WIDTH_HALF, 0),
    UINT(NATIVE_VECTOR_WIDTH_LONG, 1),
    UINT(NATIVE_VECTOR_WIDTH_DOUBLE, 1),
    UINT(NATIVE_VECTOR_WIDTH_HALF, 0),
    UINT(ADDRESS_BITS, 32),
    UINT(IMAGE_SUPPORT, CL_TRUE),
    UINT(MAX_READ_IMAGE_ARGS, 128),
    UINT(MAX_WRITE_IMAGE_ARGS, 128),
    UINT(MAX_SAMPLERS, 128),
    SIZE(IMAGE2D_MAX_WIDTH, MAX_IMAGE_SIZE),
    SIZE(IMAGE2D_MAX_HEIGHT, MAX_IMAGE_SIZE),
    SIZE(IMAGE3D_MAX_WIDTH, MAX_IMAGE3D_SIZE),
    SIZE(IMAGE3D_MAX_HEIGHT, MAX_IMAGE3D_SIZE),
    SIZE(IMAGE3D_MAX_DEPTH, MAX_IMAGE3D_SIZE),
    SIZE(IMAGE_MAX_ARRAY_SIZE, MAX_IMAGE3D_SIZE),
    SIZE(IMAGE_MAX_BUFFER_SIZE, MAX_IMAGE_BUFFER_SIZE),
    SIZE(MAX_PARAMETER_SIZE, 4096),
    UINT(MEM_BASE_ADDR_ALIGN, LAUNCH_BLOCK_ALIGNMENT * 8),
    UINT(MIN_DATA_TYPE_ALIGN_SIZE, LAUNCH_BLOCK_ALIGNMENT),
    ULONG(SINGLE_FP_CONFIG, CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA |
                                CL_FP_SOFT_FLOAT | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
    ULONG(DOUBLE_FP_CONFIG, CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST |
                                CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_FMA |
                                CL_FP_SOFT_FLOAT),
    ULONG(HALF_FP_CONFIG, 0),
    UINT(GLOBAL_MEM_CACHE_TYPE, CL_NONE),
    UINT(GLOBAL_MEM_CACHELINE_SIZE, 0),
    ULONG(GLOBAL_MEM_CACHE_SIZE, 0),
    UINT(MAX_CONSTANT_ARGS, 128),
    UINT(ERROR_CORRECTION_SUPPORT, CL_FALSE),
    UINT(HOST_UNIFIED_MEMORY, CL_TRUE),
    UINT(ENDIAN_LITTLE, CL_TRUE),
    UINT(AVAILABLE, CL_TRUE),
    UINT(COMPILER_AVAILABLE, CL_TRUE),
    UINT(LINKER_AVAILABLE, CL_TRUE),
    ULONG(EXECUTION_CAPABILITIES, CL_EXEC_KERNEL),
    ULONG(QUEUE_PROPERTIES, DEVICE_QUEUE_PROPERTIES),
    SIZE(PRINTF_BUFFER_SIZE, 1 << 20),
    UINT(PREFERRED_INTEROP_USER_SYNC, CL_TRUE),
    SIZE(PARENT_DEVICE, 0),
    UINT(PARTITION_MAX_SUB_DEVICES, 0),
    SIZE(PARTITION_PROPERTIES, 0),
    ULONG(PARTITION_AFFINITY_DOMAIN, 0),
    SIZE(PARTITION_TYPE, 0),
    UINT(REFERENCE_COUNT, 1),
    UINT(NUMERIC_VERSION, PLATFORM_VERSION),
    UINT(GENERIC_ADDRESS_SPACE_SUPPORT, CL_TRUE),
    UINT(WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, CL_TRUE),
    SIZE(MAX_GLOBAL_VARIABLE_SIZE, MAX_VARIABLE_BYTES),
    SIZE(GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, MAX_ALL_VARIABLES_BYTES),
    UINT(PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, 0),
    UINT(PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, 0),
    UINT(PREFERRED_LOCAL_ATOMIC_ALIGNMENT, 0),
    ULONG(INTEGER_DOT_PRODUCT_CAPABILITIES_KHR,
          CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR |
              CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR),
    // The optional features that are absent.
    ULONG(SVM_CAPABILITIES, 0),
    ULONG(DEVICE_ENQUEUE_CAPABILITIES, 0),
    ULONG(QUEUE_ON_DEVICE_PROPERTIES, 0),
    UINT(QUEUE_ON_DEVICE_PREFERRED_SIZE, 0),
    UINT(QUEUE_ON_DEVICE_MAX_SIZE, 0),
    UINT(MAX_ON_DEVICE_QUEUES, 0),
    UINT(MAX_ON_DEVICE_EVENTS, 0),
    UINT(PIPE_SUPPORT, CL_FALSE),
    UINT(MAX_PIPE_ARGS, 0),
    UINT(PIPE_MAX_ACTIVE_RESERVATIONS, 0),
    UINT(PIPE_MAX_PACKET_SIZE, 0),
    UINT(MAX_READ_WRITE_IMAGE_ARGS, 0),
    UINT(IMAGE_PITCH_ALIGNMENT, 0),
    UINT(IMAGE_BASE_ADDRESS_ALIGNMENT, 0),
};

// OpenCL C 2.0 is not among them, since it would promise pipes and device-side enqueue too.
static const cl_name_version languages[] = {{CL_MAKE_VERSION(1, 0, 0), "OpenCL C"},
                                            {CL_MAKE_VERSION(1, 1, 0), "OpenCL C"},
                                            {CL_MAKE_VERSION(1, 2, 0), "OpenCL C"},
                                            {CL_MAKE_VERSION(3, 0, 0), "OpenCL C"}};

static cl_int answer_fixed(Query query, cl_device_info name)
{
    // Both the host and the core are little-endian, so a narrower value is its first bytes.
    for (size_t i = 0; i < sizeof fixed_answers / sizeof *fixed_answers; i++)
        if (fixed_answers[i].name == name)
            return answer_bytes(query, &fixed_answers[i].value, fixed_answers[i].size);
    return CL_INVALID_VALUE;
}

// The forms that saturate take further operations on every machine.
static cl_int answer_dot_products(Query query)
{
    const cl_bool is_fast = backend_device()->has_dot_products;
    const cl_device_integer_dot_product_acceleration_properties_khr properties = {
        .signed_accelerated = is_fast,
        .unsigned_accelerated = is_fast,
        .mixed_signedness_accelerated = is_fast};
    return answer_bytes(query, &properties, sizeof properties);
}

static cl_int answer_capability(Query query, cl_device_info name)
{
    switch (name) {
    case CL_DEVICE_EXTENSIONS:
        return answer_text(query, device_extensions());
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
        return answer_names_with_versions(query, device_extensions());
    case CL_DEVICE_OPENCL_C_FEATURES:
        return answer_names_with_versions(query, device_language_features());
    case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
        return answer_bytes(query, languages, sizeof languages);
    case CL_DEVICE_BUILT_IN_KERNELS:
    case CL_DEVICE_IL_VERSION:
        return answer_text(query, "");
    case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION:
    case CL_DEVICE_ILS_WITH_VERSION:
        return answer_names_with_versions(query, "");
    case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED:
        return answer_text(query, "v0000-01-01-00"); // none
    case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES:
    case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
        return ANSWER(query, cl_device_atomic_capabilities,
                      device_atomic_capabilities(name == CL_DEVICE_ATOMIC_FENCE_CAPABILITIES));
    case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
    case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
        return ANSWER(query, cl_bool, device_is_one_core());
    case CL_DEVICE_MAX_NUM_SUB_GROUPS: // a kernel may require a size of 1
        return ANSWER(query, cl_uint, device_is_one_core() ? DEVICE_MAX_GROUP_ITEMS : 0);
    case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR:
    case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR:
        return answer_dot_products(query);
    default:
        return answer_fixed(query, name);
    }
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret)
{
    static const size_t item_sizes[LAUNCH_DIMENSIONS] = {
        DEVICE_MAX_GROUP_ITEMS, DEVICE_MAX_GROUP_ITEMS, DEVICE_MAX_GROUP_ITEMS};
    API_CALL();
    const Query query = {param_value_size, param_value, param_value_size_ret};
    if (!object_is(device, OBJECT_DEVICE))
        return CL_INVALID_DEVICE;
    const DeviceFacts *facts = backend_device();
    switch (param_name) {
    case CL_DEVICE_TYPE:
        return ANSWER(query, cl_device_type, device_type());
    case CL_DEVICE_PLATFORM:
        return ANSWER(query, cl_platform_id, the_platform());
    case CL_DEVICE_NAME:
        return answer_text(query, facts->name);
    case CL_DEVICE_VENDOR:
        return answer_text(query, PLATFORM_NAME);
    case CL_DRIVER_VERSION:
        return answer_text(query, SLOTWISE_VERSION);
    case CL_DEVICE_PROFILE:
        return answer_text(query, "FULL_PROFILE");
    case CL_DEVICE_VERSION:
        return answer_text(query, PLATFORM_VERSION_TEXT);
    case CL_DEVICE_OPENCL_C_VERSION:
        return answer_text(query, "OpenCL C 1.2 " PLATFORM_NAME);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return answer_bytes(query, item_sizes, sizeof item_sizes);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_INT:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT:
        return ANSWER(query, cl_uint, facts->lanes);
    case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
        return ANSWER(query, size_t, facts->lanes);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY:
        return ANSWER(query, cl_uint, facts->clock_mhz);
    case CL_DEVICE_PROFILING_TIMER_RESOLUTION:
        return ANSWER(query, size_t, (1000 + facts->clock_mhz - 1) / facts->clock_mhz);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
        return ANSWER(query, cl_uint, facts->nodes ? facts->nodes : 1);
    case CL_DEVICE_LOCAL_MEM_TYPE:
        return ANSWER(query, cl_uint, facts->nodes ? CL_LOCAL : CL_GLOBAL);
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return ANSWER(query, cl_ulong, device_local_memory());
    case CL_DEVICE_GLOBAL_MEM_SIZE:
        return ANSWER(query, cl_ulong, facts->nodes ? facts->node_memory : facts->memory_size);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
        return ANSWER(query, cl_ulong, facts->nodes ? facts->node_memory : device_max_allocation());
    default:
        return answer_capability(query, param_name);
    }
}
