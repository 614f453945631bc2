/* --set and --vary: a parameter, or a dotted key, and its value in YAML. */
#include "cases/input/blocks.h"
#include "cases/input/suggest.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static datum *new_member(scene *s, datum *block, const char *key, const datum *given) {
    datum *made = document_take(&s->store, 1, sizeof *made);
    *made = (datum){SCALAR, key, "", given->at, given->at, block->from};
    block->kind = BLOCK;
    add_member(block, made);
    return made;
}

static datum *list_item(const datum *list, const char *key, const datum *given) {
    char *end;
    const long place = strtol(key, &end, 10);
    if (*end || end == key || place < 0 || (size_t)place >= list->count) {
        fault(given->at, "'%s' is not an item of this list, which has %zu, counted from 0", key,
              list->count);
        return NULL;
    }
    datum *item = list->first;
    for (long skipped = 0; skipped < place; skipped++)
        item = item->next;
    return item;
}

/* Makes the blocks on the way. A key may itself hold a dot, as in expect.tip.y.value. */
static datum *find_dotted(scene *s, char *key, const datum *given) {
    datum *at = s->root;
    while (at && key) {
        char *dot = strchr(key, '.');
        if (dot && at == member(s->root, "expect"))
            dot = strchr(dot + 1, '.');
        if (dot && at == member(s->root, "expect") && statistic_named(dot + 1))
            dot = strchr(dot + 1, '.');
        if (dot)
            *dot = '\0';
        if (at->kind == SCALAR && !is_blank(at)) {
            fault(given->at, "'%s' is a single value, with no part '%s'", at->text, key);
            return NULL;
        }
        at = at->kind == LIST  ? list_item(at, key, given)
             : member(at, key) ? member(at, key)
                               : new_member(s, at, key, given);
        key = dot ? dot + 1 : NULL;
    }
    return at;
}

static datum *find_parameter(const scene *s, const char *name, const datum *given) {
    const datum *parameters = member(s->root, "parameters");
    suggestion best = {.typed = name};
    EACH_MEMBER(each, parameters) {
        suggest(&best, each->key ? each->key : "");
    }
    if (member(parameters, name))
        return member(parameters, name);
    if (best.nearest)
        fault(given->at,
              "the scene has no parameter '%s'; the nearest is '%s', and other keys are dotted, as "
              "in method.degree",
              name, best.nearest);
    else
        fault(given->at, "the scene has no parameters; other keys are dotted, as in method.degree");
    return NULL;
}

static datum *find_target(scene *s, char *key, const datum *given) {
    static const char PREFIX[] = "parameters.";
    static const char *const whole[] = {"title",    "description", "body",    "material", "method",
                                        "supports", "loads",       "initial", "analysis", "probes",
                                        "exact",    "view",        "expect"};
    if (strncmp(key, PREFIX, strlen(PREFIX)) == 0)
        return find_parameter(s, key + strlen(PREFIX), given);
    bool is_key = strchr(key, '.') != NULL;
    for (size_t i = 0; i < sizeof whole / sizeof *whole; i++)
        is_key |= strcmp(whole[i], key) == 0 && !member(member(s->root, "parameters"), key);
    return is_key ? find_dotted(s, key, given) : find_parameter(s, key, given);
}

static bool assign(scene *s, const char *key, const datum *given) {
    datum *target = find_target(s, document_copy(&s->store, key, strlen(key)), given);
    if (!target)
        return false;
    const datum old = *target;
    *target = *given;
    target->key = old.key;
    target->key_at = given->at;
    target->next = old.next;
    return true;
}

static bool stage_takes(const datum *stage, const char *key) {
    const datum *type = member(stage, "type");
    for (const analysis *each = ANALYSES; each < ANALYSES + ANALYSIS_TYPES; each++)
        if (type ? strcmp(type->text, each->name) == 0 : each == &ANALYSES[STATIC])
            return analysis_takes(each, key);
    return false;
}

/* After "analysis." comes a stage's name or number; or else a key, for each stage that takes it. */
static bool assign_in_stages(scene *s, const datum *list, const char *rest, const datum *given) {
    const phrase word = phrase_of("%.*s", (int)strcspn(rest, "."), rest);
    suggestion best = {.typed = word.text};
    size_t number = 0, taken = 0;
    EACH_MEMBER(stage, list) {
        const char *name = member(stage, "name") ? member(stage, "name")->text : "";
        const size_t length = strlen(name);
        if (length > 0 && strncmp(rest, name, length) == 0 &&
            (rest[length] == '.' || (!rest[length] && !is_analysis_key(name))))
            return assign(s, TEXT("analysis.%zu%s", number, rest + length), given);
        suggest(&best, name);
        number++;
    }
    if (isdigit((unsigned char)*rest))
        return assign(s, TEXT("analysis.%s", rest), given);
    number = 0;
    EACH_MEMBER(stage, list) {
        const bool takes = stage_takes(stage, word.text);
        if (takes && !assign(s, TEXT("analysis.%zu.%s", number, rest), given))
            return false;
        taken += takes;
        number++;
    }
    return taken > 0 ||
           fault(given->at,
                 "'%.60s' is no stage, nor a key that they can share; name a stage and its key, as "
                 "in analysis.%s.type",
                 word.text, best.nearest && *best.nearest ? best.nearest : "0");
}

bool apply_setting(scene *s, const char *setting, origin from) {
    char option[160];
    snprintf(option, sizeof option, "%s %s", from == FROM_VARY ? "--vary" : "--set", setting);
    const char *equals = strchr(setting, '=');
    if (!equals || equals == setting || !equals[1])
        return fault((position){option}, "write KEY=VALUE, as in method.degree=3");
    size_t length = (size_t)(equals - setting);
    while (length > 1 && isspace((unsigned char)setting[length - 1]))
        length--;

    /* Only a list, a block or a quotation is YAML; other text needs no quotes here. */
    const char *text = equals + 1 + strspn(equals + 1, " ");
    const datum plain = {SCALAR, .text = document_copy(&s->store, text, strlen(text)),
                         .at = {document_copy(&s->store, option, strlen(option))}, .from = from};
    const datum *given = strchr("[{'\"", *text)
                             ? document_parse(&s->store, option, text, strlen(text), from)
                             : &plain;
    static const char ANALYSIS[] = "analysis.";
    const char *key = document_copy(&s->store, setting, length);
    const datum *stages = member(s->root, "analysis");
    if (given && stages && stages->kind == LIST && strncmp(key, ANALYSIS, strlen(ANALYSIS)) == 0)
        return assign_in_stages(s, stages, key + strlen(ANALYSIS), given);
    return given && assign(s, key, given);
}
