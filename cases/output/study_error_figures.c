/* A study's errors against the mesh, the time step, the work and the time. */
#include "cases/output/study_errors.h"

#include <math.h>
#include <string.h>

typedef enum { ALONG_COURSE, ALONG_UNKNOWNS, ALONG_MEAN_STEP, ALONG_WORK, ALONG_TIME } abscissa;

typedef struct {
    const study_view *study;
    const curve_set *set;
    abscissa along;
    bool is_one_size; /* all runs have the same unknowns */
} error_plot;

static double x_of(const error_plot *plot, const json_t *entry) {
    switch (plot->along) {
    case ALONG_UNKNOWNS:
        return number_at(entry, "unknowns");
    case ALONG_MEAN_STEP:
        return number_at(entry, "step");
    case ALONG_WORK:
        return number_at(entry, "forces") * (plot->is_one_size ? 1 : number_at(entry, "unknowns"));
    case ALONG_TIME:
        return number_at(entry, "seconds");
    default:
        return size_along(plot->set, entry);
    }
}

static axis x_axis(const error_plot *plot) {
    const axis axes[] = {
        course_axis(plot->set->by),
        {"Unknowns", LOG10},
        {"Mean time step", LOG10},
        {plot->is_one_size ? "Force evaluations" : "Force evaluations × unknowns", LOG10},
        {"Time to solve (s)", LOG10}};
    return axes[plot->along];
}

static double coordinate(const json_t *series, size_t index, size_t which) {
    return number_value(
        json_array_get(json_array_get(json_object_get(series, "points"), index), which));
}

/* Of the segment that ends at that point; positive if the error falls along the curve. */
static double order_at(const json_t *series, size_t end) {
    return log(coordinate(series, end - 1, 1) / coordinate(series, end, 1)) /
           fabs(log(coordinate(series, end - 1, 0) / coordinate(series, end, 0)));
}

/* The finest order that two segments share; or that of the last alone, if it is a round one. Round
 * orders are multiples of `unit`, and they alone count under the reference's own uncertainty. */
static void add_slope(json_t *series, double unit, double floor) {
    for (size_t end = point_count(series); end-- > 1;) {
        const double order = order_at(series, end), nearest = unit * round(order / unit);
        const bool is_round = fabs(order - nearest) <= fmax(0.1 * unit, 0.06 * order);
        const bool is_steady = end > 1 && fabs(order_at(series, end - 1) - order) <= 0.15 * order;
        const bool is_clear = !(coordinate(series, end, 1) < floor);
        if (order > STALLED_ORDER &&
            (is_round ? is_steady || (is_clear && end + 1 == point_count(series))
                      : is_steady && is_clear)) {
            series_free_slope(series, is_round ? nearest : round(10 * order) / 10);
            return;
        }
    }
}

static void plot_curve(json_t *panel, const error_plot *plot, const curve *one,
                       const error_measure *measure) {
    json_t *series =
        panel_series(panel, one->pen, plot->set->by == BY_NOTHING ? MARKERS : MARKED_LINE);
    size_t r;
    const json_t *entry;
    json_array_foreach(one->runs, r, entry) {
        if (x_of(plot, entry) > 0 && error_of(entry, measure) > 0)
            series_point(series, x_of(plot, entry), error_of(entry, measure));
    }
    if (plot->set->by < BY_DEGREE && plot->along <= ALONG_MEAN_STEP)
        add_slope(series, plot->along == ALONG_UNKNOWNS ? 1 / number_at(one->first, "dim") : 1,
                  measure->floor);
}

/* An error near the reference's own uncertainty says little, so the reader is shown where that is.
 */
static void plot_floor(json_t *panel, const error_measure *measure) {
    double left = INFINITY, right = -INFINITY, least = INFINITY;
    size_t s;
    const json_t *series;
    json_array_foreach(json_object_get(panel, "series"), s, series) {
        for (size_t p = 0; p < point_count(series); p++) {
            left = fmin(left, coordinate(series, p, 0));
            right = fmax(right, coordinate(series, p, 0));
            least = fmin(least, coordinate(series, p, 1));
        }
    }
    if (!(least < 3 * measure->floor && isfinite(measure->floor) && left < right))
        return;
    json_t *line =
        panel_series(panel,
                     (pen){measure->kind == AGAINST_EXPECTED ? "tolerance of the expected value"
                                                             : "uncertainty of the reference",
                           BLACK, 2},
                     LINE);
    json_object_set_new(line, "width", json_real(0.6));
    series_point(line, left, measure->floor);
    series_point(line, right, measure->floor);
}

static phrase title_of(const study_view *study, const error_measure *measure) {
    return measure->kind == AGAINST_EXACT &&
                   !json_object_get(about(study, measure->quantity), "column")
               ? phrase_of("Against %s", measure->against.text)
               : phrase_of("%s, against %s", quantity_title(study, measure->quantity).text,
                           measure->against.text);
}

