/* Tells a setting that changes the problem from one that changes only how it is solved. */
#include "cases/input/quantity.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

static bool lies_under(const char *key, const char *start) {
    const size_t length = strlen(start);
    return strncmp(key, start, length) == 0 && (!key[length] || key[length] == '.');
}

phrase stage_in_key(const char *key, phrase *plain) {
    static const char ANALYSIS[] = "analysis.";
    *plain = phrase_of("%s", key);
    if (strncmp(key, ANALYSIS, strlen(ANALYSIS)) != 0)
        return (phrase){""};
    const char *rest = key + strlen(ANALYSIS);
    const size_t length = strcspn(rest, ".");
    const phrase word = phrase_of("%.*s", (int)length, rest);
    const bool is_key = rest[length] ? lies_under(rest, "parameters") || lies_under(rest, "until")
                                     : is_analysis_key(rest) || strcmp(rest, "type") == 0;
    if (is_key)
        return (phrase){""};
    *plain = phrase_of("analysis%s", rest + length);
    return word;
}

setting_role role_of_key(const char *key) {
    phrase plain;
    stage_in_key(key, &plain);
    key = plain.text;
    static const struct {
        const char *start;
        setting_role role;
    } roles[] = {{"title", SETS_NOTHING},          {"description", SETS_NOTHING},
                 {"view", SETS_NOTHING},           {"expect", SETS_NOTHING},
                 {"body.cells", SETS_GRID},        {"body.refine", SETS_GRID},
                 {"body.mesh", SETS_GRID},         {"method.degree", SETS_DEGREE},
                 {"method", SETS_METHOD},          {"material.law", SETS_LAW},
                 {"analysis.step", SETS_STEP},     {"analysis.tolerance", SETS_TOLERANCE},
                 {"analysis.type", SETS_PROBLEM},  {"analysis.end", SETS_PROBLEM},
                 {"analysis.until", SETS_PROBLEM}, {"analysis.branch", SETS_PROBLEM}};
    for (size_t r = 0; r < sizeof roles / sizeof *roles; r++)
        if (lies_under(key, roles[r].start))
            return roles[r].role;
    return lies_under(key, "analysis") && strchr(key, '.') ? SETS_INTEGRATION : SETS_PROBLEM;
}

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

/* Whether any text within it holds one of a set of names as a word. */
// NOLINTNEXTLINE(misc-no-recursion): a document has at most MOST_DEPTH levels
static bool mentions(const datum *v, const json_t *names) {
    for (const char *word = v->text; *word;) {
        size_t length = 0;
        while (is_in_name(word[length]))
            length++;
        if (length > 0 && json_object_getn(names, word, length))
            return true;
        word += length > 0 ? length : 1;
    }
    EACH_MEMBER(item, v) {
        if (mentions(item, names))
            return true;
    }
    return false;
}

/* The set of a parameter and of those that are made from it. */
static json_t *dependents(const scene *of, const char *parameter) {
    json_t *names = json_object();
    json_object_set_new(names, parameter, json_true());
    EACH_MEMBER(each, member(of->root, "parameters")) {
        if (mentions(each, names))
            json_object_set_new(names, each->key, json_true());
    }
    return names;
}

static setting_role role_of_item(const datum *block, const datum *item) {
    return role_of_key(TEXT("%s.%s", block->key, item->key ? item->key : "0"));
}

static bool is_list_of_stages(const datum *block) {
    return block->kind == LIST && strcmp(block->key, "analysis") == 0;
}

static setting_role role_in_stages(const datum *list, const json_t *names) {
    setting_role role = SETS_NOTHING;
    EACH_MEMBER(stage, list) {
        EACH_MEMBER(item, stage) {
            if (role_of_item(list, item) > role && stage->kind == BLOCK &&
                strcmp(item->key, "name") != 0 && mentions(item, names))
                role = role_of_item(list, item);
        }
    }
    return role;
}

static setting_role role_of_names(const scene *of, const json_t *names) {
    setting_role role = SETS_NOTHING;
    EACH_MEMBER(block, of->root) {
        if (strcmp(block->key, "parameters") == 0)
            continue;
        if (is_list_of_stages(block)) {
            role = role_in_stages(block, names) > role ? role_in_stages(block, names) : role;
            continue;
        }
        EACH_MEMBER(item, block) {
            if (role_of_item(block, item) > role && mentions(item, names))
                role = role_of_item(block, item);
        }
    }
    return role;
}

setting_role role_of_setting(const scene *of, const char *key) {
    const char *name =
        lies_under(key, "parameters") && strchr(key, '.') ? strchr(key, '.') + 1 : key;
    if (!member(member(of->root, "parameters"), name))
        return role_of_key(key);
    json_t *names = dependents(of, name);
    const setting_role role = role_of_names(of, names);
    json_decref(names);
    return role;
}

static bool is_newer(const datum *v, origin since) {
    return v->from > since;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool holds_newer(const datum *v, origin since) {
    EACH_MEMBER(item, v) {
        if (holds_newer(item, since))
            return true;
    }
    return is_newer(v, since);
}

static bool outdates_by_parameter(const scene *of, const datum *value, const datum *parameter) {
    json_t *names = dependents(of, parameter->key);
    const bool outdates = role_of_names(of, names) == SETS_PROBLEM && !mentions(value, names);
    json_decref(names);
    return outdates;
}

static bool outdates_in_stages(const datum *list, origin since) {
    EACH_MEMBER(stage, list) {
        EACH_MEMBER(item, stage) {
            if (holds_newer(item, since) && role_of_item(list, item) == SETS_PROBLEM)
                return true;
        }
    }
    return false;
}

static bool outdates(const scene *of, const datum *value, const char *probe_name,
                     const datum *block) {
    const origin since = value->from;
    if (strcmp(block->key, "probes") == 0)
        return probe_name && member(block, probe_name) &&
               holds_newer(member(block, probe_name), since);
    if (is_newer(block, since))
        return role_of_key(block->key) == SETS_PROBLEM;
    if (is_list_of_stages(block))
        return outdates_in_stages(block, since);
    const bool are_parameters = strcmp(block->key, "parameters") == 0;
    EACH_MEMBER(item, block) {
        if (holds_newer(item, since) &&
            (are_parameters ? outdates_by_parameter(of, value, item)
                            : role_of_item(block, item) == SETS_PROBLEM))
            return true;
    }
    return false;
}

bool is_outdated(const scene *of, const datum *value, const char *probe_name) {
    EACH_MEMBER(block, of->root) {
        if (outdates(of, value, probe_name, block))
            return true;
    }
    return false;
}
