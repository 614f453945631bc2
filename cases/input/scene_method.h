#ifndef CASES_SCENE_METHOD_H
#define CASES_SCENE_METHOD_H

#include "cases/input/blocks.h"

/* The law of one material's block, with its parameters if it is a plug-in. */
bool read_material_law(scene *s, const datum *block, const flexy_law **law);

/* The same for the integrator of an analysis. */
bool read_integrator(scene *s, const datum *block, const flexy_integrator **integrator);

/* An option that only some choices take. */
typedef struct {
    const datum *block;
    const datum *choice;
    bool good;
} options;

/* NULL if the option is absent or does not apply. That is an error, unless the command line has
 * made the choice since, so that --vary can set methods with different options side by side. */
const datum *option_if(options *in, bool applies, const char *key, const char *owner);

#endif
