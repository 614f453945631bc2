/* Meshes that are given as arrays. A box of parallelepipeds, shuffled and with its elements turned
 * and mirrored, must give the box's answers. */
#include "math/array.h"
#include "tests/support/sample.h"
#include "tests/support/shell.h"

#include <stdlib.h>

/* Graded and sheared, with straight edges: there the box's nodal rule is as exact as Gauss's. */
static void sheared_box(const flexy_point *point, const void *context, double X[3]) {
    const int *cells = context;
    double s[3];
    for (int a = 0; a < 3; a++) {
        const double along = point->box[a] * cells[a], whole = floor(along);
        s[a] = (along + 0.1 * whole * (2 * along - whole - 1)) /
               (cells[a] + 0.1 * cells[a] * (cells[a] - 1));
    }
    X[0] = 2.1 * s[0] + 0.2 * s[1];
    X[1] = 0.9 * s[1] + 0.1 * s[2];
    X[2] = 0.7 * s[2];
}

static flexy_problem sheared_problem(int dim, int along, int across, int deep, int degree) {
    flexy_problem problem = flexy_problem_defaults();
    int *cells = memcpy(kept_memory(3 * sizeof *cells), (int[]){along, across, dim == 3 ? deep : 1},
                        3 * sizeof *cells);
    problem.body = (flexy_body){
        dim, {.function = sheared_box, .context = cells}, {cells[0], cells[1], cells[2]}};
    problem.material.young = 1.7;
    problem.material.density = 1.3;
    problem.method.degree = degree;
    return problem;
}

typedef struct {
    flexy_arrays arrays;
    flexy_block blocks[2];
    flexy_region regions[4];
    size_t *number; /* of each of the box's nodes */
    size_t *nodes;  /* of the elements' corners */
    double *rest;
} shuffled_box;

static size_t *random_order(size_t count) {
    size_t *order = kept_memory(count * sizeof *order);
    for (size_t k = 0; k < count; k++) {
        const size_t other = (size_t)random_below((int)k + 1);
        order[k] = order[other];
        order[other] = k;
    }
    return order;
}

/* By a few quarter turns about random axes, and perhaps a reflection. */
static void turn_element(int dim, size_t n, size_t count, size_t *nodes) {
    const size_t stride[3] = {1, n, n * n};
    size_t *before = kept_memory(count * sizeof *before);
    for (int turns = random_below(7); turns > 0; turns--) {
        const int a = dim == 2 ? 0 : random_below(3), b = (a + 1) % 3;
        memcpy(before, nodes, count * sizeof *before);
        for (size_t k = 0; k < count; k++) {
            const size_t i = k / stride[a] % n, j = k / stride[b] % n;
            nodes[k] = before[k - i * stride[a] - j * stride[b] +
                              (turns == 5 ? j : n - 1 - j) * stride[a] + i * stride[b]];
        }
    }
}

static bool lies_on(const sample *box, size_t node, flexy_place place) {
    bool is_on = true;
    for (int a = 0; a < box->dim; a++)
        is_on &= !place.pinned[a] ||
                 fabs(flexy_node_point(box->model, node).box[a] - place.at[a]) < 1e-12;
    return is_on;
}

/* For a place on the box's boundary, where each element that touches it has an item of its own. */
static flexy_region region_of(const sample *box, const size_t *number, const char *name,
                              flexy_place place) {
    const size_t n = (size_t)flexy_model_problem(box->model)->method.degree + 1;
    size_t *corners = kept_memory(8 * flexy_element_count(box->model) * sizeof *corners), count = 0,
           nodes[343];
    for (size_t element = 0; element < flexy_element_count(box->model); element++) {
        flexy_element_nodes(box->model, element, NULL, nodes);
        for (size_t c = 0; c < 1U << box->dim; c++) {
            const size_t node = nodes[(n - 1) * (c % 2 + n * (c / 2 % 2 + n * (c / 4)))];
            if (lies_on(box, node, place))
                corners[count++] = number[node];
        }
    }
    const int dim = box->dim - place.pinned[0] - place.pinned[1];
    const flexy_shape shape =
        (const flexy_shape[]){FLEXY_VERTEX, FLEXY_LINE, FLEXY_QUADRILATERAL}[dim];
    return (flexy_region){name, {shape, 1, count >> dim, corners}};
}

static const flexy_place ROOT = {{true}}, TIP = {{true}, {1}}, TOP = {{false, true}, {0, 1}},
                         RIM = {{true, true}, {1, 0}};

