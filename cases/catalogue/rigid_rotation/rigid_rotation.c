#include "cases/catalogue/rigid_rotation/rigid_poses.h"
#include "cases/harness/harness.h"
#include "cases/harness/transcribed.h"
#include "flexy/internal.h"
#include "reference/aligned.h"

static void aligned_forces(case_run *t) {
    json_t *table =
        table_new(t->result, "forces",
                  "Largest nodal force over all angles, in units of E × face area: of the rigid "
                  "body, and of a "
                  "deformed one less its unturned forces, turned.",
                  "alignment:Alignment|scheme:Scheme|rigid_2d:Rigid, 2D|deformed_2d:Deformed, 2D|"
                  "rigid_3d:Rigid, 3D|deformed_3d:Deformed, 3D");
    json_t *panel = figure_plot(figure_new(t->result, "force-by-angle",
                                           "Largest nodal force on a rigidly turned body, over "
                                           "both bodies, all schemes, 2D and 3D.",
                                           1),
                                NULL, (axis){"Angle of rotation (degrees)", LINEAR},
                                (axis){"Largest force / (E × area)", LOG10});
    EACH_VARIANT(alignment, &CLASSICAL, &GLOBAL, &LOCAL) {
        double rigid[ANGLES] = {0}, deformed[ANGLES] = {0};
        EACH_VARIANT(scheme, &DEGREE[1], &DEGREE[2], &DEGREE[3], &NODAL, &ORIGINAL, &SIMPLEX,
                     &SPRINGS) {
            if (scheme == &SPRINGS && alignment != &LOCAL) /* they have no frame to align */
                continue;
            table_row(table, "%s %s", alignment->name, scheme->pen.label);
            for (int dim = 2; dim <= 3; dim++) {
                const double force = worst_force(t, dim, scheme, alignment, 0, rigid).size;
                const double turned = worst_force(t, dim, scheme, alignment, 0.1, deformed).size;
                table_extend(table, "%.1e %.1e", force, turned);
                if (alignment == &CLASSICAL)
                    continue;
                check_below(t, TEXT("force.%s.%s.%dd", alignment->name, scheme->name, dim), force,
                            1e-12, "a rigid turn strains nothing");
                check_below(t, TEXT("turned.%s.%s.%dd", alignment->name, scheme->name, dim), turned,
                            1e-12, "a deformed body's forces turn with it");
            }
        }
        json_t *series = panel_series(panel, alignment->pen, MARKED_LINE);
        for (int step = 1; step < ANGLES; step++) /* at 0 there is no force at all */
            series_point(series, pose_at(2, step, 0).angle * DEGREES, rigid[step]);
    }
}

/* The strain along x that the box's forces show: those on its end sum to minus the traction. */
static double strain_shown(test_body *box, pose how) {
    const lame_constants c =
        how.dim == 2 ? plane_stress_constants(1, 0.3) : solid_constants(1, 0.3);
    test_body_place(box, posed, &how);
    const double *f = test_body_force(box);
    double traction = 0;
    for (size_t node = 0; node < box->nodes; node++)
        traction -= flexy_node_point(box->model, node).box[0] == 1 ? f[node * (size_t)how.dim] : 0;
    /* Both directions across the axis have that strain, so the trace is twice it. */
    return traction / (2 * c.lambda + 2 * c.mu * false_strain(axis_of(how.dim), M_PI, 0, 0) / -2);
}

static void classical_strain(case_run *t) {
    json_t *panel = figure_plot(figure_new(t->result, "false-strain",
                                           "The strain that classical alignment finds in a rigidly "
                                           "turned box, from the forces on its end.",
                                           1),
                                NULL, (axis){"Angle of rotation θ (degrees)", LINEAR},
                                (axis){"Strain in the plane of rotation", LINEAR});
    json_t *exact = panel_series(panel, pen_like(EXACT, "cos θ − 1", 0), LINE);
    for (int degree = 0; degree <= 360; degree += 3)
        series_point(exact, degree, false_strain(axis_of(2), degree / DEGREES, 0, 0));
    json_t *measured = panel_series(panel, CLASSICAL.pen, MARKERS);
    EACH_VARIANT(scheme, &DEGREE[2], &NODAL, &ORIGINAL) {
        for (int dim = 2; dim <= 3; dim++) {
            test_body box = body_of(t, dim, false, scheme, &CLASSICAL);
            double error = 0;
            for (int step = 0; step < ANGLES; step++) {
                const pose how = pose_at(dim, step, 0);
                const double strain = strain_shown(&box, how);
                error = larger(error, fabs(strain - false_strain(axis_of(2), how.angle, 0, 0)));
                if (scheme == &DEGREE[2] && dim == 2)
                    series_point(measured, how.angle * DEGREES, strain);
            }
            check_below(t, TEXT("strain.classical.%s.%dd", scheme->name, dim), error, 1e-12,
                        "linear elasticity takes a rigid turn for a strain of cos θ − 1");
            test_body_free(&box);
        }
    }
}

