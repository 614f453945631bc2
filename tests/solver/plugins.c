/* Descriptors of the user's own, passed straight to the library. */
#include "tests/support/sample.h"

#include <pthread.h>
#include <string.h>

/* A force routine that borrows its answers from a built-in scheme on the same grid. */
static sample lender;
static int force_calls;

static void borrowed_force(const flexy_mesh *mesh, const double *u, double *f) {
    ck_assert_uint_eq(mesh->nodes, lender.nodes);
    force_calls++;
    flexy_state_set(lender.state, u, NULL);
    flexy_internal_force(lender.state, f);
}

static void borrowed_variation(const flexy_mesh *mesh, const double *u, const double *du,
                               double *df) {
    (void)mesh;
    flexy_state_set(lender.state, u, NULL);
    ASSERT_OK(flexy_force_variation(lender.state, du, 1, 0, df, &error));
}

static const struct {
    const char *scheme;
    int degree, reach;
    double damping;
    bool has_tangent;
} LOANS[] = {{"variational", 1, 0, 0.3},
             {"variational", 2, 0, 0.3},
             {"variational", 2, 0, 0, true},
             {"nodal", 1, 0},
             {"springs", 1, 1}};

TEST_EACH(a_routine_has_the_force_and_tangent_of_the_scheme_that_it_wraps, 2 * LENGTH(LOANS)) {
    const int dim = 2 + _i % 2, k = _i / 2;
    flexy_problem problem = warped_problem(dim);
    problem.body.cells[0] = 7;
    problem.method.scheme = flexy_scheme_named(LOANS[k].scheme);
    problem.method.degree = LOANS[k].degree;
    lender = sample_new(&problem);
    problem.material.damping = LOANS[k].damping;
    sample ours = sample_new(&problem);
    problem.method.scheme = &(flexy_scheme){
        "borrowed", .has_degree = true, .reach = LOANS[k].reach, .force = borrowed_force,
        .variation = LOANS[k].has_tangent ? borrowed_variation : NULL};
    sample theirs = sample_new(&problem);

    const double *u = sample_noise(&ours, 0.005), *v = sample_noise(&ours, 0.1);
    ASSERT_BELOW(largest_gap(ours.dofs, sample_force(&ours, u, v), sample_force(&theirs, u, v)),
                 1e-12);
    const double *direction = sample_noise(&ours, 1);
    double *exact = sample_vector(&ours), *found = sample_vector(&ours);
    ASSERT_OK(flexy_force_variation(ours.state, direction, 1, 0.5, exact, &error));
    force_calls = 0;
    ASSERT_OK(flexy_force_variation(theirs.state, direction, 1, 0.5, found, &error));
    ASSERT_BELOW(largest_gap(ours.dofs, exact, found), 1e-8 * largest_gap(ours.dofs, exact, NULL));
    const double colours = dim * pow(2 * (LOANS[k].degree + LOANS[k].reach) + 1, dim);
    ASSERT_BELOW(force_calls, LOANS[k].has_tangent ? 0 : 2 * colours);
    ck_assert(isnan(sample_probe(&theirs, FLEXY_ENERGY, NULL).m[0][1]));
    sample_free(&theirs);
    sample_free(&ours);
    sample_free(&lender);
}

/* Hooke's law times a parameter, rounded to the precision that a second one gives. */
static int running;
static pthread_t caller;

static void scaled_stress(const flexy_moduli *moduli, const double *H, const double *R, double *P) {
    if (!pthread_equal(pthread_self(), caller) || moduli->state != &running ||
        !isfinite(largest_gap(9, H, NULL)))
        ck_abort_msg("called from another thread, without its state, or with NaN");
    flexy_law_named("hooke")->stress(moduli, H, R, P);
    const double grain = moduli->parameters[1];
    for (int k = 0; k < 9; k++)
        P[k] = moduli->parameters[0] * (grain > 0 ? grain * round(P[k] / grain) : P[k]);
}

static const char *count_start(const double *parameters, const flexy_mesh *mesh, void **state) {
    ck_assert(!mesh);
    running += parameters[0] > 0;
    *state = &running;
    caller = pthread_self();
    return parameters[0] > 0 ? NULL : "the factor is not positive";
}

