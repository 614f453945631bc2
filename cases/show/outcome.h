/* The figures and findings of one scene's run, for `run` and for `verify`. */
#ifndef CASES_OUTCOME_H
#define CASES_OUTCOME_H

#include "cases/runner/trial.h"
#include "cases/show/film.h"

/* The scene's description, then its grid, method and analysis. */
phrase scene_setup(const scene *of);

/* The names of the figures start with the prefix. */
void outcome_draw(json_t *result, const char *prefix, const simulation *run, const json_t *film);

#endif
