#include "reference/contact.h"
#include "cases/catalogue/contact/floor.h"
#include "cases/harness/harness.h"
#include "flexy/internal.h"
#include "reference/aligned.h"

static probe_value summed(const test_body *body, const double *forces) {
    probe_value sum = {{0}};
    for (size_t dof = 0; dof < body->dofs; dof++)
        sum.v[dof % (size_t)body->dim] += forces[dof];
    return sum;
}

static void at_rest(case_run *t, json_t *table, const variant *scheme, int dim) {
    const standing_block block = floor_block(dim, 100);
    const int up = dim - 1;
    test_body body = resting_block(t, dim, scheme, block.young);
    flexy_load_force(body.state, body.spare);
    const double *sides = FLOOR_BLOCK.high;
    const double weight = block.density * sides[0] * sides[1] * (dim == 3 ? sides[2] : 1);
    const double carried = (summed(&body, body.spare).v[up] + test_body_mass(&body)) / weight;
    const double sunk = -test_body_probe(&body, FLEXY_DISPLACEMENT, flexy_face(up, 0)).v[up];
    const double shortening =
        -test_body_probe(&body, FLEXY_DISPLACEMENT, flexy_face(up, 1)).v[up] - sunk;
    const double exact = block_shortening(&block, 1);
    table_row(table, "%s %d %.9f %.9f %.3f", scheme->pen.label, dim, carried, shortening / exact,
              sunk / exact);
    const phrase name = phrase_of("%s.%dd", scheme->name, dim);
    check_near(t, TEXT("weight.%s", name.text), carried, 1, 1e-9, "the floor carries the weight");
    check_near(t, TEXT("shortening.%s", name.text), shortening, exact, 1e-9,
               "ρgH²/2E, which the nodes of every scheme give exactly");
    const double spacing = block.height / 2,
                 layer = scheme == &DEGREE[2] ? spacing / 3 : spacing / 2;
    check_near(t, TEXT("sinking.%s", name.text), sunk,
               block.density * block.height * spacing * spacing / (20 * block.young * layer), 1e-9,
               "the base's nodes own a layer, whose springs have 20 E/Δ² for each unit of volume");
    test_body_free(&body);
}

static double sliding_error(case_run *t, refinement_level at) {
    return let_slide(t, at, NULL).last_error;
}

static double rebound_error(case_run *t, refinement_level at) {
    return let_strike(t, at, NULL).largest_error;
}

/* The base chatters as it leaves, so the largest error falls unevenly and has no order. It is held
 * instead, on every grid, to the time over which a chain of masses smears a front that has crossed
 * it twice. The context points to where the worst share of that is kept. */
static double pressing_error(case_run *t, refinement_level at) {
    const passage found = let_strike(t, at, NULL);
    double *worst = *(double *const *)at.context;
    const double spacing = 1.0 / (at.n * (at.method == &DEGREE[2] ? 2 : 1));
    *worst = larger(*worst, found.largest_error / cbrt(2 * spacing * spacing / 8));
    return found.early_error;
}

static void moving(case_run *t) {
    const refinement_report slides = refinement_report_new(
        t, "sliding",
        "The error of the sliding block's last speed, over its first speed, at E = 100n.",
        "E / 100, n", "Error of speed");
    const refinement_report bounces =
        refinement_report_new(t, "rebound",
                              "The root mean square error of the striking block's velocity, "
                              "over its first speed, before the front returns to the floor.",
                              "Cells through the height, n", "Error of velocity");
    EACH_VARIANT(scheme, &DEGREE[2], &NODAL) {
        for (int dim = 2; dim <= 3; dim++) {
            case_part(t, dim == 2 ? ALWAYS : UNLESS_QUICK);
            const refinement_result found =
                run_refinement(t, slides, (refinement){scheme, dim, 1, 4, sliding_error});
            series_slope(scheme == &NODAL ? found.series : NULL, 1, false);
            check_order(t, TEXT("sliding.%s.%dd", scheme->name, dim), found, 1, 1.2,
                        "a rigid block slows as exp(−αt/ρH), and an elastic one shears as 1/E");
        }
        case_part(t, scheme == &NODAL ? ALWAYS : UNLESS_QUICK);
        double worst = 0, *const kept = &worst;
        const refinement_result found =
            run_refinement(t, bounces, (refinement){scheme, 2, 4, 4, pressing_error, &kept});
        series_slope(scheme == &NODAL ? NULL : found.series, 1, false);
        check_order(t, TEXT("pressing.%s", scheme->name), found, 1, 1.2,
                    "the layer of nodes at the base stops at once, and it is O(h) thick");
        check_below(
            t, TEXT("rebound.%s.2d", scheme->name), worst, 1,
            "the velocity changes at unit rate, and the front is smeared over (th²/8)^(1/3)");
        case_part(t, ALWAYS);
        check_near(t, TEXT("rebound.%s.3d", scheme->name),
                   rebound_error(t, (refinement_level){scheme, 3, 2}),
                   rebound_error(t, (refinement_level){scheme, 2, 2}), 0.01,
                   "with ν = 0 the motion is that of a bar, in any dimension");
    }
}