static void count_stop(void *state) {
    --*(int *)state;
}

static flexy_law scaled_law(const flexy_parameter *parameters) {
    return (flexy_law){"scaled", .stress = scaled_stress,
                       .traits = {.accuracy = parameters[1].value,
                                  .parameters = parameters,
                                  .start = count_start,
                                  .stop = count_stop}};
}

#define FACTOR_AND_GRAIN(factor, grain)                                                            \
    ((const flexy_parameter[]){{"factor", factor}, {"grain", grain}, {0}})

TEST(each_model_has_its_own_parameters_and_stops_what_it_started) {
    const flexy_law laws[] = {scaled_law(FACTOR_AND_GRAIN(1, 0)),
                              scaled_law(FACTOR_AND_GRAIN(2, 0)),
                              scaled_law(FACTOR_AND_GRAIN(0, 0))};
    flexy_problem problem = warped_problem(3);
    sample body[2];
    for (int k = 0; k < 2; k++) {
        problem.material.law = &laws[k];
        body[k] = sample_new(&problem);
    }
    problem.material.law = &laws[2];
    flexy_model *refused;
    flexy_error why;
    ck_assert_int_eq(flexy_model_new(&problem, &refused, &why), FLEXY_INVALID);
    ASSERT_CONTAINS(why.message, "the factor is not positive");
    ck_assert_int_eq(running, 2);

    double *u = sample_noise(&body[0], 0.01);
    ASSERT_NEAR(sample_force(&body[1], u, NULL)[4], 2 * sample_force(&body[0], u, NULL)[4], 1e-15);
    ASSERT_BELOW(tangent_gap(&body[1], u, sample_vector(&body[1])), 1e-6);
    u[0] = NAN;
    ck_assert(isnan(sample_force(&body[0], u, NULL)[0]));
    sample_free(&body[0]);
    sample_free(&body[1]);
    ck_assert_int_eq(running, 0);
}

TEST(a_law_is_called_from_one_thread_on_a_large_grid) {
    const flexy_law law = scaled_law(FACTOR_AND_GRAIN(1, 0));
    flexy_problem problem = block_problem(2, (const double[]){1, 1, 1}, 100, 100, 1);
    problem.material.law = &law;
    flexy_set_threads(4);
    sample body = sample_new(&problem);
    ASSERT_BELOW(largest_gap(body.dofs, sample_force(&body, NULL, NULL), NULL), 0);
    sample_free(&body);
}

/* The tip's deflection under a slight load, and the steps that it took. */
static double bend(const flexy_law *law, const char *integrator, uint64_t *steps) {
    flexy_problem problem = block_problem(2, (const double[]){4, 1, 1}, 4, 1, 1);
    problem.material.law = law;
    problem.supports = &(flexy_support){flexy_face(0, 0)};
    problem.loads = &(flexy_load){FLEXY_GRAVITY, .value = {{0, -1e-4}}};
    problem.support_count = problem.load_count = 1;
    sample body = sample_new(&problem);
    const flexy_static_options statics = flexy_static_defaults();
    flexy_dynamic_options motion = flexy_dynamic_defaults();
    motion.integrator = integrator ? flexy_integrator_named(integrator) : NULL;
    motion.end = 20;
    motion.frames = 1;
    motion.tolerance = 1e-11;
    motion.step = integrator && flexy_is_implicit(motion.integrator) ? 1 : 0;
    ASSERT_OK(integrator ? flexy_solve_dynamic(body.state, &motion, &error)
                         : flexy_solve_static(body.state, &statics, &error));
    const flexy_place tip = flexy_face(0, 1);
    const double deflection = sample_probe(&body, FLEXY_DISPLACEMENT, &tip).m[0][1];
    *steps = flexy_work_done(body.state).steps;
    sample_free(&body);
    return deflection;
}

static const char *const SOLVERS[] = {NULL, "rk45", "midpoint"};

