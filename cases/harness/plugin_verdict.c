#include "cases/harness/plugin_verdict.h"

#include "cases/harness/plugin_checks.h"
#include "reports/table.h"

#include <math.h>
#include <string.h>

static const char SUMMARY[] = "plugin-verdicts";

/* One fault can spoil many properties, so each comes after those that it rests on. A promise is
 * called broken only if none that it rests on is. The order's name goes on with its number. */
typedef struct {
    const char *name;
    bool is_basic; /* all that follow rest on it */
} rank;

static const rank OF_FORCES[] = {{"proper", true},
                                 {"polar", true},
                                 {"keeps momentum", true},
                                 {"invariant", true},
                                 {"isotropic", true},
                                 {"hookean", true},
                                 {"uniform", true},
                                 {"keeps angular momentum", true},
                                 {"keeps energy", true},
                                 {"order"},
                                 {"proper, robust", true},
                                 {"polar, robust", true},
                                 {"recovers"},
                                 {"exact tangent"},
                                 {0}};

static const rank OF_INTEGRATORS[] = {{"keeps momentum", true},
                                      {"order", true},
                                      {"damped order"},
                                      {"stable", true},
                                      {"keeps angular momentum"},
                                      {"keeps energy"},
                                      {0}};

typedef struct {
    const char *name;
    int met, missed;
    bool is_promised;
    phrase cases;         /* in which it was missed */
    const char *first_in; /* the last of them, which is the most direct, */
    const json_t *first;  /* and its first such row */
    const char *through;  /* the broken promise that may explain it, or NULL */
} property;

typedef struct {
    size_t count;
    property each[sizeof OF_FORCES / sizeof *OF_FORCES];
    int errors;
} verdict_on;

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

static const json_t *rows_of(const json_t *result) {
    return json_object_get(table_named(result, PLUGIN_TABLE), "rows");
}

static bool is_named(const char *property_name, const char *name) {
    const size_t length = strlen(name);
    return strncmp(property_name, name, length) == 0 &&
           (!property_name[length] || property_name[length] == ' ');
}

static void count_row(property *found, const char *case_name, const json_t *row) {
    for (int k = 0; k < 4; k++) {
        const bool is_promised = k / 2, holds = k % 2;
        if (strcmp(text_in(row, OUTCOME_COLUMN), OUTCOMES[is_promised][holds]) != 0)
            continue;
        found->name = text_in(row, PROPERTY_COLUMN);
        found->is_promised |= is_promised;
        found->met += holds;
        found->missed += !holds;
        if (holds || found->first_in == case_name)
            continue;
        found->cases =
            phrase_of("%.400s%s%.100s", found->cases.text, found->first ? ", " : "", case_name);
        found->first = row;
        found->first_in = case_name;
    }
}

static property property_in(const json_t *results, const char *method, const char *name) {
    property found = {0};
    size_t r, k;
    const json_t *result, *row;
    json_array_foreach(results, r, result) {
        json_array_foreach(rows_of(result), k, row) {
            if (strcmp(text_in(row, METHOD_COLUMN), method) == 0 &&
                is_named(text_in(row, PROPERTY_COLUMN), name))
                count_row(&found, text_at(result, "name"), row);
        }
    }
    return found;
}

static bool is_broken(const property *one) {
    return one->is_promised && one->missed > 0;
}

static verdict_on judge(const json_t *results, const char *method) {
    verdict_on found = {.errors = checks_of(results, method, true)};
    const char *cause = NULL;
    for (const rank *each = property_in(results, method, "stable").name ? OF_INTEGRATORS
                                                                        : OF_FORCES;
         each->name; each++) {
        property one = property_in(results, method, each->name);
        one.through = is_broken(&one) ? cause : NULL;
        cause = !cause && is_broken(&one) && each->is_basic ? one.name : cause;
        if (one.name)
            found.each[found.count++] = one;
    }
    return found;
}

static json_t *properties_table(json_t *result) {
    return table_new(
        result, "properties", "Each property, and how many of its measurements met their bounds.",
        "method:Method|property:Property|verdict:Verdict|met:Met|of:Of|missed_in:Missed in");
}

static void add_rows(json_t *table, const char *method, const verdict_on *found) {
    for (const property *one = found->each; one < found->each + found->count; one++)
        table_row(table, "%s %s %s %d %d %s", method, one->name,
                  one->through ? TEXT("missed, perhaps through %s", one->through)
                               : OUTCOMES[one->is_promised][one->missed == 0],
                  one->met, one->met + one->missed, one->cases.text);
}

