/* The block method, and the choice of law and integrator. */
#include "cases/input/scene_method.h"

#include "cases/plugin/plugin.h"

#include <string.h>

enum { MOST_METHODS = 64 };

/* A sweep leaves about a third of the error, so these bring a step's turn to 1e-10 of itself. */
enum { QUATERNION_SWEEPS = 20 };

/* Adds the names of the plug-ins of a kind to a list of `count`, and lists the plug-ins alike. One
 * that has a built-in method's name takes its place. */
static void list_plugins(unsigned kind, int count, const char **names,
                         const plugin_method **methods) {
    for (int g = 0; g < plugin_count(); g++) {
        if (plugin_at(g)->kind == kind) {
            int place = 0;
            while (place < count && strcmp(names[place], plugin_at(g)->name) != 0)
                place++;
            methods[place] = plugin_at(g);
            names[place] = plugin_at(g)->name;
            count += place == count;
        }
    }
}

/* The scene takes a copy, whose parameters it may set. */
static const void *take_plugin(scene *s, const plugin_method *one) {
    plugin_method *copy = document_take(&s->store, 1, sizeof *copy);
    plugin_copy(copy, one);
    return &copy->as;
}

/* Defines a reader that picks a descriptor from the library's table or from the plug-ins, unless
 * the value is NULL. */
#define CHOICE_OF(kind, of_kind)                                                                   \
    static bool choose_##kind(scene *s, const datum *v, const flexy_##kind **chosen) {             \
        const flexy_##kind *const *table = flexy_##kind##s();                                      \
        const char *names[MOST_METHODS + MOST_PLUGINS + 1] = {0};                                  \
        const plugin_method *methods[MOST_METHODS + MOST_PLUGINS] = {0};                           \
        int count = 0;                                                                             \
        for (; table[count] && count < MOST_METHODS; count++)                                      \
            names[count] = table[count]->name;                                                     \
        list_plugins(of_kind, count, names, methods);                                              \
        const int place = v ? read_word(v, names) : 0;                                             \
        *chosen = table[place < 0 || place >= count ? 0 : place];                                  \
        if (place >= 0 && methods[place])                                                          \
            *chosen = take_plugin(s, methods[place]);                                              \
        return place >= 0;                                                                         \
    }

CHOICE_OF(scheme, PLUGIN_SCHEME)
CHOICE_OF(alignment, PLUGIN_ALIGNMENT)
CHOICE_OF(extractor, PLUGIN_EXTRACTOR)
CHOICE_OF(law, PLUGIN_LAW)
CHOICE_OF(integrator, PLUGIN_INTEGRATOR)

/* A key of a block, and the descriptor that it has chosen. A list of them ends with no key. */
typedef struct {
    const char *key;
    const void *method;
} choice_made;

#define CHOICES(...) ((const choice_made[]){__VA_ARGS__, {0}})

/* As with an option, it may be idle if the command line has chosen a method since. */
static bool read_parameter(scene *s, const datum *block, const datum *given,
                           const choice_made *made) {
    double value = 0;
    bool is_excused = false;
    if (!read_constant(s->algebra, given, &value))
        return false;
    for (; made->key; made++) {
        const datum *choice = member(block, made->key);
        plugin_method *used = (plugin_method *)plugin_of(made->method);
        flexy_parameter *parameter = used ? plugin_parameter(used, given->key) : NULL;
        if (parameter && !parameter_admits(parameter, value))
            return fault(given->at, "'%s' must be %s, not %g", given->key,
                         parameter_range(parameter).text, value);
        if (parameter)
            parameter->value = value;
        const bool is_later = choice && (choice->from > given->from || choice->from == FROM_VARY);
        is_excused |= parameter != NULL;
        for (int g = 0; g < plugin_count() && is_later; g++)
            is_excused |= plugin_parameter(plugin_at(g), given->key) != NULL;
    }
    return is_excused ||
           fault(given->key_at,
                 "no plug-in that the %s names has a parameter '%s'; `flexy list --plugin FILE` "
                 "shows theirs",
                 block->key ? block->key : "material", given->key);
}

static bool read_plugin_parameters(scene *s, const datum *block, const choice_made *made) {
    const datum *all = member(block, "parameters");
    if (!is_blank(all) && all->kind != BLOCK)
        return fault(all->at, "parameters takes names and values, such as 'share: 0.5'");
    EACH_MEMBER(given, all) {
        if (!read_parameter(s, block, given, made))
            return false;
    }
    return true;
}

bool read_material_law(scene *s, const datum *block, const flexy_law **law) {
    return choose_law(s, member(block, "law"), law) &&
           read_plugin_parameters(s, block, CHOICES({"law", *law}));
}

