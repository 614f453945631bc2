/* The table of analyses, and the block analysis. */
#include "cases/input/scene_method.h"
#include "cases/input/scene_path.h"

#include <math.h>
#include <string.h>

enum { MOST_ITERATIONS = 100000, MOST_KEYS = 64 };

static bool read_count(scene *s, const datum *v, int most, int *count) {
    if (!read_whole(s->algebra, v, count))
        return false;
    return !v || (*count >= 1 && *count <= most) ||
           fault(v->at, "'%s' must be from 1 to %d, not %d", v->key, most, *count);
}

static bool read_positive(scene *s, const datum *v, double *number) {
    if (!read_constant(s->algebra, v, number))
        return false;
    return !v || *number > 0 || fault(v->at, "'%s' must be positive, not %g", v->key, *number);
}

static bool read_dynamics(scene *s, const datum *block, int level) {
    flexy_dynamic_options *how = &s->dynamics;
    const datum *end = required(block, "a dynamic analysis", "end"),
                *control = member(block, "control");
    const datum *step = member(block, "step"), *tolerance = member(block, "tolerance");
    const datum *longest = member(block, "longest_step");
    if (step && longest && step->from == longest->from)
        return fault(longest->key_at, "give a fixed 'step' or a 'longest_step', not both");
    if (step && longest && step->from < longest->from)
        step = NULL;
    if (step && tolerance && step->from == tolerance->from)
        return fault(tolerance->key_at, "give a fixed 'step' or a 'tolerance', not both");
    if (step && tolerance && step->from < tolerance->from)
        step = NULL;
    const int rule = control ? read_word(control, KEYS("standard", "original")) : 0;
    how->control = rule == 1 ? FLEXY_CONTROL_ORIGINAL : FLEXY_CONTROL_STANDARD;
    const bool good =
        end && rule >= 0 &&
        read_count(s, member(block, "iterations"), MOST_ITERATIONS, &how->iterations) &&
        read_positive(s, end, &how->end) &&
        read_count(s, member(block, "frames"), MOST_ROWS, &how->frames) &&
        read_integrator(s, block, &how->integrator) && read_positive(s, step, &how->step) &&
        read_positive(s, tolerance, &how->tolerance) &&
        read_positive(s, longest, &how->longest_step);
    how->step = ldexp(how->step, -level);
    options in = {block, member(block, "integrator"), good};
    const datum *radius =
        option_if(&in, how->integrator == flexy_integrator_named("generalised-alpha"),
                  "spectral_radius", "integrator: generalised-alpha");
    return in.good && read_constant(s->algebra, radius, &how->spectral_radius);
}

/* If the command line has chosen the type since, the tolerance may be a motion's, and is dropped.
 */
static bool read_newton(scene *s, const datum *block) {
    const datum *tolerance = member(block, "tolerance"), *type = member(block, "type");
    if (!read_count(s, member(block, "iterations"), MOST_ITERATIONS, &s->statics.iterations))
        return false;
    if (!tolerance || (type && type->from > tolerance->from))
        return true;
    return read_positive(s, tolerance, &s->statics.tolerance) &&
           (s->statics.tolerance < 1 ||
            fault(tolerance->at, "the tolerance must be under 1, not %g", s->statics.tolerance));
}

static bool read_statics(scene *s, const datum *block, int level) {
    (void)level;
    return read_count(s, member(block, "steps"), MOST_ROWS, &s->statics.steps) &&
           read_newton(s, block);
}

static bool read_modes(scene *s, const datum *block, int level) {
    (void)level;
    return read_count(s, member(block, "count"), MOST_ITEMS, &s->mode_count) &&
           read_newton(s, block);
}

static bool read_buckling(scene *s, const datum *block, int level) {
    (void)level;
    s->mode_count = 1;
    return read_count(s, member(block, "count"), MOST_ITEMS, &s->mode_count);
}

static bool read_continuation(scene *s, const datum *block, int level) {
    (void)level;
    return read_newton(s, block) && read_path(s, block);
}

static phrase describe_statics(const scene *of) {
    (void)of;
    return phrase_of("statics");
}

