/* The master's two memories on METAL. ORIGIN is a byte address, and LENGTH counts words. */
MEMORY {
    code : ORIGIN = 0x00000, LENGTH = 64K
    data : ORIGIN = 0x40000, LENGTH = 64K
}

SECTIONS {
    .text > code
    *     > data
}

FILE master_code { ORIGIN = 0x00000, LENGTH = 64K, REGIONS = code }
FILE master_data { ORIGIN = 0x40000, LENGTH = 64K, REGIONS = data }
