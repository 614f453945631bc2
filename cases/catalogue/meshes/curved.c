/* Curved boundaries, which the mesh only approximates, and two materials. */
#include "cases/catalogue/meshes/parts.h"

#include "reference/round.h"

static const double RADII[3] = {1, 1.5, 2.4}, THICKNESS = 0.7;

/* A quarter ring, with u outward and the middle radius at u = 1/2. */
static void ring_map(const flexy_point *point, const void *context, double X[3]) {
    (void)context;
    const double u = point->box[0], angle = M_PI / 2 * point->box[1];
    const double radius =
        RADII[0] * (1 - u) * (1 - 2 * u) + RADII[1] * 4 * u * (1 - u) + RADII[2] * u * (2 * u - 1);
    X[0] = radius * cos(angle);
    X[1] = radius * sin(angle);
    X[2] = THICKNESS * point->box[2];
}

/* Linear, on rollers on its flat faces. `supports` has room for five. */
static flexy_problem ring_on_rollers(document *store, element_choice e, int n,
                                     flexy_support *supports) {
    static const char *const FLAT[] = {"v0", "v1", "w0", "w1"};
    flexy_problem problem =
        mesh_problem(store, e.degree,
                     (mesh_plan){e.family, {n, 2 * n, n / 2}, {.function = ring_map}, e.degree});
    problem.method.alignment = flexy_alignment_named("classical");
    problem.supports = supports;
    for (; problem.support_count < 2 * (size_t)e.family->dim - 2; problem.support_count++) {
        flexy_selection *face = document_take(store, 1, sizeof *face);
        *face = (flexy_selection){sizeof *face, FLAT[problem.support_count], .is_roller = true};
        supports[problem.support_count] = (flexy_support){.selection = face};
    }
    return problem;
}

static void kirsch_displacement(const flexy_point *point, const void *context, double u[3]) {
    (void)context;
    holed_plate_displacement(&(holed_plate){RADII[0], 1, solid_constants(1, 0.3)}, point->rest, u);
}

/* Only the position is given. */
static placement kirsch_motion(int dim, const double X[3]) {
    (void)dim;
    double u[3] = {0};
    kirsch_displacement(&(flexy_point){.rest = {X[0], X[1]}}, NULL, u);
    return (placement){{X[0] + u[0], X[1] + u[1], X[2]}};
}

static test_body holed_body(case_run *t, document *store, element_choice e, int n) {
    flexy_support supports[5];
    flexy_problem problem = ring_on_rollers(store, e, n, supports);
    supports[problem.support_count++] = (flexy_support){.move = {.function = kirsch_displacement},
                                                        .selection = region_named(store, "u1")};
    return test_body_solved(t, &problem, 1);
}

typedef test_body body_maker(case_run *t, document *store, element_choice e, int n);

static error_norms error_of_body(case_run *t, body_maker *make, motion *exact, element_choice e,
                                 int n) {
    document store = {0};
    test_body body = make(t, &store, e, n);
    const double error = error_on_mesh(&body, exact).l2;
    test_body_free(&body);
    document_free(&store);
    return (error_norms){error, NAN};
}

static error_norms hole_error(case_run *t, element_choice e, int n) {
    return error_of_body(t, holed_body, kirsch_motion, e, n);
}

static compound_tube two_tubes(void) {
    return (compound_tube){{RADII[0], RADII[1], RADII[2]},
                           0.01,
                           {solid_constants(1, 0.3), solid_constants(4.3, 0.18)}};
}

static placement tube_motion(int dim, const double X[3]) {
    (void)dim;
    const compound_tube tube = two_tubes();
    const double radius = hypot(X[0], X[1]),
                 stretch = 1 + compound_tube_displacement(&tube, radius) / radius;
    return (placement){{stretch * X[0], stretch * X[1], X[2]}};
}

static test_body tube_body(case_run *t, document *store, element_choice e, int n) {
    flexy_support supports[5];
    flexy_problem problem = ring_on_rollers(store, e, n, supports);
    flexy_material materials[2] = {problem.material, problem.material};
    materials[1].young = 4.3;
    materials[1].poisson = 0.18;
    materials[1].selection = region_named(store, "far");
    problem.materials = materials;
    problem.material_count = 2;
    const flexy_load bore[] = {
        {FLEXY_PRESSURE, .value = {{two_tubes().pressure}}, region_named(store, "u0")}};
    LOAD(problem, bore);
    return test_body_solved(t, &problem, 1);
}

static error_norms tube_error(case_run *t, element_choice e, int n) {
    return error_of_body(t, tube_body, tube_motion, e, n);
}

static void concentration(case_run *t) {
    document store = {0};
    test_body body = holed_body(t, &store, (element_choice){&FAMILY[MIXED_CELLS], 3}, 12);
    const flexy_selection crown = {sizeof crown,
                                   .rest = {{true, 0, 0}, {true, RADII[0], RADII[0]}}};
    double stress[9];
    flexy_error error;
    case_require(t, flexy_probe_selection(body.state, FLEXY_STRESS, NULL, &crown, stress, &error),
                 &error);
    check_near(t, "hole.concentration", stress[0], 3, 2e-3, "Kirsch's factor");
    FINDING(t,
            "Curved boundaries and a bond between two materials keep the order. At Kirsch's hole "
            "the stress is %.4f times the tension, where 3 is exact.",
            stress[0]);
    test_body_free(&body);
    document_free(&store);
}

void curved_boundaries(case_run *t) {
    mesh_report on[2] = {
        mesh_report_new(t, "hole", "Kirsch's hole: the relative error of displacement.", "L2 error",
                        false, 2),
        mesh_report_new(
            t, "tube",
            "A tube of two materials under pressure: the relative error of displacement.",
            "L2 error", false, 2)};
    EACH_ELEMENT(e) {
        const bool is_solid = e.family->dim == 3;
        for (int k = is_solid; k < 2 && e.degree <= 3 && e.family != &FAMILY[MIXED_CELLS]; k++) {
            case_part(t, !is_solid && e.degree == 2 ? ALWAYS : UNLESS_QUICK);
            refinement_result found[2];
            run_mesh_study(t, &on[k],
                           (mesh_study){e, is_solid && e.degree > 1 ? 1 : 3,
                                        is_solid && e.degree == 3 ? 2 : 3,
                                        k ? tube_error : hole_error},
                           found);
            check_order(t, TEXT("%s.%s.%d", k ? "tube" : "hole", e.family->name, e.degree),
                        found[0], e.degree + 1, e.degree + 1.5,
                        "isoparametric elements follow a curve to the order of their degree");
            if (found[0].series)
                series_free_slope(found[0].series, e.degree + 1);
        }
    }
    case_part(t, ALWAYS);
    concentration(t);
}
