#include "cases/harness/plugin_checks.h"

#include "cases/plugin/watchdog.h"
#include "reports/table.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

const char PLUGIN_TABLE[] = "plugins";
const char *const OUTCOMES[2][2] = {{"missed, not promised", "holds, not promised"},
                                    {"BROKEN", "kept"}};

variant plugin_variant(const case_run *t, int degree) {
    static const colour colours[] = {SKY, GREY, PURPLE, ORANGE};
    static const int marks[] = {3, 10, 11, 8};
    const plugin_method *one = t->plugin;
    const int number = (int)(one - plugin_at(0));
    flexy_problem problem = flexy_problem_defaults();
    plugin_apply(one, &problem);
    problem.method.degree = problem.method.scheme->has_degree ? degree : 0;
    const bool names_law = one->kind == PLUGIN_SCHEME && one->traits.equals;
    return (variant){one->name,
                     {one->name, colours[number % 4], marks[(number + number / 4) % 4]},
                     .options = problem.method,
                     .law = names_law ? flexy_law_named(one->traits.equals) : problem.material.law};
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

refinement_report refinement_report_named(const case_run *t, const char *name) {
    return (refinement_report){table_named(t->result, name),
                               panel_named(t, TEXT("%s-plot", name), 0)};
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
    const char *outcome;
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
                      "low:At least|high:At most|outcome:Outcome");
    table_row(table, "%s %s %s %.4g %.2g %.2g %s", t->plugin->name, row.property, row.name,
              row.value, row.low, row.high, row.outcome);
}

static phrase check_name(const case_run *t, const char *name) {
    return phrase_of("plugin.%s.%s", t->plugin->name, name);
}

/* "proper, robust" for FLEXY_PROPER | FLEXY_ROBUST. */
static phrase property_of(unsigned promises) {
    phrase words = {""};
    for (unsigned bit = 1; promise_name(bit); bit *= 2)
        if (promises & bit)
            words = phrase_of("%s%s%s", words.text, *words.text ? ", " : "",
                              promise_name(bit) + strlen("FLEXY_"));
    for (char *c = words.text; *c; c++)
        *c = (char)(*c == '_' ? ' ' : tolower(*c));
    return words;
}

void promise_below(case_run *t, unsigned promises, const char *name, double value, double most,
                   const char *reason) {
    if (promises & ~plugin_can_promise(t->plugin))
        return;
    const bool promised = (t->plugin->traits.promises & promises) == promises;
    if (!t->skipping)
        enter(t, (entry){property_of(promises).text, name, value, NAN, most,
                         OUTCOMES[promised][value <= most]});
    if (promised)
        check_below(t, check_name(t, name).text, value, most, reason);
}

void promise_order(case_run *t, const char *name, const variant *method, refinement_result found) {
    const bool has_degree = t->plugin->kind == PLUGIN_SCHEME && method->options.degree > 0;
    const int usual = variant_order(method);
    const int order = t->plugin->order > 0 && !has_degree ? t->plugin->order : usual;
    const bool promised = t->plugin->order > 0;
    /* A refinement study that starts below the plug-in's accuracy has no order, and nothing left to
     * gain. */
    const behaviour kind = found.trend.behaviour;
    const double value = kind == ROUND_OFF     ? INFINITY
                         : kind == OSCILLATING ? NAN
                                               : found.trend.order;
    const double least = order > 0 && (promised || !has_degree) ? order - 0.2 : 0.8;
    if (kind == ROUND_OFF)
        watchdog_take_note();
    if (!t->skipping)
        enter(t, (entry){TEXT("order %.0f", least), name, value, least, NAN,
                         OUTCOMES[promised][value >= least]});
    if (promised)
        check_above(t, check_name(t, name).text, value, least,
                    t->skipping ? "the order that it promises"
                                : TEXT("the order that it promises; the refinement study is %s",
                                       behaviour_name(kind)));
}

void plugin_measured(case_run *t, const char *name, double value, const char *what) {
    if (!t->skipping)
        enter(t, (entry){what, name, value, NAN, NAN, ""});
}
