#include "base/fail.h"
#include "model/state.h"

#include <stdarg.h>
#include <stdio.h>

const flexy_warning *flexy_warning_at(const flexy_state *state, size_t index) {
    return index < state->audit.warning_count ? &state->audit.warning[index] : NULL;
}

void flexy_warn(flexy_state *state, const char *kind, double time, const char *format, ...) {
    fx_record *audit = &state->audit;
    for (size_t w = 0; w < audit->warning_count; w++)
        if (strcmp(audit->warning[w].kind, kind) == 0)
            return;
    if (audit->warning_count == FX_MOST_WARNINGS)
        return;
    flexy_warning *warning = &audit->warning[audit->warning_count++];
    *warning = (flexy_warning){kind, time};
    va_list values;
    va_start(values, format);
    vsnprintf(warning->message, sizeof warning->message, format, values);
    va_end(values);
}

const flexy_balance *flexy_balances(const flexy_state *state) {
    return state->audit.has_balance ? &state->audit.balance : NULL;
}

void flexy_set_audit(flexy_state *state, bool audits) {
    state->audit.is_off = !audits;
}

void flexy_set_monitor(flexy_state *state, flexy_monitor *monitor, void *context) {
    state->audit.monitor = monitor;
    state->audit.monitor_context = context;
}

flexy_status fx_report_progress(const flexy_state *state, const char *task, double done,
                                flexy_error *error) {
    const fx_record *audit = &state->audit;
    if (audit->monitor &&
        !audit->monitor(state, &(flexy_progress){task, done}, audit->monitor_context))
        return FX_FAIL(error, FLEXY_STOPPED, "interrupted in the %s, at t = %g", task,
                       state->instant.time);
    return FLEXY_OK;
}

void fx_note_reading(flexy_state *state, fx_result result) {
    static const char *const NAMES[] = {"displacements", "stresses", "reactions", "energies"};
    const fx_worst drift = state->audit.drift[result];
    state->audit.is_read[result] = true;
    if (drift.size > FX_WARNING_LEVEL)
        flexy_warn(state, "step", drift.time,
                   "the errors of this integrator's many steps add up: by t = %.6g the body's %s "
                   "may be off by %.3g%%; use rk45, or tighten analysis.tolerance",
                   drift.time, NAMES[result], 100 * fmin(drift.size, 1));
}
