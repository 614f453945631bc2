#include "base/monitor.h"

#include "base/fail.h"

static const flexy_plugin_monitor *current;

void flexy_set_plugin_monitor(const flexy_plugin_monitor *monitor) {
    current = monitor;
}

void fx_enter_plugin(const char *name, flexy_callback callback) {
    if (current)
        current->enter(name, callback);
}

void fx_leave_plugin(flexy_answer answer) {
    if (current)
        current->leave(answer);
}

flexy_status fx_start_plugin(fx_started *method, fx_pool *pool, int dim, flexy_mesh *mesh,
                             flexy_error *error) {
    const flexy_traits *traits = method->traits;
    const char *name = method->name, *subject = method->subject;
    FX_TRY(FX_REQUIRE_UNUSED(traits, subject, error));
    if (!(traits->accuracy >= 0 && traits->accuracy <= 1e-4))
        return FX_INVALID(error, subject, "the accuracy of %s must be from 0 to 1e-4, not %g", name,
                          traits->accuracy);
    if (traits->only_dim && traits->only_dim != dim)
        return FX_INVALID(error, subject, "%s works only in %dD", name, traits->only_dim);
    size_t count = 0;
    while (traits->parameters && traits->parameters[count].name)
        count++;
    method->parameters = FX_TAKE(pool, count + 1, double);
    if (!method->parameters)
        return FX_NO_MEMORY(error, "the parameters");
    for (size_t k = 0; k < count; k++)
        method->parameters[k] = traits->parameters[k].value;
    method->state = traits->state;
    if (mesh)
        mesh->parameters = method->parameters;
    fx_enter_plugin(name, FLEXY_CALL_START);
    const char *refusal =
        traits->start ? traits->start(method->parameters, mesh, &method->state) : NULL;
    const flexy_status status =
        refusal ? FX_INVALID(error, subject, "%s cannot start: %.200s", name, refusal) : FLEXY_OK;
    fx_leave_plugin(FLEXY_FINITE);
    method->is_running = !refusal;
    return status;
}

void fx_stop_plugin(const fx_started *method) {
    if (!method->is_running || !method->traits->stop)
        return;
    fx_enter_plugin(method->name, FLEXY_CALL_STOP);
    method->traits->stop(method->state);
    fx_leave_plugin(FLEXY_FINITE);
}