static shuffled_box *shuffle(const sample *box) {
    shuffled_box *made = kept_memory(sizeof *made);
    const int degree = flexy_model_problem(box->model)->method.degree;
    flexy_shape shape;
    const size_t elements = flexy_element_count(box->model), dim = (size_t)box->dim,
                 each = 1U << dim;
    flexy_element_nodes(box->model, 0, &shape, NULL);
    made->number = random_order(box->nodes);
    made->rest = kept_memory(box->dofs * sizeof(double));
    for (size_t dof = 0; dof < box->dofs; dof++)
        made->rest[made->number[dof / dim] * dim + dof % dim] =
            flexy_node_point(box->model, dof / dim).rest[dof % dim];
    made->nodes = kept_memory(elements * each * sizeof(size_t));
    const size_t *order = random_order(elements), first = elements / 3;
    for (size_t element = 0; element < elements; element++) {
        size_t *own = made->nodes + element * each;
        size_t all[FLEXY_MAX_NODES];
        flexy_element_nodes(box->model, order[element], NULL, all);
        for (size_t k = 0; k < each; k++)
            own[k] = made->number[all[flexy_shape_corner(shape, degree, (int)k)]];
        turn_element(box->dim, 2, each, own);
    }
    made->blocks[0] = (flexy_block){shape, 1, first, made->nodes};
    made->blocks[1] = (flexy_block){shape, 1, elements - first, made->nodes + first * each};
    made->regions[0] = region_of(box, made->number, "root", ROOT);
    made->regions[1] = region_of(box, made->number, "tip", TIP);
    made->regions[2] = region_of(box, made->number, "top", TOP);
    made->regions[3] = region_of(box, made->number, "rim", RIM);
    made->arrays = (flexy_arrays){box->nodes, 2, 4, made->rest, made->blocks, made->regions};
    return made;
}

static const flexy_selection *region(const char *name) {
    flexy_selection *named = kept_memory(sizeof *named);
    *named = (flexy_selection){sizeof *named, name};
    return named;
}

static void sway(const flexy_point *point, const void *context, double value[3]) {
    (void)context;
    value[0] = 0.02 * point->rest[1] * sin(point->time);
    value[1] = 0.01 * point->time;
}

typedef struct {
    sample box, mesh;
    size_t *number; /* in the mesh, of each of the box's nodes */
} twins;

static size_t node_at(const sample *body, flexy_point point) {
    for (size_t node = 0; node < body->nodes; node++) {
        const flexy_point own = flexy_node_point(body->model, node);
        if (fabs(own.rest[0] - point.rest[0]) < 1e-13 &&
            largest_gap(3, own.rest, point.rest) < 1e-13)
            return node;
    }
    ck_abort_msg("the mesh lacks a node of the box");
}

static twins make_twins(flexy_problem problem) {
    flexy_support support = {ROOT, .move = {.function = sway, .timed = true}};
    const double z = problem.body.dim == 3;
    const flexy_selection integrated = {sizeof integrated, .resolution = 3};
    flexy_load loads[] = {{FLEXY_TRACTION, TOP, {{0.001, 0.002}}},
                          {FLEXY_TRACTION, TIP, {.function = sway, .timed = true}, &integrated},
                          {FLEXY_FORCE, RIM, {{0.001, -0.002, 0.001 * z}}},
                          {FLEXY_PRESSURE, TIP, {{0.003}}},
                          {FLEXY_GRAVITY, .value = {{0.002, -0.001, 0.0005 * z}}}};
    problem.supports = &support;
    problem.support_count = 1;
    problem.loads = loads;
    problem.load_count = LENGTH(loads);
    twins both = {sample_new(&problem)};
    const shuffled_box *given = shuffle(&both.box);
    problem.body = (flexy_body){problem.body.dim, .mesh = &given->arrays};
    support = (flexy_support){.move = support.move, .selection = region("root")};
    for (int l = 0; l < 4; l++)
        loads[l] = (flexy_load){loads[l].kind, .value = loads[l].value,
                                region((const char *[]){"top", "tip", "rim", "tip"}[l])};
    both.mesh = sample_new(&problem);
    ck_assert_uint_eq(both.mesh.nodes, both.box.nodes);
    both.number = kept_memory(both.box.nodes * sizeof(size_t));
    for (size_t node = 0; node < both.box.nodes; node++)
        both.number[node] = node_at(&both.mesh, flexy_node_point(both.box.model, node));
    ck_assert_uint_eq(flexy_corner_node(both.mesh.model, given->number[0]), both.number[0]);
    return both;
}

