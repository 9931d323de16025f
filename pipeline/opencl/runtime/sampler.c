#include "pipeline/opencl/runtime/sampler.h"

#include "pipeline/opencl/runtime/object.h"
#include "vectorize/image_abi.h"

struct _cl_sampler { // NOLINT(bugprone-reserved-identifier): Khronos's name
    Object object;
    cl_bool is_normalized;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
    PropertyList given;
};

uint32_t sampler_bits(cl_sampler sampler)
{
    static const SamplerBits from_address_none_on[] = {
        SAMPLER_ADDRESS_NONE, SAMPLER_ADDRESS_CLAMP_TO_EDGE, SAMPLER_ADDRESS_CLAMP,
        SAMPLER_ADDRESS_REPEAT, SAMPLER_ADDRESS_MIRRORED_REPEAT};
    return (sampler->is_normalized ? SAMPLER_NORMALIZED_COORDS : 0) |
           from_address_none_on[sampler->addressing - CL_ADDRESS_NONE] |
           (sampler->filter == CL_FILTER_LINEAR ? SAMPLER_FILTER_LINEAR : SAMPLER_FILTER_NEAREST);
}

cl_sampler clCreateSampler(cl_context context, cl_bool normalized_coords,
                           cl_addressing_mode addressing_mode, cl_filter_mode filter_mode,
                           cl_int *errcode_ret)
{
    API_CALL();
    if (!object_is(context, OBJECT_CONTEXT))
        return refuse(CL_INVALID_CONTEXT, errcode_ret);
    if (normalized_coords > CL_TRUE || addressing_mode < CL_ADDRESS_NONE ||
        addressing_mode > CL_ADDRESS_MIRRORED_REPEAT ||
        (filter_mode != CL_FILTER_NEAREST && filter_mode != CL_FILTER_LINEAR))
        return refuse(CL_INVALID_VALUE, errcode_ret);
    cl_sampler sampler = object_new(sizeof *sampler, OBJECT_SAMPLER, context, NULL);
    if (sampler)
        *sampler = (struct _cl_sampler){
            sampler->object, normalized_coords, addressing_mode, filter_mode, {{0}, 0}};
    return deliver(sampler, errcode_ret);
}

cl_sampler clCreateSamplerWithProperties(cl_context context,
                                         const cl_sampler_properties *sampler_properties,
                                         cl_int *errcode_ret)
{
    static const cl_properties known[] = {CL_SAMPLER_NORMALIZED_COORDS, CL_SAMPLER_ADDRESSING_MODE,
                                          CL_SAMPLER_FILTER_MODE, 0};
    PropertyList given;
    if (!property_list_read(sampler_properties, known, &given))
        return refuse(CL_INVALID_VALUE, errcode_ret);
    cl_sampler sampler = clCreateSampler(
        context, (cl_bool)property_list_value(&given, CL_SAMPLER_NORMALIZED_COORDS, CL_TRUE),
        (cl_uint)property_list_value(&given, CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_CLAMP),
        (cl_uint)property_list_value(&given, CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST),
        errcode_ret);
    if (sampler)
        sampler->given = given;
    return sampler;
}

cl_int clRetainSampler(cl_sampler sampler)
{
    return api_retain(sampler, OBJECT_SAMPLER, CL_INVALID_SAMPLER);
}

cl_int clReleaseSampler(cl_sampler sampler)
{
    return api_release(sampler, OBJECT_SAMPLER, CL_INVALID_SAMPLER);
}

cl_int clGetSamplerInfo(cl_sampler sampler, cl_sampler_info param_name, size_t param_value_size,
                        void *param_value, size_t *param_value_size_ret)
{
    API_CALL();
    const Query query = {param_value_size, param_value, param_value_size_ret};
    if (!object_is(sampler, OBJECT_SAMPLER))
        return CL_INVALID_SAMPLER;
    switch (param_name) {
    case CL_SAMPLER_REFERENCE_COUNT:
        return ANSWER(query, cl_uint, sampler->object.references);
    case CL_SAMPLER_CONTEXT:
        return ANSWER(query, cl_context, sampler->object.context);
    case CL_SAMPLER_NORMALIZED_COORDS:
        return ANSWER(query, cl_bool, sampler->is_normalized);
    case CL_SAMPLER_ADDRESSING_MODE:
        return ANSWER(query, cl_addressing_mode, sampler->addressing);
    case CL_SAMPLER_FILTER_MODE:
        return ANSWER(query, cl_filter_mode, sampler->filter);
    case CL_SAMPLER_PROPERTIES:
        return answer_properties(query, &sampler->given);
    default:
        return CL_INVALID_VALUE;
    }
}
