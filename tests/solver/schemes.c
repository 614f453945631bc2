/* Properties of every method that the library's tables can be combined into. */
#include "tests/solver/tables.h"
#include "tests/support/sample.h"

enum { SWITCH_SETTINGS = 2 * 2 * 2 * 3 };

typedef void property(sample *body, const flexy_problem *problem);

/* Returns 1 if the property was tested, and 0 if the library refuses the combination. */
static int hold(property *test, flexy_problem problem) {
    problem.method.delta = 0.4;
    if (problem.method.scheme->has_degree && problem.method.degree > 3 && problem.body.dim == 3)
        problem.body.cells[0] = problem.body.cells[1] = problem.body.cells[2] = 1;
    flexy_model *model = NULL;
    const flexy_status status = flexy_model_new(&problem, &model, NULL);
    flexy_model_free(model);
    if (status == FLEXY_INVALID)
        return 0;
    sample body = sample_new(&problem);
    test(&body, &problem);
    sample_free(&body);
    return 1;
}

static void over_alignments(property *test, flexy_problem problem) {
    int tested = 0;
    for (const flexy_alignment *const *each = flexy_alignments(); *each; each++) {
        problem.method.alignment = *each;
        tested += hold(test, problem);
    }
    ck_assert_msg(tested > 0, "%s takes no alignment", problem.method.scheme->name);
}

static void over_switches(property *test, flexy_problem problem) {
    for (int k = 0; k < SWITCH_SETTINGS; k++) {
        problem.method.interior = k & 1 ? FLEXY_SIMPLIFIED : FLEXY_NAVIER;
        problem.method.differences = k & 2 ? FLEXY_FORWARD : FLEXY_CENTRAL;
        problem.method.boundary = k & 4 ? FLEXY_PLAIN : FLEXY_MIXED;
        problem.method.second_derivative = (flexy_derivative)(FLEXY_COVARIANT + k / 8);
        hold(test, problem);
    }
}

static void over_laws_and_extractors(property *test, flexy_problem problem) {
    for (const flexy_law *const *law = flexy_laws(); *law; law++) {
        for (const flexy_extractor *const *each = flexy_extractors(); *each; each++) {
            problem.material.law = *law;
            problem.method.rotation = *each;
            hold(test, problem);
        }
    }
}

/* One scheme in one dimension, as `index` picks them. */
static void over_methods(property *test, int index, double damping) {
    flexy_problem problem = warped_problem(scheme_at(index).dim);
    problem.method.scheme = scheme_at(index).scheme;
    problem.material.damping = damping;
    over_switches(test, problem);
    over_laws_and_extractors(test, problem);
    for (int degree = 1; degree <= (problem.method.scheme->has_degree ? FLEXY_MAX_DEGREE : 1);
         degree++) {
        problem.method.degree = degree;
        over_alignments(test, problem);
    }
}

#define FOR_EVERY_METHOD(test, damping)                                                            \
    TEST_EACH(test##_for_every_method, schemes_in_dims()) {                                        \
        over_methods(test, _i, damping);                                                           \
    }

#define ASSERT_SMALL(value, most)                                                                  \
    ck_assert_msg((value) <= (most), "%s is %g in %dD for %s, degree %d, %s, %s, %s", #value,      \
                  value, body->dim, problem->method.scheme->name, problem->method.degree,          \
                  problem->method.alignment->name, problem->method.rotation->name,                 \
                  problem->material.law->name)

/* Strains of about a tenth, however close the nodes are. */
static double *rough(sample *body) {
    const int degree = flexy_model_problem(body->model)->method.degree;
    return sample_noise(body, 0.03 / (degree * degree));
}

static double *turned_vectors(sample *body, tensor R, const double *field) {
    double *turned = sample_vector(body);
    for (size_t node = 0; node < body->nodes; node++)
        vector_store(turned, body->dim, node, tensor_apply(R, vector_at(field, body->dim, node)));
    return turned;
}

static void the_force_turns_with_the_input(sample *body, const flexy_problem *problem) {
    if (!problem->method.alignment->turns)
        return;
    const tensor R = random_rotation(body->dim);
    const double *u = rough(body), *v = rough(body), *f = sample_force(body, u, v);
    const double *turned =
        sample_force(body, sample_turned(body, R, u), turned_vectors(body, R, v));
    const double error = largest_gap(body->dofs, turned, turned_vectors(body, R, f)) /
                         largest_gap(body->dofs, f, NULL);
    ASSERT_SMALL(error, 1e-10);
}
FOR_EVERY_METHOD(the_force_turns_with_the_input, 0.3)

