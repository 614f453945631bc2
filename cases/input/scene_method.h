#ifndef CASES_SCENE_METHOD_H
#define CASES_SCENE_METHOD_H

#include "cases/input/blocks.h"

/* The law of one material's block, with its parameters if it is a plug-in. */
bool read_material_law(scene *s, const datum *block, const flexy_law **law);

#endif