static void assert_alike(const twins *both, size_t width, const double *box, const double *mesh,
                         double tolerance) {
    double gap = 0;
    for (size_t k = 0; k < both->box.nodes * width; k++)
        gap += fabs(box[k] - mesh[both->number[k / width] * width + k % width]);
    const double size = array_largest(both->box.nodes * width, box);
    ck_assert(size > 0);
    ASSERT_BELOW(gap / (double)both->box.nodes, tolerance * size);
}

static void assert_same_probe(twins *both, flexy_quantity quantity, flexy_place place,
                              const flexy_selection *selection) {
    const tensor expected = sample_probe(&both->box, quantity, &place);
    double found[9];
    ASSERT_OK(flexy_probe_selection(both->mesh.state, quantity, NULL, selection, found, &error));
    ASSERT_BELOW(largest_gap(9, found, (const double *)&expected),
                 1e-7 * largest_gap(9, (const double *)&expected, NULL));
}

static void assert_same_state(twins *both) {
    assert_alike(both, (size_t)both->box.dim, flexy_displacement(both->box.state),
                 flexy_displacement(both->mesh.state), 1e-8);
    double *stress[2];
    for (int k = 0; k < 2; k++)
        ASSERT_OK(flexy_nodal_field((k ? both->mesh : both->box).state, FLEXY_STRESS,
                                    stress[k] = kept_memory(9 * both->box.nodes * sizeof(double)),
                                    &error));
    assert_alike(both, 9, stress[0], stress[1], 1e-7);
    assert_same_probe(both, FLEXY_REACTION, ROOT, region("root"));

    assert_same_probe(both, FLEXY_DISPLACEMENT, TOP, region("top"));
    assert_same_probe(both, FLEXY_DISPLACEMENT, RIM, region("rim"));
    assert_same_probe(both, FLEXY_ENERGY, (flexy_place){{false}}, NULL);
    /* One point lies inside an element, and one on a facet between two. */
    for (int k = 0; k < 2; k++) {
        flexy_place point = {{true, true, both->box.dim == 3}, {k ? 0.5 : 0.37, 0.61, 0.23}};
        const tensor x = sample_probe(&both->box, FLEXY_POSITION, &point),
                     u = sample_probe(&both->box, FLEXY_DISPLACEMENT, &point);
        const tensor X = tensor_sub(x, u);
        flexy_selection at = {sizeof at};
        for (int a = 0; a < both->box.dim; a++)
            at.rest[a] = (flexy_range){true, X.m[0][a], X.m[0][a]};
        assert_same_probe(both, FLEXY_STRESS, point, &at);
    }
    ASSERT_NEAR(flexy_stress_roughness(both->mesh.state), flexy_stress_roughness(both->box.state),
                1e-7);
}

static void free_twins(twins *both) {
    sample_free(&both->box);
    sample_free(&both->mesh);
}

TEST_EACH(the_shuffled_box_has_the_boxs_statics_and_modes, 12) {
    seed_random(_i);
    flexy_problem problem =
        sheared_problem(2 + _i % 2, 4, 3, 2, _i % 2 ? 1 + _i / 2 % 2 : 1 + _i / 2);
    problem.method.alignment = flexy_alignment_named(_i % 5 == 2   ? "global"
                                                     : _i % 5 == 3 ? "classical"
                                                                   : "local");
    problem.material.law = flexy_law_named(_i % 5 == 4 ? "neo-hookean" : "hooke");
    twins both = make_twins(problem);
    const flexy_static_options options = flexy_static_defaults();
    double frequency[2][3];
    for (int k = 0; k < 2; k++) {
        flexy_state *state = (k ? both.mesh : both.box).state;
        ASSERT_OK(flexy_solve_static(state, &options, &error));
        ASSERT_OK(flexy_solve_modes(state, 3, frequency[k], NULL, &error));
    }
    assert_same_state(&both);
    ASSERT_BELOW(largest_gap(3, frequency[0], frequency[1]), 1e-7 * frequency[0][0]);
    free_twins(&both);
}

TEST_EACH(the_shuffled_box_has_the_boxs_motion, 6) {
    seed_random(_i);
    flexy_problem problem = sheared_problem(2 + _i % 2, 4, 2, 1, 2 - _i % 2);
    problem.material.damping = 0.01;
    twins both = make_twins(problem);
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.integrator =
        flexy_integrator_named((const char *[]){"rk45", "midpoint", "rk1imp"}[_i / 2]);
    options.end = 0.6;
    options.step = 0.03;
    options.frames = 2;
    ASSERT_OK(flexy_solve_dynamic(both.box.state, &options, &error));
    ASSERT_OK(flexy_solve_dynamic(both.mesh.state, &options, &error));
    assert_same_state(&both);
    free_twins(&both);
}

