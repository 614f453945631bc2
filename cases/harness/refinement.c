#include "cases/harness/refinement.h"

#include "reports/table.h"

#include <math.h>

enum { MOST_LEVELS = 10 + MOST_REFINEMENTS };

refinement_report refinement_report_new(case_run *t, const char *name, const char *caption,
                                        const char *level_label, const char *value_label) {
    json_t *figure = figure_new(t->result, TEXT("%s-plot", name), caption, 1);
    return (refinement_report){
        table_new(t->result, name, caption,
                  TEXT("method:Method|dim:Dim.|n:n|value:%s|order:Order|behaviour:Behaviour",
                       value_label)),
        figure_plot(figure, NULL, (axis){level_label, LOG2}, (axis){value_label, LOG10})};
}

static convergence judge(const refinement *up, int levels, const double *h, const double *value) {
    const double round_off = up->round_off > 0 ? up->round_off : 1e-12;
    return up->has_limit ? converge_to_limit((size_t)levels, h, value, round_off)
                         : converge_to_zero((size_t)levels, h, value, round_off);
}

refinement_result run_refinement(case_run *t, refinement_report on, refinement up) {
    refinement_result result = {.trend = {DIVERGING, NAN, NAN, NAN}, .finest = NAN, .least = NAN};
    if (t->skipping)
        return result;
    const int levels = (up.levels ? up.levels : 4) + t->refine, dim = up.dim ? up.dim : 2;
    result.series = dim == 2 ? panel_series(on.panel, up.method->pen, MARKED_LINE) : NULL;
    double h[MOST_LEVELS], value[MOST_LEVELS];
    for (int level = 0; level < levels && level < MOST_LEVELS; level++) {
        const int n = up.first << level;
        h[level] = 1.0 / n;
        value[level] = up.measure(t, (refinement_level){up.method, dim, n, up.context});
        result.trend = judge(&up, level + 1, h, value);
        result.finest = value[level];
        result.least = fmin(result.least, fabs(value[level]));
        const char *remark = isnan(value[level])   ? "no solution"
                             : level + 1 == levels ? behaviour_name(result.trend.behaviour)
                                                   : "";
        table_row(on.table, up.has_limit ? "%s %d %d %.4g %.2f %s" : "%s %d %d %.2e %.2f %s",
                  up.method->pen.label, dim, n, value[level], result.trend.order, remark);
        series_point(result.series, n, fabs(value[level]));
    }
    return result;
}

void check_order(case_run *t, const char *name, refinement_result result, double promised,
                 double most, const char *reason) {
    const behaviour kind = result.trend.behaviour;
    const double order = kind == OSCILLATING ? NAN : result.trend.order;
    check_within(t, name, order, promised - 0.2, most,
                 kind == MONOTONE || t->skipping
                     ? reason
                     : TEXT("%s; the refinement study is %s", reason, behaviour_name(kind)));
}

void check_not_converging(case_run *t, const char *name, refinement_result result,
                          const char *reason) {
    const bool blew_up = result.trend.behaviour == DIVERGING && isnan(result.trend.order);
    check_behaviour(t, name, blew_up ? -INFINITY : result.trend.order, -INFINITY, 0.25, reason);
}
