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

#endif
