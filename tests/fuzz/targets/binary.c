// OpenCL program binaries, and the descriptions of kernels that the compiler sends with them. The
// checksum keeps all damaged bitcode from LLVM, so only what Slotwise wrote may pass.
#include "pipeline/opencl/host/binary.h"
#include "pipeline/launch/variables_image.h"
#include "pipeline/opencl/runtime/description.h"
#include "tests/fuzz/fuzz.h"

static void check_as_binary(const uint8_t *data, size_t size)
{
    g_autofree uint8_t *copy = g_memdup2(data, size);
    const Binary given = {copy, size};
    const cl_program_binary_type type = backend_binary_type(given);
    if (type == CL_PROGRAM_BINARY_TYPE_NONE)
        return;
    g_autoptr(GBytes) bitcode = binary_bitcode(given);
    const Binary written = binary_wrap(type, bitcode);
    g_assert_cmpmem(written.bytes, written.size, data, size);
    free(written.bytes);
}

static void check_as_bitcode(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bitcode = g_bytes_new(data, size);
    const Binary binary = binary_wrap(CL_PROGRAM_BINARY_TYPE_LIBRARY, bitcode);
    REQUIRE(backend_binary_type(binary) == CL_PROGRAM_BINARY_TYPE_LIBRARY);
    check_as_binary(binary.bytes, binary.size);
    REQUIRE(backend_binary_type((Binary){binary.bytes, binary.size - 1}) ==
            CL_PROGRAM_BINARY_TYPE_NONE);
    binary.bytes[g_bytes_hash(bitcode) % binary.size] ^= 1u << data[0] % CHAR_BIT;
    REQUIRE(backend_binary_type(binary) == CL_PROGRAM_BINARY_TYPE_NONE);
    free(binary.bytes);
}

static void check_as_descriptions(const uint8_t *data, size_t size)
{
    Descriptions descriptions;
    if (!descriptions_parse(strndup((const char *)data, size), &descriptions))
        return;
    for (uint32_t i = 0; i < descriptions.count; i++) {
        const KernelDescription *kernel = &descriptions.kernels[i];
        for (uint32_t j = 0; j < kernel->parameter_count; j++)
            REQUIRE((uint64_t)kernel->parameters[j].offset + kernel->parameters[j].size <=
                    kernel->block_size);
    }
    descriptions_free(&descriptions);
}

static void check_as_variables(const uint8_t *data, size_t size)
{
    enum { LARGEST_TRIED = 1 << 16, ADDRESS = 0x40000000 };
    g_autofree char *image = g_strndup((const char *)data, size);
    const uint32_t byte_count = variables_image_size(image);
    if (byte_count > LARGEST_TRIED)
        return;
    g_autofree uint8_t *bytes = g_malloc(byte_count);
    REQUIRE(!variables_image_fill(image, bytes, ADDRESS) || byte_count > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_as_binary(data, size);
    if (size > 0) {
        check_as_bitcode(data, size);
        check_as_descriptions(data, size);
        check_as_variables(data, size);
    }
    return 0;
}
