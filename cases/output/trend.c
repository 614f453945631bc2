#include "cases/output/trend.h"

#include "reports/table.h"
#include "reports/text.h"

#include <math.h>

static const double ORDER_MARGIN = 0.2;

json_t *trend_begin(json_t *result, const char *variable) {
    return table_new(result, "order",
                     TEXT("The order%s on the finest levels, and Richardson's extrapolation, which "
                          "holds only in the asymptotic range. The uncertainty, a band about the "
                          "finest value, is meant to hold outside it too.",
                          variable),
                     "");
}

json_t *trend_columns(json_t *table) {
    json_t *quantities = table_column(table, "quantity", "Quantity");
    column_mark(quantities, "key");
    table_column(table, "behaviour", "Behaviour");
    table_column(table, "order", "Order");
    column_mark(table_column(table, "finest", "Finest value"), "not_in_csv");
    table_column(table, "extrapolated", "Extrapolated");
    table_column(table, "gci", "Relative GCI");
    table_column(table, "uncertainty", "Uncertainty");
    table_column(table, "asymptotic", "Asymptotic");
    return quantities;
}

void trend_cells(json_t *table, const char *quantity, double finest, const estimate *of) {
    table_extend(table, "%s %s %.2f %.8g %.8g %.1e %.1e %s", quantity,
                 behaviour_name(of->found.behaviour), of->found.order, finest,
                 of->found.extrapolated, of->found.gci, of->uncertainty,
                 of->is_asymptotic ? "yes" : "no");
    const size_t count = json_array_size(json_object_get(table, "columns"));
    for (size_t c = count - 5; c < count - 3; c++) /* the two values; an error has no band */
        column_add_uncertainty(table_column_at(table, c),
                               isnan(of->uncertainty) ? INFINITY : of->uncertainty);
}

json_t *trend_table(json_t *result, const json_t *keys) {
    json_t *table = trend_begin(result, "");
    table_text_columns(table, keys);
    trend_columns(table);
    return table;
}

void trend_row(json_t *table, const json_t *settings, const char *quantity, const estimate *of) {
    table_text_row(table, settings);
    trend_cells(table, quantity, NAN, of);
}

void trend_curve(json_t *panel, const refinement *levels, const estimate *of, pen with,
                 bool with_slope) {
    enum { MOST_MARKERS = 30 };
    json_t *series = panel_series(panel, with, levels->count > MOST_MARKERS ? LINE : MARKED_LINE);
    const double *value = levels->value;
    for (size_t level = levels->is_error ? 0 : 1; level < levels->count; level++)
        series_point(series, levels->h[level],
                     fabs(value[level] - (levels->is_error ? 0 : value[level - 1])));
    if (with_slope && of->found.behaviour == MONOTONE && levels->count <= MOST_MARKERS)
        series_free_slope(series, round(10 * of->found.order) / 10);
}

/* What is held to the promise: NaN where the order is no evidence of convergence. */
static double proven_order(const estimate *judged) {
    const behaviour kind = judged->found.behaviour;
    return judged->doubt || kind == OSCILLATING ? NAN
           : kind == ROUND_OFF                  ? INFINITY
                                                : judged->found.order;
}

static double least_order(double promised) {
    return fmax(promised - ORDER_MARGIN, STALLED_ORDER);
}

bool trend_keeps_promise(const estimate *judged, double promised) {
    return proven_order(judged) >= least_order(promised);
}

void trend_check(json_t *result, const char *name, const estimate *judged, double promised) {
    result_check(result, name, proven_order(judged), least_order(promised), INFINITY,
                 trend_keeps_promise(judged, promised) ? PASS : FAIL,
                 judged->doubt ? TEXT("order %g is expected, but %s", promised, judged->doubt)
                               : TEXT("order %g is expected, and the behaviour is %s", promised,
                                      behaviour_name(judged->found.behaviour)));
}
