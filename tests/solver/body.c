#include "tests/solver/tables.h"
#include "tests/support/sample.h"

static const double BLOCK[3] = {2, 1, 0.5}, MIRRORED[3] = {-2, 1, 0.5};

/* The index picks the dimension and the scheme. */
static flexy_problem block_for(int index, const double size[3]) {
    flexy_problem problem = block_problem(scheme_at(index).dim, size, 3, 2, 2);
    problem.method.scheme = scheme_at(index).scheme;
    return problem;
}

static double total_mass(const sample *body) {
    double mass = 0;
    for (size_t node = 0; node < body->nodes; node++)
        mass += flexy_node_mass(body->model, node);
    return mass;
}

TEST_EACH(a_block_of_either_handedness_has_its_mass_and_centre, schemes_in_dims()) {
    for (const double *size = BLOCK; size; size = size == BLOCK ? MIRRORED : NULL) {
        flexy_problem problem = block_for(_i, size);
        problem.material.density = 3;
        sample body = sample_new(&problem);
        ASSERT_NEAR(total_mass(&body), 3 * (body.dim == 2 ? 2 : 1), 1e-13);
        for (int i = 0; i < 3; i++)
            ASSERT_NEAR(sample_probe(&body, FLEXY_CENTRE, NULL).m[0][i],
                        i < body.dim ? size[i] / 2 : 0, 1e-14);
        sample_free(&body);
    }
}

TEST_EACH(a_mirrored_body_has_mirrored_forces_and_pressure, schemes_in_dims()) {
    const flexy_load pressure = {FLEXY_PRESSURE, flexy_face(1, 1), {{2}}};
    sample body[2];
    double *f[2], *load[2];
    for (int k = 0; k < 2; k++) {
        flexy_problem problem = block_for(_i, k ? MIRRORED : BLOCK);
        problem.loads = &pressure;
        problem.load_count = 1;
        body[k] = sample_new(&problem);
        seed_random(1);
        double *u = sample_noise(&body[k], 0.02);
        for (size_t dof = 0; k && dof < body[k].dofs; dof += (size_t)body[k].dim)
            u[dof] = -u[dof];
        f[k] = sample_force(&body[k], u, NULL);
        flexy_load_force(body[k].state, load[k] = sample_vector(&body[k]));
    }
    for (size_t dof = 0; dof < body->dofs; dof++) {
        ASSERT_NEAR(f[1][dof], dof % (size_t)body->dim ? f[0][dof] : -f[0][dof], 1e-14);
        ASSERT_NEAR(load[1][dof], load[0][dof], 1e-14);
    }
    sample_free(&body[0]);
    sample_free(&body[1]);
}

TEST_EACH(a_node_owns_half_a_cell_for_each_face_that_it_lies_on, 2) {
    flexy_problem problem = block_for(_i, BLOCK);
    problem.method.scheme = flexy_scheme_named("nodal");
    sample body = sample_new(&problem);
    for (size_t node = 0; node < body.nodes; node++) {
        const flexy_point point = flexy_node_point(body.model, node);
        double volume = 1;
        for (int a = 0; a < (_i ? 3 : 2); a++)
            volume *= BLOCK[a] / problem.body.cells[a] / (fmod(point.box[a], 1) == 0 ? 2 : 1);
        ASSERT_NEAR(flexy_node_mass(body.model, node), volume, 1e-15);
    }
    sample_free(&body);
}

static void quarter_ring(const flexy_point *point, const void *context, double X[3]) {
    (void)context;
    X[0] = (1 + point->box[1]) * cos(FX_PI / 2 * point->box[0]);
    X[1] = (1 + point->box[1]) * sin(FX_PI / 2 * point->box[0]);
    X[2] = point->box[2];
}

static void radius_squared(const flexy_point *point, const void *context, double value[3]) {
    (void)context;
    value[0] = point->rest[0] * point->rest[0] + point->rest[1] * point->rest[1];
}

