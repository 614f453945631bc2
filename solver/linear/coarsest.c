#include "linear/coarsest.h"

#include "base/threads.h"

#include <math.h>
#include <suitesparse/cholmod.h>

typedef SuiteSparse_long integer;

struct fx_coarsest {
    size_t count;
    double *scale; /* of each unknown, which makes the diagonal 1 */
    cholmod_common common;
    cholmod_sparse *upper;
    cholmod_factor *factor;
    cholmod_dense *solution, *workspace[2];
    bool is_definite;
};

/* Each entry off the diagonal gives half of itself, which CHOLMOD sums with its mirror image's. An
 * unknown that has no entry gets a 1. */
static cholmod_sparse *scaled_triangle(fx_coarsest *coarsest, const fx_blocks *A) {
    const size_t n = (size_t)A->height;
    cholmod_triplet *list =
        cholmod_l_allocate_triplet(coarsest->count, coarsest->count, A->start[A->rows] * n * n, 1,
                                   CHOLMOD_REAL, &coarsest->common);
    for (size_t row = 0; list && row < A->rows; row++) {
        FX_EACH_IN_ROW(k, A, row) {
            for (size_t e = 0; e < n * n; e++, list->nnz++) {
                const size_t i = row * n + e / n, j = (size_t)A->column[k] * n + e % n;
                ((integer *)list->i)[list->nnz] = (integer)(i < j ? i : j);
                ((integer *)list->j)[list->nnz] = (integer)(i < j ? j : i);
                ((double *)list->x)[list->nnz] =
                    i == j ? 1
                           : fx_block_value(A, k)[e] * coarsest->scale[i] * coarsest->scale[j] / 2;
            }
        }
    }
    cholmod_sparse *upper = list ? cholmod_l_triplet_to_sparse(list, 0, &coarsest->common) : NULL;
    cholmod_l_free_triplet(&list, &coarsest->common);
    return upper;
}

/* The shift that succeeds may leave it all but singular, so the next is taken. */
static void factor(void *context) {
    fx_coarsest *coarsest = context;
    coarsest->factor = cholmod_l_analyze(coarsest->upper, &coarsest->common);
    bool was_definite = true;
    for (int power = -16; coarsest->factor && power <= 2; power++) {
        double shift[2] = {power == -16 ? 0 : pow(10, power)};
        if (!cholmod_l_factorize_p(coarsest->upper, shift, NULL, 0, coarsest->factor,
                                   &coarsest->common))
            return;
        coarsest->is_definite = coarsest->factor->minor == coarsest->factor->n;
        if (coarsest->is_definite && was_definite)
            return;
        was_definite = coarsest->is_definite;
    }
}

fx_coarsest *fx_coarsest_new(fx_pool *pool, const fx_blocks *A) {
    const size_t n = (size_t)A->height;
    fx_coarsest *coarsest = FX_TAKE(pool, 1, fx_coarsest);
    double *scale = FX_TAKE(pool, A->rows * n, double);
    if (pool->failed)
        return NULL;
    *coarsest = (fx_coarsest){A->rows * n, scale};
    for (size_t i = 0; i < coarsest->count; i++) {
        const double diagonal = fabs(fx_block_at(A, i / n, i / n)[i % n * (n + 1)]);
        scale[i] = diagonal > 0 ? 1 / sqrt(diagonal) : 0;
    }
    cholmod_l_start(&coarsest->common);
    coarsest->common.print = 0;
    coarsest->common.supernodal = CHOLMOD_SUPERNODAL;
    coarsest->common.quick_return_if_not_posdef = true;
    coarsest->upper = scaled_triangle(coarsest, A);
    if (coarsest->upper)
        fx_run_alone(factor, coarsest);
    pool->failed = coarsest->common.status < CHOLMOD_OK;
    cholmod_l_free_sparse(&coarsest->upper, &coarsest->common);
    if (coarsest->is_definite && !pool->failed)
        return coarsest;
    fx_coarsest_free(coarsest);
    return NULL;
}

void fx_coarsest_free(fx_coarsest *coarsest) {
    if (!coarsest)
        return;
    cholmod_l_free_factor(&coarsest->factor, &coarsest->common);
    cholmod_l_free_dense(&coarsest->solution, &coarsest->common);
    cholmod_l_free_dense(&coarsest->workspace[0], &coarsest->common);
    cholmod_l_free_dense(&coarsest->workspace[1], &coarsest->common);
    cholmod_l_finish(&coarsest->common);
}

void fx_coarsest_solve(fx_coarsest *coarsest, double *r, double *x) {
    const size_t n = coarsest->count;
    for (size_t i = 0; i < n; i++)
        r[i] *= coarsest->scale[i];
    cholmod_dense b = {.nrow = n,
                       .ncol = 1,
                       .nzmax = n,
                       .d = n,
                       .x = r,
                       .xtype = CHOLMOD_REAL,
                       .dtype = CHOLMOD_DOUBLE};
    const bool is_solved =
        cholmod_l_solve2(CHOLMOD_A, coarsest->factor, &b, NULL, &coarsest->solution, NULL,
                         &coarsest->workspace[0], &coarsest->workspace[1], &coarsest->common);
    for (size_t i = 0; i < n; i++)
        x[i] += is_solved ? coarsest->scale[i] * ((const double *)coarsest->solution->x)[i] : NAN;
}
