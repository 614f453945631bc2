/* Convergence as `study` and `order` show it: a row of order.csv, and a curve. */
#ifndef CASES_TREND_H
#define CASES_TREND_H

#include "cases/output/estimate.h"
#include "reports/figure.h"

/* `keys` is an array of the names of the columns that come first, or NULL. */
json_t *trend_table(json_t *result, const json_t *keys);

/* `settings` is an array of their texts. */
void trend_row(json_t *table, const json_t *settings, const char *quantity, const estimate *of);

/* The same in parts, for a caller with first columns of its own. `variable` follows "The order" in
 * the caption. trend_columns returns that of the quantities, and trend_cells ends the last row. */
json_t *trend_begin(json_t *result, const char *variable);
json_t *trend_columns(json_t *table);
void trend_cells(json_t *table, const char *quantity, double finest, const estimate *of);

/* An error, or a value's change from the level before, against h; for a log-log panel. */
void trend_curve(json_t *panel, const refinement *levels, const estimate *of, pen with,
                 bool with_slope);

/* What --expect asks of an order, and the check that records it. */
bool trend_keeps_promise(const estimate *judged, double promised);
void trend_check(json_t *result, const char *name, const estimate *judged, double promised);

#endif