bool read_integrator(scene *s, const datum *block, const flexy_integrator **integrator) {
    return choose_integrator(s, member(block, "integrator"), integrator) &&
           read_plugin_parameters(s, block, CHOICES({"integrator", *integrator}));
}

const datum *option_if(options *in, bool applies, const char *key, const char *owner) {
    const datum *v = member(in->block, key);
    if (!v || applies || !in->good)
        return in->good ? v : NULL;
    if (!in->choice || (in->choice->from <= v->from && in->choice->from != FROM_VARY))
        in->good = fault(v->key_at, "'%s' goes only with %s", key, owner);
    return NULL;
}

/* Returns the word's place, counted from 1; 0 for none. */
static int read_switch(options *in, bool applies, const char *key, const char *const *words) {
    const datum *v = option_if(in, applies, key, "the schemes nodal and original");
    const int place = v ? read_word(v, words) : -1;
    in->good &= !v || place >= 0;
    return place + 1;
}

static bool read_scheme_options(scene *s, const datum *block) {
    flexy_method *method = &s->problem.method;
    options in = {block, member(block, "scheme"), true};
    const bool is_nodal = method->scheme == flexy_scheme_named("nodal") ||
                          method->scheme == flexy_scheme_named("original");
    method->interior =
        (flexy_interior)read_switch(&in, is_nodal, "interior", KEYS("navier", "simplified"));
    method->differences =
        (flexy_differences)read_switch(&in, is_nodal, "differences", KEYS("central", "forward"));
    method->boundary =
        (flexy_boundary)read_switch(&in, is_nodal, "boundary", KEYS("mixed", "plain"));
    method->second_derivative = (flexy_derivative)read_switch(
        &in, is_nodal, "second_derivative", KEYS("covariant", "partial", "printed"));
    const datum *degree = member(block, "degree");
    if (!in.good || !read_whole(s->algebra, degree, &method->degree))
        return false;
    option_if(&in, method->scheme->has_degree || method->degree == 1, "degree",
              "scheme: variational");
    if (in.good && degree && method->scheme->has_degree &&
        (method->degree < 1 || method->degree > FLEXY_MAX_DEGREE))
        return fault(degree->at, "the degree must be from 1 to %d, not %d", FLEXY_MAX_DEGREE,
                     method->degree);
    return in.good;
}

bool read_method(scene *s) {
    flexy_method *method = &s->problem.method;
    const datum *block = member(s->root, "method");
    if (!require_keys(block, "method",
                      KEYS("scheme", "degree", "alignment", "rotation", "sweeps", "delta",
                           "interior", "differences", "boundary", "second_derivative", "tangent",
                           "volumetric", "solver", "parameters")) ||
        !choose_scheme(s, member(block, "scheme"), &method->scheme) ||
        !choose_alignment(s, member(block, "alignment"), &method->alignment) ||
        !choose_extractor(s, member(block, "rotation"), &method->rotation) ||
        !read_scheme_options(s, block) ||
        !read_plugin_parameters(s, block,
                                CHOICES({"scheme", method->scheme},
                                        {"alignment", method->alignment},
                                        {"rotation", method->rotation})))
        return false;
    const datum *tangent = member(block, "tangent");
    const int kind = tangent ? read_word(tangent, KEYS("exact", "warped")) : 0;
    method->tangent = kind == 1 ? FLEXY_TANGENT_WARPED : FLEXY_TANGENT_EXACT;
    const datum *solver = member(block, "solver"), *volumetric = member(block, "volumetric");
    const int route =
        solver && kind >= 0 ? read_word(solver, KEYS("automatic", "direct", "multigrid")) : 0;
    method->solver = route > 0 ? (flexy_solver)route : FLEXY_SOLVER_AUTOMATIC;
    if (kind < 0 || route < 0)
        return false;
    const int term = volumetric ? read_word(volumetric, KEYS("full", "projected")) : 0;
    method->volumetric = term == 1 ? FLEXY_VOLUMETRIC_PROJECTED : FLEXY_VOLUMETRIC_FULL;
    options in = {block, member(block, "rotation"), term >= 0};
    const datum *sweeps =
        option_if(&in, method->rotation->remembers, "sweeps", "rotation: curl or quaternion");
    if (method->rotation == flexy_extractor_named("quaternion"))
        method->sweeps = QUATERNION_SWEEPS;
    in.choice = member(block, "alignment");
    const datum *delta = option_if(&in, method->alignment == flexy_alignment_named("window"),
                                   "delta", "alignment: window");
    return in.good && read_whole(s->algebra, sweeps, &method->sweeps) &&
           read_constant(s->algebra, delta, &method->delta);
}
