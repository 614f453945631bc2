/* WIDTH doubles at once, in the compiler's vector type. The usual operators work lane by lane. */
#ifndef FX_SIMD_SIMD_H
#define FX_SIMD_SIMD_H

#include "math/inline.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

typedef double simd __attribute__((vector_size(WIDTH * sizeof(double))));

/* What a comparison gives: all bits set in the lanes where it holds. */
typedef int64_t simd_mask __attribute__((vector_size(sizeof(simd))));

/* A kernel is inlined into a caller that fixes its dimension, so 2D pays nothing for 3D. */
#define KERNEL FX_INLINE
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares the index */
#define EACH(i, count) FX_UNROLL for (int i = 0, i##_end = (count); i < i##_end; i++)
#define IN_DIMENSION(dim, kernel, ...)                                                             \
    ((dim) == 2 ? kernel(2, __VA_ARGS__) : kernel(3, __VA_ARGS__))

/* The list f(0, d), f(1, d), ..., one a lane. */
#define LANES_2(f, d) f(0, d), f(1, d)
#define LANES_4(f, d) LANES_2(f, d), f(2, d), f(3, d)
#define LANES_8(f, d) LANES_4(f, d), f(4, d), f(5, d), f(6, d), f(7, d)
#define LANES_OF(width, f, d) LANES_##width(f, d)
#define LANES(width, f, d) LANES_OF(width, f, d)

KERNEL simd simd_all(double x) {
    return x - (simd){0};
}

/* Lane l is l. */
KERNEL simd simd_ramp(void) {
    simd x = {0};
    EACH(l, WIDTH)
        x[l] = l;
    return x;
}

KERNEL simd simd_load(const double *from) {
    simd x;
    memcpy(&x, from, sizeof x);
    return x;
}

KERNEL void simd_store(double *to, simd x) {
    memcpy(to, &x, sizeof x);
}

/* Asks for `count` cache lines that will soon be read. */
KERNEL void prefetch(const void *start, int count) {
    EACH(line, count)
        __builtin_prefetch((const char *)start + (ptrdiff_t)64 * line, 0, 2);
}

#define AT_INDEX(l, index) from[(index)[l]]

/* Lane l is from[index[l]]. */
KERNEL simd simd_gather(const double *from, const size_t *index) {
    return (simd){LANES(WIDTH, AT_INDEX, index)};
}

KERNEL simd simd_gather_by_int(const double *from, const int *index) {
    return (simd){LANES(WIDTH, AT_INDEX, index)};
}

KERNEL simd simd_choose(simd_mask where, simd then, simd otherwise) {
    return (simd)((where & (simd_mask)then) | (~where & (simd_mask)otherwise));
}

/* What vector types lack. A rough root is that of a float, which comes several times sooner. */
#if WIDTH == 8 && defined __AVX512F__
KERNEL simd simd_sqrt(simd x) {
    return _mm512_sqrt_pd(x);
}

KERNEL simd simd_rough_sqrt(simd x) {
    return _mm512_cvtps_pd(_mm256_sqrt_ps(_mm512_cvtpd_ps(x)));
}

KERNEL bool simd_any(simd_mask where) {
    return _mm512_test_epi64_mask((__m512i)where, (__m512i)where) != 0;
}
#elif WIDTH == 4 && defined __AVX__
KERNEL simd simd_sqrt(simd x) {
    return _mm256_sqrt_pd(x);
}

KERNEL simd simd_rough_sqrt(simd x) {
    return _mm256_cvtps_pd(_mm_sqrt_ps(_mm256_cvtpd_ps(x)));
}

KERNEL bool simd_any(simd_mask where) {
    return _mm256_movemask_pd((simd)where) != 0;
}
#else
KERNEL simd simd_sqrt(simd x) {
    EACH(l, WIDTH)
        x[l] = sqrt(x[l]);
    return x;
}

KERNEL simd simd_rough_sqrt(simd x) {
    return simd_sqrt(x);
}

KERNEL bool simd_any(simd_mask where) {
    bool any = false;
    EACH(l, WIDTH)
        any |= where[l] != 0;
    return any;
}
#endif

/* Holds a value in a register. GCC would otherwise load it again for every product it is in. */
#ifdef __AVX__
#define KEEP(x) __asm__("" : "+v"(x))
#else
#define KEEP(x) (void)(x)
#endif

KERNEL simd simd_keep(simd x) {
    KEEP(x);
    return x;
}

static inline size_t least_of(size_t a, size_t b) {
    return a < b ? a : b;
}

/* The indices of WIDTH items from `first` on, times a stride. Past the end, the last repeats. */
KERNEL void lanes_from(size_t first, size_t end, size_t stride, size_t index[WIDTH]) {
    EACH(l, WIDTH)
        index[l] = least_of(first + (size_t)l, end - 1) * stride;
}

#endif
