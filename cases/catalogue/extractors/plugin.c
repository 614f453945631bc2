/* A plug-in's extractor, called directly, in the case `extractors`. */
#include "cases/catalogue/extractors/rotations.h"
#include "cases/harness/harness.h"
#include "cases/plugin/watchdog.h"
#include "reference/matrix.h"

#include <string.h>

/* One that remembers is judged by where it gets to. */
enum { CALLS_TO_SETTLE = 32 };

static deviation located(double size, int dim, const extracted *at, const char *what) {
    return (deviation){size,
                       phrase_of("at F = %.190s, %.300s", tensor_words(dim, at->F).text, what)};
}

static deviation improper(const score *worst, int dim) {
    static const double identity[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    matrix R;
    memcpy(&R, worst->at_defect.R, sizeof R);
    const matrix square = matrix_product(R, matrix_transposed(R));
    const deviation skewed = tensor_deviation(3, "R Rᵀ", (const double *)&square, identity);
    const double volume = matrix_determinant(R);
    return located(worst->defect, dim, &worst->at_defect,
                   skewed.size >= fabs(volume - 1)
                       ? skewed.where.text
                       : TEXT("det R %.80s", both_values(volume, 1).text));
}

/* Where several rotations are best, any that fits as well will do. */
static deviation not_polar(const score *worst, int dim, bool is_unique) {
    const extracted *at = is_unique ? &worst->at_error : &worst->at_shortfall;
    if (is_unique)
        return located(worst->error, dim, at,
                       tensor_deviation(3, "R", at->R, at->known).where.text);
    double fit = 0, best = 0;
    for (int k = 0; k < (dim == 2 ? 6 : 9); k++) {
        fit += at->R[k] * at->F[k];
        best += at->known[k] * at->F[k];
    }
    return relative_deviation(
        worse_deviation(
            improper(worst, dim),
            located(worst->shortfall, dim, at, TEXT("tr(RᵀF) %.80s", both_values(fit, best).text))),
        10);
}

static void judge_family(case_run *t, const extraction *how, const family *of, int dim) {
    const bool is_ordinary = of->scale == 1 && of->range[2][0] > 0;
    const unsigned robust = is_ordinary ? 0 : FLEXY_ROBUST;
    const score worst = extractor_score(t, how, of, dim);
    if (robust & ~t->plugin->traits.promises)
        watchdog_take_note(); /* it has not promised an answer here */
    table_row(table_named(t->result, "families"), "%s %s %d %.1e %.1e %.1e", t->plugin->name,
              of->name, dim, worst.defect, worst.shortfall, worst.error);
    const double accuracy = plugin_accuracy(t);
    promise_below(t, FLEXY_PROPER | robust, TEXT("proper.%s.%dd", of->name, dim),
                  improper(&worst, dim), 10 * accuracy,
                  "R is orthogonal, and its determinant is 1, to ten accuracies");
    promise_below(t, FLEXY_POLAR | robust, TEXT("polar.%s.%dd", of->name, dim),
                  not_polar(&worst, dim, dim <= of->unique_up_to), accuracy,
                  "it is the R that F was made from, or as good a one where there are several");
}

static void cost(case_run *t, const extraction *settled, int dim) {
    const bool remembers = settled->extractor->remembers;
    json_t *series = panel_series(panel_named(t, "cost-plot", dim - 2), plugin_variant(t, 2).pen,
                                  remembers ? MARKED_LINE : MARKERS);
    for (extraction how = {settled->extractor, 1, 1}; how.calls <= settled->calls; how.calls *= 2) {
        const score found = extractor_score(t, &how, &MILD_FAMILY, dim);
        table_row(table_named(t->result, "cost"), "%s %d %d %.1e %.1e", t->plugin->name, dim,
                  remembers ? how.calls : 0, found.error, found.seconds);
        series_point(series, 1e9 * found.seconds, found.error);
    }
}

/* Returns the largest, in degrees. */
static double draw_bias(case_run *t, const extraction *how, pen with) {
    static const double STRETCH = 1.5;
    const int dim = plugin_first_dim(t);
    json_t *by_direction = panel_series(panel_named(t, "bias", 0), with, MARKED_LINE);
    json_t *by_stretch = panel_series(panel_named(t, "bias", 1), with, MARKED_LINE);
    double largest = 0;
    for (int degrees = 0; degrees <= 180; degrees += 5) {
        const double bias = frame_bias(t, how, dim, STRETCH, degrees / DEGREES) * DEGREES;
        series_point(by_direction, degrees, bias);
        largest = larger(largest, fabs(bias));
    }
    for (int tenths = 5; tenths <= 20; tenths++)
        series_point(by_stretch, tenths / 10.0,
                     frame_bias(t, how, dim, tenths / 10.0, M_PI_4) * DEGREES);
    return largest;
}

static void bias(case_run *t, const extraction *how) {
    if (!panel_named(t, "bias", 0)) {
        json_t *figure =
            figure_new(t->result, "bias",
                       "The angle that is found, less the true one, for a body that is "
                       "stretched along one direction in the plane, and turned.",
                       2);
        const axis error = {"Error (degrees)", LINEAR};
        figure_plot(figure, "A stretch of 1.5", (axis){"Its angle from x (degrees)"}, error);
        figure_plot(figure, "At 45° from x", (axis){"Stretch"}, error);
        draw_bias(t, &(extraction){flexy_extractors()[0], 1}, extractor_pen("polar"));
    }
    const double largest = draw_bias(t, how, plugin_variant(t, 2).pen);
    const double along_axes =
        DEGREES * larger(fabs(frame_bias(t, how, plugin_first_dim(t), 1.5, 0)),
                         fabs(frame_bias(t, how, plugin_first_dim(t), 1.5, M_PI_2)));
    plugin_measured(t, "bias.along-axes", along_axes, "error in degrees");
    plugin_measured(t, "bias.any-direction", largest, "error in degrees");
    FINDING(t,
            "Under a stretch of 1.5, the angle that %s finds is %.2g° off when the stretch lies "
            "along x or y, and up to %.3g° off in other directions.",
            t->plugin->name, along_axes, largest);
}

void test_plugin_extractor(case_run *t) {
    const flexy_extractor *own = &t->plugin->as.extractor;
    const extraction how = {own, 1, own->remembers ? CALLS_TO_SETTLE : 1};
    for (const family *of = FAMILIES; of->name; of++) {
        EACH_PLUGIN_DIM(t, dim) {
            judge_family(t, &how, of, dim);
        }
    }
    EACH_PLUGIN_DIM(t, dim) {
        cost(t, &how, dim);
    }
    bias(t, &how);
}
