#include "cases/harness/harness.h"
#include "reference/column.h"

/* Of unit depth, and wide enough to buckle in the plane. Loads are fractions of Euler's. */
typedef struct {
    int slenderness;
    double load;
} column;

static const double WIDTH = 2, SIDE_LOAD = 1e-6;
static const column HALF_LOADED = {10, 0.5};

/* The share of the geometric stiffness that a scheme keeps inside the body. */
static double share_of(const variant *scheme) {
    return scheme == &NODAL ? 0.5 : 1;
}

typedef struct {
    double deflection;
    bool unstable;
} response;

/* Cells are square; above degree 2, which cannot lock, there are just 4n along the beam. */
static response respond(case_run *t, refinement_level at, double load, double side_load) {
    const int length = ((const column *)at.context)->slenderness;
    const box_shape shape = {{0, -0.5, 0}, {length, 0.5, WIDTH}};
    const int along = at.method->options.degree > 2 ? 4 : length;
    flexy_problem problem =
        box_problem(&shape, (cells){at.dim, {along * at.n, at.n, 1}}, at.method);
    problem.material.poisson = 0;
    const double euler = euler_load((at.dim == 3 ? WIDTH : 1) / 12, length);
    const flexy_support wall[] = {{flexy_face(0, 0)}};
    const flexy_load end[] = {
        {FLEXY_FORCE, flexy_face(0, 1), {{-load * euler, side_load * euler}}}};
    SUPPORT(problem, wall);
    LOAD(problem, end);
    test_body beam = test_body_solved(t, &problem, 1);
    const response found = {test_body_probe(&beam, FLEXY_DISPLACEMENT, flexy_face(0, 1)).v[1],
                            flexy_is_unstable(beam.state)};
    test_body_free(&beam);
    return found;
}

static double deflection(case_run *t, refinement_level at, double load) {
    /* A plug-in's side load must stand clear of its noise. */
    const double side_load = t->plugin ? fmin(cbrt(plugin_accuracy(t)), 0.02) : SIDE_LOAD;
    return respond(t, at, load, side_load).deflection;
}

static double amplification(case_run *t, refinement_level at) {
    return deflection(t, at, ((const column *)at.context)->load) / deflection(t, at, 0);
}

/* It is nearly linear in the load, and so extrapolates better. */
static double stiffness_left(case_run *t, refinement_level at) {
    return 1 / amplification(t, at);
}

/* The stiffness against the side load falls smoothly to zero. Secants approach that from below. */
static double critical_load(case_run *t, refinement_level at) {
    double before = 0, stiffness_before = 1 / deflection(t, at, 0), load = 0.7, root = NAN;
    for (int i = 0; i < 3; i++) {
        const double stiffness = 1 / deflection(t, at, load);
        root = load + stiffness * (load - before) / (stiffness_before - stiffness);
        before = load;
        stiffness_before = stiffness;
        load += 0.9 * (root - load);
    }
    return root;
}

/* On an endless grid. Degree 4 is there already; at order 2, Richardson's rule takes it there. */
static double converged(case_run *t, double (*measure)(case_run *, refinement_level),
                        const variant *scheme, int n, column beam) {
    if (t->skipping)
        return NAN;
    if (scheme->options.degree > 2)
        return measure(t, (refinement_level){scheme, 2, 1, &beam});
    const double coarse = measure(t, (refinement_level){scheme, 2, n / 2, &beam});
    return (4 * measure(t, (refinement_level){scheme, 2, n, &beam}) - coarse) / 3;
}

static const char *theory_of(const variant *scheme) {
    return scheme == &NODAL ? "beam theory with half the geometric stiffness gone from the "
                              "interior; shear and stretch add about (H/L)², the grid 0.1%"
                            : "beam theory; shear and stretch add about (H/L)²";
}

static double tolerance_of(const variant *scheme, column beam) {
    return 1.5 / (beam.slenderness * beam.slenderness) + (scheme->options.degree > 2 ? 0 : 1e-3);
}

static void refine_grids(case_run *t) {
    const refinement_report growth = refinement_report_new(
        t, "amplification",
        "How many times half of Euler's load multiplies the deflection, at length/depth 10.",
        THROUGH_DEPTH, "Amplification");
    case_part(t, UNLESS_QUICK);
    EACH_VARIANT(scheme, &DEGREE[1], &NODAL) {
        const refinement_result found =
            run_refinement(t, (refinement_report){growth.table, NULL},
                           (refinement){scheme, 2, 4, 4, amplification, &HALF_LOADED, true});
        check_near(t, TEXT("limit.%s", scheme->name), found.trend.extrapolated,
                   column_amplification(0.5, share_of(scheme)), tolerance_of(scheme, HALF_LOADED),
                   theory_of(scheme));
    }
    case_part(t, ALWAYS);
    check_near(t, "amplification.classical",
               amplification(t, (refinement_level){&CLASSICAL, 2, 1, &HALF_LOADED}), 1, 1e-6,
               "in linear elasticity loads add, and nothing buckles");
}

