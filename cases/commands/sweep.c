#include "cases/commands/sweep.h"

#include "cases/commands/plugins.h"
#include "cases/input/quantity.h"
#include "cases/input/stages.h"
#include "reports/file.h"
#include "reports/result.h"

#include <ctype.h>
#include <string.h>

static json_t *trimmed(const char *start, const char *end) {
    while (start < end && isspace((unsigned char)*start))
        start++;
    while (start < end && isspace((unsigned char)end[-1]))
        end--;
    return start < end ? json_stringn(start, (size_t)(end - start)) : NULL;
}

bool split_choices(const char *text, json_t *choices) {
    int depth = 0;
    for (const char *start = text;; text++) {
        if (!*text || (*text == ',' && depth == 0)) {
            if (json_array_append_new(choices, trimmed(start, text)) != 0)
                return false;
            start = text + 1;
        }
        if (!*text)
            return true;
        depth += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
    }
}

bool sweep_vary(sweep *plan, const char *option) {
    const char *equals = strchr(option, '=');
    json_t *choices = json_array();
    json_array_append_new(plan->choices, choices);
    if (!equals || json_array_append_new(plan->keys, trimmed(option, equals)) != 0 ||
        !split_choices(equals + 1, choices))
        return complain("--vary takes KEY=A,B,..., with no choice left empty, not '%s'", option);
    const size_t last = json_array_size(plan->keys) - 1;
    for (size_t k = 0; k < last; k++)
        if (json_equal(json_array_get(plan->keys, k), json_array_get(plan->keys, last)))
            return complain("--vary names %s twice", text_in(plan->keys, k));
    return true;
}

bool sweep_combine(sweep *plan) {
    const size_t keys = json_array_size(plan->keys);
    double count = 1;
    for (size_t k = 0; k < keys; k++)
        count *= (double)json_array_size(json_array_get(plan->choices, k));
    if (keys > MOST_KEYS || count > MOST_RUNS)
        return complain("a study varies at most %d keys, in at most %d runs", MOST_KEYS, MOST_RUNS);
    json_array_clear(plan->variants);
    for (size_t variant = 0; variant < (size_t)count; variant++) {
        json_t *settings = json_array();
        for (size_t k = keys, rest = variant; k-- > 0;) {
            const json_t *choices = json_array_get(plan->choices, k);
            json_array_insert(settings, 0,
                              json_array_get(choices, rest % json_array_size(choices)));
            rest /= json_array_size(choices);
        }
        json_array_append_new(plan->variants, settings);
    }
    return true;
}

static bool names_a_plugin(const sweep *plan) {
    size_t k, c;
    const json_t *choices, *choice;
    json_array_foreach(plan->choices, k, choices) {
        json_array_foreach(choices, c, choice) {
            for (int p = 0; p < plugin_count(); p++)
                if (strcmp(json_string_value(choice), plugin_at(p)->name) == 0)
                    return true;
        }
    }
    return false;
}

static const char *method_at(const scene *of, const char *key) {
    const flexy_method *method = &of->problem.method;
    const scene *motion = scene_last_motion(of, scene_stage_count(of) - 1);
    return strcmp(key, "method.scheme") == 0      ? method->scheme->name
           : strcmp(key, "method.alignment") == 0 ? method->alignment->name
           : strcmp(key, "method.rotation") == 0  ? method->rotation->name
           : strcmp(key, "material.law") == 0     ? of->problem.material.law->name
           : motion                               ? motion->dynamics.integrator->name
                                                  : NULL;
}

/* A whole block that is varied would overwrite the key. */
static void add_plugin(sweep *plan, const scene *first, const plugin_method *one) {
    const char *key = plugin_scene_key(one->kind), *usual = method_at(first, key);
    for (size_t k = 0; k < json_array_size(plan->keys); k++) {
        const char *varied = text_in(plan->keys, k);
        if (strcmp(varied, key) == 0) {
            json_array_append_new(json_array_get(plan->choices, k), text_new(one->name));
            return;
        }
        if (strncmp(varied, key, strlen(varied)) == 0 && key[strlen(varied)] == '.')
            return;
    }
    if (usual) {
        json_array_insert_new(plan->keys, 0, json_string(key));
        json_array_insert_new(plan->choices, 0, json_pack("[so]", usual, text_new(one->name)));
    }
}

bool sweep_add_plugins(sweep *plan, const scene *first) {
    if (scene_has_plugin(first, NULL) || names_a_plugin(plan))
        return true;
    for (int p = 0; p < plugin_count(); p++)
        add_plugin(plan, first, plugin_at(p));
    return sweep_combine(plan);
}

const json_t *sweep_settings(const sweep *plan, size_t run) {
    return json_array_get(plan->variants, run / (size_t)plan->levels);
}

const char *sweep_mesh_setting(const sweep *plan, size_t run) {
    for (size_t k = json_array_size(plan->keys); k-- > 0;)
        if (strcmp(text_in(plan->keys, k), "body.mesh") == 0 ||
            strcmp(text_in(plan->keys, k), "body") == 0)
            return text_in(sweep_settings(plan, run), k);
    return NULL;
}

scene *sweep_scene(const sweep *plan, size_t run) {
    const json_t *settings = sweep_settings(plan, run);
    json_t *texts = json_array();
    const char *varied[MOST_KEYS];
    size_t count = 0;
    for (size_t k = plan->names_solvers; k < json_array_size(plan->keys); k++) {
        if (!*text_in(settings, k))
            continue;
        json_array_append_new(texts,
                              json_sprintf("%s=%s", text_in(plan->keys, k), text_in(settings, k)));
        varied[count] = text_in(texts, count);
        count++;
    }
    scene *opened = scene_open(
        plan->scene_name, &(scene_changes){plan->set, varied, plan->set_count, count,
                                           (int)(run % (size_t)plan->levels), .is_unjudged = true});
    json_decref(texts);
    if (!opened || read_lasting_expectations(opened))
        return opened;
    scene_free(opened);
    return NULL;
}