TEST_EACH(the_solvers_allow_for_stated_noise, LENGTH(SOLVERS)) {
    const flexy_law noisy = scaled_law(FACTOR_AND_GRAIN(1, 1e-6));
    uint64_t clean_steps, noisy_steps;
    const double exact = bend(flexy_laws()[0], SOLVERS[_i], &clean_steps);
    ASSERT_NEAR(bend(&noisy, SOLVERS[_i], &noisy_steps), exact, 0.01 * fabs(exact));
    ASSERT_BELOW((double)noisy_steps, 2 * (double)clean_steps);
}

static void single_stress(const flexy_moduli *moduli, const double *H, const double *R, double *P) {
    double rounded[9];
    for (int k = 0; k < 9; k++)
        rounded[k] = (float)(H[k] + (k % 4 == 0)) - (double)(k % 4 == 0);
    flexy_law_named("neo-hookean")->stress(moduli, rounded, R, P);
}

TEST(a_slender_beam_in_single_precision_is_solved_to_its_noise) {
    const flexy_law single = {"single", .objective = true, .stress = single_stress,
                              .traits = {.promises = FLEXY_KEEPS_ENERGY, .accuracy = 1e-6}};
    const flexy_place tip = flexy_face(0, 1);
    const flexy_static_options statics = flexy_static_defaults();
    flexy_problem problem = block_problem(2, (const double[]){20, 1, 1}, 16, 1, 1);
    problem.method.degree = 4;
    problem.supports = &(flexy_support){flexy_face(0, 0)};
    problem.loads = &(flexy_load){FLEXY_FORCE, tip, {{0, -1e-4}}};
    problem.support_count = problem.load_count = 1;
    double deflection[2];
    for (int k = 0; k < 2; k++) {
        problem.material.law = k ? &single : flexy_law_named("neo-hookean");
        sample body = sample_new(&problem);
        ASSERT_OK(flexy_solve_static(body.state, &statics, &error));
        deflection[k] = sample_probe(&body, FLEXY_DISPLACEMENT, &tip).m[0][1];
        sample_free(&body);
    }
    ASSERT_NEAR(deflection[1], deflection[0], 1e-4 * fabs(deflection[0]));
}

/* The rotation of F's first column, which is not the polar one. */
static void first_column(int dim, size_t count, const double *F, double *R,
                         const flexy_method *method) {
    (void)dim, (void)method;
    for (size_t p = 0; p < count; p++, F += 9, R += 9) {
        const double c = F[0] / hypot(F[0], F[3]), s = F[3] / hypot(F[0], F[3]);
        memcpy(R, (double[9]){c, -s, 0, s, c, 0, 0, 0, 1}, 9 * sizeof *R);
    }
}

TEST_EACH(the_tangent_follows_an_extractor_that_is_not_polar, 3) {
    flexy_problem problem = warped_problem(2);
    problem.method.rotation = &(flexy_extractor){"first-column", .extract = first_column};
    problem.method.alignment = flexy_alignment_named(_i == 1 ? "window" : "local");
    problem.method.scheme = flexy_scheme_named(_i == 2 ? "simplex" : "variational");
    sample body = sample_new(&problem);
    ASSERT_BELOW(tangent_gap(&body, sample_noise(&body, 0.02), sample_vector(&body)), 1e-6);
    sample_free(&body);
}

TEST_EACH(a_routine_refuses_what_it_would_not_heed, 5) {
    static const char *const subjects[] = {"method.alignment", "method.rotation", "material.law",
                                           "body.periodic", "method.scheme"};
    flexy_problem problem = block_problem(2, (const double[]){1, 1, 1}, 3, 3, 1);
    problem.method.scheme = &(flexy_scheme){"borrowed", .reach = 1, .force = borrowed_force,
                                            .traits.only_dim = _i == 4 ? 3 : 0};
    problem.method.alignment = flexy_alignments()[_i == 0];
    problem.method.rotation = flexy_extractors()[_i == 1];
    problem.material.law = flexy_laws()[_i == 2];
    problem.body.periodic[0] = _i == 3;
    flexy_model *model;
    flexy_error why;
    ck_assert_int_eq(flexy_model_new(&problem, &model, &why), FLEXY_INVALID);
    ck_assert_str_eq(why.subject, subjects[_i]);
}
