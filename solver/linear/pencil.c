#include "linear/pencil.h"

#include "math/array.h"

#include <cblas.h>
#include <gsl/gsl_sort_double.h>
#include <lapacke.h>

/* A direction with less than this share outside the basis is only round-off. */
static const double LEAST_NEW = 1e-10;

fx_davidson fx_davidson_make(fx_pool *pool, fx_pencil pencil, int block, double tolerance) {
    fx_davidson search = {pencil, block, .most = 4 * block + 24, .tolerance = tolerance};
    const size_t m = (size_t)search.most;
    search.directions = FX_TAKE(pool, pencil.rows * (size_t)block, double);
    search.V = FX_TAKE(pool, pencil.rows * m, double);
    search.KV = FX_TAKE(pool, pencil.rows * m, double);
    search.GV = FX_TAKE(pool, pencil.rows * m, double);
    search.projected_K = FX_TAKE(pool, m * m, double);
    search.projected_G = FX_TAKE(pool, m * m, double);
    search.Z = FX_TAKE(pool, m * m, double);
    search.real = FX_TAKE(pool, m, double);
    search.imaginary = FX_TAKE(pool, m, double);
    search.beta = FX_TAKE(pool, m, double);
    search.key = FX_TAKE(pool, m, double);
    search.work = FX_TAKE(pool, pencil.rows + m, double);
    search.rank = FX_TAKE(pool, m, size_t);
    search.pairs = FX_TAKE(pool, (size_t)block, fx_ritz_pair);
    return search;
}

static double *column(const fx_davidson *search, double *matrix, int j) {
    return matrix + (size_t)j * search->pencil.rows;
}

static const double *ritz_vector(const fx_davidson *search, size_t k) {
    return search->Z + k * (size_t)search->size;
}

/* y = keep y + s A z */
static void combine(const fx_davidson *search, const double *A, double s, const double *z,
                    double keep, double *y) {
    const int n = (int)search->pencil.rows;
    cblas_dgemv(CblasColMajor, CblasNoTrans, n, search->size, s, A, n, z, 1, keep, y, 1);
}

/* Makes it orthonormal to the basis, in K. */
static void append(fx_davidson *search, const double *direction) {
    const size_t n = search->pencil.rows;
    if (array_largest(n, direction) == 0)
        return;
    double *v = memcpy(column(search, search->V, search->size), direction, n * sizeof *v),
           *Kv = column(search, search->KV, search->size);
    for (int pass = 0; pass < 2 && search->size > 0; pass++) {
        cblas_dgemv(CblasColMajor, CblasTrans, (int)n, search->size, 1, search->KV, (int)n, v, 1, 0,
                    search->work, 1);
        combine(search, search->V, -1, search->work, 1, v);
    }
    const double left = array_largest(n, v);
    if (!(left > LEAST_NEW * array_largest(n, direction)))
        return;
    array_scale(n, v, 1 / left);
    search->pencil.by_K(search->pencil.context, v, Kv);
    const double energy = array_dot(n, v, Kv);
    if (!(energy > 0))
        return;
    array_scale(n, v, 1 / sqrt(energy));
    array_scale(n, Kv, 1 / sqrt(energy));
    search->pencil.by_G(search->pencil.context, v, column(search, search->GV, search->size++));
}

/* Shrinks the basis to the best Ritz vectors. */
static bool restart(fx_davidson *search) {
    const int m = search->size, kept = 2 * search->block + 4, n = (int)search->pencil.rows;
    double *Q = search->projected_K, *row = search->work;
    for (int j = 0; j < kept; j++)
        cblas_dcopy(m, ritz_vector(search, search->rank[j]), 1, Q + (size_t)j * (size_t)m, 1);
    if (LAPACKE_dgeqrf(LAPACK_COL_MAJOR, m, kept, Q, m, search->beta) != 0 ||
        LAPACKE_dorgqr(LAPACK_COL_MAJOR, m, kept, kept, Q, m, search->beta) != 0)
        return false;
    double *const bases[] = {search->V, search->KV, search->GV};
    for (int b = 0; b < 3; b++) {
        for (int i = 0; i < n; i++) { /* row by row, which needs no second basis */
            cblas_dcopy(m, bases[b] + i, n, row, 1);
            cblas_dgemv(CblasColMajor, CblasTrans, m, kept, 1, Q, m, row, 1, 0, bases[b] + i, n);
        }
    }
    search->size = kept;
    return true;
}

