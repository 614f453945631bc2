#include "cases/catalogue/extractors/rotations.h"

#include "cases/harness/bodies.h"
#include "cases/harness/test_body.h"
#include "flexy/internal.h"
#include "reference/aligned.h"
#include "reports/progress.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH = 1000, TIMINGS = 3 };

const family FAMILIES[] = {{"rigid", {{1, 1}, {1, 1}, {1, 1}}, 1, 3},
                           {"stretched", {{1.2, 2}, {0.8, 1.2}, {0.5, 0.8}}, 1, 3},
                           {"tiny", {{1.2, 2}, {0.8, 1.2}, {0.5, 0.8}}, 1e-12, 3},
                           {"huge", {{1.2, 2}, {0.8, 1.2}, {0.5, 0.8}}, 1e12, 3},
                           {"inverted", {{1.2, 2}, {0.8, 1.2}, {-0.5, 0}}, 1, 3},
                           {"mirrored", {{1, 1}, {1, 1}, {-1, -1}}, 1, 0},
                           {"flat", {{1.2, 2}, {0.5, 1.2}, {0, 0}}, 1, 3},
                           {"nearly-line", {{0.5, 2}, {1e-8, 1e-7}, {-1e-8, 1e-8}}, 1, 2},
                           {"line", {{0.5, 2}, {0, 0}, {0, 0}}, 1, 2},
                           {"point", {{0, 0}, {0, 0}, {0, 0}}, 1, 0},
                           {0}};

const family MILD_FAMILY = {"mild", {{1.1, 1.3}, {0.9, 1.1}, {0.7, 0.9}}, 1, 3};

typedef struct {
    double m[3][3];
} matrix;

static matrix rotation(const double about[3], double angle) {
    matrix R = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int i = 0; i < 3; i++) /* the rows of R are the axes, turned back */
        turn_about(about, -angle, R.m[i], R.m[i]);
    return R;
}

/* A diag(d) B^T */
static matrix product(matrix A, const double d[3], matrix B) {
    matrix C = {{{0}}};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            for (int k = 0; k < 3; k++)
                C.m[i][j] += A.m[i][k] * d[k] * B.m[j][k];
    return C;
}

static const double ONES[3] = {1, 1, 1};

static double distance(matrix A, matrix B) {
    return largest_difference(9, (const double *)&A, (const double *)&B);
}

static double defect_of(matrix R) {
    double determinant = 0;
    for (int i = 0; i < 3; i++)
        determinant += R.m[0][i] * (R.m[1][(i + 1) % 3] * R.m[2][(i + 2) % 3] -
                                    R.m[1][(i + 2) % 3] * R.m[2][(i + 1) % 3]);
    return larger(fabs(determinant - 1), distance(product(R, ONES, R), rotation(ONES, 0)));
}

static matrix random_turn(gsl_rng *random, int dim, double angle) {
    double about[3] = {0, 0, 1};
    if (dim == 3)
        gsl_ran_dir_3d(random, &about[0], &about[1], &about[2]);
    return rotation(about, angle);
}

typedef struct {
    matrix F[BATCH], known[BATCH], start[BATCH], R[BATCH];
    double best[BATCH], size[BATCH]; /* the sum of the stretches, and the largest */
} batch;

/* The angles go evenly round, through exactly 0 and 180 degrees. */
static void draw(batch *all, const family *of, int dim) {
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (int p = 0; random && p < BATCH; p++) {
        double stretch[3] = {1, 1, 1};
        for (int i = 0; i < dim; i++) {
            const double *range = of->range[i == dim - 1 ? 2 : i];
            stretch[i] = of->scale * gsl_ran_flat(random, range[0], range[1]);
            all->best[p] += stretch[i];
        }
        all->size[p] = stretch[0] > 0 ? stretch[0] : 1;
        const matrix axes = random_turn(random, dim, gsl_ran_flat(random, 0, 2 * M_PI));
        all->known[p] = random_turn(random, dim, 2 * M_PI * p / BATCH);
        all->F[p] = product(all->known[p], ONES, product(axes, stretch, axes));
        all->start[p] = product(all->known[p], ONES, random_turn(random, dim, 0.1));
    }
    gsl_rng_free(random);
}

