/* What is kept of a run for its figures: a bounded number of pictures and of rows, however long it
 * is. A history is JSON, so that it can leave the process that made it. */
#ifndef CASES_HISTORY_H
#define CASES_HISTORY_H

#include "cases/output/simulation.h"
#include "reports/figure.h"

typedef enum { ROWS_ONLY, WITH_STILLS, WITH_FRAMES } history_kind;

json_t *history_new(const scene *of, history_kind kind, pen with);

/* Spreads the stills up to that row only, where the rest of the run is dull. */
void history_end_stills(json_t *history, int last_row);

/* Call it at every reported step. */
void history_record(json_t *history, const simulation *run);

static inline axis history_axis(bool moves) {
    return (axis){moves ? "Time, t" : "Load factor, t", LINEAR};
}

/* Adds a panel for each probe, over time. */
void history_plot_probes(json_t *result, const char *name, const scene *of, const json_t *history);

/* Adds one column of the probes to a panel. */
void history_plot_column(json_t *panel, const json_t *history, size_t column, pen with);

/* Each takes an array of histories: a row of stills for each, or all side by side in motion. */
void history_strip(json_t *result, const char *name, const char *caption, const json_t *histories);
void history_animation(json_t *result, const char *name, const char *caption,
                       const json_t *histories);

#endif
