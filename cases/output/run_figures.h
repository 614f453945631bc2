/* The figures and findings of one scene's run, for `run` and for `verify`. */
#ifndef CASES_RUN_FIGURES_H
#define CASES_RUN_FIGURES_H

#include "cases/output/history.h"
#include "reports/text.h"

/* The scene's description, then its grid, method and analysis. */
phrase scene_setup(const scene *of);

/* What a reader must know of its analyses, as a new array of sentences; and those as findings,
 * unless the result has them. */
json_t *scene_caveats(const scene *of);
void note_caveats(json_t *result, const json_t *caveats);

/* How much a result holds. */
typedef struct {
    size_t findings, tables, figures;
} result_mark;

result_mark result_mark_of(const json_t *result);

/* Puts the stage's name before each finding and caption that has been added since. */
void name_stage_since(json_t *result, result_mark mark, const scene *stage);

/* Of the stage in hand. The names of the figures start with the prefix. */
void draw_run(json_t *result, const char *prefix, const simulation *run, const json_t *history);

#endif
