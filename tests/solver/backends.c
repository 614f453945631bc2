/* Every SIMD back end that this processor has, against the scalar one. */
#include "base/threads.h"
#include "model/state.h"
#include "model/tangent.h"
#include "simd/backend.h"
#include "tests/support/sample.h"

#include <stdlib.h>

static const double BLOCK[3] = {2, 1, 0.5};

static void use_backend(const char *name) {
    ck_assert_int_eq(setenv("FLEXY_PATH", name, 1), 0);
    ck_assert_str_eq(flexy_backend(), name);
}

static sample sample_on(const char *path, const flexy_problem *problem) {
    use_backend(path);
    return sample_new(problem);
}

static bool is_vector_path(int rank) {
    return strcmp(flexy_backend_offered(rank), "scalar") != 0;
}

static double *variation_along(sample *body, const double *direction) {
    double *change = sample_vector(body);
    ASSERT_OK(flexy_force_variation(body->state, direction, 0.9, 0.4, change, &error));
    return change;
}

static double *warped_variation(sample *body, const double *u, const double *direction) {
    variation_along(body, direction); /* which makes room for a tangent */
    sample_force(body, u, NULL);
    const fx_tangent K = fx_linearise(body->state, (fx_coefficients){1, .is_warped = true});
    double *change = sample_vector(body);
    fx_operator_apply(&K.base, direction, change);
    return change;
}

static double energy_of(sample *body) {
    return fx_measure_strain(body->state).energy;
}

typedef const double *shaper(sample *body);

/* The force, the energy, and the tangent along a random direction, relative to their largest
 * entries. */
static void hold_to_oracle(const flexy_problem *problem, shaper *shape, double tolerance) {
    sample oracle = sample_on("scalar", problem);
    const double *u = shape(&oracle), *v = sample_noise(&oracle, 0.1);
    const double *direction = sample_noise(&oracle, 1), *force = sample_force(&oracle, u, v);
    const double *change = variation_along(&oracle, direction);
    const double energy = energy_of(&oracle);
    const size_t n = oracle.dofs;
    for (int rank = 0; is_vector_path(rank); rank++) {
        sample body = sample_on(flexy_backend_offered(rank), problem);
        ck_assert(body.state->passes.force != oracle.state->passes.force ||
                  body.state->passes.fused_force);
        ASSERT_BELOW(largest_gap(n, sample_force(&body, u, v), force) / largest_gap(n, force, NULL),
                     tolerance);
        ASSERT_BELOW(largest_gap(n, variation_along(&body, direction), change) /
                         largest_gap(n, change, NULL),
                     tolerance);
        ASSERT_NEAR(energy_of(&body), energy, tolerance * energy);
        sample_free(&body);
    }
    sample_free(&oracle);
}

static const double *turned(sample *body) {
    return sample_turned(body, random_rotation(body->dim), sample_noise(body, 0.002));
}

/* About half of the points are inside out. */
static const double *crumpled(sample *body) {
    return sample_noise(body, 1);
}

static const double *barely_strained(sample *body) {
    return sample_noise(body, 1e-14);
}

/* Schemes 0 to 5 are the variational one's degrees, less one; 6 and 7 are nodal and original. */
enum { SCHEMES = FLEXY_MAX_DEGREE + 2 };

static flexy_problem problem_of(int dim, int scheme) {
    flexy_problem problem = warped_problem(dim);
    if (scheme < FLEXY_MAX_DEGREE)
        problem.method.degree = scheme + 1;
    else
        problem.method.scheme = flexy_scheme_named(scheme % 2 ? "original" : "nodal");
    if (dim == 3 && scheme > 2 && scheme < FLEXY_MAX_DEGREE) /* the oracle is slow */
        problem.body.cells[0] = problem.body.cells[2] = 1;
    return problem;
}

TEST_EACH(every_degree_and_scheme_agrees, 2 * SCHEMES) {
    flexy_problem problem = problem_of(2 + _i % 2, _i / 2);
    problem.material.young_factor.constant[0] = 1.7;
    hold_to_oracle(&problem, barely_strained, 1e-12);
    hold_to_oracle(&problem, crumpled, 1e-9);
    problem.material.damping = 0.3;
    hold_to_oracle(&problem, turned, 1e-11);
}

TEST_EACH(every_alignment_and_extractor_agrees, 2 * 2 * 2) {
    flexy_problem problem = problem_of(2 + _i % 2, _i / 4 ? FLEXY_MAX_DEGREE : 1);
    problem.material.damping = _i / 2 % 2 ? 0.3 : 0;
    problem.method.delta = 0.3;
    for (const flexy_alignment *const *alignment = flexy_alignments(); *alignment; alignment++) {
        if (_i / 4 && *alignment == flexy_alignment_named("element"))
            continue; /* differences have no elements */
        problem.method.alignment = *alignment;
        for (const flexy_extractor *const *rotation = flexy_extractors(); *rotation; rotation++) {
            problem.method.rotation = *rotation;
            hold_to_oracle(&problem, turned, 1e-11);
        }
    }
}

