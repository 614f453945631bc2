/* The keys of an analysis of type path. */
#ifndef CASES_SCENE_PATH_H
#define CASES_SCENE_PATH_H

#include "cases/input/scene.h"

/* So many limit points have names, and as many bifurcations. */
enum { MOST_NAMED_EVENTS = 100 };

struct scene_path {
    flexy_path_options options; /* without its callbacks */
    bool has_column;            /* it ends where that column has that value */
    size_t column;
    double value;
    bool ends_at_event; /* at its first critical point, if that comes sooner */
};

/* Takes Newton's options from the scene's statics. */
bool read_path(scene *s, const datum *block);

phrase describe_path(const scene *of);

#endif