static void shifted(const flexy_point *point, const void *context, double x[3]) {
    (void)point, (void)context;
    x[0] += 3;
    x[1] -= 2;
}

static double largest_force(const test_body *ring, const double *f, bool on_boundary) {
    double largest = 0;
    for (size_t node = 0; node < ring->nodes; node++) {
        const flexy_point at = flexy_node_point(ring->model, node);
        if ((at.box[0] * (1 - at.box[0]) * at.box[1] * (1 - at.box[1]) == 0) == on_boundary)
            largest = larger(largest, largest_difference(2, f + 2 * node, NULL));
    }
    return largest;
}

/* A quarter turn is a false strain of -1 each way. The middle node of an element on the outer arc,
 * of radius 2 in four elements, takes that stress on 2/3 of its chord; this is its larger part. */
static double false_force_on_arc(void) {
    const lame_constants c = plane_stress_constants(1, 0.3);
    const double half_angle = M_PI / 16, chord = 2 * 2 * sin(half_angle);
    return 2 * (c.lambda + c.mu) * 2 / 3 * chord * cos(half_angle);
}

/* The thesis's (4.13) finds an error inside a curved body too. */
static void where_classical_errs(case_run *t) {
    json_t *table =
        table_new(t->result, "classical",
                  "The largest force that classical alignment finds on the ring, when it is moved "
                  "and when it is turned by 90°.",
                  "scheme:Scheme|moved:Moved|boundary:Turned, boundary|inside:Turned, inside");
    EACH_VARIANT(scheme, &DEGREE[2], &NODAL, &PARTIAL) {
        test_body ring = body_of(t, 2, true, scheme, &CLASSICAL);
        test_body_place(&ring, shifted, NULL);
        const double moved = largest_difference(ring.dofs, test_body_force(&ring), NULL);
        test_body_place(&ring, posed, &(pose){2, M_PI_2, 0});
        const double *f = test_body_force(&ring);
        const double boundary = largest_force(&ring, f, true),
                     inside = largest_force(&ring, f, false);
        double predicted[2] = {false_force_on_arc(), 0};
        if (scheme != &DEGREE[2])
            predicted[0] = largest_force(
                &ring, transcribed_force(&ring, flexy_model_problem(ring.model)), true);
        if (scheme == &PARTIAL)
            predicted[1] = largest_force(&ring, ring.spare, false);
        table_row(table, "%s %.1e %.1e %.1e", scheme->pen.label, moved, boundary, inside);
        check_below(t, TEXT("moved.classical.%s", scheme->name), moved, 1e-12,
                    "a translation has no gradient");
        check_near(t, TEXT("boundary.classical.%s", scheme->name), boundary, predicted[0], 1e-12,
                   "a false strain of −1 loads every face");
        check_within(t, TEXT("inside.classical.%s", scheme->name), inside, predicted[1] - 1e-12,
                     predicted[1] + 1e-12,
                     "the false stress is uniform, and so has no divergence, unless a partial "
                     "derivative is taken for it");
        test_body_free(&ring);
    }
}

static const spinning_plate PLATE = {.a = 1, .b = 0.5, .rate = 0.6, .young = 1, .density = 1};

static void spinning(const flexy_point *point, const void *context, double x[3]) {
    plate_position(context, point->rest, point->time, x);
    x[2] = point->rest[2];
}

static void spin_velocity(const flexy_point *point, const void *context, double v[3]) {
    double x[2];
    plate_position(context, point->rest, 0, x);
    v[0] = -PLATE.rate * x[1];
    v[1] = PLATE.rate * x[0];
}

