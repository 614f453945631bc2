#include "cases/commands/plugins.h"

#include "cases/harness/jobs.h"
#include "cases/input/stages.h"
#include "cases/output/simulation.h"
#include "cases/plugin/python.h"
#include "cases/plugin/watchdog.h"
#include "reports/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double USUAL_LIMIT = 10, LIMITS_A_CASE = 30;

bool read_plugin_option(int option, plugin_request *asked) {
    if (option == TIME_LIMIT_OPTION)
        return read_number("--time-limit", optarg, 0.1, 1e9, &asked->time_limit);
    if (option == PLUGIN_OPTION && asked->file_count < MOST_PLUGINS)
        asked->files[asked->file_count++] = optarg;
    else if (option == PARAMETER_OPTION && asked->setting_count < MOST_PLUGINS * PLUGIN_PARAMETERS)
        asked->settings[asked->setting_count++] = optarg;
    else
        return complain("at most %d methods can be plugged in, with %d parameters each",
                        MOST_PLUGINS, PLUGIN_PARAMETERS);
    return true;
}

static json_t *try_loading(void *file) {
    watchdog_loading();
    return json_pack("[o*]", is_python_file(file) ? python_describe(file)
                             : plugin_load(file)  ? json_true()
                                                  : NULL);
}

static exit_status open_one(const plugin_request *asked, const char *file) {
    phrase cause;
    json_t *answer = job_apart(try_loading, (void *)file, false, &cause);
    if (answer) {
        json_t *found = json_array_get(answer, 0);
        const bool is_good =
            found && (is_python_file(file) ? python_load(file, found) : plugin_load(file));
        json_decref(answer);
        return is_good ? ALL_WELL : BAD_INPUT;
    }
    const phrase whole = phrase_of("as %.200s was loaded, %.290s", file, cause.text);
    complain("%s", whole.text);
    if (asked->crashes)
        json_array_append_new(asked->crashes, text_new(whole.text));
    return asked->crashes ? ALL_WELL : UNFINISHED;
}

/* Without a method's name, it goes to each that has such a parameter. */
static bool set_parameter(const char *setting) {
    const char *equals = strchr(setting, '=');
    char *end = NULL;
    const double value = equals ? strtod(equals + 1, &end) : NAN;
    if (!equals || end == equals + 1 || *end)
        return complain("--parameter takes NAME=NUMBER, not '%s'", setting);
    const phrase key = phrase_of("%.*s", (int)(equals - setting), setting);
    phrase known = {""};
    bool found = false;
    for (int g = 0; g < plugin_count(); g++) {
        for (flexy_parameter *each = plugin_at(g)->parameters; each->name; each++) {
            const phrase full = phrase_of("%s.%s", plugin_at(g)->name, each->name);
            known = phrase_of("%s%s%s", known.text, *known.text ? ", " : "", full.text);
            if (strcmp(key.text, each->name) != 0 && strcmp(key.text, full.text) != 0)
                continue;
            if (!parameter_admits(each, value))
                return complain("--parameter %s: %s must be %s", setting, full.text,
                                parameter_range(each).text);
            each->value = value;
            found = true;
        }
    }
    return found || complain("no plug-in has a parameter '%s'; they have %s", key.text,
                             *known.text ? known.text : "none");
}

/* Fowler, Noll and Vo's FNV-1a, which is enough to tell one build from another. */
static json_t *checksum(const char *file) {
    unsigned long long hash = 0xcbf29ce484222325;
    FILE *in = fopen(file, "rb");
    if (!in)
        return json_null();
    for (int byte; (byte = getc_unlocked(in)) != EOF;)
        hash = (hash ^ (unsigned)byte) * 0x100000001b3;
    fclose(in);
    return json_sprintf("%016llx", hash);
}

static json_t *describe(const plugin_method *one) {
    json_t *parameters = json_object(), *promises = json_array();
    for (const flexy_parameter *each = one->parameters; each->name; each++)
        json_object_set_new(parameters, each->name, json_real(each->value));
    for (unsigned bit = 1; promise_name(bit); bit *= 2)
        if (one->traits.promises & bit)
            json_array_append_new(promises, json_string(promise_name(bit)));
    return json_pack("{ss ss so si sf so}", "name", one->name, "kind", plugin_kind_name(one->kind),
                     "promises", promises, "order", one->order, "accuracy", one->traits.accuracy,
                     "parameters", parameters);
}

static void note_files(const invocation *call, const plugin_request *asked) {
    json_t *files = json_array();
    for (int f = 0; f < asked->file_count; f++) {
        json_t *methods = json_array();
        for (int g = 0; g < plugin_count(); g++)
            if (plugin_at(g)->file == asked->files[f])
                json_array_append_new(methods, describe(plugin_at(g)));
        json_array_append_new(files,
                              json_pack("{so so so}", "file", text_new(asked->files[f]), "checksum",
                                        checksum(asked->files[f]), "methods", methods));
    }
    json_object_set_new(call->run, "plugins", files);
}

exit_status plugins_open(const invocation *call, const plugin_request *asked) {
    const double limit = asked->time_limit > 0 ? asked->time_limit : USUAL_LIMIT;
    watchdog_set_limits(limit, asked->is_verifying ? LIMITS_A_CASE * limit : INFINITY);
    if (asked->file_count > 0)
        jobs_expect();
    for (int f = 0; f < asked->file_count; f++) {
        const exit_status status = open_one(asked, asked->files[f]);
        if (status != ALL_WELL)
            return status;
    }
    for (int s = 0; s < asked->setting_count; s++)
        if (!set_parameter(asked->settings[s]))
            return json_array_size(asked->crashes) > 0 ? UNFINISHED : BAD_INPUT;
    /* An inexact tangent could spoil any solve, and so any verdict, frequency or test of stability.
     */
    for (int g = 0; g < plugin_count(); g++)
        if (asked->is_verifying || !(plugin_at(g)->traits.promises & FLEXY_EXACT_TANGENT))
            plugin_set_variation_aside(plugin_at(g));
    watchdog_monitor_plugins();
    if (asked->file_count > 0)
        note_files(call, asked);
    return ALL_WELL;
}

static bool is_plugin(const void *method, const plugin_method *one) {
    const plugin_method *used = plugin_of(method);
    return used && (!one || used->name == one->name);
}

bool scene_has_plugin(const scene *of, const plugin_method *one) {
    const flexy_problem *problem = &of->problem;
    bool has = is_plugin(problem->method.scheme, one) ||
               is_plugin(problem->method.alignment, one) ||
               is_plugin(problem->method.rotation, one) || is_plugin(problem->material.law, one);
    for (size_t k = 0; k < scene_stage_count(of); k++)
        has |= is_plugin(scene_stage(of, k)->dynamics.integrator, one);
    for (size_t m = 0; m < problem->material_count; m++)
        has |= is_plugin(problem->materials[m].law, one);
    return has;
}

static json_t *check_scene(void *of) {
    return json_pack("[i]", (int)scene_check(of));
}

flexy_status scene_check_apart(const scene *of) {
    if (!scene_has_plugin(of, NULL))
        return scene_check(of);
    phrase cause;
    json_t *answer = job_apart(check_scene, (void *)of, false, &cause);
    const flexy_status status = (flexy_status)json_integer_value(json_array_get(answer, 0));
    json_decref(answer);
    return status;
}
