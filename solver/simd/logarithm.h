/* ln(1 + x), one a lane, to full precision however small x is. */
#ifndef FX_SIMD_LOGARITHM_H
#define FX_SIMD_LOGARITHM_H

#include "simd/simd.h"

typedef struct {
    simd value;   /* NaN unless x > -1 */
    simd deficit; /* x less that, with digits of its own */
} logarithm;

/* 1 + x is 2^k (1 + f), with 1 + f within a factor of sqrt(2) of 1. Then ln(1 + f) = 2 atanh(s),
 * where s = f / (2 + f) is under 0.172, so that the series' terms past s^21 are lost to rounding.
 */
KERNEL logarithm simd_log1p(simd x) {
    typedef uint64_t bits __attribute__((vector_size(sizeof(simd))));
    const bits whole = (bits)(1 + x), one = (bits)simd_all(1);
    const bits exponent = (whole + one - (bits)simd_all(M_SQRT1_2)) >> 52;
    /* An integer put into the last bits of 2^52 is added to it. */
    const simd k = (simd)(exponent | (bits)simd_all(0x1p52)) - (0x1p52 + 1023);
    const simd f = simd_choose(k == 0, x, (simd)(whole + one - (exponent << 52)) - 1);
    const simd s = f / (2 + f), square = s * s, fourth = square * square;
    simd odd = simd_all(2.0 / 19), even = simd_all(2.0 / 21); /* two short chains, not one long */
    EACH(n, 4) {
        odd = odd * fourth + 2.0 / (15 - 4 * n);
        even = even * fourth + 2.0 / (17 - 4 * n);
    }
    const simd deficit = s * (f - (square * odd + fourth * even));
    const simd value = simd_choose(x > -1, k * M_LN2 + (f - deficit), simd_all(NAN));
    return (logarithm){value, simd_choose(k == 0, deficit, x - value)};
}

#endif
