#include "cases/catalogue/laws/material_test.h"

#include "cases/harness/bodies.h"

static const box_shape UNIT = {{0, 0, 0}, {1, 1, 1}};

static flexy_problem unit_problem(refinement_level at) {
    return box_problem(&UNIT, (cells){at.dim, {at.n, at.n, at.n}}, at.method);
}

static flexy_support roller(int a) {
    return (flexy_support){flexy_face(a, 0), {a != 0, a != 1, a != 2}};
}

/* Settles the problem with the last support left out in 2D. */
static test_body settled(case_run *t, flexy_problem problem, const flexy_support *held,
                         size_t count, const flexy_load *load) {
    problem.supports = held;
    problem.support_count = count - (problem.body.dim == 2);
    problem.loads = load;
    problem.load_count = load != NULL;
    return test_body_solved(t, &problem, 1);
}

uniaxial_state pull(case_run *t, refinement_level at, double poisson, double stretch) {
    flexy_problem problem = unit_problem(at);
    problem.material.poisson = poisson;
    const flexy_support held[] = {
        {flexy_face(0, 1), {false, true, true}, {{stretch - 1}}}, roller(0), roller(1), roller(2)};
    test_body bar = settled(t, problem, held, 4, NULL);
    const uniaxial_state found = {test_body_probe(&bar, FLEXY_REACTION, flexy_face(0, 1)).v[0],
                                  test_body_probe(&bar, FLEXY_POSITION, flexy_face(1, 1)).v[1]};
    test_body_free(&bar);
    return found;
}

static void uniformly(const flexy_point *point, const void *context, double x[3]) {
    const matrix *F = context;
    for (int i = 0; i < 3; i++)
        x[i] =
            F->m[i][0] * point->rest[0] + F->m[i][1] * point->rest[1] + F->m[i][2] * point->rest[2];
}

probe_value stress_under(case_run *t, refinement_level at, matrix F) {
    const flexy_problem problem = unit_problem(at);
    test_body block = test_body_new(t, &problem);
    test_body_place(&block, uniformly, &F);
    const probe_value stress = test_body_probe(
        &block, FLEXY_STRESS, (flexy_place){{true, true, at.dim == 3}, {0.5, 0.5, 0.5}});
    test_body_free(&block);
    return stress;
}

double hang(case_run *t, refinement_level at, double weight) {
    static const box_shape bar = {{0, 0, 0}, {1, 0.1, 0.1}};
    flexy_problem problem = box_problem(&bar, (cells){at.dim, {at.n, 1, 1}}, at.method);
    problem.material.poisson = 0;
    /* Its sides are held, since a law with nu = 0 may still contract at large strain. */
    const flexy_support held[] = {
        roller(0), {WHOLE_BODY, {true, false, true}}, {WHOLE_BODY, {true, true, false}}};
    test_body hung =
        settled(t, problem, held, 3, &(flexy_load){FLEXY_GRAVITY, .value = {{weight}}});
    const double length = test_body_probe(&hung, FLEXY_POSITION, flexy_face(0, 1)).v[0];
    test_body_free(&hung);
    return length;
}

probe_value pull_off_axis(case_run *t, refinement_level at, const orthotropic_sheet *ply,
                          double angle) {
    const double tension = 1e-10;
    double plane[9], solid[36] = {[14] = 1, [21] = 1, [28] = 1};
    sheet_stiffness(ply, angle, plane);
    const int place[3] = {0, 1, 5};
    for (int k = 0; k < 9; k++)
        solid[6 * place[k / 3] + place[k % 3]] = plane[k];
    flexy_problem problem = unit_problem(at);
    problem.material.stiffness = at.dim == 2 ? plane : solid;
    const flexy_support held[] = {roller(0), {place_at(0, 0), {true, false, true}}, roller(2)};
    test_body plate =
        settled(t, problem, held, 3, &(flexy_load){FLEXY_TRACTION, flexy_face(0, 1), {{tension}}});
    const probe_value E = test_body_probe(&plate, FLEXY_STRAIN, WHOLE_BODY);
    test_body_free(&plate);
    return (probe_value){{E.v[0] / tension, E.v[4] / tension, 2 * E.v[1] / tension}};
}

double ring_response(case_run *t, refinement_level at, double poisson) {
    static const quarter_ring shape = {1, 2, 1};
    /* Plane strain is plane stress with these constants. */
    const pressed_ring exact = {1, 2, 1 / (1 - poisson * poisson), poisson / (1 - poisson), 1e-3};
    flexy_problem problem = ring_problem(&shape, (cells){2, {2 * at.n, at.n}}, at.method);
    variant_apply(&CLASSICAL, &problem);
    problem.body.plane_stress = false;
    problem.material.poisson = poisson;
    const flexy_support held[] = {{flexy_face(0, 0), {true}}, {flexy_face(0, 1), {false, true}}};
    const flexy_load inside[] = {{FLEXY_PRESSURE, flexy_face(1, 0), {{exact.pressure}}}};
    SUPPORT(problem, held);
    LOAD(problem, inside);
    test_body ring = test_body_solved(t, &problem, 1);
    const probe_value u = test_body_probe(&ring, FLEXY_DISPLACEMENT, place_at(0, 0));
    test_body_free(&ring);
    return u.v[0] / ring_radial_displacement(&exact, 1);
}
