/* A study's values side by side, its histories, and its shapes or motions. */
#include "cases/output/history.h"
#include "cases/output/study_curves.h"
#include "cases/output/words.h"

#include <math.h>
#include <string.h>

enum { USUAL_HISTORIES = 4, MOST_HISTORIES = 12 };

static const json_t *film_of(const json_t *entry) {
    return json_object_get(entry, "film");
}

/* A history's columns are the first of its run's values. SIZE_MAX if the run has no such value. */
static size_t place_of(const json_t *entry, const char *column) {
    size_t place = 0;
    const char *name;
    const json_t *number;
    json_object_foreach(json_object_get(entry, "values"), name, number) {
        if (strcmp(name, column) == 0)
            return place;
        place++;
    }
    return SIZE_MAX;
}

/* A curve whose runs all failed shows how far its first one came. */
static const json_t *finest_run(const curve *one) {
    const size_t count = json_array_size(one->runs);
    return count > 0 ? json_array_get(one->runs, count - 1) : one->first;
}

static void plot_histories(json_t *panel, const curve_set *set, const char *column) {
    EACH_CURVE(one, set) {
        const json_t *run = finest_run(one);
        if (is_drawn(set, one) && place_of(run, column) != SIZE_MAX)
            history_plot_column(panel, film_of(run), place_of(run, column), one->pen);
    }
}

static void plot_values(json_t *panel, const curve_set *set, const char *quantity) {
    EACH_CURVE(one, set) {
        json_t *series = panel_series(is_drawn(set, one) ? panel : NULL, one->pen,
                                      set->by == BY_NOTHING ? MARKERS : MARKED_LINE);
        size_t r;
        const json_t *entry;
        json_array_foreach(series ? one->runs : NULL, r, entry) {
            series_point(series,
                         set->by == BY_NOTHING ? number_at(entry, "index") + 1
                                               : size_along(set, entry),
                         value_of(entry, quantity));
        }
    }
}

/* Against the last key, where all its settings are numbers and it is not what the study refines. */
static bool is_sweep(const study_view *study, const curve_set *by_setting, axis_scale *scale) {
    double low = INFINITY, high = -INFINITY;
    bool is_numeric = by_setting->count > 0;
    for (size_t r = 0; r < json_array_size(study->runs); r++) {
        const double setting = size_along(by_setting, json_array_get(study->runs, r));
        is_numeric &= isfinite(setting);
        low = fmin(low, setting);
        high = fmax(high, setting);
    }
    *scale = low > 0 && high >= 100 * low ? LOG10 : LINEAR;
    return is_numeric && study->curves.by != BY_LEVEL && study->curves.key != by_setting->key;
}

static bool has_all_histories(const study_view *study) {
    bool all = json_array_size(study->runs) <= MOST_HISTORIES;
    for (size_t r = 0; r < json_array_size(study->runs); r++)
        all &= film_of(json_array_get(study->runs, r)) != NULL;
    return all;
}

static axis time_axis(const study_view *study) {
    return history_axis(flag_at(json_array_get(study->runs, 0), "moves"));
}

static json_t *quantity_panel(json_t *figure, const study_view *study, axis x, const char *name) {
    return study_panel(figure, name, NULL, x, (axis){quantity_title(study, name).text, LINEAR});
}

static size_t panel_count(const json_t *figure) {
    return json_array_size(json_object_get(figure, "panels"));
}

void study_draw_values(const study_view *study) {
    curve_set by_setting = curves_along(study, BY_SETTING);
    const phrase key = key_words(text_in(json_object_get(study->results, "keys"), by_setting.key));
    axis x = {key.text, LINEAR};
    const curve_set *set = is_sweep(study, &by_setting, &x.scale) ? &by_setting : &study->curves;
    const bool is_by_time = set->by == BY_NOTHING && has_all_histories(study);
    if (set != &by_setting)
        x = is_by_time              ? time_axis(study)
            : set->by == BY_NOTHING ? (axis){"Run", LINEAR}
                                    : course_axis(set->by);
    json_t *figure =
        figure_new(study->result, "study-plot",
                   is_by_time ? "The probes in each run." : "The probes' last values.", 2);
    const char *name;
    const json_t *column;
    json_object_foreach(study->columns, name, column) {
        if (flag_at(column, "shows") && panel_count(figure) < MOST_PANELS &&
            !(is_by_time && json_object_get(column, "column")) &&
            !(flag_at(column, "is_error") && set->by < BY_SETTING))
            (is_by_time ? plot_histories : plot_values)(quantity_panel(figure, study, x, name), set,
                                                        name);
    }
    if (set->count > MOST_CURVES)
        result_finding(study->result,
                       "The figures show the first %d of %zu curves; the tables have all.",
                       MOST_CURVES, set->count);
    curves_free(&by_setting);
}

/* Those that all runs share. */
static void plot_expected(json_t *panel, const study_view *study, const char *column) {
    json_t *series = panel_series(panel, (pen){"expected", BLACK, 10}, MARKERS);
    const char *name;
    const json_t *one;
    json_object_foreach(json_object_get(json_array_get(study->runs, 0), "expected"), name, one) {
        bool is_shared = strcmp(text_at(one, "of_column"), column) == 0;
        for (size_t r = 1; is_shared && r < json_array_size(study->runs); r++)
            is_shared = json_equal(
                one,
                json_object_get(json_object_get(json_array_get(study->runs, r), "expected"), name));
        if (is_shared)
            series_point(series, number_at(one, "time"), number_at(one, "value"));
    }
}

