#include "cases/output/words.h"

#include "cases/input/quantity.h"
#include "cases/input/stages.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

phrase capitalised(const char *text) {
    phrase made = phrase_of("%s", text);
    made.text[0] = (char)toupper((unsigned char)made.text[0]);
    return made;
}

static phrase spaced(const char *name) {
    phrase made = phrase_of("%s", name);
    for (char *c = made.text; (c = strpbrk(c, "._"));)
        *c = ' ';
    return made;
}

static const char *translated(const char *name, const char *const (*pairs)[2]) {
    while ((*pairs)[0] && strcmp((*pairs)[0], name) != 0)
        pairs++;
    return (*pairs)[1];
}

phrase probe_words(const probe *p) {
    static const char *const words[][2] = {
        {"von_mises", "von Mises stress"}, {"centre", "centre of mass"}, {0}};
    const char *known = translated(p->quantity_name, words);
    return spaced(known ? known : p->quantity_name);
}

static phrase column_words(const scene *of, size_t column) {
    static const char *const norms[][2] = {{"error.l2", "L² error"},
                                           {"error.h1", "H¹ seminorm error"},
                                           {"error.max", "largest error"},
                                           {0}};
    if (column >= of->column_count) {
        size_t number;
        const numbered_result *kind = scene_numbered(of, column, &number);
        return phrase_of("%s %zu", kind->words, number);
    }
    const char *name = of->columns[column].name, *part = strrchr(name, '.') + 1;
    const probe *p = probe_of_column(of, column);
    if (!p)
        return spaced(translated(name, norms) ? translated(name, norms) : name);
    if (p->quantity == FLEXY_ENERGY)
        return phrase_of("%s energy", part);
    const bool has_parts = strcmp(part, "value") != 0, has_place = member(p->written, "at") != NULL;
    return phrase_of("%s%s%s%s%s", probe_words(p).text, has_parts ? " " : "", has_parts ? part : "",
                     has_place ? " at " : "", has_place ? p->name : "");
}

phrase quantity_words(const scene *whole, const expectation *taken) {
    const scene *of = scene_stage(whole, taken->stage);
    static const char *const leads[STATISTICS] = {"",         "maximum of ",   "minimum of ",
                                                  "mean of ", "amplitude of ", "frequency of "};
    const phrase when =
        taken->row == scene_rows(of) - 1 && taken->first_row == 0 ? (phrase){""}
        : taken->statistic
            ? phrase_of(", t = %.6g to %.6g", scene_time(of, taken->first_row), taken->time)
            : phrase_of(", t = %.6g", taken->time);
    return phrase_of("%s%s%s%s", leads[taken->statistic], column_words(of, taken->column).text,
                     whole->stages && !stage_is_last(of) ? TEXT(", stage %s", of->stage->name) : "",
                     when.text);
}

/* Of a dotted key. */
static phrase plain_key_words(const char *key) {
    static const char *const words[][2] = {
        {"analysis.step", "time step"},        {"analysis.end", "end time"},
        {"analysis.steps", "load steps"},      {"body.refine", "refinements"},
        {"material.young", "Young's modulus"}, {"material.poisson", "Poisson's ratio"},
        {"method.rotation", "extractor"},      {0}};
    if (translated(key, words))
        return phrase_of("%s", translated(key, words));
    const char *rest = strchr(key, '.') + 1, *parameter = strstr(key, "parameters.");
    if (parameter)
        return phrase_of("%s", strchr(parameter, '.') + 1);
    if (!isdigit((unsigned char)*rest))
        return spaced(rest);
    const int block = (int)(rest - key) - (rest[-2] == 's' ? 2 : 1),
              index = (int)strcspn(rest, ".");
    return rest[index] ? phrase_of("%s of %.*s %.*s", spaced(rest + index + 1).text, block, key,
                                   index, rest)
                       : phrase_of("%.*s %s", block, key, rest);
}

static phrase lower_key_words(const char *key) {
    phrase plain;
    const phrase stage = stage_in_key(key, &plain);
    return !*stage.text ? plain_key_words(key)
           : strchr(plain.text, '.')
               ? phrase_of("%s of stage %s", plain_key_words(plain.text).text, stage.text)
               : phrase_of("stage %s", stage.text);
}

static bool is_dotted(const char *key) {
    return *key != '.' && strchr(key, '.');
}

phrase key_words(const char *key) {
    if (!is_dotted(key))
        return strcmp(key, "method") == 0 || strcmp(key, "solver") == 0 ? capitalised(key)
                                                                        : phrase_of("%s", key);
    return strstr(key, "parameters.") ? lower_key_words(key)
                                      : capitalised(lower_key_words(key).text);
}

/* "[8, 2]" becomes "8 × 2". */
static phrase grid_words(const char *list) {
    phrase made = {""};
    for (const char *c = list; *c; c++)
        if (!strchr("[] ", *c))
            made = *c == ',' ? phrase_of("%s × ", made.text) : phrase_of("%s%c", made.text, *c);
    return phrase_of("%s cells", made.text);
}

static phrase single_setting_words(const char *key, const char *setting) {
    const setting_role role = role_of_key(key);
    if (!is_dotted(key))
        return strcmp(key, "solver") == 0 ? phrase_of("%s", setting)
                                          : phrase_of("%s = %s", key, setting);
    const bool is_word = strspn(setting, "abcdefghijklmnopqrstuvwxyz") >= 2 ||
                         (isalpha((unsigned char)*setting) && role <= SETS_LAW);
    if (is_word && !strstr(key, "parameters."))
        return phrase_of("%s", setting);
    if (role == SETS_GRID && *setting == '[')
        return grid_words(setting);
    return phrase_of("%s%s%s", lower_key_words(key).text,
                     role >= SETS_DEGREE && role <= SETS_STEP ? " " : " = ", setting);
}

bool is_flat_block(const char *setting) {
    return *setting == '{' && !strpbrk(setting + 1, "{[('\"") && strchr(setting, ':');
}

phrase setting_words(const char *key, const char *setting) {
    if (!is_flat_block(setting))
        return single_setting_words(key, setting);
    phrase made = {""};
    for (const char *at = setting + 1; strchr(at, ':'); at += strcspn(at, ",}")) {
        at += strspn(at, ", }");
        const phrase inner = phrase_of("%s.%.*s", key, (int)strcspn(at, ": "), at);
        at = strchr(at, ':') + 1;
        at += strspn(at, " ");
        int length = (int)strcspn(at, ",}");
        while (length > 0 && at[length - 1] == ' ')
            length--;
        made = phrase_of("%s%s%s", made.text, *made.text ? ", " : "",
                         single_setting_words(inner.text, TEXT("%.*s", length, at)).text);
    }
    return made;
}

phrase size_words(double h) {
    return h < 1 && fabs(1 / h - round(1 / h)) < 1e-9 ? phrase_of("h = 1/%.0f", 1 / h)
                                                      : phrase_of("h = %.3g", h);
}
