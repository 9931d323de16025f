// Macros that stamp out the overloads of a built-in function.
#pragma once

#define BUILTIN __attribute__((overloadable))

// Each calls `define` once for every type, width or address space, which becomes its first
// argument.
#define FOR_EACH_ELEMENT_TYPE(define, ...)                                                         \
    define(char, __VA_ARGS__) define(uchar, __VA_ARGS__) define(short, __VA_ARGS__)                \
        define(ushort, __VA_ARGS__) define(int, __VA_ARGS__) define(uint, __VA_ARGS__)             \
            define(long, __VA_ARGS__) define(ulong, __VA_ARGS__) define(float, __VA_ARGS__)        \
                define(double, __VA_ARGS__)
#define FOR_EACH_VECTOR_WIDTH(define, ...)                                                         \
    define(2, __VA_ARGS__) define(3, __VA_ARGS__) define(4, __VA_ARGS__) define(8, __VA_ARGS__)    \
        define(16, __VA_ARGS__)
// A scalar's width is empty.
#define FOR_EACH_WIDTH(define, ...) define(, __VA_ARGS__) FOR_EACH_VECTOR_WIDTH(define, __VA_ARGS__)
#define FOR_EACH_WRITABLE_SPACE(define, ...)                                                       \
    define(private, __VA_ARGS__) define(global, __VA_ARGS__) define(local, __VA_ARGS__)
#define FOR_EACH_SPACE(define, ...)                                                                \
    FOR_EACH_WRITABLE_SPACE(define, __VA_ARGS__) define(constant, __VA_ARGS__)

#define FOR_EACH_LANE(lane, width) _Pragma("unroll") for (int lane = 0; lane < (width); lane++)
