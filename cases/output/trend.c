#include "cases/output/trend.h"

#include "reports/table.h"

#include <math.h>

json_t *trend_table(json_t *result, const json_t *keys) {
    static const char *const columns[][2] = {{"quantity", "Quantity"},
                                             {"behaviour", "Behaviour"},
                                             {"order", "Order"},
                                             {"extrapolated", "Extrapolated"},
                                             {"gci", "GCI"},
                                             {"uncertainty", "Uncertainty"},
                                             {"asymptotic", "Asymptotic"}};
    json_t *table =
        table_new(result, "order",
                  "The order on the finest levels, Richardson's extrapolation, and Roache's grid "
                  "convergence index as a fraction, which hold only in the asymptotic range. The "
                  "uncertainty, a band about the finest value, is meant to hold outside it too.",
                  "");
    table_text_columns(table, keys);
    for (size_t c = 0; c < sizeof columns / sizeof *columns; c++)
        table_column(table, columns[c][0], columns[c][1]);
    return table;
}

void trend_row(json_t *table, const json_t *settings, const char *quantity, const estimate *of) {
    table_text_row(table, settings);
    table_extend(table, "%s %s %.4f %.8g %.2e %.2e %s", quantity,
                 behaviour_name(of->found.behaviour), of->found.order, of->found.extrapolated,
                 of->found.gci, of->uncertainty, of->is_asymptotic ? "yes" : "no");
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
        series_slope(series, round(10 * of->found.order) / 10, false);
}
