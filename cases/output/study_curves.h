/* A study's runs sorted into curves, which its tables and figures are made from. */
#ifndef CASES_STUDY_CURVES_H
#define CASES_STUDY_CURVES_H

#include "cases/output/estimate.h"
#include "cases/output/study_results.h"

#include <stdint.h>

/* What changes along a curve. The first five are refinements, in order of precedence. */
typedef enum { BY_LEVEL, BY_STEP, BY_TOLERANCE, BY_GRID, BY_DEGREE, BY_SETTING, BY_NOTHING } course;

typedef struct {
    const json_t *first; /* its first run, which may have failed */
    json_t *runs;        /* those that succeeded, from the coarsest, one of each size */
    phrase label;
    pen pen;
    bool is_repeat; /* it differs from an earlier one only in a setting that did nothing */
} curve;

typedef struct {
    course by;
    size_t key; /* the varied key that changes along them, or SIZE_MAX */
    size_t count;
    curve *each;
} curve_set;

/* More curves than this could not be told apart. */
enum { MOST_CURVES = 24 };

enum { MOST_LEVELS = 64, MOST_STUDY_KEYS = 32 };

#define EACH_CURVE(c, set)                                                                         \
    for (const curve *(c) = (set)->each; (c) < (set)->each + (set)->count; (c)++)

typedef struct {
    json_t *result;
    const json_t *results;
    json_t *runs;     /* copies of the entries, which may be annotated */
    json_t *columns;  /* each quantity by name: its "about", and whether it "shows" to people */
    curve_set curves; /* along the first refinement that the study has; or else a run each */
} study_view;

study_view study_view_new(json_t *result);
void study_view_free(study_view *study);

/* Empty, unless the study is refined in that way. BY_SETTING takes the last key. */
curve_set curves_along(const study_view *study, course by);
void curves_free(curve_set *set);

static inline bool is_drawn(const curve_set *set, const curve *one) {
    return !one->is_repeat && one - set->each < MOST_CURVES;
}

static inline bool is_in_time(course by) {
    return by == BY_STEP || by == BY_TOLERANCE;
}

/* A run's h, step, tolerance, degree or setting; and the axis for that. */
double size_along(const curve_set *set, const json_t *entry);
axis course_axis(course by);

/* A panel of a quantity, with its ticks at the data if `x` is the axis of a refinement. */
json_t *study_panel(json_t *figure, const char *quantity, const char *title, axis x, axis y);

/* The set of values that some keys take in a run, as a text to group runs by. Free it. */
char *settings_key(const json_t *entry, const bool *is_counted);

/* Annotates a run with a number for one quantity, which noted_in_run gives back; NaN for none. */
void note_in_run(json_t *entry, const char *kind, const char *quantity, double number);

static inline double noted_in_run(const json_t *entry, const char *kind, const char *quantity) {
    return number_at(json_object_get(entry, kind), quantity);
}

static inline double value_of(const json_t *entry, const char *quantity) {
    return number_at(json_object_get(entry, "values"), quantity);
}

static inline double noise_in(const json_t *entry, const char *quantity) {
    return number_at(json_object_get(entry, "noise"), quantity);
}

static inline const json_t *about(const study_view *study, const char *quantity) {
    return json_object_get(study->columns, quantity);
}

/* In words, with a capital. */
phrase quantity_title(const study_view *study, const char *quantity);

/* One quantity along a curve. It is judged if there are FEWEST_LEVELS, and the course has an order.
 */
typedef struct {
    double h[MOST_LEVELS], value[MOST_LEVELS];
    refinement levels;
    const json_t *finest; /* the run, or NULL */
    bool is_judged;
    estimate judged;
} curve_trend;

void find_trend(const study_view *study, const curve *one, const char *quantity,
                curve_trend *trend);

/* The parts of a study's result. */
void study_tabulate_runs(const study_view *study);
void study_tabulate_orders(const study_view *study);
void study_draw_values(const study_view *study);
void study_draw_histories(const study_view *study);
void study_draw_bodies(const study_view *study);

#endif
