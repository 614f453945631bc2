/* Makes a study's result from its runs. */
#include "cases/output/audit.h"
#include "cases/output/run_figures.h"
#include "cases/output/study_errors.h"
#include "reports/owner.h"

enum { MOST_FINDINGS = 20 };

static bool has_room(const json_t *result) {
    return json_array_size(json_object_get(result, "findings")) < MOST_FINDINGS;
}

static size_t note_troubles(json_t *result, const json_t *results) {
    size_t r, failed = 0;
    const json_t *entry, *obstacle;
    json_array_foreach(json_object_get(results, "runs"), r, entry) {
        const bool has_failed = json_object_get(entry, "cause") != NULL;
        failed += has_failed;
        const phrase name = results_run_name(results, entry);
        audit_note_warnings(result, name.text, json_object_get(entry, "warnings"));
        note_caveats(result, json_object_get(entry, "caveats"));
        /* Release 0.1.0 stored "unstable" in place of a warning. */
        if ((has_failed || flag_at(entry, "unstable")) && has_room(result))
            result_finding(result, "The run with %s %s%s.", name.text,
                           has_failed ? "failed: " : "ends in an unstable equilibrium",
                           text_at(entry, "cause"));
        const char *quantity;
        json_object_foreach(json_object_get(entry, "obstacles"), quantity, obstacle) {
            if (has_room(result) && json_is_string(obstacle))
                result_finding(result, "The run with %s has no %s: %s.", name.text, quantity,
                               json_string_value(obstacle));
        }
    }
    return failed;
}

/* Two steps may be shortened to the same, and Gmsh may give one mesh for two sizes. */
static void note_equal_sizes(const study_view *study) {
    const curve_set *set = &study->curves;
    size_t kept = 0, made = 0;
    EACH_CURVE(one, set)
    kept += json_array_size(one->runs);
    for (size_t r = 0; r < json_array_size(study->runs); r++)
        made += !json_object_get(json_array_get(study->runs, r), "cause");
    if (kept < made && set->by < BY_DEGREE)
        result_finding(
            study->result,
            "The orders and errors leave out %zu of the runs, whose %s is that of another%s.",
            made - kept,
            set->by == BY_STEP        ? "step"
            : set->by == BY_TOLERANCE ? "tolerance"
                                      : "h",
            set->by == BY_STEP ? ": a step is shortened to divide a frame" : "");
}

static void add_figures(json_t *names, const char *const *figures) {
    for (; *figures; figures++)
        add_file_names(names, *figures, FIGURE_FILES);
}

json_t *results_file_names(const json_t *results) {
    json_t *names = all_file_names(NULL);
    add_file_names(names, "study", TABLE_FILES);
    add_file_names(names, "warnings", TABLE_FILES);
    add_file_names(names, "study-plot", FIGURE_FILES);
    bool is_refined = results_levels(results) > 1;
    for (size_t k = 0; k < json_array_size(json_object_get(results, "keys")); k++)
        is_refined |=
            results_role(results, k) >= SETS_GRID && results_role(results, k) <= SETS_STEP;
    if (is_refined) {
        add_file_names(names, "order", TABLE_FILES);
        add_file_names(names, "order-plot", FIGURE_FILES);
    }
    if (results_size(results) > 1) {
        add_file_names(names, "errors", TABLE_FILES);
        add_figures(names, KEYS("error-h", "error-unknowns", "error-degree", "error-step",
                                "error-tolerance", "error-work", "error-time", "history"));
    }
    if (results_variants(results) > 1) {
        add_figures(names, KEYS("shapes", "film"));
        add_file_names(names, "motion", ANIMATION_FILES);
    }
    return names;
}

static void compose(json_t *result) {
    study_view study = study_view_new(result);
    const error_list errors = study_find_errors(&study);
    study_tabulate_runs(&study);
    study_tabulate_errors(&study, &errors);
    study_draw_errors(&study, &errors);
    study_draw_histories(&study);
    study_draw_values(&study);
    study_draw_bodies(&study);
    study_tabulate_orders(&study);
    note_equal_sizes(&study);
    study_view_free(&study);
}

size_t results_present(json_t *result) {
    const json_t *results = json_object_get(result, "survey"),
                 *runs = json_object_get(results, "runs");
    for (const char *const *list = KEYS("tables", "figures", "findings"); *list; list++)
        json_object_set_new(result, *list, json_array());
    json_object_del(result, "warnings");
    compose(result);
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