TEST_EACH(the_mass_of_a_curved_graded_body_converges_at_twice_the_degree, 2 * 3) {
    double error[2];
    for (int level = 0; level < 2; level++) {
        flexy_problem problem = block_problem(2 + _i % 2, BLOCK, 4 << level, 4 << level, 1);
        problem.body.map.function = quarter_ring;
        problem.material.density_factor.function = radius_squared;
        problem.method.degree = 1 + _i / 2;
        sample body = sample_new(&problem);
        error[level] = total_mass(&body) - FX_PI / 2 * (16 - 1) / 4;
        sample_free(&body);
    }
    const int order = 2 * (1 + _i / 2);
    ASSERT_NEAR(log2(error[0] / error[1]), order, 0.2);
}

static void spoilt_map(const flexy_point *point, const void *fault, double X[3]) {
    const double u = point->box[0], v = point->box[1];
    const double along[] = {sin(3 * u), u * (1 - 2.1 * v), v, 1 / (u - 1), sqrt(u - 0.5), 1e60 * u};
    X[0] = along[*(const int *)fault];
    X[1] = v;
    X[2] = point->box[2];
}

static void assert_refused(const flexy_problem *problem, const char *subject, const char *cause) {
    flexy_model *model = NULL;
    flexy_error error;
    ck_assert_int_eq(flexy_model_new(problem, &model, &error), FLEXY_INVALID);
    ck_assert_ptr_null(model);
    ck_assert_str_eq(error.subject, subject);
    ASSERT_CONTAINS(error.message, cause);
}

TEST_EACH(a_bad_map_is_refused_with_its_cause, schemes_in_dims()) {
    static const char *const causes[] = {"folds at u =",         "folds at u =",         "flattens",
                                         "not finite at u = 1,", "not finite at u = 0,", "size"};
    for (int fault = 0; fault < LENGTH(causes); fault++) {
        flexy_problem problem = block_for(_i, BLOCK);
        problem.body.cells[0] = 4;
        problem.body.map = (flexy_field){.function = spoilt_map, .context = &fault};
        assert_refused(&problem, "body.map", causes[fault]);
    }
}

TEST(other_faults_of_a_body_are_refused_with_their_subject) {
    flexy_problem problem = warped_problem(2);
    problem.body.periodic[0] = true;
    assert_refused(&problem, "body.periodic", "must coincide, or differ by a shift");

    problem = block_for(0, BLOCK);
    problem.material.density_factor.function = radius_squared;
    assert_refused(&problem, "material.density", "is 0 at u = 0, v = 0");

    assert_refused((flexy_problem[]){block_problem(2, BLOCK, 3, 0, 1)}, "body.cells", "along v");
    assert_refused((flexy_problem[]){block_problem(3, BLOCK, 2000000000, 2000000000, 9)},
                   "body.cells", "limit");

    problem = block_for(0, BLOCK);
    problem.supports = &(flexy_support){flexy_face(0, 0.5)};
    problem.support_count = 1;
    assert_refused(&problem, "supports.0.at", "between the cell boundaries 1/3 and 2/3");
}

TEST(a_member_of_a_later_release_is_refused) {
    flexy_support support = {flexy_face(0, 0)};
    flexy_load load = {FLEXY_GRAVITY};
    flexy_law law = *flexy_laws()[1];
    flexy_problem problem = warped_problem(2);
    problem.supports = &support;
    problem.loads = &load;
    problem.support_count = problem.load_count = 1;
    problem.material.law = &law;
    void **const slots[] = {
        &problem.reserved[5],        &problem.body.reserved[2], &problem.material.reserved[0],
        &problem.method.reserved[1], support.reserved,          load.reserved,
        &law.traits.reserved[0]};
    const char *const subjects[] = {"",         "body",  "material",    "method",
                                    "supports", "loads", "material.law"};
    for (int k = 0; k < LENGTH(subjects); k++) {
        *slots[k] = &law;
        assert_refused(&problem, subjects[k], "`reserved` is not zero");
        *slots[k] = NULL;
    }
    sample body = sample_new(&problem);
    flexy_static_options statics = flexy_static_defaults();
    flexy_dynamic_options motion = flexy_dynamic_defaults();
    motion.end = 1;
    statics.reserved[2] = motion.reserved[0] = &law;
    ck_assert(flexy_solve_static(body.state, &statics, NULL) == FLEXY_INVALID);
    ck_assert(flexy_solve_dynamic(body.state, &motion, NULL) == FLEXY_INVALID);
    sample_free(&body);
}
