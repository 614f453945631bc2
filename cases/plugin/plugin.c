#include "cases/plugin/plugin.h"

#include "reports/file.h"
#include "reports/result.h"

#include <ctype.h>
#include <dlfcn.h>
#include <errno.h>
#include <math.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { LONGEST_NAME = 32 };

static plugin_method methods[MOST_PLUGINS];
static int count;

int plugin_count(void) {
    return count;
}

plugin_method *plugin_at(int index) {
    return &methods[index];
}

const char *plugin_kind_name(plugin_kind kind) {
    return kind == PLUGIN_EXTRACTOR   ? "extractor"
           : kind == PLUGIN_ALIGNMENT ? "alignment"
           : kind == PLUGIN_LAW       ? "law"
           : kind == PLUGIN_SCHEME    ? "scheme"
                                      : "integrator";
}

const char *plugin_scene_key(plugin_kind kind) {
    return kind == PLUGIN_EXTRACTOR   ? "method.rotation"
           : kind == PLUGIN_ALIGNMENT ? "method.alignment"
           : kind == PLUGIN_LAW       ? "material.law"
           : kind == PLUGIN_SCHEME    ? "method.scheme"
                                      : "analysis.integrator";
}

static flexy_traits *traits_of(plugin_method *one) {
    descriptor *within = &one->as;
    return one->kind == PLUGIN_EXTRACTOR   ? &within->extractor.traits
           : one->kind == PLUGIN_ALIGNMENT ? &within->alignment.traits
           : one->kind == PLUGIN_LAW       ? &within->law.traits
           : one->kind == PLUGIN_SCHEME    ? &within->scheme.traits
                                           : &within->integrator.traits;
}

/* The rest could not fail. Forces that come from a stress sum to zero, for one, and a differenced
 * tangent is ours. */
unsigned plugin_can_promise(const plugin_method *one) {
    const unsigned any = FLEXY_INVARIANT | FLEXY_ISOTROPIC | FLEXY_HOOKEAN |
                         FLEXY_KEEPS_ANGULAR_MOMENTUM | FLEXY_RECOVERS;
    const flexy_law *law = &one->whole.law;
    const flexy_scheme *scheme = &one->whole.scheme;
    switch (one->kind) {
    case PLUGIN_EXTRACTOR:
        return any | FLEXY_UNIFORM | FLEXY_KEEPS_ENERGY | FLEXY_PROPER | FLEXY_POLAR | FLEXY_ROBUST;
    case PLUGIN_ALIGNMENT:
        return any | FLEXY_UNIFORM | FLEXY_KEEPS_ENERGY |
               (one->as.alignment.blend ? FLEXY_EXACT_TANGENT : 0);
    case PLUGIN_LAW:
        return any | (one->traits.equals ? FLEXY_UNIFORM : 0) |
               (law->energy ? FLEXY_KEEPS_ENERGY : 0) | (law->variation ? FLEXY_EXACT_TANGENT : 0);
    case PLUGIN_INTEGRATOR:
        return FLEXY_KEEPS_MOMENTUM | FLEXY_KEEPS_ANGULAR_MOMENTUM | FLEXY_KEEPS_ENERGY |
               FLEXY_STABLE | (one->order > 0 ? FLEXY_DAMPED_ORDER : 0);
    default:
        return any | FLEXY_UNIFORM | FLEXY_KEEPS_MOMENTUM |
               (scheme->energy ? FLEXY_KEEPS_ENERGY : 0) |
               (scheme->variation ? FLEXY_EXACT_TANGENT : 0);
    }
}

