#include "cases/harness/harness.h"
#include "cases/harness/transcribed.h"
#include "flexy/internal.h"
#include "reference/motions.h"

#include <stdlib.h>

static const double ROUND_OFF_GAP = 1e-12;

/* Curved, skew and uneven along every axis, so that no Christoffel symbol vanishes. */
static void sector(const flexy_point *point, const void *context, double X[3]) {
    (void)context;
    const double u = point->box[0], v = point->box[1], w = point->box[2];
    const double angle = u * (0.8 + 0.2 * u + 0.15 * v) + 0.1 * w;
    const double radius = 2 + v * (0.7 + 0.25 * v + 0.2 * u + 0.1 * w);
    X[0] = 0.3 + radius * sin(angle);
    X[1] = radius * cos(angle) - 2;
    X[2] = w * (0.8 + 0.2 * u + 0.1 * v + 0.15 * w);
}

static void wound(const flexy_point *point, const void *dim, double x[3]) {
    const placement at = winding_motion(*(const int *)dim, point->rest);
    for (int i = 0; i < 3; i++)
        x[i] = at.x[i];
}

static void stirred(const flexy_point *point, const void *context, double v[3]) {
    (void)context;
    for (int i = 0; i < 3; i++)
        v[i] = 0.3 * sin(point->rest[0] + (2 - i) * point->rest[1] - 0.6 * point->rest[2] + i);
}

static flexy_problem sector_problem(const variant *method, cells grid) {
    static const int dimensions[] = {2, 3};
    flexy_problem problem = box_problem(NULL, grid, method);
    problem.body.map = (flexy_field){.function = sector};
    problem.material.young = 1.7;
    problem.material.density = 2.3;
    problem.initial_position =
        (flexy_field){.function = wound, .context = &dimensions[grid.dim - 2]};
    problem.initial_velocity = (flexy_field){.function = stirred};
    return problem;
}

static cells small_grid(int dim) {
    return (cells){dim, {5, 4, 3}};
}

/* The faces come in the order u = 0, u = 1, v = 0... */
enum { INSIDE = 6, CORNERS, REGIONS };
static const char *const REGION_NAMES[REGIONS] = {"u0", "u1", "v0",     "v1",
                                                  "w0", "w1", "inside", "corners"};

static int region_of(const test_body *body, size_t node) {
    const flexy_point point = flexy_node_point(body->model, node);
    int region = INSIDE;
    for (int a = 0; a < body->dim; a++)
        if (point.box[a] == 0 || point.box[a] == 1)
            region = region == INSIDE ? 2 * a + (point.box[a] == 1) : CORNERS;
    return region;
}

/* The largest in each region, over the largest force that `nodal` should give there. */
typedef struct {
    double change[REGIONS]; /* of the transcribed force, from that of `nodal` */
    double gap[REGIONS];    /* between the solver's force and the transcribed one */
} comparison;

static comparison compared(case_run *t, const flexy_problem *problem) {
    test_body body = test_body_new(t, problem);
    const thesis_scheme own = transcribed_scheme(problem);
    const thesis_scheme consistent = {own.dim, own.constants, own.damping, own.unaligned};
    node_balance *predicted = transcribed_balance(&body, &own),
                 *base = transcribed_balance(&body, &consistent);
    const double *f = test_body_force(&body);
    const size_t dim = (size_t)body.dim;
    comparison found = {{0}};
    double scale[REGIONS] = {0};
    for (size_t node = 0; node < body.nodes; node++) {
        const int r = region_of(&body, node);
        const double *wanted = predicted[node].force;
        scale[r] = larger(scale[r], largest_difference(dim, base[node].force, NULL));
        found.change[r] =
            larger(found.change[r], largest_difference(dim, wanted, base[node].force));
        found.gap[r] = larger(found.gap[r], largest_difference(dim, wanted, f + node * dim));
    }
    for (int r = 0; r < REGIONS; r++) {
        found.change[r] /= scale[r] > 0 ? scale[r] : 1;
        found.gap[r] /= scale[r] > 0 ? scale[r] : 1;
    }
    free(predicted);
    free(base);
    test_body_free(&body);
    return found;
}

