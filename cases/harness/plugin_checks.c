#include "cases/harness/plugin_checks.h"

#include "cases/plugin/watchdog.h"
#include "reports/table.h"

#include <math.h>
#include <string.h>

const char PLUGIN_TABLE[] = "plugins";
const char *const OUTCOMES[2][2] = {{"missed, not promised", "holds, not promised"},
                                    {"BROKEN", "kept"}};

variant plugin_variant(const case_run *t, int degree) {
    const plugin_method *one = t->plugin;
    const size_t number = (size_t)(one - plugin_at(0));
    flexy_problem problem = flexy_problem_defaults();
    plugin_apply(one, &problem);
    problem.method.degree = problem.method.scheme->has_degree ? degree : 0;
    const bool names_law = one->kind == PLUGIN_SCHEME && one->traits.equals;
    return (variant){one->name, own_pen(one->name, number), .options = problem.method,
                     .law = names_law ? flexy_law_named(one->traits.equals) : problem.material.law};
}

variant plugin_with_own_tangent(const case_run *t, int degree) {
    variant made = plugin_variant(t, degree);
    if (t->plugin->kind == PLUGIN_LAW)
        made.law = &t->plugin->whole.law;
    if (t->plugin->kind == PLUGIN_SCHEME)
        made.options.scheme = &t->plugin->whole.scheme;
    return made;
}

double plugin_difference_step(const case_run *t) {
    return 1e-4 * pow(plugin_accuracy(t) / 1e-13, 0.25);
}

double plugin_accuracy(const case_run *t) {
    return t->plugin->traits.accuracy > 0 ? t->plugin->traits.accuracy : 1e-13;
}

bool plugin_is_aligned_hooke(const case_run *t) {
    const char *equals = t->plugin->traits.equals;
    return equals ? strcmp(equals, "hooke") == 0 : t->plugin->kind != PLUGIN_LAW;
}

int plugin_first_dim(const case_run *t) {
    return t->plugin->traits.only_dim == 3 ? 3 : 2;
}

int plugin_last_dim(const case_run *t) {
    return t->plugin->traits.only_dim == 2 ? 2 : 3;
}

void plugin_part(case_run *t, int dim) {
    case_part(t, dim == plugin_first_dim(t) ? ALWAYS : UNLESS_QUICK);
}

json_t *panel_named(const case_run *t, const char *figure, int panel) {
    return json_array_get(json_object_get(result_item(t->result, "figures", figure), "panels"),
                          (size_t)panel);
}

refinement_report plugin_refinement_report(case_run *t, const char *name, const char *caption,
                                           const char *level_label, const char *value_label) {
    json_t *table = table_named(t->result, name);
    return table ? (refinement_report){table, panel_named(t, TEXT("%s-plot", name), 0)}
                 : refinement_report_new(t, name, caption, level_label, value_label);
}

void plugin_add_column(const case_run *t, json_t *table, const double *values) {
    const json_t *columns = json_object_get(table, "columns");
    json_t *column = json_deep_copy(json_array_get(columns, json_array_size(columns) - 1)), *row;
    json_object_set_new(column, "name", json_string(t->plugin->name));
    json_object_set_new(column, "label", json_string(t->plugin->name));
    append_to(table, "columns", column);
    size_t r;
    json_array_foreach(json_object_get(table, "rows"), r, row) {
        json_array_append_new(row, number_new(values[r]));
    }
}

typedef struct {
    const char *property, *name;
    double value, low, high; /* NaN for no bound */
    const char *outcome, *where;
} entry;

/* A property whose measurement the plug-in's own NaN has spoilt is an error, promised or not. What
 * is only measured may lie beyond a sound method, which then answers NaN as Newton's method strays.
 */
static void enter(case_run *t, entry row) {
    const char *note = isfinite(row.value) || !*row.outcome ? NULL : watchdog_take_note();
    if (note)
        case_abandon(t, note);
    json_t *table = table_named(t->result, PLUGIN_TABLE);
    if (!table)
        table =
            table_new(t->result, PLUGIN_TABLE,
                      "What was measured of each plug-in; an empty value means that no solution "
                      "was found. Only a promise makes a check.",
                      "method:Method|property:Property|measure:Measure|value:Value|"
                      "low:At least|high:At most|outcome:Outcome|where:Where it is missed");
    table_row(table, "%s %s %s %.4g %.2g %.2g %s %s", t->plugin->name, row.property, row.name,
              row.value, row.low, row.high, row.outcome, row.where);
}

static phrase check_name(const case_run *t, const char *name) {
    return phrase_of("plugin.%s.%s", t->plugin->name, name);
}

void promise_below(case_run *t, unsigned promises, const char *name, deviation found, double most,
                   const char *reason) {
    if (promises & ~plugin_can_promise(t->plugin))
        return;
    const bool promised = (t->plugin->traits.promises & promises) == promises;
    const char *where = found.size <= most || t->skipping ? "" : found.where.text;
    if (!t->skipping)
        enter(t, (entry){promise_words(promises).text, name, found.size, NAN, most,
                         OUTCOMES[promised][found.size <= most], where});
    if (promised)
        check_below(t, check_name(t, name).text, found.size, most,
                    *where ? TEXT("%.150s; but %.350s", reason, where) : reason);
}

void promise_order(case_run *t, unsigned promises, const char *name, int order,
                   refinement_result found) {
    if (promises & ~plugin_can_promise(t->plugin))
        return;
    const bool promised =
        t->plugin->order > 0 && (t->plugin->traits.promises & promises) == promises;
    /* A refinement study that starts below the plug-in's accuracy has no order, and nothing left to
     * gain. */
    const behaviour kind = found.trend.behaviour;
    const double value = kind == ROUND_OFF     ? INFINITY
                         : kind == OSCILLATING ? NAN
                                               : found.trend.order;
    const double least = order - 0.2;
    if (kind == ROUND_OFF)
        watchdog_take_note();
    const phrase study =
        isnan(found.finest)
            ? phrase_of("no solution was found at the finest level")
            : phrase_of("the refinement study is %s, and ends with an error of %.3g, at an order "
                        "of %.2f for %d",
                        behaviour_name(kind), found.finest, found.trend.order, order);
    if (!t->skipping)
        enter(t, (entry){TEXT("%s %d", promises ? promise_words(promises).text : "order", order),
                         name, value, least, NAN, OUTCOMES[promised][value >= least],
                         value >= least ? "" : study.text});
    if (promised)
        check_above(t, check_name(t, name).text, value, least,
                    t->skipping ? "the order that it promises"
                                : TEXT("the order that it promises; %.400s", study.text));
}

void plugin_measured(case_run *t, const char *name, double value, const char *what) {
    if (!t->skipping)
        enter(t, (entry){what, name, value, NAN, NAN, "", ""});
}
