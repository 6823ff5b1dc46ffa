// Hot code is written once, in a file called *.simd.c, which the Makefile compiles for each vector
// path. One is picked at run time.
#pragma once

enum vector_path { VECTOR_BASELINE, VECTOR_AVX2, VECTOR_AVX512 };

// Every lesser path runs too.
static inline enum vector_path vector_path_best(void) {
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi2"))
        return VECTOR_BASELINE;
    int has_avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                     __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vbmi") &&
                     __builtin_cpu_supports("avx512vbmi2");
    return has_avx512 ? VECTOR_AVX512 : VECTOR_AVX2;
#else
    return VECTOR_BASELINE;
#endif
}

static inline const char *vector_path_name(enum vector_path path) {
    return path == VECTOR_AVX512 ? "AVX-512" : path == VECTOR_AVX2 ? "AVX2" : "baseline";
}

// A header declares a kernel with VECTOR_DECLARE(function_type, name), a *.simd.c file defines
// VECTOR_KERNEL(name), and a caller calls VECTOR_PICK(name, path)(...).
#define VECTOR_DECLARE(type, name) type name##_baseline, name##_avx2, name##_avx512
#define VECTOR_KERNEL(name) VECTOR_EXPAND(name, VECTOR_PATH)
#define VECTOR_EXPAND(name, path) VECTOR_JOIN(name, path)
#define VECTOR_JOIN(name, path) name##_##path

#ifdef __x86_64__
#define VECTOR_PICK(name, path)              \
    ((path) == VECTOR_AVX512 ? name##_avx512 \
     : (path) == VECTOR_AVX2 ? name##_avx2   \
                             : name##_baseline)
#else
#define VECTOR_PICK(name, path) ((void)(path), name##_baseline)
#endif