static void term_by_term(case_run *t) {
    json_t *table = table_new(
        t->result, "terms",
        "How much each of the thesis's choices should change the force of nodal, inside and on the "
        "faces, and the solver's largest gap from that. All are over nodal's largest force there.",
        "method:Method|dim:Dim.|inside:Change inside|faces:Change on faces|gap:Solver's gap");
    EACH_VARIANT(method, &NODAL, &SIMPLIFIED, &FORWARD, &PLAIN, &PRINTED, &PARTIAL, &ORIGINAL) {
        for (int dim = 2; dim <= 3; dim++) {
            const flexy_problem problem = sector_problem(method, small_grid(dim));
            const comparison found = compared(t, &problem);
            const double gap = largest_difference(REGIONS, found.gap, NULL);
            table_row(table, "%s %d %.3f %.3f %.1e", method->pen.label, dim, found.change[INSIDE],
                      largest_difference(INSIDE, found.change, NULL), gap);
            check_below(t, TEXT("term.%s.%dd", method->name, dim), gap, ROUND_OFF_GAP,
                        "the thesis's difference equations, transcribed apart from the solver");
        }
    }
}

enum { SETTINGS = 2 * 2 * 2 * 2 * 2 * 3 };

/* Every setting of the four switches, aligned or not, and damped or not. */
static flexy_problem setting(int k, int dim) {
    static const flexy_derivative derivatives[] = {FLEXY_COVARIANT, FLEXY_PRINTED, FLEXY_PARTIAL};
    variant method = NODAL;
    method.options.interior = k & 1 ? FLEXY_SIMPLIFIED : FLEXY_NAVIER;
    method.options.differences = k & 2 ? FLEXY_FORWARD : FLEXY_CENTRAL;
    method.options.boundary = k & 4 ? FLEXY_PLAIN : FLEXY_MIXED;
    method.alignment = (k & 8 ? CLASSICAL : LOCAL).alignment;
    method.options.second_derivative = derivatives[k / 32];
    flexy_problem problem = sector_problem(&method, small_grid(dim));
    problem.material.damping = k & 16 ? 0.4 : 0;
    return problem;
}

static void face_by_face(case_run *t) {
    json_t *table = table_new(t->result, "regions",
                              "The solver's largest gap on each face, inside, and on edges and "
                              "corners, over all 24 settings of the switches, each aligned and "
                              "not, and damped and not.",
                              "region:Region|dim:Dim.|gap:Solver's gap");
    double overall = 0;
    for (int dim = 2; dim <= 3; dim++) {
        double worst[REGIONS] = {0};
        for (int k = 0; k < SETTINGS; k++) {
            const flexy_problem problem = setting(k, dim);
            const comparison found = compared(t, &problem);
            for (int r = 0; r < REGIONS; r++)
                worst[r] = larger(worst[r], found.gap[r]);
        }
        for (int r = 0; r < REGIONS; r++) {
            if (r >= 2 * dim && r < INSIDE)
                continue;
            table_row(table, "%s %d %.1e", REGION_NAMES[r], dim, worst[r]);
            check_below(t, TEXT("region.%s.%dd", REGION_NAMES[r], dim), worst[r], ROUND_OFF_GAP,
                        r == INSIDE ? "(5.30) or the stress's divergence, and (6.30)" : "(6.54)");
            overall = larger(overall, worst[r]);
        }
    }
    FINDING(t,
            "At every node, and in every setting of the switches, the solver's force is within "
            "%.0e of the thesis's equations. So the errors of original, printed and partial are "
            "those of the equations, and not of this program.",
            overall);
}

/* The other side of the equation of motion (6.55): each node's mass, and its share of a traction.
 */