/* Adds the column that a quantity is taken from to a set. */
static void add_column(json_t *columns, const study_view *study, const char *quantity) {
    const char *column = text_at(about(study, quantity), "column");
    if (about(study, quantity) && json_object_size(columns) < MOST_PANELS)
        json_object_set_new(columns, *column ? column : quantity, json_true());
}

/* Those that were chosen; or else those that are expected; or else the first few. */
static json_t *history_columns(const study_view *study) {
    const json_t *first = json_array_get(study->runs, 0),
                 *chosen = json_object_get(first, "chosen"), *item;
    json_t *columns = json_object();
    const char *name;
    for (size_t q = 0; q < json_array_size(chosen); q++)
        add_column(columns, study, text_in(chosen, q));
    json_object_foreach(json_array_size(chosen) ? NULL : json_object_get(first, "expected"), name,
                        item) {
        add_column(columns, study, *text_at(item, "of_column") ? text_at(item, "of_column") : name);
    }
    const bool is_settled = json_object_size(columns) > 0;
    json_object_foreach(study->columns, name, item) {
        if (!is_settled && flag_at(item, "shows") && json_object_size(columns) < USUAL_HISTORIES)
            add_column(columns, study, name);
    }
    return columns;
}

static bool has_long_history(const study_view *study) {
    for (size_t r = 0; r < json_array_size(study->runs); r++)
        if (json_array_size(json_object_get(film_of(json_array_get(study->runs, r)), "rows")) > 2)
            return true;
    return false;
}

/* One method alone is compared with itself, at each level. */
void study_draw_histories(const study_view *study) {
    if (json_array_size(study->runs) < 2 || !has_long_history(study))
        return;
    curve_set each_run = curves_along(study, BY_NOTHING);
    const curve_set *set = study->curves.count > 1 ? &study->curves : &each_run;
    json_t *figure = figure_new(study->result, "history",
                                set->by == BY_NOTHING ? "The history of each run."
                                                      : "The history of each curve's finest run.",
                                2);
    json_t *columns = history_columns(study);
    const char *name;
    const json_t *unused;
    json_object_foreach(columns, name, unused) {
        json_t *panel = quantity_panel(figure, study, time_axis(study), name);
        plot_histories(panel, set, name);
        plot_expected(panel, study, name);
    }
    json_decref(columns);
    curves_free(&each_run);
}

/* A run draws its body before it knows the other runs, and so before it has its pen. */
static void repaint(const json_t *panel, pen with) {
    size_t s;
    json_t *series;
    json_array_foreach(json_object_get(panel, "series"), s, series) {
        if (*text_at(series, "label"))
            json_object_update_new(series, json_pack("{si si sb}", "colour", (int)with.colour,
                                                     "mark", with.mark, "own", with.is_own));
    }
}

static void repaint_film(const json_t *film, pen with) {
    for (const char *const *sequence = KEYS("stills", "frames"); *sequence; sequence++) {
        const json_t *panels = json_object_get(json_object_get(film, *sequence), "panels");
        for (size_t p = 0; p < json_array_size(panels); p++)
            repaint(json_array_get(panels, p), with);
    }
}

static phrase magnification_words(const study_view *study) {
    const double first = number_at(json_array_get(study->runs, 0), "magnification");
    for (size_t r = 1; r < json_array_size(study->runs); r++)
        if (fabs(number_at(json_array_get(study->runs, r), "magnification") - first) > 0)
            return phrase_of(", each magnified as its view says");
    return fabs(first - 1) > 0 ? phrase_of(", magnified %g times", first) : (phrase){""};
}

void study_draw_bodies(const study_view *study) {
    curve_set each_run = curves_along(study, BY_NOTHING);
    const curve_set *set = study->curves.count > 1 ? &study->curves : &each_run;
    const phrase magnified = magnification_words(study);
    json_t *films = json_array(), *panel = NULL;
    EACH_CURVE(one, set) {
        const json_t *run = one->is_repeat ? NULL : finest_run(one),
                     *outline = json_object_get(run, "outline");
        const bool is_flat = number_at(outline, "dim") == 2;
        if (outline && !panel)
            panel = figure_shape(
                figure_new(study->result, "shapes",
                           TEXT("The last shapes%s, where they differ visibly from the rest shape.",
                                magnified.text),
                           1),
                NULL, is_flat ? "x" : NULL, is_flat ? "y" : NULL);
        repaint(outline, one->pen);
        repaint_film(film_of(run), one->pen);
        if (outline)
            json_array_extend(json_object_get(panel, "series"), json_object_get(outline, "series"));
        if (number_at(json_object_get(film_of(run), "stills"), "wanted") > 0)
            json_array_append(films, json_object_get(run, "film"));
    }
    history_strip(study->result, "film", TEXT("The motions%s, a row each.", magnified.text), films);
    history_animation(study->result, "motion",
                      TEXT("The motions side by side%s; the rest shape is grey.", magnified.text),
                      films);
    json_decref(films);
    curves_free(&each_run);
}
