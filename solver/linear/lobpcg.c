#include "linear/lobpcg.h"

#include "linear/vectors.h"
#include "math/array.h"

#include <cblas.h>
#include <lapacke.h>

/* On a vector's error; a value's is its square. The second is for the pairs that are not wanted. */
static const double TOLERANCE = 1e-8, LOOSE_TOLERANCE = 1e-2;

/* Among directions of length 1, a combination whose square is under this is round-off. */
static const double LEAST_NEW = 1e-12;

enum { STRIP = 512 }; /* rows that are combined at once, in the cache */

fx_lobpcg fx_lobpcg_make(fx_pool *pool, fx_lobpcg problem) {
    const size_t most = 3 * (size_t)problem.block;
    problem.S = FX_TAKE(pool, problem.rows * most, double);
    problem.AS = FX_TAKE(pool, problem.rows * most, double);
    problem.theta = FX_TAKE(pool, most, double);
    problem.error = FX_TAKE(pool, most, double);
    problem.small = FX_TAKE(pool, most * most, double);
    problem.other = FX_TAKE(pool, most * most, double);
    problem.values = FX_TAKE(pool, most, double);
    problem.work = FX_TAKE(pool, problem.rows + STRIP * most, double);
    return problem;
}

static double *column(const fx_lobpcg *search, double *matrix, int j) {
    return matrix + (size_t)j * search->rows;
}

/* Replaces the first of its `count` columns by `kept` combinations of them. */
static void combine(const fx_lobpcg *search, double *matrix, int count, int kept,
                    const double *by) {
    for (size_t row = 0; row < search->rows; row += STRIP) {
        const size_t rows = search->rows - row < STRIP ? search->rows - row : STRIP;
        cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, (int)rows, kept, count, 1,
                    matrix + row, (int)search->rows, by, count, 0, search->work, STRIP);
        for (int j = 0; j < kept; j++)
            memcpy(column(search, matrix, j) + row, search->work + (ptrdiff_t)j * STRIP,
                   rows * sizeof *matrix);
    }
}

static void inner_products(const fx_lobpcg *search, const double *A, int count, const double *B,
                           int other_count, double *products) {
    const int n = (int)search->rows;
    cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, count, other_count, n, 1, A, n, B, n, 0,
                products, count);
}

/* Makes `count` columns orthonormal, to the `known` ones before them too. Returns how many are
 * independent. */
static int orthonormalise(const fx_lobpcg *search, int known, int count) {
    const int n = (int)search->rows;
    double *W = column(search, search->S, known), *G = search->small;
    for (int j = 0; j < count; j++)
        cblas_dscal(n, 1 / fmax(cblas_dnrm2(n, column(search, W, j), 1), 1e-300),
                    column(search, W, j), 1);
    for (int pass = 0; pass < 2 && count > 0; pass++) {
        if (known > 0) {
            inner_products(search, search->S, known, W, count, G);
            cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, count, known, -1, search->S,
                        n, G, known, 1, W, n);
        }
        inner_products(search, W, count, W, count, G);
        if (LAPACKE_dsyev(LAPACK_COL_MAJOR, 'V', 'L', count, G, count, search->values) != 0)
            return 0;
        int dropped = 0;
        while (dropped < count &&
               !(search->values[dropped] > LEAST_NEW * fmax(search->values[count - 1], LEAST_NEW)))
            dropped++;
        for (int j = dropped; j < count; j++)
            cblas_dscal(count, 1 / sqrt(search->values[j]), G + (ptrdiff_t)j * count, 1);
        combine(search, W, count, count - dropped, G + (ptrdiff_t)dropped * count);
        count -= dropped;
    }
    return count;
}

static bool is_open(const fx_lobpcg *search, int j) {
    return !(search->error[j] <= (j < search->wanted ? TOLERANCE : LOOSE_TOLERANCE));
}

/* Rayleigh and Ritz's, on the first `count` columns. The steps of the open pairs are made
 * orthonormal to the new vectors as coefficients, where that costs nothing and loses no digits. */
static bool project(fx_lobpcg *search, int count) {
    const int m = search->block;
    double *Z = search->small, *Y = search->other;
    inner_products(search, search->S, count, search->AS, count, Z);
    if (count < m || LAPACKE_dsyev(LAPACK_COL_MAJOR, 'V', 'L', count, Z, count, search->theta) != 0)
        return false;
    int kept = m;
    memcpy(Y, Z, (size_t)m * (size_t)count * sizeof *Y);
    for (int j = 0; j < m && kept < count; j++) {
        if (!is_open(search, j))
            continue;
        double *step = memcpy(Y + (ptrdiff_t)kept++ * count, Z + (ptrdiff_t)j * count,
                              (size_t)count * sizeof *Y);
        memset(step, 0, (size_t)m * sizeof *step);
    }
    if (LAPACKE_dgeqrf(LAPACK_COL_MAJOR, count, kept, Y, count, search->values) != 0 ||
        LAPACKE_dorgqr(LAPACK_COL_MAJOR, count, kept, kept, Y, count, search->values) != 0)
        return false;
    combine(search, search->S, count, kept, Y);
    combine(search, search->AS, count, kept, Y);
    search->steps = kept - m;
    return true;
}

/* Adds the directions that follow the known columns. */
static bool extend(fx_lobpcg *search, int known, int count) {
    count = orthonormalise(search, known, count);
    for (int j = known; j < known + count; j++)
        search->A(search->context, column(search, search->S, j), column(search, search->AS, j));
    return count > 0 && project(search, known + count);
}

/* A's images lie in the space that is searched. The preconditioner's would too, but might all be
 * nearly rigid. */
bool fx_lobpcg_start(fx_lobpcg *search) {
    for (int j = 0; j < search->block; j++) {
        fx_vector_random(search->rows, j, search->work);
        search->A(search->context, search->work, column(search, search->S, j));
        search->error[j] = INFINITY;
    }
    return extend(search, 0, search->block);
}

/* Appends the open pairs' preconditioned residuals, and measures them. Returns their number. */
static int find_directions(fx_lobpcg *search) {
    const size_t n = search->rows;
    int count = 0;
    for (int j = 0; j < search->block; j++) {
        if (!is_open(search, j))
            continue;
        double *r = search->work,
               *w = column(search, search->S, search->block + search->steps + count);
        fx_vector_update(n, 1, column(search, search->AS, j), 0, r);
        fx_vector_update(n, -search->theta[j], column(search, search->S, j), 1, r);
        search->precondition(search->context, r, w);
        /* A value near zero, as a rigid motion's is, is measured against the block's highest. */
        const double scale =
            fmax(fabs(search->theta[j]), 1e-4 * fabs(search->theta[search->block - 1]));
        search->error[j] = sqrt(fabs(fx_vector_dot(n, r, w)) / scale);
        count += is_open(search, j);
    }
    return count;
}

static bool has_converged(fx_lobpcg *search) {
    for (search->converged = 0; search->converged < search->wanted; search->converged++)
        if (is_open(search, search->converged))
            return false;
    return true;
}

/* A pair that was closed may have changed places since, so all are measured again at the end. */
bool fx_lobpcg_step(fx_lobpcg *search) {
    int count = find_directions(search);
    if (has_converged(search)) {
        for (int j = 0; j < search->block; j++)
            search->error[j] = INFINITY;
        count = find_directions(search);
        search->is_done = has_converged(search) && count == 0;
    }
    return search->is_done || extend(search, search->block + search->steps, count);
}
