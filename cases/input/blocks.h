/* The readers of a scene's blocks. Each explains its own failure. */
#ifndef CASES_BLOCKS_H
#define CASES_BLOCKS_H

#include "cases/input/formula.h"
#include "cases/input/scene.h"

enum {
    MOST_ITEMS = 1000,    /* supports, loads, probes, expectations or modes */
    MOST_ROWS = 100000000 /* frames or load steps */
};

bool read_body(scene *s, int level);
bool read_mesh(scene *s, const datum *file, double scale, int refinements, int level);
bool read_method(scene *s);
bool read_analysis(scene *s, int level); /* after the supports, the loads and the probes */
bool read_one_analysis(scene *s, const datum *block, int level);
bool read_stages(scene *s, const datum *list, int level);
bool complete_stages(scene *s); /* reads each `during`, once the problem and the view are whole */
bool read_material(scene *s);   /* after the analysis, over whose time the modulus may change */

bool read_supports(scene *s);
bool read_loads(scene *s);
bool read_initial(scene *s);
bool read_probes(scene *s);
bool read_exact(scene *s); /* after the probes, whose columns its own follow */
bool read_view(scene *s);
bool read_expectations(scene *s);

bool read_place(scene *s, const datum *at, flexy_place *place, const flexy_selection **selection);

/* A copy that may be changed, put in its place; a new one for NULL. */
flexy_selection *own_selection(scene *s, const flexy_selection **selection);

/* Marks each of the three words that a list, or a single word, names. */
bool read_axes(const scene *s, const datum *list, const char *const *words, bool named[3]);

/* NULL after explaining that it is missing. */
const datum *required(const datum *block, const char *what, const char *key);

/* Applies "KEY=VALUE" to the document. */
bool apply_setting(scene *s, const char *setting, origin from);

#endif
