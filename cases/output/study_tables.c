/* study.csv and order.csv. */
#include "cases/output/audit.h"
#include "cases/output/study_results.h"
#include "cases/output/trend.h"
#include "reports/owner.h"
#include "reports/table.h"
#include "reports/text.h"

#include <math.h>

enum { MOST_LEVELS = 64, MOST_PANELS = 6, MOST_FINDINGS = 20 };

static bool has_failed(const json_t *entry) {
    return json_object_get(entry, "cause") != NULL;
}

/* The names of all runs' values, each with whether it ever rises above the noise. */
static json_t *all_columns(const json_t *runs) {
    json_t *columns = json_object();
    size_t r;
    const char *name;
    const json_t *entry, *number;
    json_array_foreach(runs, r, entry) {
        json_object_foreach(json_object_get(entry, "values"), name, number) {
            const bool shows =
                fabs(number_value(number)) > 100 * number_at(json_object_get(entry, "noise"), name);
            json_object_set_new(columns, name, json_boolean(shows || flag_at(columns, name)));
        }
    }
    return columns;
}

static void tabulate_runs(json_t *result, const json_t *results, json_t *columns) {
    json_t *table = table_new(result, "study", "A row a run, with the probes' last values.", "");
    table_text_columns(table, json_object_get(results, "keys"));
    static const char *const fixed[][2] = {
        {"h", "h"}, {"unknowns", "Unknowns"}, {"seconds", "Seconds"}, {"status", "Status"}};
    for (size_t c = 0; c < sizeof fixed / sizeof *fixed; c++)
        table_column(table, fixed[c][0], fixed[c][1]);
    size_t r;
    const char *name;
    const json_t *entry, *shows;
    json_object_foreach(columns, name, shows) {
        table_column(table, name, name);
    }
    table_column(table, "warnings", "Warnings");
    json_array_foreach(json_object_get(results, "runs"), r, entry) {
        table_text_row(table, json_object_get(entry, "settings"));
        table_extend(table, "%.4g %.0f %.2f %s", number_at(entry, "h"),
                     number_at(entry, "unknowns"), number_at(entry, "seconds"),
                     has_failed(entry) ? "failed" : "ok");
        json_object_foreach(columns, name, shows) {
            table_extend(table, "%.8g", number_at(json_object_get(entry, "values"), name));
        }
        table_extend(table, "%d", (int)json_array_size(json_object_get(entry, "warnings")));
    }
}

/* One variant's refinement study for one column, over the runs from `first` up to `end` that
 * succeeded. */
static refinement refinement_of(const json_t *runs, size_t first, size_t end, const char *column,
                                double *h, double *value) {
    const json_t *formal =
        json_object_get(json_object_get(json_array_get(runs, first), "formal"), column);
    refinement one = {.h = h,
                      .value = value,
                      .formal = {number_value(json_array_get(formal, 0)),
                                 number_value(json_array_get(formal, 1))}};
    for (size_t r = first; r < end && one.count < MOST_LEVELS; r++) {
        const json_t *entry = json_array_get(runs, r);
        h[one.count] = number_at(entry, "h");
        value[one.count] = number_at(json_object_get(entry, "values"), column);
        one.noise = fmax(one.noise, number_at(json_object_get(entry, "noise"), column));
        one.count += isnan(value[one.count]) ? 0 : 1;
    }
    return one;
}

static void tabulate_orders(json_t *result, const json_t *results, json_t *columns) {
    const json_t *runs = json_object_get(results, "runs"), *shows;
    json_t *table = trend_table(result, json_object_get(results, "keys")), *panels = json_object();
    json_t *figure =
        figure_new(result, "order-plot", "Each value's change from the level before.", 2);
    for (size_t first = 0, end = 0; first < json_array_size(runs); first = end) {
        const json_t *entry = json_array_get(runs, first);
        while (end < json_array_size(runs) && results_variant(results, json_array_get(runs, end)) ==
                                                  results_variant(results, entry))
            end++;
        const char *name;
        json_object_foreach(columns, name, shows) {
            double h[MOST_LEVELS], value[MOST_LEVELS];
            const refinement one = refinement_of(runs, first, end, name, h, value);
            if (one.count < FEWEST_LEVELS)
                continue;
            const estimate judged = estimate_of(&one);
            trend_row(table, json_object_get(entry, "settings"), name, &judged);
            if (judged.found.behaviour == ROUND_OFF || one.count == 2 ||
                results_variant(results, entry) >= MARKS)
                continue;
            if (!json_object_get(panels, name) && json_object_size(panels) < MOST_PANELS)
                json_object_set(
                    panels, name,
                    figure_plot(figure, name, (axis){"h", LOG2}, (axis){"|Change|", LOG10}));
            variant_label label;
            trend_curve(json_object_get(panels, name), &one, &judged,
                        results_pen(results, entry, &label),
                        results_size(results) <= 2 * (size_t)results_levels(results));
        }
    }
    if (results_levels(results) > 1 && json_array_size(runs) == results_size(results) &&
        json_array_size(json_object_get(table, "rows")) == 0)
        result_finding(result, "There is no error band: that takes a probe or a frequency, and two "
                               "levels that succeed.");
    json_decref(panels);
}

static size_t note_troubles(json_t *result, const json_t *results) {
    size_t r, failed = 0;
    const json_t *entry;
    json_array_foreach(json_object_get(results, "runs"), r, entry) {
        failed += has_failed(entry);
        const phrase name = results_run_name(results, entry);
        audit_note_warnings(result, name.text, json_object_get(entry, "warnings"));
        /* Release 0.1.0 stored "unstable" in place of a warning. */
        if ((has_failed(entry) || flag_at(entry, "unstable")) &&
            json_array_size(json_object_get(result, "findings")) < MOST_FINDINGS)
            result_finding(result, "The run with %s %s%s.", name.text,
                           has_failed(entry) ? "failed: " : "ends in an unstable equilibrium",
                           text_at(entry, "cause"));
    }
    return failed;
}

json_t *results_file_names(const json_t *results) {
    json_t *names = all_file_names(NULL);
    add_file_names(names, "study", TABLE_FILES);
    add_file_names(names, "warnings", TABLE_FILES);
    add_file_names(names, "study-plot", FIGURE_FILES);
    if (results_levels(results) > 1) {
        add_file_names(names, "order", TABLE_FILES);
        add_file_names(names, "order-plot", FIGURE_FILES);
    }
    if (results_size(results) > (size_t)results_levels(results)) {
        add_file_names(names, "shapes", FIGURE_FILES);
        add_file_names(names, "film", FIGURE_FILES);
        add_file_names(names, "motion", ANIMATION_FILES);
    }
    return names;
}

size_t results_present(json_t *result) {
    const json_t *results = json_object_get(result, "survey"),
                 *runs = json_object_get(results, "runs");
    static const char *const lists[] = {"tables", "figures", "findings"};
    for (size_t l = 0; l < sizeof lists / sizeof *lists; l++)
        json_object_set_new(result, lists[l], json_array());
    json_object_del(result, "warnings");
    json_t *columns = all_columns(runs);
    tabulate_runs(result, results, columns);
    results_draw(result, results, columns);
    tabulate_orders(result, results, columns);
    json_decref(columns);
    const size_t failed = note_troubles(result, results);
    json_object_set_new(result, "failed_runs", json_integer((json_int_t)failed));
    if (json_array_size(runs) == results_size(results))
        json_object_del(result, "survey");
    else
        result_finding(result, "These are %zu of the study's %zu runs.", json_array_size(runs),
                       results_size(results));
    result_prune(result);
    return failed;
}
