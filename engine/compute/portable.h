// Marks for code that both the host compiler and nvcc's device pass compile.
#pragma once

#ifdef __CUDACC__
#define TOPPLE_HD __host__ __device__
#else
#define TOPPLE_HD
#endif

/// For small functions, and for those whose arguments must stay in registers.
#define TOPPLE_INLINE TOPPLE_HD inline __attribute__((always_inline))

/// For large functions with several callers.
#define TOPPLE_OUTLINE TOPPLE_HD inline __attribute__((noinline))

/// Before a loop of constant length, so that the arrays it indexes stay in registers.
#if defined(__CUDA_ARCH__)
#define TOPPLE_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define TOPPLE_UNROLL
#else
#define TOPPLE_UNROLL _Pragma("GCC unroll 32")
#endif
