#include "result.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

json_t *number_new(double x) {
    return isfinite(x) ? json_real(x) : json_string(isnan(x) ? "nan" : x > 0 ? "inf" : "-inf");
}

double number_value(const json_t *number) {
    if (json_is_number(number))
        return json_number_value(number);
    return json_is_string(number) ? strtod(json_string_value(number), NULL) : NAN;
}

const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

const char *text_in(const json_t *array, size_t index) {
    const char *text = json_string_value(json_array_get(array, index));
    return text ? text : "";
}

double number_at(const json_t *object, const char *key) {
    return number_value(json_object_get(object, key));
}

bool flag_at(const json_t *object, const char *key) {
    const json_t *flag = json_object_get(object, key);
    return json_is_true(flag);
}

json_t *text_new(const char *bytes) {
    json_t *text = json_string(bytes);
    char *ascii = text ? NULL : strdup(bytes);
    if (!ascii)
        return text;
    for (char *c = ascii; *c; c++)
        if (!isascii((unsigned char)*c))
            *c = '?';
    text = json_string(ascii);
    free(ascii);
    return text;
}

json_t *append_to(json_t *object, const char *key, json_t *item) {
    return json_array_append_new(json_object_get(object, key), item) == 0 ? item : NULL;
}

json_t *result_new(const char *name, const char *question, const char *setup) {
    return json_pack("{si ss so so s[] s[] s[] s[]}", "format", RESULT_FORMAT, "name", name,
                     "question", text_new(question), "setup", text_new(setup), "findings", "checks",
                     "tables", "figures");
}

void result_describe(json_t *result, const char *description) {
    if (*description)
        json_object_set_new(result, "setup",
                            json_sprintf("%s %s", description, text_at(result, "setup")));
}

bool result_same_build(const json_t *run, const json_t *result) {
    return strcmp(text_at(json_object_get(result, "run"), "build"), text_at(run, "build")) == 0;
}

void result_finding(json_t *result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char finding[2048];
    vsnprintf(finding, sizeof finding, format, arguments);
    append_to(result, "findings", text_new(finding));
    va_end(arguments);
}

void result_flatten(json_t *result) {
    json_object_set_new(result, "flat", json_true());
}

const char *result_folder(const json_t *result) {
    return flag_at(result, "flat") ? "." : text_at(result, "name");
}

void result_file(json_t *result, const char *name, const char *caption) {
    if (!json_object_get(result, "files"))
        json_object_set_new(result, "files", json_array());
    append_to(result, "files", json_pack("{ss ss}", "name", name, "caption", caption));
}

const char *verdict_name(verdict outcome) {
    static const char *const names[VERDICTS] = {"pass", "fail", "error", "skipped"};
    return names[outcome];
}

verdict check_verdict(const json_t *check) {
    for (verdict outcome = PASS; outcome < VERDICTS; outcome++)
        if (strcmp(text_at(check, "verdict"), verdict_name(outcome)) == 0)
            return outcome;
    return ERROR;
}

bool is_behaviour_check(const json_t *check) {
    return strcmp(text_at(check, "kind"), "behaviour") == 0;
}

void result_check(json_t *result, const char *name, double value, double low, double high,
                  verdict outcome, const char *reason) {
    append_to(result, "checks",
              json_pack("{so so so so ss so ss}", "name", text_new(name), "value",
                        number_new(value), "low", number_new(low), "high", number_new(high),
                        "verdict", verdict_name(outcome), "reason", text_new(reason), "kind",
                        "quantitative"));
}

void result_mark_behaviour(json_t *result) {
    const json_t *checks = json_object_get(result, "checks");
    json_object_set_new(json_array_get(checks, json_array_size(checks) - 1), "kind",
                        json_string("behaviour"));
}

void result_measure(json_t *result, const char *name, double value) {
    if (!json_object_get(result, "measures"))
        json_object_set_new(result, "measures", json_array());
    append_to(result, "measures",
              json_pack("{so so}", "name", text_new(name), "value", number_new(value)));
}

