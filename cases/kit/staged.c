#include "cases/kit/staged.h"

#include "cases/kit/guest.h"
#include "cases/show/audit.h"
#include "cases/show/outcome.h"
#include "reports/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

scene *staged_scene(trial *t, const char *name, const char *const *settings) {
    scene_changes changes = {.set = settings};
    while (settings && settings[changes.set_count])
        changes.set_count++;
    scene *opened = scene_built_in(name, &changes);
    if (!opened)
        trial_abandon(t, TEXT("the built-in scene %s cannot be read", name));
    return opened;
}

static json_t *expected_table(trial *t) {
    json_t *table = table_named(t->result, "expected");
    if (table)
        return table;
    return table_new(t->result, "expected", "What was measured, beside what the source expects.",
                     "quantity:Quantity|measured:Measured|expected:Expected|difference:Difference|"
                     "allowed:Allowed|source:Source");
}

void staged_expect(trial *t, const char *part, const expectation *expected, double measured) {
    const phrase name = phrase_of("%s%s%s", part, *part ? "." : "", expected->name);
    check_within(t, name.text, measured, expected->value - expected->margin,
                 expected->value + expected->margin, expected->source);
    if (!t->skipping)
        table_row(expected_table(t), "%s %.7g %.7g %.1e %.1e %s", name.text, measured,
                  expected->value, measured - expected->value, expected->margin, expected->source);
}

typedef struct {
    double *measured; /* for each expectation */
    json_t *film;
    simulation_watcher *watcher;
    void *context;
} witness;

static bool watch(simulation *run, void *context) {
    const witness *seen = context;
    const scene *of = run->scene;
    for (size_t e = 0; e < of->expectation_count; e++)
        if (of->expectations[e].row == run->row)
            seen->measured[e] = run->values[of->expectations[e].column];
    film_record(seen->film, run);
    return !seen->watcher || seen->watcher(run, seen->context);
}

void staged_run(trial *t, const scene *staged, const char *part, simulation_watcher *watcher,
                void *context) {
    witness seen = {
        trial_allocate(t, staged->expectation_count, sizeof(double)),
        film_new(staged, staged->type == DYNAMIC ? WITH_STILLS : ROWS_ONLY, (pen){NULL, BLUE}),
        watcher, context};
    if (!t->skipping) {
        simulation run;
        trial_require(t, simulation_start(&run, staged), &run.error);
        run.label = staged->root->at.source;
        const flexy_status status = simulation_run(&run, watch, &seen);
        audit_note_run(t->result, part, run.state, staged->problem.body.dim);
        trial_require(t, status, &run.error);
        if (scene_rows(staged) <= 2) /* a line from rest says no more than the table */
            json_array_clear(json_object_get(seen.film, "rows"));
        if (!t->quick)
            outcome_draw(t->result, TEXT("%s%s", part, *part ? "-" : ""), &run, seen.film);
        simulation_free(&run);
    }
    for (size_t e = 0; e < staged->expectation_count; e++) {
        expectation one = staged->expectations[e];
        const phrase timed = phrase_of("%s@%.6g", one.name, one.time);
        one.name = one.row == scene_rows(staged) - 1 ? one.name : timed.text;
        staged_expect(t, part, &one, seen.measured[e]);
    }
    json_decref(seen.film);
    free(seen.measured);
}
