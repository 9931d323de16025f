#include "pipeline/opencl/host/binary.h"

#include <stdlib.h>
#include <string.h>

enum { BINARY_VERSION = 1, DIGEST_SIZE = 32 };

typedef struct BinaryHeader {
    char magic[8];
    uint32_t version;
    uint32_t type;
    uint8_t digest[DIGEST_SIZE]; // of the fields above and the bitcode
} BinaryHeader;

static BinaryHeader header_for(cl_program_binary_type type, const uint8_t *bitcode, size_t size)
{
    BinaryHeader header = {{'S', 'L', 'O', 'T', 'W', 'I', 'S', 'E'}, BINARY_VERSION, type, {0}};
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const uint8_t *)&header, offsetof(BinaryHeader, digest));
    g_checksum_update(checksum, bitcode, (gssize)size);
    g_checksum_get_digest(checksum, header.digest, &(gsize){DIGEST_SIZE});
    return header;
}

Binary binary_wrap(cl_program_binary_type type, GBytes *bitcode)
{
    size_t size;
    const uint8_t *data = g_bytes_get_data(bitcode, &size);
    const BinaryHeader header = header_for(type, data, size);
    uint8_t *bytes = malloc(sizeof header + size);
    if (!bytes)
        return (Binary){0};
    memcpy(mempcpy(bytes, &header, sizeof header), data, size);
    return (Binary){bytes, sizeof header + size};
}

GBytes *binary_bitcode(Binary binary)
{
    return g_bytes_new(binary.bytes + sizeof(BinaryHeader), binary.size - sizeof(BinaryHeader));
}

cl_program_binary_type backend_binary_type(Binary binary)
{
    BinaryHeader given;
    if (binary.size <= sizeof given)
        return CL_PROGRAM_BINARY_TYPE_NONE;
    memcpy(&given, binary.bytes, sizeof given);
    const BinaryHeader expected =
        header_for(given.type, binary.bytes + sizeof given, binary.size - sizeof given);
    return memcmp(&given, &expected, sizeof given) == 0 ? given.type : CL_PROGRAM_BINARY_TYPE_NONE;
}