static double error_after_one_turn(case_run *t, refinement_level at) {
    const box_shape shape = {{-PLATE.a, -PLATE.b, 0}, {PLATE.a, PLATE.b, 1}};
    flexy_problem problem = box_problem(&shape, (cells){at.dim, {2 * at.n, at.n, 1}}, at.method);
    problem.material.poisson = 0;
    problem.initial_position = (flexy_field){.function = spinning, .context = &PLATE};
    problem.initial_velocity = (flexy_field){.function = spin_velocity, .context = &PLATE};
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.end = 2 * M_PI / PLATE.rate;
    options.frames = 1;
    options.tolerance = at.method == &DEGREE[2] ? 1e-9 : 1e-6;
    test_body plate = test_body_new(t, &problem);
    test_body_move(&plate, &options);
    const double error = largest_error(&plate, spinning, &PLATE);
    test_body_free(&plate);
    return error;
}

static void spin(case_run *t) {
    const refinement_report errors = refinement_report_new(
        t, "spin", "The spinning plate's largest error of position after one turn.", THROUGH_DEPTH,
        "Largest error");
    EACH_VARIANT(scheme, &DEGREE[1], &DEGREE[2], &NODAL) {
        for (int dim = 2; dim <= (scheme == &DEGREE[2] ? 2 : 3); dim++) {
            case_part(t, dim == 2 && scheme != &NODAL ? ALWAYS : UNLESS_QUICK);
            const int order = variant_order(scheme);
            const refinement_result found =
                run_refinement(t, errors,
                               (refinement){scheme, dim, scheme == &DEGREE[2] || dim == 3 ? 1 : 2,
                                            .measure = error_after_one_turn});
            check_order(t, TEXT("spin.%s.%dd", scheme->name, dim), found, order, 2 * order - 1.5,
                        "the scheme's order; at the nodes it may reach twice the degree");
            if (scheme != &NODAL)
                series_slope(found.series, order, false);
        }
    }
    case_part(t, UNLESS_QUICK);
    const refinement_result found =
        run_refinement(t, errors, (refinement){&ORIGINAL, 2, 2, .measure = error_after_one_turn});
    check_not_converging(t, "spin.original.2d", found,
                         "undamped, it has growing modes, faster on finer grids");
    FINDING(t,
            "The thesis's scheme, original, is exact for a rigid turn but does not converge on the "
            "spinning plate: its error falls to %.2g and then grows to %.2g.",
            found.least, found.finest);
}

static void run(case_run *t) {
    aligned_forces(t);
    classical_strain(t);
    where_classical_errs(t);
    spin(t);
}

static void test_plugin(case_run *t) {
    const variant own = plugin_variant(t, 2);
    const double most = 10 * plugin_accuracy(t);
    double rigid[ANGLES] = {0}, deformed[ANGLES] = {0}, worst[2][2] = {{NAN, NAN}, {NAN, NAN}};
    EACH_PLUGIN_DIM(t, dim) {
        const deviation found[] = {worst_force(t, dim, &own, &own, 0, rigid),
                                   worst_force(t, dim, &own, &own, 0.1, deformed)};
        for (int k = 0; k < COUNT(found); k++)
            worst[dim - 2][k] = found[k].size;
        promise_below(t, FLEXY_INVARIANT, TEXT("force.%dd", dim), found[0], most,
                      "a rigid turn strains nothing");
        promise_below(t, FLEXY_INVARIANT, TEXT("turned.%dd", dim), found[1], most,
                      "a deformed body's forces turn with it");
        promise_below(t, FLEXY_ISOTROPIC, TEXT("rest-turned.%dd", dim),
                      rest_dependence(t, dim, &own), most,
                      "an isotropic body does not know how its rest shape lies");
    }
    const bool aligns = t->plugin->kind == PLUGIN_ALIGNMENT;
    table_row(table_named(t->result, "forces"), "%s %s %.1e %.1e %.1e %.1e",
              aligns ? own.name : LOCAL.name, aligns ? DEGREE[2].pen.label : own.name, worst[0][0],
              worst[0][1], worst[1][0], worst[1][1]);
    json_t *series = panel_series(panel_named(t, "force-by-angle", 0), own.pen, MARKED_LINE);
    for (int step = 1; step < ANGLES; step++)
        series_point(series, pose_at(2, step, 0).angle * DEGREES, rigid[step]);
}

const verification_case rigid_rotation_case = {
    .name = "rigid-rotation",
    .question = "Does a body that only turns feel a force?",
    .setup =
        "A 2 × 1 box and a quarter ring, with E = 1 and ν = 0.3, are turned through 0 to 360° in "
        "steps of 15°, in 3D about the axis (1, 2, 3). Then a 2 × 1 plate with ν = 0 spins "
        "steadily at rate 0.6, in a stretched shape that is known exactly.",
    .run = run,
    .test_plugin = test_plugin,
};
