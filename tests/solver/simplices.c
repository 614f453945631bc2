/* Forces, tangents and masses on irregular meshes of every shape, with two materials. */
#include "tests/support/irregular.h"
#include "tests/support/sample.h"
#include "tests/support/shell.h"

#include <stdlib.h>

static const flexy_selection FAR = {sizeof FAR, "far"}, TOP = {sizeof TOP, "v1"};

static void ripple(const flexy_point *point, const void *context, double value[3]) {
    (void)context;
    value[0] = 0.1 + 0.05 * sin(3 * point->rest[0]);
}

/* Tests 0 to 14 are each family at degrees 1 to 3. */
static flexy_problem two_materials(int test, const char *law, const char *alignment) {
    static const flexy_load LOADS[] = {
        {FLEXY_FOLLOWING_PRESSURE, .value = {.function = ripple}, &TOP},
        {FLEXY_WIND, .value = {{0.2, -0.1, 0.05}}}};
    flexy_problem problem = flexy_problem_defaults();
    flexy_material *materials = kept_memory(2 * sizeof *materials);
    materials[0] = materials[1] = problem.material;
    materials[0].damping = 0.07;
    materials[1].law = flexy_law_named(law);
    materials[1].young = 2.3;
    materials[1].poisson = 0.11;
    materials[1].density = 3.1;
    materials[1].selection = &FAR;
    problem.body = (flexy_body){FAMILY[test / 3].dim, .mesh = irregular_block(test / 3, test % 2)};
    problem.method.degree = 1 + test % 3;
    problem.method.alignment = flexy_alignment_named(alignment);
    problem.materials = materials;
    problem.material_count = 2;
    problem.loads = LOADS;
    problem.load_count = LENGTH(LOADS);
    return problem;
}

static flexy_problem varied_problem(int test) {
    static const char *const LAWS[] = {"hooke", "stvk", "neo-hookean", "hooke"};
    return two_materials(test, LAWS[test % 4], test % 4 == 3 ? "global" : "local");
}

TEST_EACH(the_tangent_is_the_forces_derivative, 3 * FAMILIES) {
    const flexy_problem problem = varied_problem(_i);
    sample body = sample_new(&problem);
    ASSERT_BELOW(
        tangent_gap(&body,
                    sample_turned(&body, random_rotation(body.dim), sample_noise(&body, 0.002)),
                    sample_noise(&body, 0.1)),
        1e-6);
    sample_free(&body);
}

static void evaluate(sample *body, const double *const nodal[3], double *found[2], double *energy) {
    found[0] = sample_force(body, nodal[0], nodal[1]);
    ASSERT_OK(flexy_force_variation(body->state, nodal[2], 0.9, 0.4, found[1] = sample_vector(body),
                                    &error));
    *energy = sample_probe(body, FLEXY_ENERGY, NULL).m[0][1];
}

TEST_EACH(every_back_end_agrees_with_the_scalar_one, 3 * FAMILIES) {
    const flexy_problem problem = varied_problem(_i);
    setenv("FLEXY_PATH", "scalar", 1);
    sample oracle = sample_new(&problem);
    const double *const nodal[3] = {
        sample_turned(&oracle, random_rotation(oracle.dim), sample_noise(&oracle, 0.002)),
        sample_noise(&oracle, 0.1), sample_noise(&oracle, 1)};
    double *expected[2], *found[2], energy[2];
    evaluate(&oracle, nodal, expected, &energy[0]);
    for (int rank = 0; flexy_backend_offered(rank + 1); rank++) {
        setenv("FLEXY_PATH", flexy_backend_offered(rank), 1);
        sample body = sample_new(&problem);
        evaluate(&body, nodal, found, &energy[1]);
        for (int k = 0; k < 2; k++)
            ASSERT_BELOW(largest_gap(body.dofs, found[k], expected[k]),
                         1e-11 * largest_gap(body.dofs, expected[k], NULL));
        ASSERT_NEAR(energy[1], energy[0], 1e-10 * energy[0]);
        sample_free(&body);
    }
    sample_free(&oracle);
}

