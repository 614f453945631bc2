/* What every element must get right to round-off. */
#include "cases/catalogue/meshes/parts.h"

#include "flexy/internal.h"

/* The faces stay flat, and the cells inside are curved. */
static void bulged_bar(const flexy_point *point, const void *family, double X[3]) {
    const double *s = point->box;
    const double bulge = sin(M_PI * s[0]) * sin(M_PI * s[1]) *
                         (((const cell_family *)family)->dim == 3 ? sin(M_PI * s[2]) : 1);
    const flexy_point moved = {{s[0] + 0.03 * bulge, s[1] - 0.05 * bulge, s[2] + 0.04 * bulge}};
    const mesh_plan bar = bar_plan(family, 1);
    bar.map.function(&moved, NULL, X);
}

/* Gauss's rule for a hexahedron is not exact once its edges are curved, so those stay straight. */
static mesh_plan patch_plan(element_choice e) {
    mesh_plan plan = bar_plan(e.family, 2);
    plan.cells[0] = e.family->dim == 3 && e.degree > 3 ? 2 : 4;
    plan.map = (flexy_field){.function = bulged_bar, .context = e.family};
    plan.order = e.family == &FAMILY[HEXAHEDRA] ? 1 : 2;
    return plan;
}

/* By 143 degrees, and in 3D about the axis (2, 3, 6) / 7. */
static void turned(const flexy_point *point, const void *dim, double x[3]) {
    const bool is_solid = *(const int *)dim == 3;
    const double k[3] = {is_solid * 2.0 / 7, is_solid * 3.0 / 7, is_solid ? 6.0 / 7 : 1},
                 *X = point->rest;
    const double c = cos(2.5), s = sin(2.5), along = k[0] * X[0] + k[1] * X[1] + k[2] * X[2];
    for (int i = 0; i < 3; i++)
        x[i] = c * X[i] + s * (k[(i + 1) % 3] * X[(i + 2) % 3] - k[(i + 2) % 3] * X[(i + 1) % 3]) +
               (1 - c) * along * k[i];
}

static double force_when_turned(case_run *t, document *store, element_choice e) {
    double largest = 0;
    flexy_problem problem = mesh_problem(store, e.degree, patch_plan(e));
    EACH_VARIANT(alignment, &LOCAL, &GLOBAL) {
        problem.method.alignment = flexy_alignment_named(alignment->alignment);
        test_body body = test_body_new(t, &problem);
        test_body_place(&body, turned, &body.dim);
        largest = larger(largest, largest_difference(body.dofs, test_body_force(&body), NULL));
        test_body_free(&body);
    }
    return largest;
}

/* Of a cantilever that a pressure bends by a third of its length. */
static double energy_when_shuffled(case_run *t, document *store, element_choice e,
                                   unsigned long shuffle) {
    mesh_plan plan = patch_plan(e);
    plan.shuffle = shuffle;
    flexy_problem problem = mesh_problem(store, e.degree, plan);
    const flexy_support clamp[] = {{.selection = region_named(store, "u0")}};
    const flexy_load loads[] = {
        {FLEXY_FOLLOWING_PRESSURE, .value = {{0.003}}, region_named(store, "v1")},
        {FLEXY_GRAVITY, .value = {{0.002, -0.001}}}};
    SUPPORT(problem, clamp);
    LOAD(problem, loads);
    test_body body = test_body_solved(t, &problem, 1);
    const double energy = test_body_probe(&body, FLEXY_ENERGY, WHOLE_BODY).v[1];
    test_body_free(&body);
    return energy;
}

void exact_states(case_run *t) {
    json_t *table =
        table_new(t->result, "exact",
                  "What is exact: the largest error of position in the patch test, the largest "
                  "nodal force after a rigid turn, and the relative change of a bent bar's energy "
                  "when nodes and elements are numbered and turned afresh.",
                  "cells:Cells|degree:Degree|patch:Patch test|turn:Rigid turn|numbering:Numbering");
    double worst = 0;
    EACH_ELEMENT(e) {
        case_part(t, e.family->dim == 2 || e.degree <= 2 ? ALWAYS : UNLESS_QUICK);
        double patch = NAN, turn = NAN, numbering = NAN;
        const bool is_shuffled = e.family->dim == 2 || e.degree <= 3;
        if (!t->skipping) {
            document store = {0};
            imposed task = {uniform_motion};
            test_body body = imposed_on_mesh(t, &store, &task, e.degree, patch_plan(e));
            patch = largest_error(&body, imposed_position, &task);
            test_body_free(&body);
            turn = force_when_turned(t, &store, e);
            if (is_shuffled)
                numbering = fabs(energy_when_shuffled(t, &store, e, 1) /
                                     energy_when_shuffled(t, &store, e, 2) -
                                 1);
            document_free(&store);
            table_row(table, "%s %d %.1e %.1e %.1e", e.family->label, e.degree, patch, turn,
                      numbering);
            worst = larger(worst, patch);
        }
        check_below(t, TEXT("patch.%s.%d", e.family->name, e.degree), patch, 1e-11,
                    "a uniform state lies in the elements' space, and their rules integrate its "
                    "force exactly");
        check_below(t, TEXT("turn.%s.%d", e.family->name, e.degree), turn, 1e-12,
                    "a rigid turn is no strain, under local or global");
        if (is_shuffled)
            check_below(t, TEXT("numbering.%s.%d", e.family->name, e.degree), numbering, 1e-9,
                        "they are the same cells, solved to Newton's tolerance");
    }
    case_part(t, ALWAYS);
    FINDING(t,
            "Every element passes the patch test, to %.0e, and a rigid turn gives no force. "
            "Numbering and orientation change nothing.",
            worst);
}
