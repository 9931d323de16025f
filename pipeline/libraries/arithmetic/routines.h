// The routines that the back end calls for what the core cannot do. Floating-point values are
// passed as their bits, so that the optimizer cannot turn a routine into a call to itself.
//
// Results are rounded to nearest, with subnormals. A NaN result is always the canonical one.
// Conversions to integers saturate and make 0 of a NaN. Division by zero gives all ones, and
// leaves the dividend as the remainder.
#pragma once

#include <stdint.h>

// On the host, the standard names belong to the libraries that these are tested against.
#ifdef ARITHMETIC_ON_HOST
#define CALLED(name)
#else
#define CALLED(name) __asm__(#name)
#endif

uint32_t u32_divide(uint32_t dividend, uint32_t divisor) CALLED(__udivsi3);
uint32_t u32_remainder(uint32_t dividend, uint32_t divisor) CALLED(__umodsi3);
int32_t i32_divide(int32_t dividend, int32_t divisor) CALLED(__divsi3);
int32_t i32_remainder(int32_t dividend, int32_t divisor) CALLED(__modsi3);
uint64_t u64_divide(uint64_t dividend, uint64_t divisor) CALLED(__udivdi3);
uint64_t u64_remainder(uint64_t dividend, uint64_t divisor) CALLED(__umoddi3);
int64_t i64_divide(int64_t dividend, int64_t divisor) CALLED(__divdi3);
int64_t i64_remainder(int64_t dividend, int64_t divisor) CALLED(__moddi3);
uint64_t u64_multiply(uint64_t a, uint64_t b) CALLED(__muldi3);
uint64_t u64_shift_left(uint64_t value, int count) CALLED(__ashldi3);
uint64_t u64_shift_right(uint64_t value, int count) CALLED(__lshrdi3);
int64_t i64_shift_right(int64_t value, int count) CALLED(__ashrdi3);

uint32_t f32_add(uint32_t a, uint32_t b) CALLED(__addsf3);
uint32_t f32_subtract(uint32_t a, uint32_t b) CALLED(__subsf3);
uint32_t f32_multiply(uint32_t a, uint32_t b) CALLED(__mulsf3);
uint32_t f32_divide(uint32_t a, uint32_t b) CALLED(__divsf3);
uint32_t f32_sqrt(uint32_t a) CALLED(sqrtf);
uint32_t f32_fma(uint32_t a, uint32_t b, uint32_t c) CALLED(fmaf);
uint64_t f64_add(uint64_t a, uint64_t b) CALLED(__adddf3);
uint64_t f64_subtract(uint64_t a, uint64_t b) CALLED(__subdf3);
uint64_t f64_multiply(uint64_t a, uint64_t b) CALLED(__muldf3);
uint64_t f64_divide(uint64_t a, uint64_t b) CALLED(__divdf3);
uint64_t f64_sqrt(uint64_t a) CALLED(sqrt);
uint64_t f64_fma(uint64_t a, uint64_t b, uint64_t c) CALLED(fma);

// A comparison is true if the same comparison of its result with 0 is.
int f32_equal(uint32_t a, uint32_t b) CALLED(__eqsf2);
int f32_not_equal(uint32_t a, uint32_t b) CALLED(__nesf2);
int f32_less(uint32_t a, uint32_t b) CALLED(__ltsf2);
int f32_less_or_equal(uint32_t a, uint32_t b) CALLED(__lesf2);
int f32_greater(uint32_t a, uint32_t b) CALLED(__gtsf2);
int f32_greater_or_equal(uint32_t a, uint32_t b) CALLED(__gesf2);
int f32_unordered(uint32_t a, uint32_t b) CALLED(__unordsf2);
int f64_equal(uint64_t a, uint64_t b) CALLED(__eqdf2);
int f64_not_equal(uint64_t a, uint64_t b) CALLED(__nedf2);
int f64_less(uint64_t a, uint64_t b) CALLED(__ltdf2);
int f64_less_or_equal(uint64_t a, uint64_t b) CALLED(__ledf2);
int f64_greater(uint64_t a, uint64_t b) CALLED(__gtdf2);
int f64_greater_or_equal(uint64_t a, uint64_t b) CALLED(__gedf2);
int f64_unordered(uint64_t a, uint64_t b) CALLED(__unorddf2);