/* Those that are loaded, and those that earlier runs have left, as keys. */
static json_t *methods_in(const json_t *stored) {
    json_t *methods = json_object();
    for (int g = 0; g < plugin_count(); g++)
        json_object_set_new(methods, plugin_at(g)->name, json_true());
    size_t r, k;
    const json_t *result, *row;
    json_array_foreach(stored, r, result) {
        json_array_foreach(rows_of(result), k, row) {
            json_object_set_new(methods, text_in(row, METHOD_COLUMN), json_true());
        }
    }
    return methods;
}

json_t *plugins_sum_up(json_t *stored) {
    bool is_stored = false;
    for (size_t r = json_array_size(stored); r-- > 0;)
        if (strcmp(text_at(json_array_get(stored, r), "name"), SUMMARY) == 0)
            is_stored = json_array_remove(stored, r) == 0;
    if (!is_stored && plugin_count() == 0)
        return NULL;
    json_t *result =
        result_new(SUMMARY, "Which properties does each plug-in have?",
                   "It sums up the table of plug-ins in each case that is stored here. "
                   "Only a promise that is broken fails a check.");
    json_t *table = properties_table(result), *methods = methods_in(stored), *value;
    const char *method;
    json_object_foreach(methods, method, value) {
        const verdict_on found = judge(stored, method);
        add_rows(table, method, &found);
        if (found.errors > 0)
            result_finding(result, "%s has no full verdict: %d of its cases ended in an error.",
                           method, found.errors);
    }
    json_decref(methods);
    result_prune(result);
    json_object_set_new(result, "rank", json_integer(-1));
    json_array_insert_new(stored, 0, result);
    return result;
}

static void print_headline(FILE *out, const plugin_method *one, const verdict_on *found) {
    unsigned untested = one->traits.promises;
    bool has_order = one->order == 0;
    int kept = 0;
    phrase broken = {""};
    for (const property *each = found->each; each < found->each + found->count; each++) {
        untested &= ~(strchr(each->name, ',')                ? FLEXY_ROBUST
                      : is_named(each->name, "damped order") ? FLEXY_DAMPED_ORDER
                                                             : promise_named(each->name));
        has_order |= is_named(each->name, "order");
        kept += each->is_promised && each->missed == 0;
        if (is_broken(each) && !each->through)
            broken = phrase_of("%.400s%s%.100s", broken.text, *broken.text ? "; " : "", each->name);
    }
    fprintf(out, "The %s %s ", plugin_kind_name(one->kind), one->name);
    if (*broken.text)
        fprintf(out, "BREAKS its promise: %s.\n", broken.text);
    else if (found->errors > 0)
        fprintf(out, "has no full verdict.\n");
    else
        fprintf(out, "breaks no promise; %d %s tested.\n", kept, kept == 1 ? "was" : "were");
    if (found->errors > 0)
        fprintf(out, "%d of its cases ended in an error.\n", found->errors);
    if (untested || !has_order)
        fprintf(out, "Not tested: %s%s.\n", promise_words(untested).text,
                has_order  ? ""
                : untested ? ", order"
                           : "order");
}

static double number_in(const json_t *row, size_t column) {
    return number_value(json_array_get(row, column));
}

static void print_failure(FILE *out, const property *one) {
    const json_t *row = one->first;
    const bool has_least = !isnan(number_in(row, LOW_COLUMN));
    fprintf(out, "%s%s: in %s, %s is %.3g, and should be at %s %.2g.\n  Where: ", one->name,
            one->is_promised ? "" : " (not promised)", one->first_in, text_in(row, MEASURE_COLUMN),
            number_in(row, VALUE_COLUMN), has_least ? "least" : "most",
            number_in(row, has_least ? LOW_COLUMN : HIGH_COLUMN));
    put_plain(out, text_in(row, WHERE_COLUMN));
    fputs(".\n", out);
}

void plugins_print_verdicts(FILE *out, const json_t *results) {
    for (int g = 0; g < plugin_count(); g++) {
        const verdict_on found = judge(results, plugin_at(g)->name);
        print_headline(out, plugin_at(g), &found);
        json_t *sheet = json_pack("{s[]}", "tables"), *table = properties_table(sheet);
        add_rows(table, plugin_at(g)->name, &found);
        if (found.count > 0) {
            fputc('\n', out);
            table_write_plain(out, table);
        }
        json_decref(sheet);
        fputc('\n', out);
        bool has_failed = false;
        for (const property *one = found.each; one < found.each + found.count; one++) {
            if ((is_broken(one) && !one->through) ||
                (!one->is_promised && one->missed > 0 && is_named(one->name, "recovers"))) {
                print_failure(out, one);
                has_failed = true;
            }
        }
        fputs(has_failed ? "\n" : "", out);
    }
}
