#include "cases/commands/sweep.h"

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

/* False if a choice is empty, or is not UTF-8. */
static bool split_choices(const char *text, json_t *choices) {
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
    plan->variants *= json_array_size(choices);
    return (last < MOST_KEYS && plan->variants <= MOST_RUNS) ||
           complain("a study varies at most %d keys, in at most %d runs", MOST_KEYS, MOST_RUNS);
}

json_t *sweep_settings(const sweep *plan, size_t run) {
    json_t *settings = json_array();
    size_t rest = run / (size_t)plan->levels;
    for (size_t k = json_array_size(plan->keys); k-- > 0;) {
        const json_t *choices = json_array_get(plan->choices, k);
        json_array_insert(settings, 0, json_array_get(choices, rest % json_array_size(choices)));
        rest /= json_array_size(choices);
    }
    return settings;
}

scene *sweep_scene(const sweep *plan, size_t run) {
    json_t *settings = sweep_settings(plan, run);
    const char *varied[MOST_KEYS];
    const size_t keys = json_array_size(plan->keys);
    for (size_t k = 0; k < keys; k++) {
        json_array_set_new(settings, k,
                           json_sprintf("%s=%s", text_in(plan->keys, k), text_in(settings, k)));
        varied[k] = text_in(settings, k);
    }
    scene *opened = scene_open(
        plan->scene_name, &(scene_changes){plan->set, varied, plan->set_count, keys,
                                           (int)(run % (size_t)plan->levels), .is_unjudged = true});
    json_decref(settings);
    return opened;
}
