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
    datum *target = given ? find_target(s, document_copy(&s->store, setting, length), given) : NULL;
    if (!target)
        return false;
    const datum old = *target;
    *target = *given;
    target->key = old.key;
    target->key_at = given->at;
    target->next = old.next;
    return true;
}