const char *promise_name(unsigned promise) {
    static const char *const names[] = {"FLEXY_PROPER",         "FLEXY_POLAR",
                                        "FLEXY_ROBUST",         "FLEXY_INVARIANT",
                                        "FLEXY_ISOTROPIC",      "FLEXY_HOOKEAN",
                                        "FLEXY_UNIFORM",        "FLEXY_EXACT_TANGENT",
                                        "FLEXY_KEEPS_MOMENTUM", "FLEXY_KEEPS_ANGULAR_MOMENTUM",
                                        "FLEXY_KEEPS_ENERGY",   "FLEXY_RECOVERS",
                                        "FLEXY_STABLE",         "FLEXY_DAMPED_ORDER"};
    for (unsigned bit = 0; bit < sizeof names / sizeof *names; bit++)
        if (promise >> bit & 1)
            return names[bit];
    return NULL;
}

static phrase in_words(const char *name) {
    phrase words = phrase_of("%s", name + (strncasecmp(name, "FLEXY_", 6) == 0 ? 6 : 0));
    for (char *c = words.text; *c; c++)
        *c = (char)(*c == '_' || *c == '-' ? ' ' : tolower((unsigned char)*c));
    return words;
}

phrase promise_words(unsigned promises) {
    phrase words = {""};
    for (unsigned bit = 1; promise_name(bit); bit *= 2)
        if (promises & bit)
            words = phrase_of("%s%s%s", words.text, *words.text ? ", " : "",
                              in_words(promise_name(bit)).text);
    return words;
}

unsigned promise_named(const char *name) {
    for (unsigned bit = 1; promise_name(bit); bit *= 2)
        if (strcmp(in_words(name).text, promise_words(bit).text) == 0)
            return bit;
    return 0;
}

void plugin_set_variation_aside(plugin_method *one) {
    if (one->kind == PLUGIN_LAW)
        one->as.law.variation = NULL;
    else if (one->kind == PLUGIN_SCHEME)
        one->as.scheme.variation = NULL;
}

flexy_parameter *plugin_parameter(plugin_method *one, const char *name) {
    flexy_parameter *each = one->parameters;
    while (each->name && strcmp(each->name, name) != 0)
        each++;
    return each->name ? each : NULL;
}

bool parameter_admits(const flexy_parameter *parameter, double value) {
    return isfinite(value) && ((parameter->least == 0 && parameter->most == 0) ||
                               (value >= parameter->least && value <= parameter->most));
}

range_name parameter_range(const flexy_parameter *parameter) {
    range_name range = {"finite"};
    if (parameter->least != 0 || parameter->most != 0)
        snprintf(range.text, sizeof range.text, "from %g to %g", parameter->least, parameter->most);
    return range;
}

void plugin_copy(plugin_method *copy, const plugin_method *one) {
    *copy = *one;
    traits_of(copy)->parameters = copy->parameters;
}

void plugin_apply(const plugin_method *one, flexy_problem *problem) {
    if (one->kind == PLUGIN_EXTRACTOR)
        problem->method.rotation = &one->as.extractor;
    else if (one->kind == PLUGIN_ALIGNMENT)
        problem->method.alignment = &one->as.alignment;
    else if (one->kind == PLUGIN_LAW)
        problem->material.law = &one->as.law;
    else if (one->kind == PLUGIN_SCHEME)
        problem->method.scheme = &one->as.scheme;
}

/* Every descriptor starts with its name, and a copy has the same pointer there. */
const plugin_method *plugin_of(const void *used) {
    for (int g = 0; used && g < count; g++)
        if (methods[g].name == *(const char *const *)used)
            return used == &methods[g].whole
                       ? &methods[g]
                       : (const plugin_method *)((const char *)used - offsetof(plugin_method, as));
    return NULL;
}

/* Does what a model would. Returns NULL, or why the method cannot start. */
static const char *traits_start(const flexy_traits *traits, double values[PLUGIN_PARAMETERS],
                                void **state) {
    for (int k = 0; traits->parameters && traits->parameters[k].name; k++)
        values[k] = traits->parameters[k].value;
    *state = traits->state;
    return traits->start ? traits->start(values, NULL, state) : NULL;
}

