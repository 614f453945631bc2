#include "linear/band.h"

#include "base/fail.h"
#include "math/lanes.h"

#include <cblas.h>
#include <lapacke.h>
#include <limits.h>

static int padded_count(const fx_profile *profile) {
    return (profile->count + FX_PANEL - 1) / FX_PANEL * FX_PANEL;
}

static void find_first_columns(const fx_equations *equations, int *first) {
    const fx_mesh *mesh = equations->mesh;
    int nodes[FX_MOST_COUPLED];
    for (size_t element = 0; element < mesh->elements; element++) {
        const size_t count = fx_coupled_nodes(mesh, equations->reach, element, nodes);
        unsigned least = INT_MAX; /* unsigned, so that what is constrained counts as last */
        for (size_t n = 0; n < count; n++) {
            const int *own = equations->number + (ptrdiff_t)nodes[n] * mesh->dim;
            for (int i = 0; i < mesh->dim; i++)
                least = (unsigned)own[i] < least ? (unsigned)own[i] : least;
        }
        for (size_t n = 0; n < count; n++) {
            const int *own = equations->number + (ptrdiff_t)nodes[n] * mesh->dim;
            for (int i = 0; i < mesh->dim; i++)
                if (own[i] >= 0 && (int)least < first[own[i]])
                    first[own[i]] = (int)least;
        }
    }
}

fx_band fx_band_make(fx_pool *pool, const fx_equations *equations, fx_cholesky *cholesky) {
    fx_band band = {equations, {.count = equations->count}, cholesky};
    fx_profile *profile = &band.profile;
    const int count = padded_count(profile);
    int *first = profile->first = FX_TAKE(pool, (size_t)count, int);
    int *last = profile->last = FX_TAKE(pool, (size_t)count, int);
    if (!first || !last)
        return band;
    for (int i = 0; i < count; i++)
        first[i] = i;
    find_first_columns(equations, first);
    for (int i = count - 1; i > 0; i--)
        first[i - 1] = first[i] < first[i - 1] ? first[i] : first[i - 1];
    for (int j = 0, i = 0; j < count; j++) {
        while (i + 1 < count && first[i + 1] <= j)
            i++;
        last[j] = i;
        profile->width = i - j > profile->width ? i - j : profile->width;
    }
    profile->stride = (int)lanes_size((size_t)profile->width + FX_BAND_PAD, 1);
    return band;
}

double fx_band_flops(const fx_band *band) {
    double flops = 0;
    for (int j = 0; j < band->profile.count; j++)
        flops += (double)(band->profile.last[j] - j) * (band->profile.last[j] - j);
    return flops;
}

/* LU keeps the band on both sides, and room for its pivoting. */
static int lu_rows(const fx_band *band) {
    return 3 * band->profile.width + 1;
}

static size_t entries(const fx_band *band, int rows) {
    return (size_t)padded_count(&band->profile) * (size_t)rows;
}

flexy_status fx_band_reserve(fx_band *band, fx_pool *pool, flexy_error *error) {
    fx_profile *profile = &band->profile;
    const size_t size =
        entries(band, lu_rows(band) > profile->stride ? lu_rows(band) : profile->stride + 1);
    profile->value = size <= INT_MAX ? fx_pool_take_uncleared(pool, size, sizeof(double)) : NULL;
    band->pivot = FX_TAKE(pool, (size_t)profile->count, int);
    if (pool->failed || !profile->value)
        return FX_FAIL(error, FLEXY_NO_MEMORY,
                       "not enough memory for %d equations with a band of %d, which take %.3g GB",
                       profile->count, profile->width, 8e-9 * (double)size);
    return FLEXY_OK;
}

/* Of the lower triangle, from its diagonal down. */
static double *column(const fx_profile *A, int j) {
    return A->value + (ptrdiff_t)j * (A->stride + 1);
}

/* LAPACK sees the transpose, so that each of our rows is one stretch of memory. */
fx_matrix fx_band_matrix(fx_band *band, bool is_cholesky) {
    const fx_profile *A = &band->profile;
    const int rows = is_cholesky ? A->stride + 1 : lu_rows(band);
    band->is_cholesky = is_cholesky;
    if (is_cholesky && band->is_zero_outside)
        for (int j = 0; j < padded_count(A); j++)
            memset(column(A, j), 0, (size_t)(A->last[j] - j + 1) * sizeof(double));
    else
        memset(A->value, 0, entries(band, rows) * sizeof(double));
    band->is_zero_outside = false;
    return (fx_matrix){FX_STRIDED,
                       band->equations->mesh->dim,
                       A->value + (is_cholesky ? 0 : 2 * (ptrdiff_t)A->width),
                       .equation = band->equations->number,
                       .is_triangle = is_cholesky,
                       .stride = rows - 1};
}

bool fx_band_cholesky(fx_band *band) {
    const fx_profile *A = &band->profile;
    for (int j = A->count; j < padded_count(A); j++)
        *column(A, j) = 1;
    const bool is_definite = band->cholesky
                                 ? band->cholesky(A)
                                 : LAPACKE_dpbtrf_work(LAPACK_COL_MAJOR, 'L', A->count, A->width,
                                                       A->value, A->stride + 1) == 0;
    /* An infinite entry spreads NaN past the profile, and leaves its mark on the diagonal. */
    band->is_zero_outside = is_definite;
    for (int j = 0; band->is_zero_outside && j < A->count; j++)
        band->is_zero_outside = isfinite(*column(A, j));
    return is_definite;
}

bool fx_band_lu(fx_band *band, bool *negative_determinant) {
    const int n = band->profile.count, width = band->profile.width, rows = lu_rows(band);
    double *factors = band->profile.value, *diagonal = factors + 2 * (ptrdiff_t)width;
    const lapack_int info =
        LAPACKE_dgbtrf_work(LAPACK_COL_MAJOR, n, n, width, width, factors, rows, band->pivot);
    *negative_determinant = false;
    for (ptrdiff_t j = 0; j < n; j++)
        *negative_determinant ^= (diagonal[j * rows] < 0) != (band->pivot[j] != j + 1);
    return info == 0;
}

/* LAPACK's would read the whole band, of which a high degree leaves much empty. */
static void substitute(const fx_profile *A, double *x) {
    for (int j = 0; j < A->count; j++) {
        x[j] /= *column(A, j);
        cblas_daxpy(A->last[j] - j, -x[j], column(A, j) + 1, 1, x + j + 1, 1);
    }
    for (int j = A->count - 1; j >= 0; j--)
        x[j] =
            (x[j] - cblas_ddot(A->last[j] - j, column(A, j) + 1, 1, x + j + 1, 1)) / *column(A, j);
}

void fx_band_solve(const fx_band *band, double *x) {
    const fx_profile *A = &band->profile;
    if (band->is_cholesky)
        substitute(A, x);
    else
        LAPACKE_dgbtrs_work(LAPACK_COL_MAJOR, 'T', A->count, A->width, A->width, 1, A->value,
                            lu_rows(band), band->pivot, x, A->count);
}