static bool solve_projection(fx_davidson *search) {
    const int m = search->size, n = (int)search->pencil.rows;
    const bool is_symmetric = search->pencil.is_symmetric;
    double *K = search->projected_K, *G = is_symmetric ? search->Z : search->projected_G;
    cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, m, m, n, 1, search->V, n, search->KV, n, 0,
                K, m);
    cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, m, m, n, 1, search->V, n, search->GV, n, 0,
                G, m);
    if ((is_symmetric ? LAPACKE_dsygv(LAPACK_COL_MAJOR, 1, 'V', 'L', m, G, m, K, m, search->real)
                      : LAPACKE_dggev(LAPACK_COL_MAJOR, 'N', 'V', m, G, m, K, m, search->real,
                                      search->imaginary, search->beta, NULL, 1, search->Z, m)) != 0)
        return false;
    for (int k = 0; k < m; k++) {
        search->real[k] /= is_symmetric ? 1 : search->beta[k];
        search->imaginary[k] /= is_symmetric ? 1 : search->beta[k];
        search->key[k] = -search->real[k];
    }
    gsl_sort_index(search->rank, search->key, 1, (size_t)m);
    return isfinite(array_largest((size_t)m, search->real));
}

/* A complex vector is two columns of Z, its real part and its imaginary one, and each of them gives
 * that part of the residual. */
static fx_ritz_pair find_direction(fx_davidson *search, size_t k, double *direction) {
    const size_t n = search->pencil.rows;
    const double b = search->imaginary[k];
    const double *z = ritz_vector(search, k);
    double *r = search->work, size = cblas_dnrm2(search->size, z, 1);
    combine(search, search->GV, 1, z, 0, r);
    combine(search, search->KV, -search->real[k], z, 1, r);
    if (b != 0) {
        const double *other = ritz_vector(search, b > 0 ? k + 1 : k - 1);
        combine(search, search->KV, b, other, 1, r);
        size = hypot(size, cblas_dnrm2(search->size, other, 1));
    }
    search->pencil.precondition(search->pencil.context, memcpy(direction, r, n * sizeof *r));
    return (fx_ritz_pair){search->real[k] + b * I, sqrt(fabs(array_dot(n, r, direction))) / size};
}

/* Whether the pair had converged, and no other has taken its place. */
static bool stands(const fx_davidson *search, int j) {
    const size_t k = search->rank[j];
    const fx_ritz_pair last = search->pairs[j];
    const double bound = search->tolerance * cabs(last.theta);
    return last.residual < bound &&
           cabs(search->real[k] + search->imaginary[k] * I - last.theta) < bound;
}

bool fx_davidson_step(fx_davidson *search) {
    if (search->size + search->block > search->most && !restart(search))
        return false;
    for (int j = 0; j < search->block; j++)
        append(search, column(search, search->directions, j));
    if (search->size == 0 || !solve_projection(search))
        return false;
    search->count = search->size < search->block ? search->size : search->block;
    for (int j = 0; j < search->block; j++) {
        double *direction = column(search, search->directions, j);
        if (j < search->count && !stands(search, j))
            search->pairs[j] = find_direction(search, search->rank[j], direction);
        else
            memset(direction, 0, search->pencil.rows * sizeof *direction);
    }
    return true;
}

void fx_davidson_vector(const fx_davidson *search, int pair, double *x) {
    combine(search, search->V, 1, ritz_vector(search, search->rank[pair]), 0, x);
}