/* Returns the seconds that it took. The case run is needed only for a plug-in, which may not start.
 */
static double extract(case_run *t, const extraction *how, int dim, size_t count, const matrix *F,
                      matrix *R) {
    flexy_problem problem =
        box_problem(&(box_shape){{0, 0, 0}, {1, 1, 1}}, (cells){dim, {1, 1, 1}}, &DEGREE[1]);
    problem.method.rotation = how->extractor;
    problem.method.sweeps = how->sweeps;
    test_body body = test_body_new(t, &problem); /* which starts a plug-in, and wraps its calls */
    const flexy_method *method = flexy_model_method(body.model);
    const double start = seconds_now();
    for (int call = 0; call == 0 || call < how->calls; call++)
        method->rotation->extract(dim, count, (const double *)F, (double *)R, method);
    const double seconds = seconds_now() - start;
    test_body_free(&body);
    return seconds;
}

static void keep_worst(const batch *all, int p, double value, double *worst, extracted *at) {
    if (isnan(*worst) || value < *worst)
        return;
    *worst = value;
    memcpy(at->F, &all->F[p], sizeof at->F);
    memcpy(at->R, &all->R[p], sizeof at->R);
    memcpy(at->known, &all->known[p], sizeof at->known);
}

score extractor_score(case_run *t, const extraction *how, const family *of, int dim) {
    batch *all = case_allocate(t, 1, sizeof *all);
    draw(all, of, dim);
    score worst = {.error = dim <= of->unique_up_to ? 0 : NAN, .seconds = INFINITY};
    for (int timing = 0; timing < (t->quick ? 1 : TIMINGS); timing++) {
        for (int p = 0; p < BATCH; p++)
            all->R[p] = all->start[p];
        worst.seconds = fmin(worst.seconds, extract(t, how, dim, BATCH, all->F, all->R) / BATCH);
    }
    for (int p = 0; p < BATCH; p++) {
        double fit = 0;
        for (int i = 0; i < dim; i++)
            for (int j = 0; j < dim; j++)
                fit += all->R[p].m[i][j] * all->F[p].m[i][j];
        keep_worst(all, p, defect_of(all->R[p]), &worst.defect, &worst.at_defect);
        keep_worst(all, p, fabs(all->best[p] - fit) / all->size[p], &worst.shortfall,
                   &worst.at_shortfall);
        keep_worst(all, p, distance(all->R[p], all->known[p]), &worst.error, &worst.at_error);
    }
    free(all);
    return worst;
}

double frame_lag(const extraction *how, int dim, double stretch, double turn, int calls) {
    static const double normal[3] = {0, 0, 1}, skew[3] = {2.0 / 7, 3.0 / 7, 6.0 / 7};
    const double *about = dim == 2 ? normal : skew;
    const double stretches[3] = {stretch, stretch, dim == 2 ? 1 : stretch};
    matrix frame = rotation(about, 0), body = frame;
    for (int call = 1; call <= calls; call++) {
        body = rotation(about, call * turn);
        const matrix F = product(body, stretches, rotation(about, 0));
        extract(NULL, how, dim, 1, &F, &frame);
    }
    const matrix left = product(body, ONES, frame);
    double sine = 0, cosine = -0.5;
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        sine += about[i] * (left.m[k][j] - left.m[j][k]) / 2;
        cosine += left.m[i][i] / 2;
    }
    return atan2(sine, cosine);
}

double frame_bias(case_run *t, const extraction *how, int dim, double stretch, double direction) {
    static const double normal[3] = {0, 0, 1};
    const matrix axes = rotation(normal, direction), known = rotation(normal, 1);
    const matrix F = product(known, ONES, product(axes, (double[]){stretch, 1, 1}, axes));
    matrix R = rotation(normal, 0.9);
    extract(t, how, dim, 1, &F, &R);
    const matrix excess = product(R, ONES, known);
    return atan2(excess.m[1][0] - excess.m[0][1], excess.m[0][0] + excess.m[1][1]);
}