static void measures(case_run *t, const variant *method, int dim) {
    double worst = 0;
    for (int face = 0; face < 2 * dim; face++) {
        flexy_problem problem = sector_problem(method, small_grid(dim));
        const flexy_load pull[] = {{FLEXY_TRACTION, flexy_face(face / 2, face % 2), {{0, 1}}}};
        LOAD(problem, pull);
        test_body body = test_body_new(t, &problem);
        const thesis_scheme scheme = transcribed_scheme(&problem);
        node_balance *predicted = transcribed_balance(&body, &scheme);
        flexy_load_force(body.state, body.spare);
        for (size_t node = 0; node < body.nodes; node++) {
            const double mass = problem.material.density * predicted[node].volume;
            const double area = body.spare[node * (size_t)dim + 1];
            worst = larger(worst, fabs(flexy_node_mass(body.model, node) / mass - 1));
            if (flexy_node_point(body.model, node).box[face / 2] == face % 2)
                worst = larger(worst, fabs(area / predicted[node].area[face / 2] - 1));
        }
        free(predicted);
        test_body_free(&body);
    }
    check_below(t, TEXT("measures.%s.%dd", method->name, dim), worst, ROUND_OFF_GAP,
                "a node owns a cell, halved for each face that it lies on (6.48)");
}

static void sector_at(int dim, const double box[3], double X[3]) {
    sector(&(flexy_point){{box[0], box[1], dim == 3 ? box[2] : 0}}, NULL, X);
}

static void wound_at(int dim, const double box[3], double x[3]) {
    flexy_point point = {{0}};
    sector_at(dim, box, point.rest);
    wound(&point, &dim, x);
}

/* The force per volume at the node in the middle of the box, against the continuous operator. */
static double interior_error(case_run *t, refinement_level at) {
    static const double middle[3] = {0.5, 0.5, 0.5};
    const flexy_problem problem = sector_problem(at.method, (cells){at.dim, {at.n, at.n, at.n}});
    const thesis_scheme scheme = transcribed_scheme(&problem);
    const partials rest = partials_of(sector_at, at.dim, middle),
                   now = partials_of(wound_at, at.dim, middle);
    double limit[3], error = 0;
    thesis_interior_force(&scheme, &rest, &now, limit);
    test_body body = test_body_new(t, &problem);
    const size_t node = body.nodes / 2;
    const double *f = test_body_force(&body) + node * (size_t)at.dim;
    const double volume = flexy_node_mass(body.model, node) / problem.material.density;
    for (int i = 0; i < at.dim; i++)
        error = hypot(error, f[i] / volume - limit[i]);
    test_body_free(&body);
    return error / hypot(limit[0], hypot(limit[1], limit[2]));
}

static void limits(case_run *t) {
    const refinement_report errors = refinement_report_new(
        t, "limits",
        "The error of the force per volume at the middle node. Each method is held to the "
        "continuous operator that it should tend to, which for all but nodal is a wrong one.",
        "Cells each way, n", "Relative error");
    EACH_VARIANT(method, &NODAL, &SIMPLIFIED, &PRINTED, &PARTIAL, &ORIGINAL) {
        const int order = method == &ORIGINAL ? 1 : 2;
        for (int dim = 2; dim <= 3; dim++) {
            case_part(t, dim == 2 ? ALWAYS : UNLESS_QUICK);
            const refinement_result found = run_refinement(
                t, errors, (refinement){method, dim, dim == 2 ? 8 : 4, 4, interior_error});
            check_order(t, TEXT("limit.%s.%dd", method->name, dim), found, order, order + 0.2,
                        order == 1 ? "forward differences" : "central differences");
            if (method == &ORIGINAL || method == &NODAL)
                series_slope(found.series, order, order == 1);
        }
    }
}

static void run(case_run *t) {
    term_by_term(t);
    face_by_face(t);
    EACH_VARIANT(method, &NODAL, &ORIGINAL) {
        for (int dim = 2; dim <= 3; dim++)
            measures(t, method, dim);
    }
    limits(t);
}

const verification_case transcription_case = {
    .name = "transcription",
    .question = "Are the wrong methods wrong by exactly what the thesis's equations say?",
    .setup = "A sector on 5 × 4 (× 3) curved, skew and uneven cells is bent, twisted, turned and "
             "set moving. Its nodal forces are held to a second program, written from the thesis "
             "in its own index notation, which shares no code with the solver. On finer grids they "
             "are held to the continuous operators that those differences tend to.",
    .run = run,
};