static phrase describe_dynamics(const scene *of) {
    return phrase_of("motion to t = %g by %s", of->dynamics.end, of->dynamics.integrator->name);
}

static phrase describe_modes(const scene *of) {
    return phrase_of("the %d lowest modes", of->mode_count);
}

static phrase describe_buckling(const scene *of) {
    (void)of;
    return phrase_of("linear buckling");
}

static const mode_words VIBRATION_WORDS = {
    "The frequencies, in cycles per unit time.", "mode:Mode|frequency:Frequency",
    "The lowest modes, with their frequencies in cycles per unit time.", ""};

static const mode_words BUCKLING_WORDS = {
    "The multiples of the loads at which the body buckles.", "mode:Mode|factor:Load factor",
    "The lowest buckling modes, with their load factors.", "factor "};

const analysis ANALYSES[ANALYSIS_TYPES] = {
    [STATIC] = {"static", KEYS("steps", "tolerance", "iterations"), read_statics, describe_statics},
    [DYNAMIC] = {"dynamic",
                 KEYS("end", "frames", "integrator", "control", "step", "tolerance", "longest_step",
                      "spectral_radius", "iterations", "parameters"),
                 read_dynamics, describe_dynamics},
    [MODES] = {"modes", KEYS("count", "tolerance", "iterations"), read_modes, describe_modes,
               .numbered = {{"frequency", "frequency of mode"}}, &VIBRATION_WORDS},
    [BUCKLING] = {"buckling", KEYS("count"), read_buckling, describe_buckling,
                  .numbered = {{"factor", "buckling factor of mode"}}, &BUCKLING_WORDS},
    [PATH] = {"path", KEYS("until", "branch", "steps", "tolerance", "iterations"),
              read_continuation, describe_path,
              .numbered = {{"limit", "load factor at limit point"},
                           {"bifurcation", "load factor at bifurcation"}}},
};

static bool is_listed(const char *const *words, const char *word) {
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words != NULL;
}

bool analysis_takes(const analysis *one, const char *key) {
    return is_listed(one->keys, key);
}

bool is_analysis_key(const char *key) {
    bool any = false;
    for (const analysis *each = ANALYSES; each < ANALYSES + ANALYSIS_TYPES; each++)
        any |= analysis_takes(each, key);
    return any;
}

/* As "type: static, dynamic or modes". */
static phrase types_that_take(const char *key) {
    phrase list = {""};
    const char *last = NULL;
    for (const analysis *each = ANALYSES; each < ANALYSES + ANALYSIS_TYPES; each++) {
        if (!analysis_takes(each, key))
            continue;
        list = last ? phrase_of("%s%s%s", list.text, *list.text ? ", " : "", last) : list;
        last = each->name;
    }
    return phrase_of("type: %s%s%s", list.text, *list.text ? " or " : "", last);
}

bool read_one_analysis(scene *s, const datum *block, int level) {
    const datum *type = member(block, "type");
    const bool is_stage = block != member(s->root, "analysis");
    const char *names[ANALYSIS_TYPES + 1] = {0},
                                       *keys[MOST_KEYS + 1] = {"type", is_stage ? "name" : NULL};
    for (size_t t = 0, count = 1 + is_stage; t < ANALYSIS_TYPES; t++) {
        names[t] = ANALYSES[t].name;
        for (const char *const *key = ANALYSES[t].keys; *key && count < MOST_KEYS; key++)
            if (!is_listed(keys, *key))
                keys[count++] = *key;
    }
    if (!require_keys(block, is_stage ? "a stage" : "analysis", keys))
        return false;
    const int chosen = type ? read_word(type, names) : STATIC;
    if (chosen < 0)
        return false;
    s->type = (analysis_type)chosen;
    s->mode_count = 6;
    options in = {block, type, true};
    for (const char *const *key = keys + 1 + is_stage; *key; key++)
        option_if(&in, analysis_takes(scene_analysis(s), *key), *key, types_that_take(*key).text);
    return in.good && scene_analysis(s)->read(s, block, level);
}

bool read_analysis(scene *s, int level) {
    const datum *block = member(s->root, "analysis");
    return block && block->kind == LIST ? read_stages(s, block, level)
                                        : read_one_analysis(s, block, level);
}