TEST(a_wide_shuffled_box_has_the_boxs_statics) {
    flexy_problem problem = sheared_problem(2, 16, 16, 1, 4);
    twins both = make_twins(problem);
    const flexy_static_options options = flexy_static_defaults();
    ASSERT_OK(flexy_solve_static(both.box.state, &options, &error));
    ASSERT_OK(flexy_solve_static(both.mesh.state, &options, &error));
    assert_same_state(&both);
    free_twins(&both);
}

static void spoil(int fault, shuffled_box *given, flexy_problem *problem, flexy_selection *where) {
    const size_t *first = given->nodes;
    double *inner = given->rest + 2 * given->number[5];
    given->nodes[0] = fault == 0 ? 12 : fault == 1 ? first[1] : first[0];
    inner[0] = fault == 2 ? NAN : inner[0] + 1.5 * (fault == 3);
    problem->method.scheme = flexy_scheme_named(fault == 4 ? "nodal" : "variational");
    problem->method.alignment = flexy_alignment_named(fault == 5 ? "window" : "local");
    where->region = fault == 6 ? "roof" : fault >= 7 && fault <= 10 ? NULL : "root";
    where->box[0].is_set = fault == 7;
    where->rest[0] =
        (flexy_range){fault >= 8 && fault <= 10, fault == 9 ? 9 : 1, fault == 9 ? 9 : 1};
    where->rest[1] = (flexy_range){fault == 8, 0.2, 0.2};
    where->size += 8UL * (fault == 11);
    given->blocks[1].reserved[3] = fault == 12 ? given : NULL;
    if (fault == 13)
        given->regions[0].items =
            (flexy_block){FLEXY_LINE, 1, 1,
                          memcpy(kept_memory(2 * sizeof *first), (size_t[]){first[0], first[3]},
                                 2 * sizeof *first)};
    if (fault == 14)
        memcpy(given->nodes, first + 4, 4 * sizeof *first);
    given->arrays.refinements = fault == 15 ? 14 : 0;
}

TEST(each_fault_of_a_mesh_is_refused_with_its_cause) {
    static const char *const causes[] = {
        "a node that the mesh lacks",
        "the same corner twice",
        "is not finite",
        "tangled",
        "needs the lattice",
        "needs the lattice",
        "no region 'roof'; the mesh has boundary, root, tip, top, rim",
        "only a mapped box has box coordinates",
        "there is no node at this point",
        "the body has x from 0 to 2.3, y from 0 to 0.9",
        "x = 1 cuts through cells",
        "selection's size",
        "`reserved` is not zero",
        "selects no node",
        "given twice",
        "at most 200000000 elements"};
    const flexy_problem problem = sheared_problem(2, 3, 2, 1, 1);
    sample box = sample_new(&problem);
    for (int fault = 0; fault < LENGTH(causes); fault++) {
        shuffled_box *given = shuffle(&box);
        flexy_selection where = {sizeof where};
        flexy_problem bad = problem;
        bad.body = (flexy_body){2, .mesh = &given->arrays};
        bad.supports = &(flexy_support){.selection = &where};
        bad.support_count = 1;
        spoil(fault, given, &bad, &where);
        flexy_model *model;
        flexy_error error = {{0}};
        ck_assert_msg(flexy_model_new(&bad, &model, &error) == FLEXY_INVALID, "fault %d passed",
                      fault);
        ASSERT_CONTAINS(error.message, causes[fault]);
    }
    sample_free(&box);
}

TEST(squares_that_touch_only_at_a_corner_are_not_one_body) {
    const double rest[] = {0, 0, 1, 0, 0, 1, 1, 1, 2.3, 1, 1, 1.7, 2.3, 1.7};
    const flexy_block squares = {FLEXY_QUADRILATERAL, 1, 2,
                                 (const size_t[]){0, 1, 2, 3, 3, 4, 5, 6}};
    flexy_problem problem = flexy_problem_defaults();
    problem.body.mesh = &(flexy_arrays){7, 1, 0, rest, &squares};
    problem.method.degree = 1;
    flexy_model *model;
    flexy_error error;
    ck_assert(flexy_model_new(&problem, &model, &error) == FLEXY_INVALID);
    ASSERT_CONTAINS(error.message, "hinged");
}
