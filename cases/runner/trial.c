#include "cases/runner/trial.h"

#include "cases/runner/guard.h"
#include "cases/runner/jobs.h"

#include <math.h>
#include <stdlib.h>

void trial_part(trial *t, effort when) {
    t->skipping = t->quick && when == UNLESS_QUICK;
}

void trial_error(trial *t, const char *cause) {
    const char *note = guard_take_note();
    const phrase whole = phrase_of("%s%s%s", note ? note : "", note ? "; then " : "", cause);
    if (t->guest)
        result_check(t->result, TEXT("plugin.%s.finished", t->guest->name), NAN, NAN, NAN, ERROR,
                     whole.text);
    else
        result_error(t->result, whole.text);
}

_Noreturn void trial_abandon(trial *t, const char *cause) {
    trial_error(t, cause);
    if (!t->guest) /* the next may yet fill what is empty */
        result_prune(t->result);
    job_finish(t->result);
}

void trial_require(trial *t, flexy_status status, const flexy_error *error) {
    if (status != FLEXY_OK)
        trial_abandon(t, error->message);
}

void *trial_allocate(trial *t, size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory)
        trial_abandon(t, "not enough memory");
    return memory;
}

void check_within(trial *t, const char *name, double value, double low, double high,
                  const char *reason) {
    const verdict outcome = t->skipping ? SKIPPED : value >= low && value <= high ? PASS : FAIL;
    result_check(t->result, name, t->skipping ? NAN : value, low, high, outcome, reason);
}

void check_below(trial *t, const char *name, double value, double most, const char *reason) {
    check_within(t, name, value, -INFINITY, most, reason);
}

void check_behaviour(trial *t, const char *name, double value, double low, double high,
                     const char *reason) {
    check_within(t, name, value, low, high, reason);
    result_mark_behaviour(t->result);
}

void check_above(trial *t, const char *name, double value, double least, const char *reason) {
    check_behaviour(t, name, value, least, INFINITY, reason);
}

void check_near(trial *t, const char *name, double value, double expected, double relative,
                const char *reason) {
    const double margin = relative * fabs(expected);
    check_within(t, name, value, expected - margin, expected + margin, reason);
}

void trial_measure(trial *t, const char *name, double value) {
    if (!t->skipping)
        result_measure(t->result, name, value);
}

phrase phrase_of(const char *format, ...) {
    phrase made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}