TEST_EACH(every_law_agrees, 2 * 2 * 2) {
    flexy_problem problem = problem_of(2 + _i % 2, _i / 4);
    problem.material.damping = _i / 2 % 2 ? 0.3 : 0;
    problem.material.young_factor.constant[0] = 1.7;
    for (const flexy_law *const *law = flexy_laws(); *law; law++) {
        problem.material.law = *law;
        hold_to_oracle(&problem, turned, 1e-11);
        hold_to_oracle(&problem, barely_strained, 1e-12);
        if (*law != flexy_law_named("neo-hookean"))
            hold_to_oracle(&problem, crumpled, *law == flexy_law_named("stvk") ? 1e-11 : 1e-9);
    }
}

/* Stretches from 1/20 to 20 lie on both sides of every bound in the kernels, and the small strains
 * take the logarithm through all of its first interval. */
TEST_EACH(every_law_agrees_at_any_stretch, 2) {
    enum { TRIALS = 300 };
    const int dim = 2 + _i;
    flexy_problem problem = block_problem(dim, BLOCK, 1, 1, 1);
    problem.method.degree = 1;
    for (const flexy_law *const *law = flexy_laws(); *law; law++) {
        problem.material.law = *law;
        sample oracle = sample_on("scalar", &problem);
        for (int rank = 0; is_vector_path(rank); rank++) {
            sample body = sample_on(flexy_backend_offered(rank), &problem);
            ck_assert(body.state->passes.fused_force && body.state->passes.fused_strain);
            for (int trial = 0; trial < TRIALS; trial++) {
                const double most = (const double[]){1.2, 3, 20}[trial % 3];
                tensor S = IDENTITY;
                for (int a = 0; a < dim; a++)
                    S.m[a][a] = pow(most, random_between(-1, 1));
                const double *u = sample_turned(
                    &oracle, tensor_mul(random_rotation(dim), tensor_mul(S, random_rotation(dim))),
                    sample_vector(&oracle));
                const double *force = sample_force(&oracle, u, NULL), energy = energy_of(&oracle);
                /* Round-off in J grows as the ratio of the stretches does. */
                const double tolerance = most < 20 ? 1e-12 : 1e-10;
                ASSERT_BELOW(largest_gap(body.dofs, sample_force(&body, u, NULL), force),
                             tolerance * largest_gap(body.dofs, force, NULL));
                ASSERT_NEAR(energy_of(&body), energy, tolerance * energy);
            }
            sample_free(&body);
        }
        sample_free(&oracle);
    }
}

TEST_EACH(an_inverted_neo_hookean_body_has_no_force_and_an_infinite_energy, 2) {
    flexy_problem problem = problem_of(2 + _i, 0);
    problem.material.law = flexy_law_named("neo-hookean");
    for (int rank = 0; flexy_backend_offered(rank); rank++) {
        sample body = sample_on(flexy_backend_offered(rank), &problem);
        ck_assert(isnan(largest_gap(body.dofs, sample_force(&body, crumpled(&body), NULL), NULL)));
        ck_assert(energy_of(&body) == INFINITY);
        sample_free(&body);
    }
}

/* A warped tangent is the law's at rest, turned; which for `arap` and `metric` is not Hooke's. */
TEST_EACH(every_laws_warped_tangent_agrees, 2) {
    flexy_problem problem = problem_of(2 + _i, 0);
    for (const flexy_law *const *law = flexy_laws(); *law; law++) {
        problem.material.law = *law;
        sample oracle = sample_on("scalar", &problem);
        const double *u = turned(&oracle), *direction = sample_noise(&oracle, 1);
        const double *change = warped_variation(&oracle, u, direction);
        for (int rank = 0; is_vector_path(rank); rank++) {
            sample body = sample_on(flexy_backend_offered(rank), &problem);
            ASSERT_BELOW(largest_gap(body.dofs, warped_variation(&body, u, direction), change),
                         1e-11 * largest_gap(body.dofs, change, NULL));
            sample_free(&body);
        }
        sample_free(&oracle);
    }
}

