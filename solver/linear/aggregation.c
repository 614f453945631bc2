#include "linear/aggregation.h"

#include "linear/vectors.h"
#include "math/array.h"

enum { ALONE = -1, UNPLACED = -2 };

/* A coupling under this share of its ends' diagonals is weak, as one to a much stiffer material is.
 */
static const double WEAK = 0.01;

/* A motion with less than this share beyond the earlier ones adds nothing in that aggregate. */
static const double LEAST_NEW = 1e-9;

static double size_of(const fx_blocks *A, const double *block) {
    return array_largest((size_t)A->height * (size_t)A->width, block);
}

typedef struct {
    const fx_blocks *A;
    const double *root; /* of each diagonal block's size */
    bool *is_strong;
} couplings;

static void judge_range(fx_range range, const void *context) {
    const couplings *of = context;
    const fx_blocks *A = of->A;
    for (size_t row = range.first; row < range.end; row++)
        FX_EACH_IN_ROW(k, A, row)
            of->is_strong[k] =
                (size_t)A->column[k] != row &&
                size_of(A, fx_block_value(A, k)) > WEAK * of->root[row] * of->root[A->column[k]];
}

static bool *find_strong(fx_pool *pool, const fx_blocks *A) {
    bool *is_strong = FX_TAKE(pool, A->start[A->rows], bool);
    double *root = FX_TAKE(pool, A->rows, double);
    if (pool->failed)
        return NULL;
    for (size_t row = 0; row < A->rows; row++)
        root[row] = sqrt(size_of(A, fx_block_at(A, row, row)));
    fx_run_ranges(A->rows, A->start[A->rows], judge_range, &(couplings){A, root, is_strong});
    return is_strong;
}

/* A node founds an aggregate with its neighbours if none of them has one. Each of the rest then
 * joins the one to which it is most strongly coupled. Returns their number. */
static size_t gather(const fx_blocks *A, const bool *is_strong, int *aggregate, int *founded) {
    int count = 0;
    for (size_t row = 0; row < A->rows; row++)
        founded[row] = UNPLACED;
    for (size_t row = 0; row < A->rows; row++) {
        bool is_clear = founded[row] == UNPLACED, has_neighbour = false;
        FX_EACH_IN_ROW(k, A, row) {
            has_neighbour |= is_strong[k];
            is_clear &= !is_strong[k] || founded[A->column[k]] == UNPLACED;
        }
        if (!is_clear || !has_neighbour)
            continue;
        FX_EACH_IN_ROW(k, A, row)
            if (is_strong[k])
                founded[A->column[k]] = count;
        founded[row] = count++;
    }
    for (size_t row = 0; row < A->rows; row++) {
        aggregate[row] = founded[row] >= 0 ? founded[row] : ALONE;
        double strongest = 0;
        for (size_t k = A->start[row]; founded[row] < 0 && k < A->start[row + 1]; k++) {
            const double size = size_of(A, fx_block_value(A, k));
            if (is_strong[k] && founded[A->column[k]] >= 0 && size > strongest) {
                strongest = size;
                aggregate[row] = founded[A->column[k]];
            }
        }
    }
    return (size_t)count;
}

/* Its blocks are the motions of each node that has an aggregate. */
static fx_blocks restrict_motions(fx_pool *pool, const fx_blocks *A, int count,
                                  const double *motions) {
    const bool *is_strong = find_strong(pool, A);
    int *aggregate = FX_TAKE(pool, A->rows, int), *founded = FX_TAKE(pool, A->rows, int);
    fx_blocks T = fx_blocks_begin(pool, A->rows, 0, A->height, count);
    if (pool->failed)
        return T;
    T.columns = gather(A, is_strong, aggregate, founded);
    for (size_t row = 0; row < A->rows; row++)
        T.start[row + 1] = aggregate[row] != ALONE;
    fx_blocks_reserve(pool, &T);
    const size_t each = (size_t)A->height * (size_t)count;
    for (size_t row = 0; !pool->failed && row < A->rows; row++) {
        FX_EACH_IN_ROW(k, &T, row) {
            T.column[k] = aggregate[row];
            memcpy(fx_block_value(&T, k), motions + row * each, each * sizeof *motions);
        }
    }
    return T;
}

