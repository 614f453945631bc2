/* A finer solution of Flexy's, for a scene that has no exact field. */
#include "cases/commands/grade/grade.h"
#include "cases/output/audit.h"
#include "cases/output/convergence.h"

#include <math.h>
#include <stdlib.h>

/* No level is begun that would pass these, in 2D and in 3D, once there are two. */
static const double MOST_UNKNOWNS[] = {300000, 60000};

/* Of the least error that it is to measure. */
static const double WANTED_SHARE = 0.05;

static void reference_close(reference *field) {
    flexy_locator_free(field->locator);
    if (field->scene)
        simulation_free(&field->run);
    scene_free(field->scene);
    *field = (reference){0};
}

static exit_status reference_open(reference *field, const char *name,
                                  const scene_changes *changes) {
    if (!(field->scene = scene_open(name, changes)))
        return BAD_INPUT;
    flexy_status status = simulation_start(&field->run, field->scene);
    if (status == FLEXY_OK)
        status = simulation_run(&field->run, NULL, NULL);
    if (status != FLEXY_OK) {
        simulation_complain(&field->run, status);
        return status_for(status);
    }
    field->locator = flexy_locator_new(field->run.model);
    return field->locator || complain("not enough memory for the reference") ? ALL_WELL
                                                                             : UNFINISHED;
}

/* The changes still to come, if each is as much smaller as the last was, and no more than four
 * times. With one change to go by, the order is taken as 1 and the factor of safety is Roache's 3.
 */
static double uncertainty_of(double change, double before) {
    if (isnan(before) || change < 1e-9)
        return 3 * change;
    return before > change ? SAFETY_FACTOR * change / (fmin(before / change, 4) - 1) : INFINITY;
}

static bool is_resolved(const graded_file *file, const double uncertainty[NORMS]) {
    bool resolved = true;
    for (int norm = NORM_L2; norm <= NORM_H1; norm++)
        resolved &= uncertainty[norm] <= fmax(WANTED_SHARE * file->errors[norm], 1e-8);
    return resolved;
}

static void tell_warnings(json_t *result, const reference *field) {
    json_t *warnings = audit_warnings(&field->run), *warning;
    size_t w;
    json_array_foreach(warnings, w, warning) {
        complain("warning: the reference: %s", text_at(warning, "message"));
    }
    audit_note_warnings(result, "the reference", warnings);
    json_decref(warnings);
}

/* The last file is the finest, and the reference's uncertainty is integrated over it. */
exit_status grade_by_solving(const char *name, scene_changes changes, graded_file *files,
                             size_t count, double size, json_t *result,
                             refinement_outcome *outcome) {
    reference levels[2] = {0};
    graded_file *finest = &files[count - 1];
    const int dim = finest->mesh->dim;
    double change[NORMS] = {NAN, NAN, NAN};
    exit_status status = reference_open(&levels[0], name, &changes);
    const reference *fine = &levels[0];
    for (bool is_done = false; status == ALL_WELL && !is_done;) {
        const reference *coarse = fine;
        reference *next = &levels[++changes.level % 2];
        reference_close(next);
        status = reference_open(next, name, &changes);
        fine = next;
        const double before[NORMS] = {change[0], change[1], change[2]};
        if (status == ALL_WELL && !graded_compare(finest, fine, size, coarse, change))
            status = BAD_INPUT;
        *outcome = (refinement_outcome){changes.level, fine->run.dofs};
        for (int norm = 0; norm < NORMS; norm++)
            outcome->uncertainty[norm] = uncertainty_of(change[norm], before[norm]);
        is_done = is_resolved(finest, outcome->uncertainty) ||
                  ldexp((double)fine->run.dofs, dim) > MOST_UNKNOWNS[dim - 2];
    }
    for (graded_file *file = files; status == ALL_WELL && file < finest; file++)
        status = graded_compare(file, fine, size, NULL, NULL) ? ALL_WELL : BAD_INPUT;
    if (status == ALL_WELL)
        tell_warnings(result, fine);
    reference_close(&levels[0]);
    reference_close(&levels[1]);
    return status;
}
