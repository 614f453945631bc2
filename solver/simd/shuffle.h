/* Moves values between lanes, to turn what lies together in memory into one item a lane. */
#ifndef FX_SIMD_SHUFFLE_H
#define FX_SIMD_SHUFFLE_H

#include "simd/simd.h"

/* Lane l is lane f(l, d) of a and b, laid end to end. */
#ifdef __clang__
#define SHUFFLE(a, b, f, d) __builtin_shufflevector(a, b, LANES(WIDTH, f, d))
#else
#define SHUFFLE(a, b, f, d) __builtin_shuffle(a, b, (simd_mask){LANES(WIDTH, f, d)})
#endif

/* In each square of 2 d lanes by 2 d rows, swaps the two corners that are off the diagonal. */
#define UPPER_LANE(l, d) ((l) & (d) ? WIDTH + (l) - (d) : (l))
#define LOWER_LANE(l, d) ((l) & (d) ? WIDTH + (l) : ((l) + (d)) % WIDTH)
#define SWAP_CORNERS(rows, d)                                                                      \
    EACH(r, WIDTH) {                                                                               \
        if (r & (d) || (d) >= WIDTH)                                                               \
            continue;                                                                              \
        const simd upper = (rows)[r], lower = (rows)[r + (d)];                                     \
        (rows)[r] = SHUFFLE(upper, lower, UPPER_LANE, d);                                          \
        (rows)[r + (d)] = SHUFFLE(upper, lower, LOWER_LANE, d);                                    \
    }

KERNEL void simd_transpose(simd rows[WIDTH]) {
    SWAP_CORNERS(rows, 1)
    SWAP_CORNERS(rows, 2)
    SWAP_CORNERS(rows, 4)
}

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
