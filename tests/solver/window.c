#include "align/align.h"
#include "tests/support/sample.h"

enum { MOST_ALONG = 7, MOST_POINTS = MOST_ALONG * MOST_ALONG * MOST_ALONG };

/* The share of point k's slab, and of its periodic images, that lies within delta of point i. */
static double share(const flexy_lattice *points, int a, int i, int k, double delta) {
    const double *x = points->coordinate[a];
    const double low = k == 0 ? 0 : (x[k - 1] + x[k]) / 2;
    const double high = k + 1 == points->shape[a] ? 1 : (x[k] + x[k + 1]) / 2;
    const int laps = points->periodic[a];
    const double reach = laps ? fmin(delta, 0.5) : delta;
    double covered = 0;
    for (int lap = -laps; lap <= laps; lap++)
        covered += fmax(0, fmin(high + lap, x[i] + reach) - fmax(low + lap, x[i] - reach));
    return covered / (high - low);
}

static tensor direct_mean(const flexy_lattice *points, const tensor *F, int p, double delta) {
    tensor sum = ZERO_TENSOR;
    double total = 0;
    for (int q = 0; q < (int)points->count; q++) {
        double weight = points->mass[q];
        for (int a = 0, stride = 1; a < 3; stride *= points->shape[a++])
            weight *= share(points, a, p / stride % points->shape[a], q / stride % points->shape[a],
                            delta);
        sum = tensor_axpy(sum, weight, F[q]);
        total += weight;
    }
    return tensor_scale(1 / total, sum);
}

TEST_EACH(the_window_is_the_direct_mean_on_any_lattice, 40) {
    seed_random(_i);
    static double coordinate[3][MOST_ALONG], mass[MOST_POINTS], spare[18 * MOST_POINTS];
    static tensor F[MOST_POINTS], mean[MOST_POINTS];
    flexy_lattice points = {.count = 1, .mass = mass, .spare = spare};
    for (int a = 0; a < 3; a++) {
        const int n = points.shape[a] = a == 0 ? 2 + random_below(6) : 1 + random_below(MOST_ALONG);
        for (int k = 0; k < n; k++)
            coordinate[a][k] = (k + random_between(0, 1)) / n;
        points.coordinate[a] = coordinate[a];
        points.periodic[a] = random_below(3) == 0;
        points.count *= (size_t)n;
    }
    for (size_t p = 0; p < points.count; p++) {
        mass[p] = random_between(0.1, 3);
        mean[p] = F[p] = tensor_scale(random_between(0.5, 2), random_rotation(3));
    }
    const flexy_method method = {.alignment = &fx_window, .delta = pow(random_between(0.1, 1), 2)};
    fx_window.blend(&points, (double *)mean, &method);
    for (int p = 0; p < (int)points.count; p++) {
        const tensor direct = direct_mean(&points, F, p, method.delta);
        ASSERT_BELOW(largest_gap(9, (double *)&mean[p], (const double *)&direct), 1e-12);
    }
}

/* One cell of simplices is the lattice that needs the most scratch space for its size. */
TEST_EACH(the_narrowest_window_is_local, 2 * 3) {
    flexy_problem problem = warped_problem(2 + _i % 2);
    problem.method.scheme =
        flexy_scheme_named((const char *[]){"variational", "nodal", "simplex"}[_i / 2]);
    problem.body.cells[0] = problem.body.cells[1] = problem.body.cells[2] = 1;
    sample local = sample_new(&problem);
    problem.method.alignment = &fx_window;
    problem.method.delta = 1e-300;
    sample window = sample_new(&problem);
    const double *u = sample_turned(&local, random_rotation(local.dim), sample_noise(&local, 0.02));
    ASSERT_BELOW(
        largest_gap(local.dofs, sample_force(&local, u, NULL), sample_force(&window, u, NULL)),
        1e-13);
    const tensor R[2] = {sample_probe(&local, FLEXY_ROTATION, NULL),
                         sample_probe(&window, FLEXY_ROTATION, NULL)};
    ASSERT_BELOW(largest_gap(9, (const double *)&R[0], (const double *)&R[1]), 1e-12);
    sample_free(&local);
    sample_free(&window);
}
