/* Cholesky's method within a profile, a row a lane. LAPACK's band routine cannot skip the empty
 * part of the band, and on a narrow one spends its time in calls. This takes a panel of columns at
 * a time:
 *
 *     L_ij = (A_ij - the sum over k < j of L_ik L_jk) / L_jj. */
#ifndef FX_SIMD_CHOLESKY_H
#define FX_SIMD_CHOLESKY_H

#include "math/profile.h"
#include "simd/simd.h"

/* A tile is a panel's share of a few vectors of rows, and stays in registers. */
enum { TILE = 3 };

/* The columns of a few panels take each tile in turn, while its rows are in the nearest cache. */
enum { STRIP = 24 };
_Static_assert(STRIP % (TILE * WIDTH) == 0 && STRIP % FX_PANEL == 0,
               "it is whole tiles and panels");
_Static_assert((TILE + 2) * WIDTH <= FX_BAND_PAD,
               "a tile and the diagonal's vector fit the padding");

/* L in the panel's own rows, but with the reciprocal of its diagonal. */
typedef struct {
    double m[FX_PANEL][FX_PANEL];
} corner_block;

KERNEL double *entry(const fx_profile *A, int i, int j) {
    return A->value + i + (ptrdiff_t)j * A->stride;
}

/* The corner at (j, j), from which the columns before the panel have been taken. */
KERNEL bool factor_corner(const fx_profile *A, int j, corner_block *L) {
    EACH(c, FX_PANEL) {
        EACH(r, FX_PANEL) {
            if (r < c)
                continue;
            double sum = *entry(A, j + r, j + c);
            EACH(k, c)
                sum -= L->m[r][k] * L->m[c][k];
            if (r == c && !(sum > 0))
                return false;
            L->m[r][c] = r == c ? 1 / sqrt(sum) : sum * L->m[c][c];
        }
    }
    return true;
}

KERNEL void store_tile(int vectors, const fx_profile *A, int i, int j, simd tile[FX_PANEL][TILE]) {
    EACH(c, FX_PANEL)
        EACH(v, vectors)
            simd_store(entry(A, i + v * WIDTH, j + c), tile[c][v]);
}

/* The tile at (i, j). The panel's first holds the corner, and finds it for the others. */
KERNEL bool factor_tile(int vectors, const fx_profile *A, int i, int j, corner_block *L) {
    simd tile[FX_PANEL][TILE];
    EACH(c, FX_PANEL)
        EACH(v, vectors)
            tile[c][v] = simd_load(entry(A, i + v * WIDTH, j + c));
    for (int k = A->first[i > j ? i : j]; k < j; k++) {
        /* In this order a tile needs 16 registers. With one more, a sum would go through memory. */
        simd L_ik[TILE];
        EACH(v, vectors)
            L_ik[v] = simd_keep(simd_load(entry(A, i, k) + (ptrdiff_t)v * WIDTH));
        EACH(c, FX_PANEL) {
            const simd L_jk = simd_keep(simd_all(entry(A, j, k)[c]));
            EACH(v, vectors)
                tile[c][v] -= L_ik[v] * L_jk;
        }
    }
    if (i <= j) {
        store_tile(vectors, A, i, j, tile);
        if (!factor_corner(A, j, L))
            return false;
    }
    EACH(c, FX_PANEL) {
        EACH(v, vectors) {
            EACH(k, c)
                tile[c][v] -= tile[k][v] * L->m[c][k];
            tile[c][v] *= L->m[c][c];
            if (i <= j) /* lanes above the diagonal lie in the padding of the column before */
                tile[c][v] = simd_choose(simd_ramp() >= (double)(j + c - i - v * WIDTH), tile[c][v],
                                         (simd){0});
        }
    }
    store_tile(vectors, A, i, j, tile);
    return true;
}

/* The panel at j, in the rows from `top` up to but not including `end`. */
KERNEL bool factor_rows(const fx_profile *A, int top, int end, int j, corner_block *L) {
    const int last = A->last[j + FX_PANEL - 1] < end ? A->last[j + FX_PANEL - 1] : end - 1;
    for (int i = top; i <= last; i += TILE * WIDTH) {
        const bool positive = last - i >= 2 * WIDTH ? factor_tile(3, A, i, j, L)
                              : last - i >= WIDTH   ? factor_tile(2, A, i, j, L)
                                                    : factor_tile(1, A, i, j, L);
        if (!positive)
            return false;
    }
    return true;
}

static bool cholesky(const fx_profile *profile) {
    const fx_profile A = *profile;
    corner_block L[STRIP / FX_PANEL] = {0};
    for (int left = 0; left < A.count; left += STRIP) {
        const int right = left + STRIP < A.count ? left + STRIP : A.count;
        for (int top = left, end = left + STRIP; top <= A.last[right - 1];
             top = end, end += TILE * WIDTH)
            for (int j = left; j < right; j += FX_PANEL)
                if (!factor_rows(&A, top > left ? top : j - j % WIDTH, end, j,
                                 &L[(j - left) / FX_PANEL]))
                    return false;
    }
    return true;
}

#endif
