#include "cases/harness/outside/test.h"

#include "cases/harness/jobs.h"
#include "cases/output/convergence.h"

#include <math.h>
#include <stdlib.h>

enum { USUAL_SECONDS = 60 };

/* Notes in a check, or in the answer, how to repeat the last problem. */
static void keep_folder(outside_run *t, json_t *note) {
    char *line = *t->last.folder.text ? repeating_command(t->solver, &t->last) : NULL;
    if (line)
        json_object_set_new(note, "repeat", text_new(line));
    if (line && t->posed.is_exact)
        write_expected(&t->posed, t->last.folder.text);
    t->last.is_kept = true;
    free(line);
}

json_t *outside_run_finish(outside_run *t) {
    remove_problem(&t->last);
    document_free(&t->store);
    return t->answer;
}

_Noreturn void outside_run_abandon(outside_run *t, reply_kind kind, const char *cause) {
    json_object_set_new(t->answer, kind == BROKEN ? "error" : "untested", text_new(cause));
    if (kind == BROKEN)
        keep_folder(t, t->answer);
    job_finish(outside_run_finish(t));
}

void outside_run_solve(outside_run *t, outside_problem *problem) {
    remove_problem(&t->last);
    t->last =
        outside_solve(t->solver, problem, t->parent, t->label, ldexp(USUAL_SECONDS, 4 * t->refine));
    t->posed = *problem;
    if (t->last.kind != SOLVED)
        outside_run_abandon(t, t->last.kind, t->last.cause.text);
}

void record_check(outside_run *t, const char *name, verdict outcome, const double numbers[3],
                  const char *reason) {
    result_check(t->answer, name, numbers[0], numbers[1], numbers[2], outcome, reason);
    const json_t *checks = json_object_get(t->answer, "checks");
    if (outcome == FAIL)
        keep_folder(t, json_array_get(checks, json_array_size(checks) - 1));
}

void judge_within(outside_run *t, int property, double value, double low, double high) {
    const solver_property *own = &t->test->properties[property];
    if (own->promise & ~t->solver->abilities)
        record_check(t, own->name, SKIPPED, (double[]){value, NAN, NAN},
                     TEXT("it does not say '%s'", ability_words(own->promise)));
    else
        record_check(t, own->name, value >= low && value <= high ? PASS : FAIL,
                     (double[]){value, low, high}, TEXT("the %s, under %s", own->measure, t->law));
}

void leave_untested(outside_run *t, int property, const char *reason) {
    record_check(t, t->test->properties[property].name, SKIPPED, (double[]){NAN, NAN, NAN}, reason);
}

void judge_order(outside_run *t, int property, int levels, const double *errors, double order) {
    const solver_property *own = &t->test->properties[property];
    double h[8];
    phrase reason = phrase_of("the %s, under %s, of the errors", own->measure, t->law);
    for (int level = 0; level < levels; level++) {
        h[level] = ldexp(1, -level);
        reason = phrase_of("%s%s %.2e", reason.text, level ? "," : "", errors[level]);
    }
    const convergence found = converge_to_zero((size_t)levels, h, errors, t->solver->accuracy);
    const double observed = found.behaviour == OSCILLATING ? NAN : found.order, least = order - 0.2;
    /* Noise builds up over the steps of a motion, and can then spoil an order. */
    const double noise = t->solver->accuracy * (t->test->needs & DOES_DYNAMICS ? 500 : 1);
    if (found.behaviour == ROUND_OFF || (!(observed >= least) && errors[levels - 1] < noise))
        leave_untested(t, property,
                       TEXT("its errors are too near its accuracy of %g to show an order",
                            t->solver->accuracy));
    else
        record_check(t, own->name, observed >= least ? PASS : FAIL,
                     (double[]){observed, least, INFINITY}, reason.text);
}