static void a_steady_drift_gives_no_force(sample *body, const flexy_problem *problem) {
    double *drift = sample_vector(body);
    for (size_t node = 0; node < body->nodes; node++)
        vector_store(drift, body->dim, node, (vector){{3, -2, 5}});
    const double force = largest_gap(body->dofs, sample_force(body, drift, drift), NULL);
    ASSERT_SMALL(force, 1e-12);
}
FOR_EVERY_METHOD(a_steady_drift_gives_no_force, 0.3)

static void the_tangent_is_the_derivative(sample *body, const flexy_problem *problem) {
    const double *u = sample_turned(body, random_rotation(body->dim), rough(body));
    const double error = tangent_gap(body, u, rough(body));
    ASSERT_SMALL(error, 1e-7);
}
FOR_EVERY_METHOD(the_tangent_is_the_derivative, 0.3)

TEST_EACH(the_undamped_tangent_is_the_derivative, schemes_in_dims()) {
    flexy_problem problem = warped_problem(scheme_at(_i).dim);
    problem.method.scheme = scheme_at(_i).scheme;
    over_alignments(the_tangent_is_the_derivative, problem);
}

TEST_EACH(the_tangent_is_the_derivative_across_periodic_seams, schemes_in_dims()) {
    static const double size[3] = {2, 1, 1.5};
    flexy_problem problem = block_problem(scheme_at(_i).dim, size, 3, 1, 2);
    problem.body.periodic[0] = problem.body.periodic[1] = true;
    problem.method.scheme = scheme_at(_i).scheme;
    problem.material.damping = 0.3;
    sample body = sample_new(&problem);
    double *direction = sample_vector(&body), *exact = sample_vector(&body);
    flexy_state_set(body.state, sample_noise(&body, 1e-7), NULL); /* which ties the images */
    memcpy(direction, flexy_displacement(body.state), body.dofs * sizeof *direction);
    const double *f = sample_force(&body, direction, direction);
    flexy_state_set(body.state, exact, exact);
    ASSERT_OK(flexy_force_variation(body.state, direction, 1, 1, exact, &error));
    ASSERT_BELOW(largest_gap(body.dofs, exact, f) / largest_gap(body.dofs, f, NULL), 1e-5);
    sample_free(&body);
}

/* The last axis is mirrored and halved, so that no two stretches cancel. */
TEST_EACH(an_inverted_body_has_an_exact_tangent_and_svds_force, 2 * 3) {
    flexy_problem problem = warped_problem(2 + _i % 2);
    problem.method.degree = 1 + _i / 2;
    sample body = sample_new(&problem);
    problem.method.rotation = flexy_extractor_named("svd");
    sample oracle = sample_new(&problem);
    tensor squash = IDENTITY;
    squash.m[body.dim - 1][body.dim - 1] = -0.4;
    const double *u =
        sample_turned(&body, tensor_mul(random_rotation(body.dim), squash), rough(&body));
    ASSERT_BELOW(
        largest_gap(body.dofs, sample_force(&body, u, NULL), sample_force(&oracle, u, NULL)),
        1e-13);
    ASSERT_BELOW(tangent_gap(&body, u, sample_vector(&body)), 1e-7);
    sample_free(&body);
    sample_free(&oracle);
}

/* The force on a strain of 1e-12 must be that on one of 1e-6, scaled. */
static void a_tiny_strain_keeps_its_digits(sample *body, const flexy_problem *problem) {
    double *u = rough(body), *f[2];
    for (int k = 0; k < 2; k++) {
        for (size_t dof = 0; dof < body->dofs; dof++)
            u[dof] *= 1e-6;
        f[k] = sample_force(body, u, NULL);
    }
    for (size_t dof = 0; dof < body->dofs; dof++)
        f[0][dof] *= 1e-6;
    const double error = largest_gap(body->dofs, f[0], f[1]) / largest_gap(body->dofs, f[0], NULL);
    ASSERT_SMALL(error, 1e-5);
}

TEST_EACH(tiny_strains_keep_their_digits, schemes_in_dims()) {
    flexy_problem problem = warped_problem(scheme_at(_i).dim);
    problem.method.scheme = scheme_at(_i).scheme;
    over_alignments(a_tiny_strain_keeps_its_digits, problem);
}
