/* Rotations from F = R S, with R known: by an extractor, and by LAPACK on its own. */
#include "bench/workloads/workload.h"
#include "reference/aligned.h"

#include <cblas.h>
#include <gsl/gsl_rng.h>
#include <lapacke.h>
#include <math.h>
#include <string.h>

/* An extractor that remembers starts this many radians off, at strains of this size. */
static const double LAG = 1e-2;

/* About z in 2D. The second rotation is the first, turned further by `lag`. */
static void random_rotations(gsl_rng *random, int dim, double lag, double R[9], double near[9]) {
    double axis[3] = {0, 0, 1};
    for (int i = 0; i < 3 && dim == 3; i++)
        axis[i] = gsl_rng_uniform_pos(random) - 0.5;
    const double angle = 2 * M_PI * gsl_rng_uniform(random);
    for (size_t i = 0; i < 3; i++) {
        const double unit[3] = {i == 0, i == 1, i == 2};
        turn_about(axis, angle, unit, R + 3 * i);
        turn_about(axis, angle + lag, unit, near + 3 * i);
    }
}

static void multiply(enum CBLAS_TRANSPOSE first, const double *A, const double *B, double *C) {
    cblas_dgemm(CblasRowMajor, first, CblasNoTrans, 3, 3, 3, 1, A, 3, B, 3, 0, C, 3);
}

/* The inputs hold each F, and then each first guess. */
static flexy_status draw_gradients(fixture *f, bool nearly_rigid) {
    const size_t count = (size_t)f->what->cells;
    const flexy_status status = fixture_allocate(f, 18 * count);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (size_t p = 0; p < count && status == FLEXY_OK; p++) {
        double Q[9], DQ[9], S[9], *R = f->expected + 9 * p;
        random_rotations(random, f->what->dim, 0, Q, DQ);
        for (size_t i = 0; i < (size_t)f->what->dim; i++) {
            const double power = 2 * gsl_rng_uniform(random) - 1;
            cblas_dscal(3, pow(nearly_rigid ? 1 + LAG : 2, power), DQ + 3 * i, 1);
        }
        multiply(CblasTrans, Q, DQ, S);
        random_rotations(random, f->what->dim, LAG, R, f->input + 9 * (count + p));
        multiply(CblasNoTrans, R, S, f->input + 9 * p);
    }
    gsl_rng_free(random);
    f->items = (double)count;
    return status;
}

static flexy_status prepare_extractor(fixture *f) {
    if (f->what->method)
        f->problem.method.rotation = flexy_extractor_named(f->what->method);
    if (f->problem.method.rotation->remembers) /* a sweep leaves the lag times the strain */
        f->tolerance = 2 * LAG * LAG;
    if (f->problem.method.rotation == flexy_extractor_named("quaternion"))
        f->problem.method.sweeps = 4; /* each leaves a third, so it takes these to do as well */
    return draw_gradients(f, f->problem.method.rotation->remembers);
}

static flexy_status extract(fixture *f) {
    const flexy_method *method = &f->problem.method;
    const size_t count = (size_t)f->what->cells;
    if (method->rotation->remembers)
        memcpy(f->output, f->input + 9 * count, 9 * count * sizeof(double));
    method->rotation->extract(f->what->dim, count, f->input, f->output, method);
    return FLEXY_OK;
}

static double rotation_error(fixture *f) {
    return largest_gap(9 * (size_t)f->what->cells, f->output, f->expected);
}

const task rotation_task = {prepare_extractor, extract, rotation_error};

static flexy_status prepare_dgesvd(fixture *f) {
    return draw_gradients(f, false);
}

/* The bare call, with a workspace of its own and by columns, which is its fastest form. It is
 * spared forming R. Read by columns F is F^T, so the factors come back as V^T and U. */
static flexy_status decompose(fixture *f) {
    for (size_t p = 0; p < (size_t)f->what->cells; p++) {
        double F[9], stretch[3], work[64], *Vt = f->output + 18 * p, *U = Vt + 9;
        memcpy(F, f->input + 9 * p, sizeof F);
        LAPACKE_dgesvd_work(LAPACK_COL_MAJOR, 'A', 'A', 3, 3, F, 3, stretch, Vt, 3, U, 3, work, 64);
    }
    return FLEXY_OK;
}

static double decomposition_error(fixture *f) {
    double error = 0;
    for (size_t p = 0; p < (size_t)f->what->cells; p++) {
        double R[9];
        multiply(CblasNoTrans, f->output + 18 * p + 9, f->output + 18 * p, R);
        error = worst_of(error, largest_gap(9, R, f->expected + 9 * p));
    }
    return error;
}

const task dgesvd_task = {prepare_dgesvd, decompose, decomposition_error};
