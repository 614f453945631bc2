/* study.csv, order.csv and errors.csv. */
#include "cases/output/study_errors.h"
#include "cases/output/trend.h"
#include "cases/output/words.h"
#include "reports/table.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static size_t column_count(const json_t *table) {
    return json_array_size(json_object_get(table, "columns"));
}

static void add_key_columns(json_t *table, const study_view *study, size_t left_out) {
    const json_t *keys = json_object_get(study->results, "keys");
    for (size_t k = 0; k < json_array_size(keys); k++)
        if (k != left_out)
            column_mark(table_column(table, text_in(keys, k), key_words(text_in(keys, k)).text),
                        "key");
}

static void begin_row(json_t *table, const study_view *study, const json_t *entry,
                      size_t left_out) {
    append_to(table, "rows", json_array());
    for (size_t k = 0, c = 0; k < json_array_size(json_object_get(study->results, "keys")); k++) {
        if (k == left_out)
            continue;
        const char *setting = text_in(json_object_get(entry, "settings"), k);
        table_extend(table, "%s", setting);
        if (is_flat_block(setting))
            column_reword(table_column_at(table, c), setting,
                          setting_words(text_at(table_column_at(table, c), "name"), setting).text);
        c++;
    }
}

static void finish_key_columns(const json_t *table) {
    for (size_t c = 0; c < column_count(table); c++) {
        const json_t *column = table_column_at(table, c);
        if (flag_at(column, "key") && *text_at(column, "show") == 's')
            table_find_numerals(table, c);
        else if (strcmp(text_at(column, "name"), "h") == 0)
            table_find_fractions(table, c);
    }
}

/* Where nothing is known of it: enough for five digits, and to tell the runs apart. */
static double assumed_uncertainty(const study_view *study, const char *quantity) {
    double low = INFINITY, high = -INFINITY;
    for (size_t r = 0; r < json_array_size(study->runs); r++) {
        low = fmin(low, value_of(json_array_get(study->runs, r), quantity));
        high = fmax(high, value_of(json_array_get(study->runs, r), quantity));
    }
    const double size = fmax(fabs(low), fabs(high));
    return high - low > 1e-9 * size ? fmin(1e-3 * size, (high - low) / 10) : 1e-3 * size;
}

/* A value that is as far from the finest as from zero is not held to the finest's band. */
static void note_band(json_t *entry, const char *quantity, const curve_trend *trend) {
    const double finest = value_of(trend->finest, quantity);
    const bool is_near = fabs(value_of(entry, quantity) - finest) < fabs(finest);
    note_in_run(entry, "bands", quantity, is_near ? trend->judged.uncertainty : INFINITY);
}

static void note_uncertainties(const study_view *study) {
    const char *name;
    json_t *column;
    json_object_foreach(study->columns, name, column) {
        json_object_set_new(column, "uncertainty", number_new(assumed_uncertainty(study, name)));
        EACH_CURVE(one, &study->curves) {
            curve_trend trend;
            find_trend(study, one, name, &trend);
            for (size_t r = 0; trend.is_judged && r < json_array_size(one->runs); r++)
                note_band(json_array_get(one->runs, r), name, &trend);
        }
    }
}

/* The band of its curve, but such as leaves four to nine digits; round-off gets two. */
static double rounding_of(const study_view *study, const json_t *entry, const char *quantity) {
    const double band = noted_in_run(entry, "bands", quantity),
                 size = fabs(value_of(entry, quantity));
    if (size <= noise_in(entry, quantity))
        return size;
    return fmax(
        fmin(isnan(band) ? number_at(about(study, quantity), "uncertainty") : band, 0.01 * size),
        1e-7 * size);
}

static void add_value_columns(json_t *table, const study_view *study, bool are_late) {
    const char *name;
    const json_t *column;
    json_object_foreach(study->columns, name, column) {
        if (flag_at(column, "is_late") != are_late)
            continue;
        json_t *head = table_column(table, name, quantity_title(study, name).text);
        column_mark(head, flag_at(column, "shows") ? "value" : "hidden");
    }
}

static void add_values(json_t *table, const study_view *study, const json_t *entry, bool are_late) {
    const char *name;
    const json_t *column;
    json_object_foreach(study->columns, name, column) {
        if (flag_at(column, "is_late") != are_late)
            continue;
        const json_t *rows = json_object_get(table, "rows");
        json_t *head = table_column_at(
            table, json_array_size(json_array_get(rows, json_array_size(rows) - 1)));
        table_extend(table, "%.2e", value_of(entry, name));
        if (!flag_at(column, "is_error"))
            column_add_uncertainty(head, rounding_of(study, entry, name));
    }
}

