#include "bench/judge/growth.h"

#include "reports/table.h"

enum { MOST_LISTED = 8 };

/* Of the whole. A profile leaves out functions ten times smaller, which therefore count as 0. */
static const double LEAST_GROWTH = 1e-3;

json_t *growth_table(json_t *result) {
    return table_new(result, "functions",
                     "The functions that grew most, where instructions rose. Each count is the "
                     "function's own, with what was inlined into it.",
                     "workload:Workload|function:Function|old:Old|new:New|percent:Rise (% of all)");
}

static double count_of(const json_t *functions, const char *name) {
    return json_number_value(json_object_get(functions, name));
}

static const char *most_grown(const json_t *old, json_t *new, double least) {
    const char *name, *most = NULL;
    const json_t *count;
    json_object_foreach(new, name, count) {
        const double growth = json_number_value(count) - count_of(old, name);
        if (growth > least) {
            least = growth;
            most = name;
        }
    }
    return most;
}

void growth_add(json_t *result, json_t *table, const char *workload, const json_t *old_row,
                const json_t *new_row) {
    const json_t *old = json_object_get(old_row, "functions");
    json_t *left = json_copy(json_object_get(new_row, "functions"));
    const double total = number_at(old_row, "instructions");
    if (!old || !left)
        result_finding(result,
                       "%s: the functions that grew are not known, since a file has no profile.",
                       workload);
    for (int k = 0; old && k < MOST_LISTED; k++) {
        const char *name = most_grown(old, left, LEAST_GROWTH * total);
        if (!name)
            break;
        const double before = count_of(old, name), after = count_of(left, name);
        table_row(table, "%s %s %.0f %.0f %.1f", workload, name, before, after,
                  100 * (after - before) / total);
        json_object_del(left, name);
    }
    json_decref(left);
}
