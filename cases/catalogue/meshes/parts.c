#include "cases/catalogue/meshes/parts.h"

#include "cases/input/scene_exact.h"
#include "flexy/internal.h"

flexy_problem mesh_problem(document *store, int degree, mesh_plan plan) {
    flexy_problem problem = flexy_problem_defaults();
    problem.body = (flexy_body){plan.family->dim, .mesh = irregular_mesh(store, plan)};
    problem.method.degree = degree;
    return problem;
}

static void bar_map(const flexy_point *point, const void *context, double X[3]) {
    (void)context;
    for (int a = 0; a < 3; a++)
        X[a] = IMPOSED_BAR.low[a] + point->box[a] * (IMPOSED_BAR.high[a] - IMPOSED_BAR.low[a]);
}

mesh_plan bar_plan(const cell_family *family, int n) {
    return (mesh_plan){family, {2 * n, n, n}, {.function = bar_map}, 1};
}

test_body imposed_on_mesh(case_run *t, document *store, imposed *task, int degree, mesh_plan plan) {
    static const char *const HELD[] = {"u0", "v0", "w0"}, *const LOADED[] = {"u1", "v1", "w1"};
    task->problem = mesh_problem(store, degree, plan);
    task->solid = solid_of(&task->problem);
    flexy_support held[6];
    flexy_load loads[4];
    const flexy_problem problem = imposed_problem(task, held, loads);
    for (int a = 0; a < 3 && a < problem.body.dim; a++) {
        held[a].place = loads[a + 1].place = (flexy_place){0};
        held[a].selection = region_named(store, HELD[a]);
        loads[a + 1].selection = region_named(store, LOADED[a]);
    }
    if (task->move == uniform_motion) /* its differenced body force is round-off alone */
        loads[0].value = (flexy_field){0};
    return test_body_solved(t, &problem, 1);
}

static void add_element(const test_body *body, size_t element, motion *exact, error_sums *sums) {
    static double at[FLEXY_MAX_RULE_POINTS][3], weight[FLEXY_MAX_RULE_POINTS];
    const flexy_element kind = flexy_element_kind(body->model, element);
    size_t nodes[FLEXY_MAX_NODES];
    const size_t count = flexy_element_nodes(body->model, element, NULL, nodes),
                 dim = (size_t)body->dim;
    flexy_point rest[FLEXY_MAX_NODES];
    for (size_t n = 0; n < count; n++)
        rest[n] = flexy_node_point(body->model, nodes[n]);
    for (size_t q = flexy_rule(kind.shape, 2 * kind.degree + 2, at, weight); q-- > 0;) {
        double N[FLEXY_MAX_NODES], slope[FLEXY_MAX_NODES][3];
        flexy_basis(kind, at[q], N, slope);
        placement X = {.F.m[2][2] = dim == 2}, u = {{0}};
        for (size_t n = 0; n < count; n++) {
            for (size_t i = 0; i < dim; i++) {
                const double own = flexy_displacement(body->state)[nodes[n] * dim + i];
                X.x[i] += N[n] * rest[n].rest[i];
                u.x[i] += N[n] * own;
                for (size_t a = 0; a < dim; a++) {
                    X.F.m[i][a] += slope[n][a] * rest[n].rest[i];
                    u.F.m[i][a] += slope[n][a] * own;
                }
            }
        }
        const placement x = exact(body->dim, X.x);
        exact_sample wanted = {{0}};
        for (size_t k = 0; k < dim * dim; k++) {
            wanted.u[k / dim] = x.x[k / dim] - X.x[k / dim];
            wanted.gradient[k / dim][k % dim] = x.F.m[k / dim][k % dim] - (k / dim == k % dim);
        }
        const matrix H = matrix_product(u.F, matrix_inverse(X.F));
        error_add(sums, weight[q] * matrix_determinant(X.F), &wanted, u.x, (const double *)&H);
    }
}

error_norms error_on_mesh(const test_body *body, motion *exact) {
    error_sums sums = {0};
    for (size_t element = 0; element < flexy_element_count(body->model); element++)
        add_element(body, element, exact, &sums);
    double errors[NORMS];
    relative_errors(&sums, NULL, 1, errors);
    return (error_norms){errors[NORM_L2], errors[NORM_H1]};
}

mesh_report mesh_report_new(case_run *t, const char *name, const char *caption, const char *label,
                            bool has_slopes, int columns) {
    return (mesh_report){table_new(t->result, name, caption,
                                   TEXT("cells:Cells|degree:Degree|n:n|error:%s|order:Order%s",
                                        label, has_slopes ? "|h1:H1 error|h1_order:Order" : "")),
                         figure_new(t->result, TEXT("%s-plot", name), caption, columns),
                         .label = label};
}

void run_mesh_study(case_run *t, mesh_report *on, mesh_study study, refinement_result found[2]) {
    enum { MOST_LEVELS = 4 + MOST_REFINEMENTS };
    const element_choice e = study.element;
    found[0] = found[1] = (refinement_result){.trend.order = NAN};
    if (t->skipping)
        return;
    json_t **panel = &on->panel[e.family - FAMILY];
    if (!*panel && e.family != &FAMILY[MIXED_CELLS])
        *panel = figure_plot(on->figure, e.family->label, (axis){"Refinement, n", LOG2},
                             (axis){on->label, LOG10});
    if (*panel)
        found[0].series = panel_series(
            *panel,
            pen_like(DEGREE[e.degree].pen, TEXT("degree %d", e.degree), DEGREE[e.degree].pen.mark),
            MARKED_LINE);
    double h[MOST_LEVELS], error[2][MOST_LEVELS];
    for (int k = 0; k < study.levels + t->refine && k < MOST_LEVELS; k++) {
        const int level = study.first + k, n = 2 * (level ? (3 - level % 2) << (level - 1) / 2 : 1);
        const error_norms own = study.measure(t, e, n);
        h[k] = 1.0 / n;
        for (int norm = 0; norm < 2; norm++) {
            found[norm].finest = error[norm][k] = norm ? own.h1 : own.l2;
            found[norm].trend = converge_to_zero((size_t)k + 1, h, error[norm], 1e-12);
        }
        table_row(on->table, "%s %d %d %.2e %.2f", e.family->label, e.degree, n, own.l2,
                  found[0].trend.order);
        if (!isnan(own.h1))
            table_extend(on->table, "%.2e %.2f", own.h1, found[1].trend.order);
        series_point(found[0].series, n, own.l2);
    }
}