static void draw(error_plot plot, const error_list *errors, const char *name, const char *lead) {
    json_t *figure = figure_new(plot.study->result, name, "", 2);
    caption_errors(figure, lead, plot.study, errors);
    for (const error_measure *measure = errors->each; measure < errors->each + errors->count;
         measure++) {
        json_t *panel =
            study_panel(figure, measure->quantity, title_of(plot.study, measure).text,
                        x_axis(&plot), (axis){error_label(plot.study, measure).text, LOG10});
        EACH_CURVE(one, plot.set) {
            if (is_drawn(plot.set, one))
                plot_curve(panel, &plot, one, measure);
        }
        plot_floor(panel, measure);
    }
}

static void draw_course(error_plot plot, const error_list *errors) {
    static const char *const words[][2] = {
        {"error-h", "The error against the mesh size."},
        {"error-step", "The error against the time step."},
        {"error-tolerance", "The error against the tolerance of the adaptive step."},
        {"error-h", "The error against the mesh size."},
        {"error-degree", "The error against the elements' degree."}};
    const course by = plot.set->by;
    if (!result_item(plot.study->result, "figures", words[by][0]))
        draw(plot, errors, words[by][0], words[by][1]);
    plot.along = ALONG_MEAN_STEP;
    if (by == BY_TOLERANCE && !result_item(plot.study->result, "figures", "error-step"))
        draw(plot, errors, "error-step", "The error against the mean length of the adaptive step.");
}

/* A finer solution in time is one for each mesh and degree, so it says nothing across them. */
static void draw_other_courses(const study_view *study, const error_list *errors) {
    error_list common = {0};
    for (size_t e = 0; e < errors->count; e++)
        if (errors->each[e].kind != AGAINST_FINER || !is_in_time(study->curves.by))
            common.each[common.count++] = errors->each[e];
    for (course by = study->curves.by + 1; by <= BY_DEGREE; by++) {
        curve_set set = curves_along(study, by);
        bool is_long = false;
        EACH_CURVE(one, &set)
        is_long |= json_array_size(one->runs) >= (by == BY_DEGREE ? 3 : 2);
        if (is_long)
            draw_course((error_plot){study, &set}, &common);
        curves_free(&set);
    }
}

static void draw_costs(error_plot plot, const error_list *errors) {
    const study_view *study = plot.study;
    const json_t *first = json_array_get(study->runs, 0);
    bool were_concurrent = false;
    plot.is_one_size = true;
    for (size_t r = 0; r < json_array_size(study->runs); r++) {
        const json_t *entry = json_array_get(study->runs, r);
        plot.is_one_size &= number_at(entry, "unknowns") == number_at(first, "unknowns");
        were_concurrent |= flag_at(entry, "is_concurrent");
    }
    if (were_concurrent)
        result_finding(study->result,
                       "Runs were made several at a time, which disturbs their times. "
                       "For times to print, give -j 1 --repeat 5.");
    plot.along = ALONG_WORK;
    draw(plot, errors, "error-work",
         "The error against the evaluations of the internal force, which leave out the work of "
         "linear solves.");
    plot.along = ALONG_TIME;
    draw(plot, errors, "error-time", "The error against the time of one solve, by the wall clock.");
    EACH_CURVE(one, plot.set) {
        const json_t *run = json_array_get(one->runs, 0);
        if (is_drawn(plot.set, one) && run && flag_at(run, "own") &&
            !(number_at(run, "forces") > 0))
            result_finding(study->result,
                           "%s counts no force evaluations, and so is not in the figure of work.",
                           one->label.text);
    }
}

static void note_missing_values(const study_view *study, const error_list *errors) {
    EACH_CURVE(one, &study->curves) {
        const json_t *run = json_array_get(one->runs, 0);
        for (size_t e = 0;
             is_drawn(&study->curves, one) && flag_at(run, "own") && e < errors->count; e++)
            if (isnan(value_of(run, errors->each[e].quantity)))
                result_finding(study->result, "%s gives no %s.", one->label.text,
                               errors->each[e].quantity);
    }
}

static bool varies_problem(const study_view *study) {
    for (size_t k = 0; k < json_array_size(json_object_get(study->results, "keys")); k++)
        if (results_role(study->results, k) == SETS_PROBLEM)
            return true;
    return false;
}

void study_draw_errors(const study_view *study, const error_list *errors) {
    const course by = study->curves.by;
    error_plot plot = {study, &study->curves};
    if (errors->count == 0 || (by == BY_NOTHING && varies_problem(study)))
        return;
    if (by != BY_NOTHING)
        draw_course(plot, errors);
    plot.along = ALONG_UNKNOWNS;
    if (by != BY_NOTHING && !is_in_time(by))
        draw(plot, errors, "error-unknowns", "The error against the number of unknowns.");
    draw_other_courses(study, errors);
    draw_costs(plot, errors);
    note_missing_values(study, errors);
}