static void add_run(json_t *table, const study_view *study, const json_t *entry) {
    begin_row(table, study, entry, SIZE_MAX);
    table_extend(table, "%.4g %.0f %.4f %s", number_at(entry, "h"), number_at(entry, "unknowns"),
                 number_at(entry, "seconds"), json_object_get(entry, "cause") ? "failed" : "ok");
    add_values(table, study, entry, false);
    table_extend(table, "%d %.0f %.0f %.0f %.3g",
                 (int)json_array_size(json_object_get(entry, "warnings")),
                 number_at(entry, "forces"), number_at(entry, "iterations"),
                 number_at(entry, "factorisations"), number_at(entry, "step"));
    add_values(table, study, entry, true);
}

/* A column that is the same in every row goes to the caption; or goes, if it only says "none". */
static bool fold_into_caption(const json_t *table, size_t c, phrase *shared) {
    const json_t *rows = json_object_get(table, "rows"), *column = table_column_at(table, c),
                 *cell = json_array_get(json_array_get(rows, 0), c);
    const char *text = *text_at(column, "show") == 's' ? json_string_value(cell) : NULL;
    if (!table_is_constant(table, c))
        return false;
    if (text ? strcmp(text, "ok") == 0 : !(number_value(cell) > 0))
        return true;
    if (json_array_size(rows) == 1 || (text && !flag_at(column, "key")))
        return false;
    const char *label = text_at(column, "label");
    const bool is_ours = !text && strcmp(label, "h") != 0; /* a parameter keeps its case */
    *shared = phrase_of("%s%s%c%s = %s", shared->text, *shared->text ? ", " : "",
                        is_ours ? tolower((unsigned char)*label) : *label, label + (*label != '\0'),
                        text ? text : numeral_rounded(number_value(cell), 'g', 7).text);
    return true;
}

/* What names a run, then its values, then its cost and its troubles. */
static void choose_shown(json_t *table) {
    json_t *shown = json_array();
    phrase shared = {""};
    for (int pass = 0; pass < 3; pass++) {
        for (size_t c = 0; c < column_count(table); c++) {
            const json_t *column = table_column_at(table, c);
            const int own_pass = flag_at(column, "key") ? 0 : flag_at(column, "value") ? 1 : 2;
            if (own_pass == pass && !flag_at(column, "hidden") &&
                (pass == 1 || !fold_into_caption(table, c, &shared)))
                json_array_append_new(shown, json_integer((json_int_t)c));
        }
    }
    json_object_set_new(table, "shown", shown);
    if (*shared.text)
        json_object_set_new(
            table, "caption",
            text_new(TEXT("%s In every row, %.400s.", text_at(table, "caption"), shared.text)));
}

void study_tabulate_runs(const study_view *study) {
    json_t *table =
        table_new(study->result, "study", "A row a run, with the probes' last values.", "");
    note_uncertainties(study);
    add_key_columns(table, study, SIZE_MAX);
    column_mark(table_column(table, "h", "h"), "key");
    column_mark(table_column(table, "unknowns", "Unknowns"), "key");
    table_column(table, "seconds", "Time (s)");
    table_column(table, "status", "Status");
    add_value_columns(table, study, false);
    table_column(table, "warnings", "Warnings");
    table_column(table, "forces", "Force evaluations");
    table_column(table, "iterations", "Iterations");
    table_column(table, "factorisations", "Factorisations");
    column_mark(table_column(table, "time_step", "Step taken"),
                study->curves.by == BY_STEP ? "hidden" : "cost");
    add_value_columns(table, study, true);
    for (size_t r = 0; r < json_array_size(study->runs); r++)
        add_run(table, study, json_array_get(study->runs, r));
    finish_key_columns(table);
    choose_shown(table);
}

static void plot_changes(json_t *figure, json_t *panels, const study_view *study, const curve *one,
                         const char *name, const curve_trend *trend) {
    if (trend->judged.found.behaviour == ROUND_OFF || trend->levels.count == 2 ||
        trend->levels.is_error || !is_drawn(&study->curves, one))
        return;
    if (!json_object_get(panels, name) && json_object_size(panels) < MOST_PANELS)
        json_object_set(panels, name,
                        study_panel(figure, name, quantity_title(study, name).text,
                                    course_axis(study->curves.by),
                                    (axis){"Change from the level before", LOG10}));
    trend_curve(json_object_get(panels, name), &trend->levels, &trend->judged, one->pen, true);
}