/* Of two motions within an aggregate, which is a row of the transpose. */
static double overlap(const fx_blocks *Tt, size_t row, int a, int b) {
    double sum = 0;
    FX_EACH_IN_ROW(k, Tt, row)
        sum += array_dot((size_t)Tt->width, fx_block_value(Tt, k) + (ptrdiff_t)a * Tt->width,
                         fx_block_value(Tt, k) + (ptrdiff_t)b * Tt->width);
    return sum;
}

/* Motion a gains s times motion b. */
static void add_motion(const fx_blocks *Tt, size_t row, int a, double s, int b) {
    FX_EACH_IN_ROW(k, Tt, row)
        array_axpy((size_t)Tt->width, fx_block_value(Tt, k) + (ptrdiff_t)a * Tt->width, s,
                   fx_block_value(Tt, k) + (ptrdiff_t)b * Tt->width);
}

/* By Gram and Schmidt, twice. The triangular factor is the motions' form on the coarse level. */
static void orthonormalise(const fx_blocks *Tt, size_t row, double *coarse) {
    const int count = Tt->height;
    for (int a = 0; a < count; a++) {
        const double before = sqrt(overlap(Tt, row, a, a));
        for (int step = 0; step < 2 * a; step++) {
            const double part = overlap(Tt, row, a, step % a);
            coarse[step % a * count + a] += part;
            add_motion(Tt, row, a, -part, step % a);
        }
        const double left = sqrt(overlap(Tt, row, a, a));
        const bool is_new = left > LEAST_NEW * before;
        coarse[a * count + a] = is_new ? left : 0;
        FX_EACH_IN_ROW(k, Tt, row)
            array_scale((size_t)Tt->width, fx_block_value(Tt, k) + (ptrdiff_t)a * Tt->width,
                        is_new ? 1 / left : 0);
    }
}

typedef struct {
    const fx_blocks *Tt;
    double *coarse;
} aggregates;

static void orthonormalise_range(fx_range range, const void *context) {
    const aggregates *of = context;
    for (size_t row = range.first; row < range.end; row++)
        orthonormalise(of->Tt, row, of->coarse + row * (size_t)(of->Tt->height * of->Tt->height));
}

typedef struct {
    const fx_blocks *T, *P;
    const fx_smoother *smoother;
} smoothing;

/* Turns A T into T after a step of Jacobi's method. */
static void smooth_range(fx_range range, const void *context) {
    const smoothing *of = context;
    const fx_blocks *P = of->P;
    const int h = P->height, w = P->width;
    const double damping = 4 / (3 * of->smoother->largest);
    for (size_t row = range.first; row < range.end; row++) {
        const double *inverse = of->smoother->inverse + row * (size_t)(h * h);
        FX_EACH_IN_ROW(k, P, row) {
            double *block = fx_block_value(P, k), next[FX_WIDEST_BLOCK * FX_WIDEST_BLOCK] = {0};
            for (int i = 0; i < h; i++)
                for (int m = 0; m < h; m++)
                    array_axpy((size_t)w, next + (ptrdiff_t)i * w, -damping * inverse[i * h + m],
                               block + (ptrdiff_t)m * w);
            memcpy(block, next, (size_t)(h * w) * sizeof *next);
        }
        FX_EACH_IN_ROW(k, of->T, row)
            array_axpy((size_t)h * (size_t)w, fx_block_at(P, row, (size_t)of->T->column[k]), 1,
                       fx_block_value(of->T, k));
    }
}

fx_aggregation fx_aggregate(fx_pool *pool, const fx_blocks *A, const fx_smoother *smoother,
                            int count, const double *motions) {
    fx_pool temporary = {0};
    const size_t each = (size_t)count * (size_t)count;
    const fx_blocks raw = restrict_motions(&temporary, A, count, motions),
                    Tt = fx_blocks_transpose(&temporary, &raw);
    fx_aggregation made = {.motions = FX_TAKE(pool, Tt.rows * each, double)};
    if (!temporary.failed && !pool->failed)
        fx_run_ranges(Tt.rows, A->rows * each, orthonormalise_range,
                      &(aggregates){&Tt, made.motions});
    const fx_blocks T = fx_blocks_transpose(&temporary, &Tt);
    pool->failed |= temporary.failed;
    made.prolongation = fx_blocks_multiply(pool, A, &T);
    if (!pool->failed)
        fx_run_ranges(A->rows, A->start[A->rows], smooth_range,
                      &(smoothing){&T, &made.prolongation, smoother});
    fx_pool_free(&temporary);
    return made;
}