bool plugins_apply_all(flexy_problem *problem) {
    static const flexy_extractor *started;
    static double values[PLUGIN_PARAMETERS];
    static void *state;
    if (count == 1 && methods[0].kind == PLUGIN_INTEGRATOR)
        return complain("%s is an integrator, and no workload calls one", methods[0].name);
    for (int g = 0; g < count; g++)
        plugin_apply(&methods[g], problem);
    const flexy_extractor *extractor = problem->method.rotation;
    const char *refusal =
        extractor == started ? NULL : traits_start(&extractor->traits, values, &state);
    if (refusal)
        return complain("%s cannot start: %s", extractor->name, refusal);
    started = extractor;
    problem->method.parameters = values;
    problem->method.state = state;
    return true;
}

static bool is_word(const char *name) {
    return name && is_safe_name(name) && !strchr(name, '.') && strlen(name) <= LONGEST_NAME;
}

static bool is_unused(void *const *reserved, size_t bytes) {
    for (size_t k = 0; k < bytes / sizeof *reserved; k++)
        if (reserved[k])
            return false;
    return true;
}

/* A name that a later release builds in is not refused, since a plug-in may have it already. */
static bool was_built_in_from_the_start(const char *name) {
    static const char *const names[] = {
        "variational", "nodal",     "original",    "simplex",         "springs", "local",
        "global",      "classical", "window",      "polar",           "svd",     "curl",
        "hooke",       "stvk",      "neo-hookean", "fixed-corotated", "metric"};
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        if (strcmp(names[k], name) == 0)
            return true;
    return false;
}

static bool check_name(const plugin_method *one) {
    const char *name = one->name;
    if (!is_word(name))
        return complain("%s: its %s needs a name of at most %d letters, digits, '-' and '_'",
                        one->file, plugin_kind_name(one->kind), LONGEST_NAME);
    if (was_built_in_from_the_start(name))
        return complain("%s: '%s' is the name of a built-in method; give yours another `name`",
                        one->file, name);
    for (const plugin_method *other = methods; other < one; other++)
        if (strcmp(other->name, name) == 0)
            return complain("%s: there is a method '%s' already, in %s", one->file, name,
                            other->file);
    return true;
}

/* NULL, or what is wrong with it. */
static const char *fault_of(const plugin_method *one) {
    const flexy_traits *traits = &one->traits;
    const flexy_scheme *scheme = one->kind == PLUGIN_SCHEME ? &one->as.scheme : NULL;
    if ((one->kind == PLUGIN_EXTRACTOR && !one->as.extractor.extract) ||
        (one->kind == PLUGIN_LAW && !one->as.law.stress) || (scheme && !scheme->force) ||
        (one->kind == PLUGIN_INTEGRATOR && !one->as.integrator.step))
        return "lacks its function: extract, stress, force or step";
    if (one->kind == PLUGIN_INTEGRATOR && one->as.integrator.stepper)
        return "must leave stepper NULL";
    if (scheme && (scheme->kernels || scheme->reach < 0 || scheme->reach > FLEXY_MAX_REACH))
        return "must leave kernels NULL, and have a reach from 0 to 4";
    if (scheme && traits->needs_no_lattice && scheme->reach > 0)
        return "can have a reach only on a lattice";
    if (traits->needs_simplices && (!scheme || !traits->needs_no_lattice || scheme->has_degree))
        return "can set needs_simplices only as a scheme with needs_no_lattice, and without "
               "has_degree";
    if (!is_unused(traits->reserved, sizeof traits->reserved) ||
        traits->promises >= 2 * FLEXY_DAMPED_ORDER)
        return "uses something that only a later release of Flexy has";
    if (!(traits->accuracy >= 0 && traits->accuracy <= 1e-4))
        return "must state an accuracy from 0 to 1e-4";
    if (traits->only_dim != 0 && traits->only_dim != 2 && traits->only_dim != 3)
        return "must have 0, 2 or 3 for only_dim";
    if (one->order < 0)
        return "cannot promise an order below 0";
    if (traits->equals &&
        (!(scheme || one->kind == PLUGIN_LAW) || !flexy_law_named(traits->equals)))
        return "must be a law or a scheme, and name a built-in law, to have `equals`";
    if (traits->promises & FLEXY_ROBUST && !(traits->promises & (FLEXY_PROPER | FLEXY_POLAR)))
        return "cannot promise FLEXY_ROBUST without FLEXY_PROPER or FLEXY_POLAR";
    return NULL;
}

