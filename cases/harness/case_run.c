#include "cases/harness/case_run.h"

#include "cases/harness/jobs.h"
#include "cases/plugin/watchdog.h"

#include <math.h>
#include <stdlib.h>

void case_part(case_run *t, effort when) {
    t->skipping = t->quick && when == UNLESS_QUICK;
}

void case_error(case_run *t, const char *cause) {
    const char *note = watchdog_take_note();
    const phrase whole = phrase_of("%s%s%s", note ? note : "", note ? "; then " : "", cause);
    if (t->plugin)
        result_check(t->result, TEXT("plugin.%s.finished", t->plugin->name), NAN, NAN, NAN, ERROR,
                     whole.text);
    else
        result_error(t->result, whole.text);
}

_Noreturn void case_abandon(case_run *t, const char *cause) {
    case_error(t, cause);
    if (!t->plugin) /* the next may yet fill what is empty */
        result_prune(t->result);
    job_finish(t->result);
}

void case_require(case_run *t, flexy_status status, const flexy_error *error) {
    if (status != FLEXY_OK)
        case_abandon(t, error->message);
}

void *case_allocate(case_run *t, size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory)
        case_abandon(t, "not enough memory");
    return memory;
}

void check_within(case_run *t, const char *name, double value, double low, double high,
                  const char *reason) {
    const verdict outcome = t->skipping ? SKIPPED : value >= low && value <= high ? PASS : FAIL;
    result_check(t->result, name, t->skipping ? NAN : value, low, high, outcome, reason);
}

void check_below(case_run *t, const char *name, double value, double most, const char *reason) {
    check_within(t, name, value, -INFINITY, most, reason);
}

void check_behaviour(case_run *t, const char *name, double value, double low, double high,
                     const char *reason) {
    check_within(t, name, value, low, high, reason);
    result_mark_behaviour(t->result);
}

void check_above(case_run *t, const char *name, double value, double least, const char *reason) {
    check_behaviour(t, name, value, least, INFINITY, reason);
}

void check_near(case_run *t, const char *name, double value, double expected, double relative,
                const char *reason) {
    const double margin = relative * fabs(expected);
    check_within(t, name, value, expected - margin, expected + margin, reason);
}

void case_measure(case_run *t, const char *name, double value) {
    if (!t->skipping)
        result_measure(t->result, name, value);
}
