/* A study's figures: its values side by side, and its shapes or motions. */
#include "cases/output/history.h"
#include "cases/output/study_results.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PANELS = 6 };

/* What the values are drawn against. */
typedef enum { BY_LEVEL, BY_SETTING, BY_TIME, BY_RUN } abscissa;

static double last_setting(const json_t *entry) {
    const json_t *settings = json_object_get(entry, "settings");
    const char *text = text_in(settings, json_array_size(settings) - 1);
    char *end;
    const double number = strtod(text, &end);
    return *text && !*end ? number : NAN;
}

static abscissa choose_abscissa(const json_t *results, axis *along) {
    const json_t *keys = json_object_get(results, "keys"), *entry;
    double low = INFINITY, high = -INFINITY;
    bool numeric = true, has_history = true, moves = false;
    size_t r;
    json_array_foreach(json_object_get(results, "runs"), r, entry) {
        numeric &= isfinite(last_setting(entry));
        has_history &= json_object_get(entry, "film") != NULL;
        moves |= flag_at(entry, "moves");
        low = fmin(low, last_setting(entry));
        high = fmax(high, last_setting(entry));
    }
    const abscissa by = results_levels(results) > 1 ? BY_LEVEL
                        : numeric                   ? BY_SETTING
                        : has_history               ? BY_TIME
                                                    : BY_RUN;
    const axis axes[] = {
        {"h", LOG2},
        {text_in(keys, json_array_size(keys) - 1), low > 0 && high >= 100 * low ? LOG10 : LINEAR},
        {moves ? "Time, t" : "Load factor, t", LINEAR},
        {"Row of study.csv", LINEAR}};
    *along = axes[by];
    return by;
}

/* The run less its last setting, in a study less its last key: one curve of a sweep. */
static pen sweep_pen(const json_t *results, const json_t *entry, size_t curve,
                     variant_label *label) {
    json_t *keys = json_deep_copy(json_object_get(results, "keys"));
    json_array_remove(keys, json_array_size(keys) - 1);
    json_t *outer = results_new(keys, 1, 1);
    json_t *run = json_pack("{sO? sI}", "settings", json_object_get(entry, "settings"), "index",
                            (json_int_t)curve);
    const pen with = results_pen(outer, run, label);
    json_decref(run);
    json_decref(outer);
    json_decref(keys);
    return with;
}

static size_t place_of(const json_t *entry, const char *column) {
    size_t place = 0;
    const char *name;
    const json_t *number;
    json_object_foreach(json_object_get(entry, "values"), name, number) {
        if (strcmp(name, column) == 0)
            break;
        place++;
    }
    return place;
}

static void plot_column(json_t *panel, const json_t *results, abscissa by, const char *column) {
    json_t *series = NULL;
    const json_t *entry;
    size_t r, curves = 0;
    json_array_foreach(json_object_get(results, "runs"), r, entry) {
        variant_label label;
        pen with = by == BY_SETTING ? sweep_pen(results, entry, curves, &label)
                                    : results_pen(results, entry, &label);
        if (by == BY_TIME) {
            history_plot_column(panel, json_object_get(entry, "film"), place_of(entry, column),
                                with);
            continue;
        }
        if (!series || strcmp(text_at(series, "label"), label.text) != 0) {
            if (curves++ == 2 * (size_t)MARKS) /* the table has the rest */
                return;
            series = panel_series(panel, with, by == BY_RUN ? MARKERS : MARKED_LINE);
        }
        const double x = by == BY_LEVEL     ? number_at(entry, "h")
                         : by == BY_SETTING ? last_setting(entry)
                                            : number_at(entry, "index") + 1;
        series_point(series, x, number_at(json_object_get(entry, "values"), column));
    }
}

static void draw_bodies(json_t *result, const json_t *results) {
    json_t *histories = json_array(), *panel = NULL;
    const json_t *entry;
    size_t r;
    json_array_foreach(json_object_get(results, "runs"), r, entry) {
        const json_t *outline = json_object_get(entry, "outline");
        const bool is_flat = number_at(outline, "dim") == 2;
        if (outline && !panel)
            panel = figure_shape(
                figure_new(result, "shapes",
                           "The last shapes, where they differ visibly from the rest shape.", 1),
                NULL, is_flat ? "x" : NULL, is_flat ? "y" : NULL);
        if (outline)
            json_array_extend(json_object_get(panel, "series"), json_object_get(outline, "series"));
        if (json_object_get(entry, "film"))
            json_array_append(histories, json_object_get(entry, "film"));
    }
    history_strip(result, "film", "The motions, a row each.", histories);
    history_animation(result, "motion", "The motions side by side; the rest shape is grey.",
                      histories);
    json_decref(histories);
}

void results_draw(json_t *result, const json_t *results, json_t *columns) {
    axis along;
    const abscissa by = choose_abscissa(results, &along);
    json_t *figure =
        figure_new(result, "study-plot",
                   by == BY_TIME ? "The probes in each run." : "The probes' last values.", 2);
    const char *name;
    const json_t *shows;
    json_object_foreach(columns, name, shows) {
        if (json_is_true(shows) && json_array_size(json_object_get(figure, "panels")) < MOST_PANELS)
            plot_column(figure_plot(figure, NULL, along, (axis){name, LINEAR}), results, by, name);
    }
    draw_bodies(result, results);
}
