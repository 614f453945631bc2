/* A scene, posed to an outside solver. Flexy builds the mesh and the nodal forces, and reads the
 * probes from the solver's displacements. */
#ifndef CASES_OUTSIDE_SCENE_PROBLEM_H
#define CASES_OUTSIDE_SCENE_PROBLEM_H

#include "cases/harness/outside/problem.h"
#include "cases/output/simulation.h"

/* Gives the scene the method whose cells the solver has, so call it before simulation_start. Of the
 * scene's own method only this counts: whether its degree is 1, and whether it is `classical`.
 * False if the solver cannot do the scene, and `reason` says why; otherwise that names the cell. */
bool outside_adopt(const outside_solver *solver, scene *of, phrase *reason);

/* Whether displacements alone give that column. The others are NaN. */
bool outside_knows(const scene *of, size_t column);

/* Takes simulation_run's place. The problem's folder, within `parent`, is the caller's to remove.
 */
outside_reply outside_run_scene(const outside_solver *solver, const char *parent, simulation *run,
                                simulation_watcher *watcher, void *context);

/* The same, with a failure in run->error. Only then is the folder kept, and the command that
 * repeats it printed. */
flexy_status outside_simulate(const outside_solver *solver, const char *parent, simulation *run,
                              simulation_watcher *watcher, void *context);

#endif