void result_error(json_t *result, const char *cause) {
    result_check(result, "finished", NAN, NAN, NAN, ERROR, cause);
}

tally result_tally(const json_t *results) {
    tally total = {{0}};
    const bool many = json_is_array(results);
    for (size_t r = 0; r < (many ? json_array_size(results) : 1); r++) {
        const json_t *checks =
            json_object_get(many ? json_array_get(results, r) : results, "checks");
        for (size_t c = 0; c < json_array_size(checks); c++) {
            const json_t *check = json_array_get(checks, c);
            total.count[check_verdict(check)]++;
            total.behaviour += check_verdict(check) == PASS && is_behaviour_check(check);
        }
    }
    return total;
}

/* Removes the items whose array under `key` is empty, unless that is itself a result. */
static void prune(json_t *items, const char *key) {
    for (size_t i = json_array_size(items); i-- > 0;)
        if (json_array_size(json_object_get(json_array_get(items, i), key)) == 0 &&
            !flag_at(json_array_get(items, i), "may_be_empty"))
            json_array_remove(items, i);
}

/* An empty panel with a title keeps its place in a strip, but is no reason to keep the figure. */
static bool prune_panels(json_t *panels) {
    bool has_data = false;
    for (size_t p = json_array_size(panels); p-- > 0;) {
        const json_t *panel = json_array_get(panels, p);
        prune(json_object_get(panel, "series"), "points");
        if (json_array_size(json_object_get(panel, "series")) > 0)
            has_data = true;
        else if (!flag_at(panel, "shape") || !*text_at(panel, "title"))
            json_array_remove(panels, p);
    }
    return has_data;
}

void result_prune(json_t *result) {
    prune(json_object_get(result, "tables"), "rows");
    json_t *figures = json_object_get(result, "figures");
    for (size_t f = json_array_size(figures); f-- > 0;)
        if (!prune_panels(json_object_get(json_array_get(figures, f), "panels")))
            json_array_remove(figures, f);
}

bool is_safe_name(const char *name) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
    const size_t length = strlen(name);
    return isalnum((unsigned char)name[0]) && length <= 100 && strspn(name, allowed) == length;
}

/* Tables and figures both leave a NAME.csv, so all their names must differ. */
static const char *names_fault(const json_t *items, json_t *seen) {
    if (!json_is_array(items))
        return "it lacks its list of tables or of figures";
    for (size_t i = 0; i < json_array_size(items); i++) {
        const char *name = text_at(json_array_get(items, i), "name");
        if (!is_safe_name(name))
            return "a table or figure has a name that cannot be a file's";
        if (json_object_get(seen, name))
            return "two of its tables and figures share a name";
        json_object_set_new(seen, name, json_true());
    }
    return NULL;
}

const char *result_fault(const json_t *result) {
    const json_int_t format = json_integer_value(json_object_get(result, "format"));
    if (format < 1)
        return "it has no format version, and so is not one of Flexy's results";
    if (format > RESULT_FORMAT)
        return "it was written by a later release of Flexy";
    if (!is_safe_name(text_at(result, "name")))
        return "its name cannot be a folder's";
    const json_t *checks = json_object_get(result, "checks");
    if (!json_is_array(checks))
        return "it lacks its list of checks";
    json_t *seen = json_object();
    const char *fault = names_fault(json_object_get(result, "tables"), seen);
    if (!fault)
        fault = names_fault(json_object_get(result, "figures"), seen);
    if (!fault && json_object_get(result, "files"))
        fault = names_fault(json_object_get(result, "files"), seen);
    json_decref(seen);
    return fault;
}

json_t *result_item(const json_t *result, const char *kind, const char *name) {
    size_t i;
    json_t *item;
    json_array_foreach(json_object_get(result, kind), i, item) {
        if (strcmp(text_at(item, "name"), name) == 0)
            return item;
    }
    return NULL;
}