TEST_EACH(the_projected_term_agrees_at_every_degree, 2 * FLEXY_MAX_DEGREE) {
    flexy_problem problem = problem_of(2 + _i % 2, _i / 2);
    problem.method.volumetric = FLEXY_VOLUMETRIC_PROJECTED;
    problem.material.poisson = 0.49;
    problem.material.young_factor.constant[0] = 1.7;
    hold_to_oracle(&problem, barely_strained, 1e-12);
    if (_i / 2 < 3)
        hold_to_oracle(&problem, crumpled, 1e-9);
    problem.material.damping = 0.3;
    hold_to_oracle(&problem, turned, 1e-11);
}

TEST_EACH(the_projected_term_agrees_for_every_law_and_alignment, 2 * 2) {
    flexy_problem problem = problem_of(2 + _i % 2, 1);
    problem.method.volumetric = FLEXY_VOLUMETRIC_PROJECTED;
    problem.material.poisson = 0.49;
    problem.material.damping = _i / 2 ? 0.3 : 0;
    for (const flexy_law *const *law = flexy_laws(); *law; law++) {
        if (!fx_dilatation_of(problem.material.law = *law))
            continue;
        hold_to_oracle(&problem, turned, 1e-11);
        hold_to_oracle(&problem, barely_strained, 1e-12);
    }
    problem.material.law = flexy_laws()[0];
    for (const flexy_alignment *const *alignment = flexy_alignments(); *alignment; alignment++) {
        problem.method.alignment = *alignment;
        hold_to_oracle(&problem, turned, 1e-11);
    }
}

TEST_EACH(every_switch_agrees, 2 * 2 * 2 * 2 * 3) {
    flexy_problem problem = problem_of(2 + _i % 2, FLEXY_MAX_DEGREE);
    problem.material.damping = 0.3;
    problem.method.interior = _i / 2 % 2 ? FLEXY_NAVIER : FLEXY_SIMPLIFIED;
    problem.method.differences = _i / 4 % 2 ? FLEXY_CENTRAL : FLEXY_FORWARD;
    problem.method.boundary = _i / 8 % 2 ? FLEXY_MIXED : FLEXY_PLAIN;
    problem.method.second_derivative = (flexy_derivative)(FLEXY_COVARIANT + _i / 16);
    hold_to_oracle(&problem, turned, 1e-11);
}

/* From one cell to several runs of elements, with any axis the longest, and any periodic. */
TEST_EACH(every_shape_of_grid_agrees, 36) {
    seed_random(_i);
    const int dim = 2 + _i % 2, most = _i < 12 ? 2 : dim == 2 ? 30 : 9;
    flexy_problem problem = rippled_problem(dim, BLOCK, 1 + random_below(most),
                                            1 + random_below(most), 1 + random_below(most));
    problem.method = problem_of(dim, _i / 2 % 3 ? FLEXY_MAX_DEGREE - 1 + _i / 2 % 3 : 0).method;
    for (int a = 0; a < dim; a++)
        problem.body.periodic[a] = problem.body.cells[a] > 1 && random_below(3) == 0;
    hold_to_oracle(&problem, barely_strained, 1e-12);
}

/* Its runs of simplices end within a batch, and the fused kernels take several batches at once. */
TEST_EACH(the_simplex_scheme_agrees, 2 * 2) {
    flexy_problem problem = rippled_problem(2 + _i % 2, BLOCK, _i % 2 ? 3 : 13, 7, 5);
    problem.method.scheme = flexy_scheme_named("simplex");
    problem.method.degree = 1;
    problem.body.periodic[1] = _i / 2;
    hold_to_oracle(&problem, barely_strained, 1e-12);
    hold_to_oracle(&problem, crumpled, 1e-9);
    problem.body.periodic[1] = false; /* or else a turn would invert it */
    problem.material.damping = 0.3;
    problem.material.law = flexy_law_named("neo-hookean");
    hold_to_oracle(&problem, turned, 1e-11);
}

/* Rows of hexahedra are read and written in whole vectors; some batches here straddle two rows. */
TEST(rows_of_hexahedra_agree) {
    flexy_problem problem = rippled_problem(3, BLOCK, 9, 9, 10);
    problem.method.degree = 1;
    problem.material.damping = 0.3;
    hold_to_oracle(&problem, turned, 1e-11);
}

/* A body squashed flat has one rotation still. On a line or a point it has many, but its force is
 * finite whichever is taken. */
