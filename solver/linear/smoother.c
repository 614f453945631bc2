#include "linear/smoother.h"

#include "linear/vectors.h"
#include "math/inline.h"

#include <lapacke.h>
#include <math.h>

/* So many of Lanczos's steps fall short of the largest eigenvalue by less than the margin. */
enum { LANCZOS_STEPS = 10 };
static const double MARGIN = 1.1;

/* By Gauss and Jordan, on its symmetric part. The pivots are Cholesky's, squared. */
static bool invert(int n, double *A) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            A[i * n + j] = A[j * n + i] = (A[i * n + j] + A[j * n + i]) / 2;
    for (int k = 0; k < n; k++) {
        const double pivot = A[k * n + k];
        if (pivot == 0)
            continue;
        if (!(pivot > 0))
            return false;
        A[k * n + k] = 1;
        for (int j = 0; j < n; j++)
            A[k * n + j] /= pivot;
        for (int i = 0; i < n; i++) {
            const double share = i == k ? 0 : A[i * n + k];
            A[i * n + k] -= share;
            for (int j = 0; j < n; j++)
                A[i * n + j] -= share * A[k * n + j];
        }
    }
    return true;
}

typedef struct {
    const fx_smoother *smoother;
    bool *has_failed; /* in each part */
} inversion;

static void invert_range(fx_range range, const void *context) {
    const inversion *of = context;
    const int n = of->smoother->size;
    for (size_t row = range.first; row < range.end; row++)
        if (!invert(n, of->smoother->inverse + row * (size_t)(n * n)))
            of->has_failed[range.part] = true;
}

static size_t length_of(const fx_smoother *smoother) {
    return smoother->rows * (size_t)smoother->size;
}

bool fx_smoother_invert(const fx_smoother *smoother) {
    bool has_failed[FX_PARTS] = {0};
    fx_run_ranges(smoother->rows, length_of(smoother), invert_range,
                  &(inversion){smoother, has_failed});
    for (int part = 1; part < FX_PARTS; part++)
        has_failed[0] |= has_failed[part];
    return !has_failed[0];
}

/* The step becomes `kept` times itself, plus `gain` times Jacobi's for r; and x, unless it is NULL,
 * takes that. */
typedef struct {
    const fx_smoother *smoother;
    double kept, gain;
    const double *r;
    double *x;
} relaxation;

FX_INLINE void relax_rows(size_t n, relaxation of, fx_range range) {
    for (size_t row = range.first; row < range.end; row++) {
        const double *inverse = of.smoother->inverse + row * n * n, *r = of.r + row * n;
        double *step = of.smoother->step + row * n, next[FX_WIDEST_BLOCK];
        FX_UNROLL for (size_t i = 0; i < n; i++) {
            double sum = 0;
            FX_UNROLL for (size_t j = 0; j < n; j++) sum += inverse[i * n + j] * r[j];
            next[i] = of.gain * sum + (of.kept != 0 ? of.kept * step[i] : 0);
        }
        FX_UNROLL for (size_t i = 0; i < n; i++) step[i] = next[i];
        if (of.x)
            FX_UNROLL for (size_t i = 0; i < n; i++) of.x[row * n + i] += next[i];
    }
}

static void relax_range(fx_range range, const void *context) {
    const relaxation *of = context;
    if (of->smoother->size == 3)
        relax_rows(3, *of, range);
    else if (of->smoother->size == 2)
        relax_rows(2, *of, range);
    else
        relax_rows(FX_WIDEST_BLOCK, *of, range);
}

static void relax(relaxation of) {
    fx_run_ranges(of.smoother->rows, length_of(of.smoother), relax_range, &of);
}

bool fx_smoother_bound(fx_smoother *smoother, double *right_side, double *spare) {
    const size_t n = length_of(smoother);
    double alpha[LANCZOS_STEPS] = {1}, beta[LANCZOS_STEPS + 1] = {0}, *z = smoother->step;
    double *r = right_side, *before = spare;
    int steps = 0;
    for (; steps < LANCZOS_STEPS; steps++) {
        relax((relaxation){smoother, 0, 1, r});
        beta[steps] = sqrt(fx_vector_dot(n, r, z));
        if (steps == 0 ? beta[0] == 0 : beta[steps] < 1e-8)
            break;
        fx_vector_update(n, 0, NULL, steps > 0 ? -beta[steps] / beta[steps - 1] : 0, before);
        smoother->apply(smoother->context, 1 / beta[steps], z, before);
        alpha[steps] = fx_vector_dot(n, before, z) / beta[steps];
        fx_vector_update(n, -alpha[steps] / beta[steps], r, 1, before);
        double *next = before;
        before = r;
        r = next;
    }
    steps += steps == 0;
    if (LAPACKE_dsterf(steps, alpha, beta + 1) != 0)
        return false;
    smoother->largest = MARGIN * alpha[steps - 1];
    return smoother->largest > 0 && isfinite(smoother->largest);
}

void fx_smooth(const fx_smoother *smoother, double *x, double *r, bool wants_residual) {
    for (int k = 0; k < smoother->degree; k++) {
        relax((relaxation){smoother, k > 0 ? (2.0 * k - 1) / (2 * k + 3) : 0,
                           (8.0 * k + 4) / ((2 * k + 3) * smoother->largest), r, x});
        if (wants_residual || k + 1 < smoother->degree)
            smoother->apply(smoother->context, -1, smoother->step, r);
    }
}