static bool take_parameters(plugin_method *one) {
    const flexy_parameter *given = one->traits.parameters;
    for (int k = 0; given && given[k].name; k++) {
        if (k == PLUGIN_PARAMETERS || !is_word(given[k].name) ||
            plugin_parameter(one, given[k].name))
            return complain("%s: %s may have %d parameters, each with a plain name of its own, and "
                            "after them one with none",
                            one->file, one->name, PLUGIN_PARAMETERS);
        if (!parameter_admits(&given[k], given[k].value))
            return complain("%s: the parameter '%s' of %s is outside its own limits", one->file,
                            given[k].name, one->name);
        one->parameters[k] = given[k];
    }
    return true;
}

static bool admit(plugin_method arrival) {
    if (count == MOST_PLUGINS)
        return complain("%s: at most %d methods can be plugged in", arrival.file, MOST_PLUGINS);
    plugin_method *one = &methods[count];
    *one = arrival;
    one->summary = one->summary ? one->summary : "";

    traits_of(one)->parameters = one->parameters;
    one->whole = one->as;
    if (!check_name(one) || !take_parameters(one))
        return false;
    if (fault_of(one))
        return complain("%s: %s %s", one->file, one->name, fault_of(one));
    const unsigned idle = one->traits.promises & ~plugin_can_promise(one);
    if (idle)
        return complain("%s: %s promises %s, which cannot be checked for this %s; the manual's "
                        "page on plug-ins says what each promise needs",
                        one->file, one->name, promise_name(idle), plugin_kind_name(one->kind));
    count++;
    return true;
}

#define ADMIT(KIND, member)                                                                        \
    (!all->member || admit((plugin_method){KIND,                                                   \
                                           all->member->name,                                      \
                                           all->member->summary,                                   \
                                           file,                                                   \
                                           all->member->order,                                     \
                                           {.member = *all->member},                               \
                                           all->member->traits}))

bool plugin_admit(const char *file, const flexy_plugin *all) {
    if (!all->extractor && !all->alignment && !all->law && !all->scheme && !all->integrator)
        return complain("%s exports no method", file);
    return ADMIT(PLUGIN_EXTRACTOR, extractor) && ADMIT(PLUGIN_ALIGNMENT, alignment) &&
           ADMIT(PLUGIN_LAW, law) && ADMIT(PLUGIN_SCHEME, scheme) &&
           ADMIT(PLUGIN_INTEGRATOR, integrator);
}

bool plugin_is_file(const char *file) {
    struct stat info;
    if (stat(file, &info) != 0)
        return complain("cannot read %s: %s", file, strerror(errno));
    return S_ISREG(info.st_mode) || complain("%s is no plug-in: it is not a file", file);
}

bool plugin_load(const char *file) {
    if (!plugin_is_file(file))
        return false;
    /* Without a slash, the system's libraries would be searched. */
    void *library = dlopen(strchr(file, '/') ? file : path_in(".", file, "").text, RTLD_NOW);
    if (!library)
        return complain("%s is no plug-in: %s", file, dlerror());
    const flexy_plugin *all = dlsym(library, "flexy_plugin_exports");
    if (!all)
        return complain("%s is no plug-in: it has no line FLEXY_PLUGIN(...)", file);
    if (all->interface_version != FLEXY_INTERFACE)
        return complain("%s was built for interface version %d, and this Flexy has %d: compile it "
                        "again",
                        file, all->interface_version, FLEXY_INTERFACE);
    if (!is_unused(all->reserved, sizeof all->reserved))
        return complain("%s exports something that only a later release of Flexy has", file);
    return plugin_admit(file, all);
}