static void velocities(case_run *t) {
    json_t *figure =
        figure_new(t->result, "velocities", "The block's mean velocity, over its first speed.", 2);
    const axis time = {"Time", LINEAR}, velocity = {"Velocity", LINEAR};
    json_t *sliding = figure_plot(figure, "Sliding on the floor", time, velocity);
    json_t *striking = figure_plot(figure, "Striking it", time, velocity);
    json_t *exact[2] = {panel_series(sliding, EXACT, LINE), panel_series(striking, EXACT, LINE)};
    const standing_block block = floor_block(2, 3);
    for (int k = 0; k <= 60; k++) {
        series_point(exact[0], k / 20.0, sliding_speed(&block, FLOOR_FRICTION, k / 20.0));
        series_point(exact[1], k / 20.0, rebound_velocity(&block, k / 20.0));
    }
    const refinement_level at = {&DEGREE[2], 2, 8};
    const passage slid = let_slide(t, at, panel_series(sliding, at.method->pen, MARKERS));
    const passage struck = let_strike(t, at, panel_series(striking, at.method->pen, MARKERS));
    check_below(t, "rebound.energy", struck.energy_drift, 1e-3,
                "the floor gives back what it stores; a step errs by 1e-6 of the speed");
    FINDING(t,
            "On a floor with friction, a stiff block slows exponentially, to within %.2f%% of its "
            "first speed. A block that strikes the floor rebounds as a bar should, to within "
            "%.1f%% on 8 cells, and keeps its energy to %.0e.",
            100 * slid.largest_error, 100 * struck.largest_error, struck.energy_drift);
}

static const double STRETCH[3] = {1.5, 0.8, 1.1}, AXIS[2][3] = {{0, 0, 1}, {1, 2, 3}}, TURN = 2;

static void stretched_and_turned(const flexy_point *point, const void *dim, double x[3]) {
    for (int i = 0; i < 3; i++)
        x[i] = STRETCH[i] * point->rest[i];
    turn_about(AXIS[*(const int *)dim - 2], TURN, x, x);
}

static void box_in_wind(case_run *t, const variant *scheme, int dim) {
    const flexy_load wind[] = {{FLEXY_WIND, .value = {{3, -2, dim == 3}}}};
    flexy_problem problem = box_problem(&FLOOR_BLOCK, (cells){dim, {3, 2, 2}}, scheme);
    LOAD(problem, wind);
    test_body body = test_body_new(t, &problem);
    test_body_place(&body, stretched_and_turned, &dim);
    flexy_load_force(body.state, body.spare);
    double sides[3], exact[3];
    for (int i = 0; i < 3; i++)
        sides[i] = i < dim ? STRETCH[i] * FLOOR_BLOCK.high[i] : 1;
    turn_about(AXIS[dim - 2], -TURN, wind->value.constant, exact);
    wind_on_box(sides, exact, exact);
    turn_about(AXIS[dim - 2], TURN, exact, exact);
    check_below(t, TEXT("wind.box.%s.%dd", scheme->name, dim),
                largest_difference(3, summed(&body, body.spare).v, exact), 1e-12,
                "each windward face takes its current area times the wind along its normal");
    test_body_free(&body);
}

/* On the half of the cylinder's windward side that a quarter ring holds. */
static double cylinder_error(case_run *t, refinement_level at) {
    static const quarter_ring ring = {1, 2, 1};
    flexy_problem problem = ring_problem(&ring, (cells){at.dim, {at.n, 1, 1}}, at.method);
    const flexy_load wind[] = {{FLEXY_WIND, flexy_face(1, 1), {{-1}}}};
    LOAD(problem, wind);
    test_body body = test_body_new(t, &problem);
    flexy_load_force(body.state, body.spare);
    const double drag = -summed(&body, body.spare).v[0];
    test_body_free(&body);
    return 2 * drag / wind_on_cylinder(ring.outer) - 1;
}

static void run(case_run *t) {
    json_t *rest =
        table_new(t->result, "at-rest", "The block at rest. Lengths are over the exact shortening.",
                  "method:Method|dim:Dim.|carried:Floor's force / weight|"
                  "shortening:Shortening|sinking:Sinking");
    const refinement_report drag = refinement_report_new(
        t, "cylinder", "The relative error of the wind's force on a cylinder.",
        "Cells a quadrant, n", "Error of force");
    EACH_VARIANT(scheme, &DEGREE[1], &DEGREE[2], &NODAL) {
        for (int dim = 2; dim <= 3; dim++) {
            at_rest(t, rest, scheme, dim);
            box_in_wind(t, scheme, dim);
            const int order = scheme == &DEGREE[2] ? 4 : 2;
            const refinement_result found =
                run_refinement(t, drag, (refinement){scheme, dim, 4, 4, cylinder_error});
            series_slope(scheme == &NODAL ? NULL : found.series, order, false);
            check_order(t, TEXT("wind.cylinder.%s.%dd", scheme->name, dim), found, order,
                        order + 0.5, "the force is πrW/2, and quadrature is of twice the degree");
        }
    }
    moving(t);
    velocities(t);
}

const verification_case contact_case = {
    .name = "contact",
    .question = "Do the floor, its friction and the wind push as they should?",
    .setup =
        "A 2 × 1 block, 0.5 thick in 3D, with ν = 0 and density 3, stands on a floor under unit "
        "gravity; then slides on it, against a traction of twice its velocity; then strikes it "
        "without gravity. A wind blows on the block, stretched and turned, and on a cylinder.",
    .run = run,
};