TEST_EACH(the_masses_are_positive_and_sum_to_the_bodys, 3 * FAMILIES) {
    flexy_problem problem = two_materials(_i, "hooke", "local");
    flexy_arrays refined = *irregular_block(_i / 3, false);
    refined.refinements = _i % 3 == 0;
    problem.body.mesh = &refined;
    sample body = sample_new(&problem);
    double mass = 0;
    for (size_t node = 0; node < body.nodes; node++) {
        ck_assert(flexy_node_mass(body.model, node) > 0);
        mass += flexy_node_mass(body.model, node);
    }
    const double depth = body.dim == 3 ? 0.7 : 1;
    ASSERT_NEAR(mass, 1.05 * 0.9 * depth * (1 + 3.1), 1e-12);
    ASSERT_NEAR(sample_probe(&body, FLEXY_CENTRE, NULL).m[0][0], (0.525 + 3.1 * 1.575) / 4.1,
                1e-12);
    ASSERT_NEAR(flexy_boundary_area(body.model), 2 * 3.0 * depth + (body.dim == 3) * 2 * 2.1 * 0.9,
                1e-12);
    sample_free(&body);
}

TEST_EACH(refinement_keeps_curved_cells_and_their_regions, FAMILIES) {
    flexy_problem problem = two_materials(3 * _i + 1, "hooke", "local");
    flexy_arrays mesh = *irregular_block(_i, true);
    problem.body.mesh = &mesh;
    problem.loads = &(flexy_load){FLEXY_PRESSURE, .value = {{1}}, &TOP};
    problem.load_count = 1;
    double found[2][3] = {{0}};
    size_t elements[2];
    for (int k = 0; k < 2; k++) {
        mesh.refinements = k * (4 - problem.body.dim);
        sample body = sample_new(&problem);
        double *f = sample_vector(&body);
        flexy_load_force(body.state, f);
        for (size_t node = 0; node < body.nodes; node++) {
            found[k][0] += flexy_node_mass(body.model, node);
            found[k][1] += f[node * (size_t)body.dim];
            found[k][2] += f[node * (size_t)body.dim + 1];
        }
        elements[k] = flexy_element_count(body.model);
        sample_free(&body);
    }
    ck_assert_uint_eq(elements[1], elements[0] << problem.body.dim * mesh.refinements);
    ck_assert(found[0][2] < -1);
    ASSERT_BELOW(largest_gap(3, found[0], found[1]), 1e-11);
}

TEST_EACH(the_locator_finds_a_point_within_its_element, FAMILIES) {
    const flexy_problem problem = two_materials(3 * _i + 1 + 3 * _i % 2, "hooke", "local");
    sample body = sample_new(&problem);
    flexy_locator *locator = flexy_locator_new(body.model);
    for (int trial = 0; trial < 50; trial++) {
        const double X[3] = {random_between(0.2, 2.1), random_between(0.2, 0.9),
                             body.dim == 3 ? random_between(0.2, 0.7) : 0};
        size_t element, nodes[FLEXY_MAX_NODES];
        double at[3], N[FLEXY_MAX_NODES], x = 0;
        ASSERT_BELOW(flexy_locate(locator, X, &element, at), 1e-11);
        flexy_basis(flexy_element_kind(body.model, element), at, N, NULL);
        for (size_t n = flexy_element_nodes(body.model, element, NULL, nodes); n-- > 0;)
            x += N[n] * flexy_node_point(body.model, nodes[n]).rest[0];
        ASSERT_NEAR(x, X[0], 1e-11);
    }
    ck_assert(
        isinf(flexy_locate(locator, (const double[3]){9, 0, 0}, &(size_t){0}, (double[3]){0})));
    flexy_locator_free(locator);
    sample_free(&body);
}