void study_tabulate_orders(const study_view *study) {
    const curve_set *set = &study->curves;
    json_t *table = trend_begin(study->result, set->by == BY_STEP        ? " in the time step"
                                               : set->by == BY_TOLERANCE ? " in the tolerance"
                                                                         : ""),
           *panels = json_object();
    json_t *figure =
        figure_new(study->result, "order-plot", "Each value's change from the level before.", 2);
    add_key_columns(table, study, set->key);
    json_t *quantities = trend_columns(table);
    for (size_t c = 0; c < column_count(table); c++) /* the band supersedes it, and room is short */
        if (strcmp(text_at(table_column_at(table, c), "name"), "gci") == 0)
            column_mark(table_column_at(table, c), "hidden");
    EACH_CURVE(one, set) {
        const char *name;
        const json_t *column;
        json_object_foreach(study->columns, name, column) {
            curve_trend trend;
            find_trend(study, one, name, &trend);
            if (!trend.is_judged)
                continue;
            begin_row(table, study, one->first, set->key);
            trend_cells(table, name, value_of(trend.finest, name), &trend.judged);
            column_reword(quantities, name, quantity_title(study, name).text);
            if (!flag_at(column, "shows") || one->is_repeat)
                table_hide_last_row(table);
            else
                plot_changes(figure, panels, study, one, name, &trend);
        }
    }
    finish_key_columns(table);
    if (set->by == BY_LEVEL && json_array_size(study->runs) == results_size(study->results) &&
        json_array_size(json_object_get(table, "rows")) == 0)
        result_finding(study->result,
                       "There is no error band: that takes a probe or a frequency, and two "
                       "levels that succeed.");
    json_decref(panels);
}

static void add_error_columns(json_t *table, const study_view *study,
                              const error_measure *measure) {
    const char *name = measure->quantity, *words = text_at(about(study, name), "words");
    const bool is_norm = measure->kind == AGAINST_EXACT;
    table_column(table, is_norm ? name : TEXT("%s.error", name),
                 is_norm
                     ? quantity_title(study, name).text
                     : TEXT("%s in %s", error_label(study, measure).text, *words ? words : name));
    table_column(table, TEXT("%s.order", name), "Order");
}

static void add_error_row(json_t *table, const study_view *study, const error_list *errors,
                          const curve *one, size_t level) {
    const curve_set *set = &study->curves;
    const json_t *entry = json_array_get(one->runs, level),
                 *before =
                     level > 0 && set->by < BY_DEGREE ? json_array_get(one->runs, level - 1) : NULL;
    begin_row(table, study, entry, set->key);
    table_extend(table, set->by == BY_TOLERANCE ? "%.1e %.0f" : "%.4g %.0f", size_along(set, entry),
                 number_at(entry, "unknowns"));
    bool has_any = false;
    for (const error_measure *measure = errors->each; measure < errors->each + errors->count;
         measure++) {
        const double error = error_of(entry, measure);
        const double order = log(error_of(before, measure) / error) /
                             log(size_along(set, before) / size_along(set, entry));
        const bool is_known =
            isfinite(order) && !(error < noted_in_run(entry, "floors", measure->quantity));
        table_extend(table, "%.2e %.2f", error, is_known ? order : NAN);
        has_any |= !isnan(error);
    }
    if (!has_any)
        table_hide_last_row(table);
}

void study_tabulate_errors(const study_view *study, const error_list *errors) {
    static const char *const sizes[][2] = {{"h", "h"},
                                           {"time_step", "Time step"},
                                           {"tolerance", "Tolerance"},
                                           {"h", "h"},
                                           {"degree", "Degree"}};
    const curve_set *set = &study->curves;
    if (errors->count == 0)
        return;
    json_t *table = table_new(study->result, "errors", "", "");
    caption_errors(table,
                   set->by < BY_DEGREE ? "The errors, with the order from each row to the next."
                                       : "The errors.",
                   study, errors);
    add_key_columns(table, study, set->key);
    const size_t size = set->by <= BY_DEGREE ? set->by : BY_LEVEL,
                 size_column = column_count(table);
    column_mark(table_column(table, sizes[size][0], sizes[size][1]), "key");
    json_t *unknowns = table_column(table, "unknowns", "Unknowns");
    for (size_t e = 0; e < errors->count; e++)
        add_error_columns(table, study, &errors->each[e]);
    EACH_CURVE(one, set) {
        for (size_t level = 0; level < json_array_size(one->runs) && !one->is_repeat; level++)
            add_error_row(table, study, errors, one, level);
    }
    finish_key_columns(table);
    if (table_is_constant(table, size_column + 1))
        column_mark(unknowns, "hidden");
}