// These ignore a NaN, and put -0 below +0.
uint32_t f32_min(uint32_t a, uint32_t b) CALLED(fminf);
uint32_t f32_max(uint32_t a, uint32_t b) CALLED(fmaxf);
uint32_t f32_minimum_number(uint32_t a, uint32_t b) CALLED(fminimum_numf);
uint32_t f32_maximum_number(uint32_t a, uint32_t b) CALLED(fmaximum_numf);
uint64_t f64_min(uint64_t a, uint64_t b) CALLED(fmin);
uint64_t f64_max(uint64_t a, uint64_t b) CALLED(fmax);
uint64_t f64_minimum_number(uint64_t a, uint64_t b) CALLED(fminimum_num);
uint64_t f64_maximum_number(uint64_t a, uint64_t b) CALLED(fmaximum_num);
// These pass a NaN on.
uint32_t f32_minimum(uint32_t a, uint32_t b) CALLED(fminimumf);
uint32_t f32_maximum(uint32_t a, uint32_t b) CALLED(fmaximumf);
uint64_t f64_minimum(uint64_t a, uint64_t b) CALLED(fminimum);
uint64_t f64_maximum(uint64_t a, uint64_t b) CALLED(fmaximum);

uint32_t f32_floor(uint32_t a) CALLED(floorf);
uint32_t f32_ceil(uint32_t a) CALLED(ceilf);
uint32_t f32_trunc(uint32_t a) CALLED(truncf);
uint32_t f32_round(uint32_t a) CALLED(roundf);
uint32_t f32_rint(uint32_t a) CALLED(rintf);
uint32_t f32_nearbyint(uint32_t a) CALLED(nearbyintf);
uint32_t f32_roundeven(uint32_t a) CALLED(roundevenf);
uint64_t f64_floor(uint64_t a) CALLED(floor);
uint64_t f64_ceil(uint64_t a) CALLED(ceil);
uint64_t f64_trunc(uint64_t a) CALLED(trunc);
uint64_t f64_round(uint64_t a) CALLED(round);
uint64_t f64_rint(uint64_t a) CALLED(rint);
uint64_t f64_nearbyint(uint64_t a) CALLED(nearbyint);
uint64_t f64_roundeven(uint64_t a) CALLED(roundeven);

int32_t f32_to_i32(uint32_t a) CALLED(__fixsfsi);
uint32_t f32_to_u32(uint32_t a) CALLED(__fixunssfsi);
int64_t f32_to_i64(uint32_t a) CALLED(__fixsfdi);
uint64_t f32_to_u64(uint32_t a) CALLED(__fixunssfdi);
int32_t f64_to_i32(uint64_t a) CALLED(__fixdfsi);
uint32_t f64_to_u32(uint64_t a) CALLED(__fixunsdfsi);
int64_t f64_to_i64(uint64_t a) CALLED(__fixdfdi);
uint64_t f64_to_u64(uint64_t a) CALLED(__fixunsdfdi);
uint32_t f32_from_i32(int32_t a) CALLED(__floatsisf);
uint32_t f32_from_u32(uint32_t a) CALLED(__floatunsisf);
uint32_t f32_from_i64(int64_t a) CALLED(__floatdisf);
uint32_t f32_from_u64(uint64_t a) CALLED(__floatundisf);
uint64_t f64_from_i32(int32_t a) CALLED(__floatsidf);
uint64_t f64_from_u32(uint32_t a) CALLED(__floatunsidf);
uint64_t f64_from_i64(int64_t a) CALLED(__floatdidf);
uint64_t f64_from_u64(uint64_t a) CALLED(__floatundidf);
uint64_t f64_from_f32(uint32_t a) CALLED(__extendsfdf2);
uint32_t f32_from_f64(uint64_t a) CALLED(__truncdfsf2);

// A half is in the low 16 bits; the others of an argument are ignored.
uint32_t f32_from_f16(uint32_t a) CALLED(__extendhfsf2);
uint64_t f64_from_f16(uint32_t a) CALLED(__extendhfdf2);
uint32_t f16_from_f32(uint32_t a) CALLED(__truncsfhf2);
uint32_t f16_from_f64(uint64_t a) CALLED(__truncdfhf2);

// These are made of the operations above, so they use the real types.
float f32_integer_power(float base, int exponent) CALLED(__powisf2);
double f64_integer_power(double base, int exponent) CALLED(__powidf2);
float _Complex f32_complex_multiply(float a, float b, float c, float d) CALLED(__mulsc3);
float _Complex f32_complex_divide(float a, float b, float c, float d) CALLED(__divsc3);
double _Complex f64_complex_multiply(double a, double b, double c, double d) CALLED(__muldc3);
double _Complex f64_complex_divide(double a, double b, double c, double d) CALLED(__divdc3);
