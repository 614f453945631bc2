/* What is particular to simplices and springs; schemes.c holds them to the common properties. */
#include "math/array.h"
#include "tests/support/sample.h"

static const double BLOCK[3] = {2, 1, 0.5};

static flexy_problem with_scheme(flexy_problem problem, const char *name) {
    problem.method.scheme = flexy_scheme_named(name);
    return problem;
}

static double *linear_field(sample *body, tensor A) {
    double *field = sample_vector(body);
    for (size_t node = 0; node < body->nodes; node++) {
        const flexy_point point = flexy_node_point(body->model, node);
        vector_store(field, body->dim, node, tensor_apply(A, vector_at(point.rest, 3, 0)));
    }
    return field;
}

/* Corners that lie in more simplices must take more of the load. */
TEST_EACH(simplices_share_a_traction_so_that_the_stress_is_uniform, 2) {
    flexy_problem problem = with_scheme(block_problem(2 + _i, BLOCK, 2, 1, 1), "simplex");
    problem.material.poisson = 0;
    problem.loads = (flexy_load[]){{FLEXY_TRACTION, flexy_face(0, 1), {{0.1}}},
                                   {FLEXY_PRESSURE, flexy_face(0, 0), {{-0.1}}}};
    problem.load_count = 2;
    sample body = sample_new(&problem);
    for (int i = 0; i < (_i ? 3 : 2); i++)
        ASSERT_NEAR(sample_probe(&body, FLEXY_CENTRE, NULL).m[0][i], BLOCK[i] / 2, 1e-15);
    double *net = sample_force(&body, linear_field(&body, (tensor){{{0.1}}}), NULL);
    double *load = sample_vector(&body);
    flexy_load_force(body.state, load);
    array_axpy(body.dofs, net, 1, load);
    ASSERT_BELOW(largest_gap(body.dofs, net, NULL), 1e-15);
    ASSERT_NEAR(flexy_node_mass(body.model, 0), _i ? 0.5 / 4 : 1.0 / 3, 1e-15);
    sample_free(&body);
}

TEST_EACH(the_baselines_keep_both_momenta_and_only_lose_energy_to_damping, 2 * 2) {
    flexy_problem problem = with_scheme(warped_problem(2 + _i % 2), _i / 2 ? "springs" : "simplex");
    problem.material.damping = 0.3;
    sample body = sample_new(&problem);
    const double *u = sample_noise(&body, 0.03), *v = sample_noise(&body, 1);
    const double *elastic = sample_force(&body, u, sample_vector(&body));
    const double *f = sample_force(&body, u, v), *X = linear_field(&body, IDENTITY);
    vector sum = {{0}}, torque = {{0}};
    for (size_t node = 0; node < body.nodes; node++) {
        const vector x = vector_add(vector_at(X, body.dim, node), vector_at(u, body.dim, node));
        sum = vector_add(sum, vector_at(f, body.dim, node));
        torque = vector_add(torque, vector_cross(x, vector_at(f, body.dim, node)));
    }
    ASSERT_BELOW(vector_norm(sum) + vector_norm(torque), 1e-13);
    ASSERT_BELOW(array_dot(body.dofs, f, v) - array_dot(body.dofs, elastic, v), -1e-3);
    sample_free(&body);
}

/* The modulus along x, from the energies of uniform strains, with the sides left to relax. */
TEST_EACH(springs_are_calibrated_to_youngs_modulus, 3) {
    static const double expected[] = {7, 7 / (1 - 0.3 * 0.3), 7}, size[3] = {2, 1, 1};
    flexy_problem problem = with_scheme(block_problem(_i == 2 ? 3 : 2, size, 5, 3, 3), "springs");
    problem.body.plane_stress = _i == 0;
    problem.material.young = 7;
    sample body = sample_new(&problem);
    double W[3];
    const double e = 1e-8, volume = 2;
    for (int k = 0; k < 3; k++) {
        const double side = (k - 1) * e;
        flexy_state_set(body.state, linear_field(&body, (tensor){{{e}, {0, side}, {0, 0, side}}}),
                        NULL);
        W[k] = sample_probe(&body, FLEXY_ENERGY, NULL).m[0][1];
    }
    const double least = W[1] - pow(W[2] - W[0], 2) / (8 * (W[0] + W[2] - 2 * W[1]));
    ASSERT_NEAR(2 * least / (volume * e * e), expected[_i], 1e-5);
    const tensor mean = sample_probe(&body, FLEXY_STRESS, NULL);
    ASSERT_NEAR((mean.m[0][0] + mean.m[1][1] + (_i == 2) * mean.m[2][2]) * e * volume / (2 * W[2]),
                1, 1e-6);
    sample_free(&body);
}

/* One cell across makes flexion springs lap the seam twice. */
TEST_EACH(springs_do_not_see_a_periodic_seam, 2) {
    enum { CELLS = 5 };
    flexy_problem problem = with_scheme(block_problem(2, BLOCK, CELLS, 1 + _i, 1), "springs");
    problem.body.periodic[0] = problem.body.periodic[1] = true;
    sample body = sample_new(&problem);
    double energy[CELLS], stress[CELLS];
    for (size_t at = 0; at < CELLS; at++) {
        double *u = sample_vector(&body);
        vector_store(u, 2, at, (vector){{0.05, 0.03}});
        flexy_state_set(body.state, u, NULL);
        const flexy_place next = {{true, true}, {(double)(at + 1) / CELLS, 0}};
        energy[at] = sample_probe(&body, FLEXY_ENERGY, NULL).m[0][1];
        stress[at] = sample_probe(&body, FLEXY_STRESS, &next).m[0][0];
        ASSERT_NEAR(energy[at], energy[0], 1e-15);
        ASSERT_NEAR(stress[at], stress[0], 1e-14);
    }
    ck_assert(energy[0] > 1e-4 && stress[0] < -1e-3);
    sample_free(&body);
}

TEST(a_spring_squashed_to_a_point_stays_finite) {
    const flexy_problem problem = with_scheme(block_problem(2, BLOCK, 2, 2, 1), "springs");
    sample body = sample_new(&problem);
    const double *f = sample_force(&body, linear_field(&body, (tensor){{{0}, {0, -1}}}), NULL);
    ck_assert(isfinite(largest_gap(body.dofs, f, NULL)));
    sample_free(&body);
}

static void wedge(const flexy_point *point, const void *context, double X[3]) {
    (void)context;
    X[0] = point->box[0];
    X[1] = point->box[0] * point->box[1];
}

TEST_EACH(the_baselines_refuse_an_edge_of_no_length, 2) {
    flexy_problem problem = with_scheme(warped_problem(2), _i ? "springs" : "simplex");
    problem.body.map.function = wedge;
    flexy_model *model;
    flexy_error error;
    ck_assert_int_eq(flexy_model_new(&problem, &model, &error), FLEXY_INVALID);
    ck_assert_str_eq(error.subject, "body.map");
}