static void slenderness(case_run *t) {
    json_t *table = table_new(
        t->result, "slenderness",
        "The amplification at half of Euler's load, and the critical load over Euler's, on a "
        "converged grid. Beam theory gives 1.9863 and 1; with half the geometric stiffness gone "
        "from the interior, 2.2685 and 8/9.",
        "method:Method|slenderness:L/H|strain:Axial strain|amplification:Amplification|"
        "critical:Critical load");
    EACH_VARIANT(scheme, &DEGREE[4], &NODAL) {
        for (column beam = HALF_LOADED; beam.slenderness <= 40; beam.slenderness *= 2) {
            case_part(t, scheme != &NODAL || beam.slenderness == 10 ? ALWAYS : UNLESS_QUICK);
            const double growth = 1 / converged(t, stiffness_left, scheme, 16, beam);
            const double critical = converged(t, critical_load, scheme, 8, beam);
            const double strain = beam.load * euler_load(1.0 / 12, beam.slenderness);
            const phrase name = phrase_of("%s.%d", scheme->name, beam.slenderness);
            check_near(t, TEXT("amplification.%s", name.text), growth,
                       column_amplification(0.5, share_of(scheme)), tolerance_of(scheme, beam),
                       theory_of(scheme));
            check_near(t, TEXT("critical.%s", name.text), critical,
                       column_critical_load(share_of(scheme)), tolerance_of(scheme, beam),
                       theory_of(scheme));
            if (!t->skipping)
                table_row(table, "%s %d %.1e %.4f %.4f", scheme->pen.label, beam.slenderness,
                          strain, growth, critical);
            if (beam.slenderness == 40)
                FINDING(
                    t,
                    "At length/depth 40, %s buckles at %.3f of Euler's load. Half of that load, "
                    "a strain of %.0e, multiplies its deflection by %.3f, against %.3f in beam "
                    "theory.",
                    scheme->scheme, critical, strain, growth, column_amplification(0.5, 1));
        }
    }
    FINDING(t, "The error of nodal does not fall with the strain. It holds the rotation fixed "
               "while it differentiates the stress, and so loses half of the stress × curvature "
               "term. Differentiating the turned stress mends it, as variational of degree 1 does "
               "on the same nodes.");
}

static void solid(case_run *t) {
    case_part(t, ALWAYS);
    EACH_VARIANT(scheme, &DEGREE[3], &NODAL) {
        const int n = scheme == &NODAL ? 4 : 1;
        check_near(t, TEXT("solid.%s", scheme->name),
                   amplification(t, (refinement_level){scheme, 3, n, &HALF_LOADED}),
                   amplification(t, (refinement_level){scheme, 2, n, &HALF_LOADED}), 1e-6,
                   "with ν = 0 the plane solution holds in 3D too");
    }
}

static void stability(case_run *t) {
    for (int dim = 2; dim <= 3; dim++) {
        const refinement_level at = {&DEGREE[3], dim, 1, &HALF_LOADED};
        check_below(t, TEXT("stable.%dd", dim), respond(t, at, 0.99, 0).unstable, 0,
                    "1% under Euler's load, the straight column is stable");
        check_within(t, TEXT("unstable.%dd", dim), respond(t, at, 1.01, 0).unstable, 1, 1,
                     "1% over it, the solver must say that it is not");
    }
}

static void stiffness_against_load(case_run *t) {
    json_t *panel = figure_plot(
        figure_new(t->result, "stiffness",
                   "The column's stiffness against a side load, at length/depth 10. It buckles "
                   "where that reaches zero. The dashed line is beam theory with half of the "
                   "geometric stiffness gone from the interior.",
                   1),
        NULL, (axis){"Axial load / Euler's", LINEAR}, (axis){"1 / amplification", LINEAR});
    case_part(t, UNLESS_QUICK);
    EACH_VARIANT(scheme, &DEGREE[4], &NODAL) {
        const double share = share_of(scheme), critical = column_critical_load(share);
        json_t *theory = panel_series(
            panel,
            pen_like(EXACT, share < 1 ? "half its geometric term" : "beam theory", share < 1),
            LINE);
        json_t *measured = panel_series(panel, scheme->pen, MARKERS);
        for (int k = 0; k <= 40; k++)
            series_point(theory, critical * k / 40,
                         1 / column_amplification(critical * k / 40, share));
        for (int k = 0; 0.05 + 0.15 * k < critical; k++) {
            const column beam = {10, 0.05 + 0.15 * k};
            series_point(measured, beam.load, converged(t, stiffness_left, scheme, 8, beam));
        }
    }
}

static void run(case_run *t) {
    slenderness(t);
    refine_grids(t);
    solid(t);
    stability(t);
    stiffness_against_load(t);
}

/* How near it comes depends on the grid, so no promise covers this. */
static void test_plugin(case_run *t) {
    const variant own = plugin_variant(t, 4);
    const int dim = plugin_first_dim(t), n = own.options.degree ? 1 : dim == 2 ? 16 : 8;
    json_t *series = panel_series(panel_named(t, "stiffness", 0), own.pen, MARKERS);
    for (int k = 0; k < 6 && !t->quick; k++) {
        const column beam = {10, 0.125 + 0.15 * k};
        series_point(series, beam.load, stiffness_left(t, (refinement_level){&own, dim, n, &beam}));
    }
    const double growth = amplification(t, (refinement_level){&own, dim, n, &HALF_LOADED});
    table_row(table_named(t->result, "slenderness"), "%s %d %.1e %.4f %.4f", own.name, 10,
              0.5 * euler_load(1.0 / 12, 10), growth, NAN);
    plugin_measured(t, "amplification", growth / column_amplification(0.5, 1) - 1,
                    "error against beam theory");
}

const verification_case buckling_case = {
    .name = "buckling",
    .question = "Does a column buckle at Euler's load?",
    .setup = "A cantilever with ν = 0 carries a dead load along its axis, and a millionth of "
             "Euler's load across its tip. The axial load multiplies the deflection, and the "
             "critical load is where that grows without bound. The strain stays small, so only the "
             "coupling of stress with rotation is being tested. original is left out: it fails in "
             "bending already, for another reason, which cantilever shows.",
    .run = run,
    .test_plugin = test_plugin,
    .only_measures = true,
};
