/* Methods of the user's own on triangles and tetrahedra, in a body of two materials. */
#include "flexy/element.h"
#include "tests/support/sample.h"

/* Two elements of opposite orientation, each cut into 2^dim. The second has the second material. */
static flexy_problem two_materials(int dim, flexy_material materials[2]) {
    static const double plane[] = {0.1, 0, 1.2, 0.2, 0.3, 0.9, 1.4, 1.1},
                        solid[] = {0.1,  0,   0,   1.2, 0.2, 0.1, 0.3, 0.9,
                                   -0.1, 0.2, 0.3, 1.1, 1.3, 1.1, 0.8};
    static const size_t triangles[] = {0, 1, 2, 3, 1, 2}, tetrahedra[] = {0, 1, 2, 3, 4, 1, 2, 3},
                        second = 1;
    static const flexy_block blocks[] = {{FLEXY_TRIANGLE, 1, 2, triangles},
                                         {FLEXY_TETRAHEDRON, 1, 2, tetrahedra}};
    static const flexy_region region = {"soft", {.count = 1}, .elements = &second};
    static const flexy_arrays meshes[] = {{4, 1, 1, plane, &blocks[0], &region, 1},
                                          {5, 1, 1, solid, &blocks[1], &region, 1}};
    static const flexy_selection soft = {sizeof soft, "soft"};
    flexy_problem problem = flexy_problem_defaults();
    problem.body = (flexy_body){dim, .mesh = &meshes[dim - 2]};
    materials[0] = materials[1] = problem.material;
    materials[0].young = 2.3;
    materials[1].young = 0.7;
    materials[1].poisson = 0.1;
    materials[1].damping = 0.2;
    materials[1].selection = &soft;
    problem.materials = materials;
    problem.material_count = 2;
    return problem;
}

static void assert_alike(const flexy_problem *built_in, const flexy_problem *plugged) {
    sample ours = sample_new(built_in), theirs = sample_new(plugged);
    const double *u = sample_turned(&ours, random_rotation(ours.dim), sample_noise(&ours, 0.01));
    const double *v = sample_noise(&ours, 0.1), *direction = sample_noise(&ours, 1);
    ASSERT_BELOW(largest_gap(ours.dofs, sample_force(&ours, u, v), sample_force(&theirs, u, v)),
                 1e-12);
    double *exact = sample_vector(&ours), *found = sample_vector(&ours);
    ASSERT_OK(flexy_force_variation(ours.state, direction, 1, 0.5, exact, &error));
    ASSERT_OK(flexy_force_variation(theirs.state, direction, 1, 0.5, found, &error));
    ASSERT_BELOW(largest_gap(ours.dofs, exact, found), 1e-8 * largest_gap(ours.dofs, exact, NULL));
    const tensor stress[] = {sample_probe(&ours, FLEXY_STRESS, NULL),
                             sample_probe(&theirs, FLEXY_STRESS, NULL)};
    ASSERT_BELOW(largest_gap(9, (const double *)&stress[0], (const double *)&stress[1]), 1e-12);
    sample_free(&ours);
    sample_free(&theirs);
}

static void scaled_stress(const flexy_moduli *moduli, const double *H, const double *R, double *P) {
    flexy_law_named("stvk")->stress(moduli, H, R, P);
    tensor_store(P, tensor_scale(moduli->parameters[0], tensor_load(P)));
}

TEST_EACH(each_material_has_its_own_law_with_its_own_parameters, 4) {
    flexy_material ours[2], theirs[2];
    const flexy_problem built_in = two_materials(2 + _i % 2, ours),
                        plugged = two_materials(2 + _i % 2, theirs);
    const flexy_parameter factors[2][2] = {{{"factor", 2}}, {{"factor", 3}}};
    flexy_law laws[2];
    for (int m = _i / 2; m < 2; m++) {
        laws[m] = (flexy_law){"scaled", .objective = true, .stress = scaled_stress,
                              .traits.parameters = factors[m]};
        theirs[m].law = &laws[m];
        ours[m].law = flexy_law_named("stvk");
        ours[m].young *= factors[m][0].value;
    }
    assert_alike(&built_in, &plugged);
}

