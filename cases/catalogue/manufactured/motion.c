#include "cases/catalogue/manufactured/motion.h"

#include "cases/harness/harness.h"

enum { LEVELS = 4 };

record record_new(case_run *t, const char *name, const char *caption) {
    json_t *figure = figure_new(t->result, TEXT("%s-plot", name), TEXT("%s In 2D.", caption), 2);
    const axis depth = {THROUGH_DEPTH, LOG2};
    return (record){table_new(t->result, name, caption,
                              "method:Method|dim:Dim.|n:n|l2:L2 error|l2_order:Order|"
                              "h1:H1 error|h1_order:Order"),
                    {figure_plot(figure, NULL, depth, (axis){"L2 error", LOG10}),
                     figure_plot(figure, NULL, depth, (axis){"H1 error", LOG10})}};
}

static imposed task_of(motion_run up) {
    return (imposed){up.move ? up.move : winding_motion, up.equation, up.even_grid, up.all_held};
}

error_norms motion_error(case_run *t, motion_run up, cells grid) {
    imposed task = task_of(up);
    test_body body = imposed_test_body(t, &task, grid, up.method);
    const error_norms error =
        test_body_try_solve(&body, 1) ? imposed_error(&body, &task) : (error_norms){NAN, NAN};
    test_body_free(&body);
    return error;
}

error_norms interpolation_error(case_run *t, motion_run up, cells grid) {
    if (t->skipping)
        return (error_norms){NAN, NAN};
    imposed task = task_of(up);
    test_body body = imposed_test_body(t, &task, grid, up.method);
    test_body_place(&body, imposed_position, &task);
    const error_norms error = imposed_error(&body, &task);
    test_body_free(&body);
    return error;
}

outcome error_by_degree(case_run *t, record on, motion_run up) {
    outcome found = {{.trend.order = NAN}, {.trend.order = NAN}};
    if (t->skipping)
        return found;
    if (up.dim == 2) {
        found.l2.series = panel_series(on.panel[0], up.method->pen, MARKED_LINE);
        found.h1.series = panel_series(on.panel[1], up.method->pen, MARKED_LINE);
    }
    const double round_off = t->plugin ? fmax(1e-12, plugin_accuracy(t)) : 1e-12;
    double h[LEVELS + MOST_REFINEMENTS], l2[COUNT(h)], h1[COUNT(h)];
    for (int k = 0; k < LEVELS + t->refine; k++) {
        const int level = up.first + k, n = level ? (3 - level % 2) << (level - 1) / 2 : 1;
        const error_norms error = motion_error(t, up, (cells){up.dim, {2 * n, n, n}});
        h[k] = 1.0 / n;
        found.l2.finest = l2[k] = error.l2;
        found.h1.finest = h1[k] = error.h1;
        found.l2.trend = converge_to_zero((size_t)k + 1, h, l2, round_off);
        found.h1.trend = converge_to_zero((size_t)k + 1, h, h1, round_off);
        table_row(on.table, "%s %d %d %.2e %.2f %.2e %.2f", up.method->pen.label, up.dim, n, l2[k],
                  found.l2.trend.order, h1[k], found.h1.trend.order);
        series_point(found.l2.series, n, l2[k]);
        series_point(found.h1.series, n, h1[k]);
    }
    return found;
}
