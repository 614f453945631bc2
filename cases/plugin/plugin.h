/* Loads plug-ins into this process.  See cases/examples/plugins.md. */
#ifndef CASES_PLUGIN_H
#define CASES_PLUGIN_H

#include "flexy/flexy.h"
#include "reports/text.h"

enum { MOST_PLUGINS = 16, PLUGIN_PARAMETERS = 32 };

/* Bits, so that they make sets. */
typedef enum {
    PLUGIN_EXTRACTOR = 1,
    PLUGIN_ALIGNMENT = 2,
    PLUGIN_LAW = 4,
    PLUGIN_SCHEME = 8,
    PLUGIN_INTEGRATOR = 16,
    ANY_PLUGIN = 31
} plugin_kind;

typedef union {
    flexy_extractor extractor;
    flexy_alignment alignment;
    flexy_law law;
    flexy_scheme scheme;
    flexy_integrator integrator;
} descriptor;

typedef struct plugin_method {
    plugin_kind kind;
    const char *name, *summary, *file;
    int order;
    descriptor as;       /* with the parameters below */
    flexy_traits traits; /* as the plug-in has them */
    flexy_parameter parameters[PLUGIN_PARAMETERS + 1];
    descriptor whole; /* the same, with any variation that has been set aside */
} plugin_method;

/* False after explaining. A plug-in stays loaded to the end. */
bool plugin_load(const char *file);

/* Its two halves, for a plug-in that is no shared object. The descriptors are copied. */
bool plugin_is_file(const char *file);
bool plugin_admit(const char *file, const flexy_plugin *all);

/* Has the solver difference its force, and not call its own variation. */
void plugin_set_variation_aside(plugin_method *one);

/* Puts every plug-in into the problem, and readies its method for calling the extractor directly.
 */
bool plugins_apply_all(flexy_problem *problem);

int plugin_count(void);
plugin_method *plugin_at(int index);

/* "extractor", "law" and so on. */
const char *plugin_kind_name(plugin_kind kind);

/* The key by which a scene chooses that kind. */
const char *plugin_scene_key(plugin_kind kind);

/* The promises that can be checked for its kind, and with the functions that it has. */
unsigned plugin_can_promise(const plugin_method *one);

/* "FLEXY_PROPER" and so on, for one bit. */
const char *promise_name(unsigned promise);

/* "proper, exact tangent" for FLEXY_PROPER | FLEXY_EXACT_TANGENT. */
phrase promise_words(unsigned promises);

/* The bit that either of those stands for; 0 if none. */
unsigned promise_named(const char *name);

/* NULL if it has none of that name. */
flexy_parameter *plugin_parameter(plugin_method *one, const char *name);
bool parameter_admits(const flexy_parameter *parameter, double value);

/* "from 0 to 1", or "finite". */
typedef struct {
    char text[64];
} range_name;

range_name parameter_range(const flexy_parameter *parameter);

/* Makes `copy` the same, with parameters of its own. */
void plugin_copy(plugin_method *copy, const plugin_method *one);

/* An integrator is no part of a problem, and leaves it as it is. */
void plugin_apply(const plugin_method *one, flexy_problem *problem);

/* The plug-in, or the copy of one, that has this descriptor; NULL for a built-in method. */
const plugin_method *plugin_of(const void *used);

#endif
