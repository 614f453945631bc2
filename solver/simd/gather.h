/* From a nodal vector to one node a lane, and back. */
#ifndef FX_SIMD_GATHER_H
#define FX_SIMD_GATHER_H

#include "simd/tensor.h"

typedef double xy_pair __attribute__((vector_size(2 * sizeof(double))));

KERNEL xy_pair pair_load(const double *from) {
    xy_pair x;
    memcpy(&x, from, sizeof x);
    return x;
}

/* For even l, lanes l and l + 1 are the two numbers from from[index[l]] on. */
KERNEL simd simd_gather_pairs(const double *from, const int *index) {
#if WIDTH == 4 && defined __AVX__
    return _mm256_loadu2_m128d(from + index[2], from + index[0]);
#else
#define IN_PAIR(l, index) from[(index)[(l) - (l) % 2] + (l) % 2]
    return (simd){LANES(WIDTH, IN_PAIR, index)};
#endif
}

/* Lane l is the vector that starts at field[dof[l]]. Its x and y are read as one. */
KERNEL simd_vector simd_vector_gather(int dim, const double *field, const int *dof) {
    const simd even = simd_gather_pairs(field, dof), odd = simd_gather_pairs(field, dof + 1);
    return (simd_vector){{SHUFFLE(even, odd, UPPER_LANE, 1), SHUFFLE(even, odd, LOWER_LANE, 1),
                          dim == 3 ? simd_gather_by_int(field + 2, dof) : (simd){0}}};
}

/* The way back. Lanes may share a place. */
KERNEL void simd_vector_scatter_add(int dim, const simd_vector *a, double *field, const int *dof) {
    const simd pairs[2] = {SHUFFLE(a->v[0], a->v[1], UPPER_LANE, 1),
                           SHUFFLE(a->v[0], a->v[1], LOWER_LANE, 1)};
    EACH(l, WIDTH) {
        double *to = field + dof[l];
        const xy_pair sum = pair_load(to) + pair_load((const double *)&pairs[l % 2] + l - l % 2);
        memcpy(to, &sum, sizeof sum);
        if (dim == 3)
            to[2] += a->v[2][l];
    }
}

#if WIDTH == 4 && defined __AVX__
/* The same as below, where it is slow to move a number between the halves of a vector. */
KERNEL void simd_load_triples(const double *from, simd component[3]) {
    const simd xy = _mm256_loadu2_m128d(from + 6, from),
               zx = _mm256_loadu2_m128d(from + 8, from + 2),
               yz = _mm256_loadu2_m128d(from + 10, from + 4);
    component[0] = _mm256_blend_pd(xy, zx, 10);
    component[1] = _mm256_shuffle_pd(xy, yz, 5);
    component[2] = _mm256_blend_pd(zx, yz, 10);
}

KERNEL void simd_add_triples(double *to, simd x, simd y, simd z) {
    const simd xy = _mm256_unpacklo_pd(x, y), zx = _mm256_blend_pd(z, x, 10),
               yz = _mm256_unpackhi_pd(y, z);
    simd_store(to, simd_load(to) + _mm256_permute2f128_pd(xy, zx, 0x20));
    simd_store(to + 4, simd_load(to + 4) + _mm256_blend_pd(yz, xy, 12));
    simd_store(to + 8, simd_load(to + 8) + _mm256_permute2f128_pd(zx, yz, 0x31));
}
#else
/* Lane l of component i is number 3 l + i of three vectors: from the first two, or the third. */
#define FROM_FIRST_TWO(l, i) ((3 * (l) + (i)) % (2 * WIDTH))
#define OR_FROM_THIRD(l, i) (3 * (l) + (i) < 2 * WIDTH ? (l) : 3 * (l) + (i)-WIDTH)
#define COMPONENT(a, b, c, i) SHUFFLE(SHUFFLE(a, b, FROM_FIRST_TWO, i), c, OR_FROM_THIRD, i)

/* Reads WIDTH triples that follow each other, one a lane. */
KERNEL void simd_load_triples(const double *from, simd component[3]) {
    const simd a = simd_load(from), b = simd_load(from + WIDTH),
               c = simd_load(from + (ptrdiff_t)2 * WIDTH);
    component[0] = COMPONENT(a, b, c, 0);
    component[1] = COMPONENT(a, b, c, 1);
    component[2] = COMPONENT(a, b, c, 2);
}

/* The way back: lane l of vector k is number k WIDTH + l of the triples. */
#define X_OR_Y(l, k) (((k)*WIDTH + (l)) / 3 + (((k)*WIDTH + (l)) % 3 ? WIDTH : 0))
#define OR_Z(l, k) (((k)*WIDTH + (l)) % 3 == 2 ? X_OR_Y(l, k) : (l))
#define TRIPLES(x, y, z, k) SHUFFLE(SHUFFLE(x, y, X_OR_Y, k), z, OR_Z, k)

KERNEL void simd_add_triples(double *to, simd x, simd y, simd z) {
    const simd part[3] = {TRIPLES(x, y, z, 0), TRIPLES(x, y, z, 1), TRIPLES(x, y, z, 2)};
    EACH(k, 3)
        simd_store(to + (ptrdiff_t)k * WIDTH, simd_load(to + (ptrdiff_t)k * WIDTH) + part[k]);
}
#endif

#endif
