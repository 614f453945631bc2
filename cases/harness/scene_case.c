#include "cases/harness/scene_case.h"

#include "cases/harness/plugin_checks.h"
#include "cases/input/quantity.h"
#include "cases/output/audit.h"
#include "cases/output/measurements.h"
#include "cases/output/run_figures.h"
#include "reports/table.h"

scene *scene_case_open(case_run *t, const char *name, const char *const *settings) {
    scene_changes changes = {.set = settings};
    while (settings && settings[changes.set_count])
        changes.set_count++;
    scene *opened = scene_built_in(name, &changes);
    if (!opened)
        case_abandon(t, TEXT("the built-in scene %s cannot be read", name));
    return opened;
}

static json_t *expected_table(case_run *t) {
    json_t *table = table_named(t->result, "expected");
    if (table)
        return table;
    return table_new(t->result, "expected", "What was measured, beside what the source expects.",
                     "quantity:Quantity|measured:Measured|expected:Expected|difference:Difference|"
                     "allowed:Allowed|source:Source");
}

void scene_case_expect(case_run *t, const char *part, const expectation *expected,
                       double measured) {
    const phrase name = phrase_of("%s%s%s", part, *part ? "." : "", expected->name);
    check_within(t, name.text, measured, expected->value - expected->margin,
                 expected->value + expected->margin, expected->source);
    if (!t->skipping)
        table_row(expected_table(t), "%s %.7g %.7g %.1e %.1e %s", name.text, measured,
                  expected->value, measured - expected->value, expected->margin, expected->source);
}

typedef struct {
    measurements taken; /* for the expectations */
    json_t *history;    /* of the stage in hand; NULL before its first row */
    simulation_watcher *watcher;
    void *context;
    case_run *t;
    const char *part;
} witness;

static bool watch(simulation *run, void *context) {
    witness *seen = context;
    measurements_record(&seen->taken, run);
    if (!seen->history)
        seen->history = history_new(
            run->scene, run->scene->type == DYNAMIC ? WITH_STILLS : ROWS_ONLY, (pen){NULL, BLUE});
    history_record(seen->history, run);
    return !seen->watcher || seen->watcher(run, seen->context);
}

static void present_stage(simulation *run, void *context) {
    witness *seen = context;
    audit_note_run(seen->t->result, seen->part, run);
    if (scene_rows(run->scene) <= 2 &&
        run->scene->type != PATH) /* a line from rest says no more than the table */
        json_array_clear(json_object_get(seen->history, "rows"));
    if (!seen->t->quick)
        draw_run(seen->t->result, TEXT("%s%s", seen->part, *seen->part ? "-" : ""), run,
                 seen->history);
    json_decref(seen->history);
    seen->history = NULL;
}

void scene_case_run(case_run *t, const scene *case_scene, const char *part,
                    simulation_watcher *watcher, void *context) {
    witness seen = {
        measurements_new(case_scene, case_scene->expectations, case_scene->expectation_count),
        NULL,
        watcher,
        context,
        t,
        part};
    if (!t->skipping) {
        simulation run;
        case_require(t, simulation_start(&run, case_scene), &run.error);
        run.label = case_scene->root->at.source;
        run.after_stage = present_stage;
        const flexy_status status = simulation_run(&run, watch, &seen);
        if (status != FLEXY_OK)
            audit_note_run(t->result, part, &run);
        case_require(t, status, &run.error);
        present_stage(&run, &seen);
        json_t *caveats = scene_caveats(case_scene);
        note_caveats(t->result, caveats);
        json_decref(caveats);
        simulation_free(&run);
    }
    for (size_t e = 0; e < case_scene->expectation_count; e++) {
        expectation one = case_scene->expectations[e];
        const phrase name = quantity_name(case_scene, &one);
        const measurement found = measurement_of(&seen.taken, e);
        one.name = name.text;
        if (found.obstacle && !t->skipping)
            result_finding(t->result, "%s cannot be measured: %s.", one.name, found.obstacle);
        scene_case_expect(t, part, &one, found.value);
    }
    measurements_free(&seen.taken);
}