TEST_EACH(degenerate_bodies_agree, 2 * 2 * 3) {
    const int dim = 2 + _i % 2, kept = _i / 4;
    flexy_problem problem = block_problem(dim, BLOCK, 3, 2, 2);
    problem.method = problem_of(dim, _i / 2 % 2 ? FLEXY_MAX_DEGREE : 1).method;
    sample oracle = sample_on("scalar", &problem);
    tensor squash = ZERO_TENSOR;
    for (int a = 0; a < kept; a++)
        squash.m[a][a] = 1;
    const double *u =
        sample_turned(&oracle, tensor_mul(random_rotation(dim), squash), sample_vector(&oracle));
    const double *force = sample_force(&oracle, u, NULL);
    for (int rank = 0; is_vector_path(rank); rank++) {
        sample body = sample_on(flexy_backend_offered(rank), &problem);
        const double gap = largest_gap(body.dofs, sample_force(&body, u, NULL), force);
        ck_assert(isfinite(gap));
        if (kept >= dim - 1)
            ASSERT_BELOW(gap, 1e-11);
        sample_free(&body);
    }
    sample_free(&oracle);
}

/* Plain, inverted, singular, tiny, huge and not finite, side by side in the lanes. */
static tensor awkward_gradient(int dim) {
    static const double last[] = {1, 1, 1, -0.2, -0.9, 0, 1e-9},
                        size[] = {1, 1, 1, 1e-12, 1e12, 1e-120, 1e120, NAN};
    tensor S = IDENTITY;
    for (int a = 0; a < dim; a++)
        S.m[a][a] = a < dim - 1 ? random_between(1, 2)
                                : random_between(0.5, 1) * last[random_below(LENGTH(last))];
    tensor F = tensor_mul(random_rotation(dim), tensor_mul(S, random_rotation(dim)));
    F = tensor_scale(size[random_below(LENGTH(size))], F);
    if (dim == 2)
        F = (tensor){{{F.m[0][0], F.m[0][1]}, {F.m[1][0], F.m[1][1]}, {0, 0, 1}}};
    return F;
}

TEST_EACH(rotations_agree_with_the_svd_whatever_shares_their_lanes, 2) {
    enum { COUNT = 1003 };
    const int dim = 2 + _i;
    static tensor F[COUNT], R[COUNT];
    for (int p = 0; p < COUNT; p++)
        F[p] = awkward_gradient(dim);
    for (int rank = 0; flexy_backend_offered(rank); rank++) {
        use_backend(flexy_backend_offered(rank));
        fx_current_backend()->polar(dim, COUNT, (double *)F, (double *)R, NULL);
        for (int p = 0; p < COUNT; p++) {
            tensor exact, alone;
            fx_svd.descriptor.extract(dim, 1, (double *)&F[p], (double *)&exact, NULL);
            fx_current_backend()->polar(dim, 1, (double *)&F[p], (double *)&alone, NULL);
            ck_assert(isnan(R[p].m[0][0]) == isnan(F[p].m[0][0]));
            if (isnan(F[p].m[0][0]))
                continue;
            ASSERT_BELOW(largest_gap(9, (double *)&R[p], (double *)&exact), 1e-13);
            ASSERT_BELOW(largest_gap(9, (double *)&R[p], (double *)&alone), 0);
        }
    }
}

TEST_EACH(results_do_not_depend_on_the_number_of_threads, 4) {
    flexy_problem problem = _i % 3 == 0 ? rippled_problem(3, BLOCK, 17, 23, 19)
                                        : rippled_problem(2, BLOCK, 230, _i == 1 ? 25 : 220, 1);
    problem.method = problem_of(2, _i < 2 ? _i : FLEXY_MAX_DEGREE).method;
    if (_i == 3) {
        problem.method.scheme = flexy_scheme_named("simplex");
        problem.body.cells[0] = 20;
    }
    sample body = sample_new(&problem);
    ck_assert(body.model->discrete.points.count >= FX_THREADED_POINTS);
    const double *u = turned(&body), *direction = sample_noise(&body, 1);
    flexy_set_threads(1);
    const double *force = sample_force(&body, u, NULL), *change = variation_along(&body, direction);
    for (int threads = 2; threads <= 5; threads += 3) {
        flexy_set_threads(threads);
        ASSERT_BELOW(largest_gap(body.dofs, sample_force(&body, u, NULL), force), 0);
        ASSERT_BELOW(largest_gap(body.dofs, variation_along(&body, direction), change), 0);
    }
    sample_free(&body);
}

TEST(an_unknown_path_is_refused) {
    const flexy_problem problem = warped_problem(2);
    sample body = sample_new(&problem);
    ck_assert_int_eq(setenv("FLEXY_PATH", "avx3", 1), 0);
    ck_assert_ptr_null(flexy_backend());
    flexy_state *state;
    flexy_error error;
    ck_assert_int_eq(flexy_state_new(body.model, &state, &error), FLEXY_INVALID);
    ASSERT_CONTAINS(error.message, "FLEXY_PATH names no back end of this processor");
    ASSERT_CONTAINS(error.message, "baseline, scalar");
    sample_free(&body);
}
