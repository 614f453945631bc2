#include "cases/harness/plugin_runs.h"

#include "cases/harness/jobs.h"
#include "cases/harness/plugin_checks.h"
#include "cases/plugin/watchdog.h"
#include "reports/table.h"

#include <string.h>

static const char SUMMARY[] = "plugin-verdicts";

bool case_tests_plugin(const verification_case *written, const plugin_method *one) {
    for (int g = 0; !one && g < plugin_count(); g++)
        if (written->test_plugin && !(written->skips & plugin_at(g)->kind))
            return true;
    return one && written->test_plugin && !(written->skips & one->kind);
}

typedef struct {
    case_run *t;
    const verification_case *written;
} plugin_run;

static json_t *test_one(void *context) {
    const plugin_run *to = context;
    case_part(to->t, ALWAYS);
    to->written->test_plugin(to->t);
    const char *note = watchdog_take_note();
    if (note)
        result_finding(to->t->result, "%s. No property's verdict was lost to that.", note);
    return to->t->result;
}

void test_plugins(case_run *t, const verification_case *written) {
    for (int g = 0; g < plugin_count(); g++) {
        if (!case_tests_plugin(written, plugin_at(g)))
            continue;
        t->plugin = plugin_at(g);
        phrase cause;
        json_t *grown = job_apart(test_one, &(plugin_run){t, written}, false, &cause);
        if (grown) {
            json_decref(t->result);
            t->result = grown;
        } else {
            case_error(t, cause.text);
        }
    }
    t->plugin = NULL;
}

static int checks_of(const json_t *results, const char *name, bool errors_only) {
    const phrase prefix = phrase_of("plugin.%s.", name);
    int count = 0;
    size_t r, c;
    const json_t *result, *check;
    json_array_foreach(results, r, result) {
        json_array_foreach(json_object_get(result, "checks"), c, check) {
            count += strncmp(text_at(check, "name"), prefix.text, strlen(prefix.text)) == 0 &&
                     (!errors_only || check_verdict(check) == ERROR);
        }
    }
    return count;
}

bool plugin_was_checked(const json_t *results, const plugin_method *one) {
    return checks_of(results, one->name, false) > 0;
}

static json_t *child(json_t *parent, const char *key) {
    if (!json_object_get(parent, key))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

static void count_in(json_t *tally_of, const char *key) {
    const json_int_t before = json_integer_value(json_object_get(tally_of, key));
    json_object_set_new(tally_of, key, json_integer(before + 1));
}

/* Counts the outcomes by method and by property, and notes the cases in which it was missed. */
static void gather(json_t *methods, const json_t *result) {
    size_t r;
    const json_t *row;
    json_array_foreach(json_object_get(table_named(result, PLUGIN_TABLE), "rows"), r, row) {
        const char *outcome = text_in(row, OUTCOME_COLUMN);
        if (!*outcome)
            continue;
        json_t *property =
            child(child(methods, text_in(row, METHOD_COLUMN)), text_in(row, PROPERTY_COLUMN));
        count_in(property, outcome);
        if (strcmp(outcome, OUTCOMES[false][false]) == 0 ||
            strcmp(outcome, OUTCOMES[true][false]) == 0)
            count_in(child(property, "in"), text_at(result, "name"));
    }
}

static void add_row(json_t *table, const char *method, const char *name, json_t *property) {
    int count[2][2];
    for (int k = 0; k < 4; k++)
        count[k / 2][k % 2] =
            (int)json_integer_value(json_object_get(property, OUTCOMES[k / 2][k % 2]));
    const int met = count[0][1] + count[1][1], missed = count[0][0] + count[1][0];
    phrase cases = {""};
    const char *key;
    const json_t *value;
    json_object_foreach(json_object_get(property, "in"), key, value) {
        cases = phrase_of("%s%s%s", cases.text, *cases.text ? ", " : "", key);
    }
    table_row(table, "%s %s %s %d %d %s", method, name,
              OUTCOMES[count[1][0] + count[1][1] > 0][missed == 0], met, met + missed, cases.text);
}

json_t *plugins_sum_up(json_t *stored) {
    json_t *methods = json_object(), *result, *properties, *property;
    for (int g = 0; g < plugin_count(); g++)
        child(methods, plugin_at(g)->name);
    bool is_stored = false;
    for (size_t r = json_array_size(stored); r-- > 0;)
        if (strcmp(text_at(json_array_get(stored, r), "name"), SUMMARY) == 0)
            is_stored = json_array_remove(stored, r) == 0;
    size_t r;
    json_array_foreach(stored, r, result) {
        gather(methods, result);
    }
    if (!is_stored && plugin_count() == 0) {
        json_decref(methods);
        return NULL;
    }
    result = result_new(SUMMARY, "Which properties does each plug-in have?",
                        "It sums up the table of plug-ins in each case that is stored here. Only "
                        "a promise that is broken fails a check.");
    json_t *table = table_new(result, "properties",
                              "Each property, and how many of its measurements met their bounds.",
                              "method:Method|property:Property|verdict:Verdict|met:Met|of:Of|"
                              "missed_in:Missed in");
    const char *method, *name;
    json_object_foreach(methods, method, properties) {
        json_object_foreach(properties, name, property) {
            add_row(table, method, name, property);
        }
        if (checks_of(stored, method, true) > 0)
            result_finding(result, "%s has no full verdict: %d of its cases ended in an error.",
                           method, checks_of(stored, method, true));
    }
    json_decref(methods);
    result_prune(result);
    json_object_set_new(result, "rank", json_integer(-1));
    json_array_insert_new(stored, 0, result);
    return result;
}