/* A copy of a built-in descriptor is a plug-in, and this extractor is not known to be polar. */
TEST_EACH(an_extractor_and_a_blend_work_on_simplices, 4) {
    flexy_material materials[2];
    flexy_problem built_in = two_materials(2 + _i % 2, materials);
    built_in.method.alignment = flexy_alignment_named(_i / 2 ? "element" : "local");
    flexy_problem plugged = built_in;
    const flexy_alignment alignment = *built_in.method.alignment;
    plugged.method.alignment = &alignment;
    plugged.method.rotation =
        &(flexy_extractor){"mine", .extract = flexy_extractor_named("svd")->extract};
    assert_alike(&built_in, &plugged);
}

static sample lender;

static void borrowed_force(const flexy_mesh *mesh, const double *u, double *f) {
    (void)mesh;
    flexy_state_set(lender.state, u, NULL);
    flexy_internal_force(lender.state, f);
}

/* The elements are straight, so each node is where its reference coordinates put it. */
static const char *check_elements(const double *parameters, const flexy_mesh *mesh, void **state) {
    (void)parameters, (void)state;
    const flexy_element_block *all = mesh->blocks;
    const size_t dim = (size_t)mesh->dim;
    ck_assert(mesh->block_count == 1 && all->count == 2U << dim && flexy_is_simplex(all->shape) &&
              mesh->shape[0] == 0);
    size_t soft = 0;
    for (size_t e = 0; e < all->count; e++) {
        const size_t *nodes = all->nodes + e * all->nodes_each;
        for (size_t k = 0; k < all->nodes_each * dim; k++) {
            const double origin = mesh->rest[nodes[0] * dim + k % dim];
            double x = origin;
            for (size_t a = 0; a < dim; a++) {
                const size_t corner =
                    nodes[flexy_shape_corner(all->shape, all->degree, (int)a + 1)];
                x += all->reference[k / dim * dim + a] *
                     (mesh->rest[corner * dim + k % dim] - origin);
            }
            ASSERT_NEAR(mesh->rest[nodes[k / dim] * dim + k % dim], x, 1e-14);
        }
        const bool is_soft = flexy_element_material(lender.model, e) == 1;
        ASSERT_NEAR(all->mu[e], is_soft ? 0.7 / 2.2 : 2.3 / 2.6, 1e-15);
        ASSERT_NEAR(all->lambda[e], is_soft ? 0.07 / (1.1 * 0.8) : 0.69 / (1.3 * 0.4), 1e-15);
        soft += is_soft;
    }
    ck_assert_uint_eq(2 * soft, all->count);
    return NULL;
}

TEST_EACH(a_routine_that_needs_no_lattice_is_given_the_elements, 6) {
    flexy_material damped[2], undamped[2], unnamed[2];
    flexy_problem problems[] = {two_materials(2 + _i % 2, damped),
                                two_materials(2 + _i % 2, undamped),
                                two_materials(2 + _i % 2, unnamed)};
    for (int k = 0; k < LENGTH(problems); k++)
        problems[k].method.degree = 1 + _i / 2;
    for (int m = 0; m < 2; m++)
        damped[m].law = undamped[m].law = flexy_law_named("stvk");
    undamped[1].damping = 0;
    lender = sample_new(&problems[1]);
    problems[2].method.scheme =
        &(flexy_scheme){"borrowed", .has_degree = _i / 2 > 0, .force = borrowed_force,
                        .traits = {.equals = "stvk",
                                   .start = check_elements,
                                   .needs_no_lattice = true,
                                   .needs_simplices = _i / 2 == 0}};
    assert_alike(&problems[0], &problems[2]);
    sample_free(&lender);
}

static void changing(const flexy_point *point, const void *context, double factor[3]) {
    (void)context;
    factor[0] = 1 + point->time;
}

TEST_EACH(a_routine_refuses_a_mesh_or_materials_that_it_would_get_wrong, 3) {
    static const char *const causes[] = {"needs the lattice", "cannot change in time",
                                         "would not heed material.law"};
    flexy_material materials[2];
    flexy_problem problem = two_materials(2, materials);
    problem.method.scheme =
        &(flexy_scheme){"borrowed", .force = borrowed_force, .traits.needs_no_lattice = _i > 0};
    problem.material_count = _i > 0 ? 2 : 1;
    if (_i == 1)
        materials[1].young_factor = (flexy_field){.function = changing, .timed = true};
    if (_i == 2)
        materials[1].law = flexy_law_named("stvk");
    flexy_model *model;
    flexy_error why;
    ck_assert_int_eq(flexy_model_new(&problem, &model, &why), FLEXY_INVALID);
    ASSERT_CONTAINS(why.message, causes[_i]);
}
