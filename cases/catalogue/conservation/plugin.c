/* A plug-in's method on the tumbling block, in the case `conservation`. */
#include "cases/catalogue/conservation/tumble.h"
#include "cases/harness/harness.h"

/* A run that blows up keeps no promise. */
static deviation change_of(const drift *found, int q) {
    return found->stopped ? (deviation){INFINITY, phrase_of("the free block's motion blows up, or "
                                                            "cannot be followed, after t = %g",
                                                            found->time)}
                          : (deviation){found->largest[q], found->where[q]};
}

static void draw_history(case_run *t, tumble *how) {
    for (int q = 0; q < INVARIANTS && how->grid.dim == 2; q++)
        how->history[q] = panel_series(panel_named(t, "history", q), how->method->pen, LINE);
}

void test_plugin_tumbling(case_run *t) {
    const variant method = plugin_variant(t, 2);
    const double accuracy = plugin_accuracy(t), tolerance = fmax(1e-9, accuracy / 10);
    const int n = method.options.degree ? 2 : 4;
    EACH_PLUGIN_DIM(t, dim) {
        plugin_part(t, dim);
        tumble how = {&method, {dim, {2 * n, n, n / 2}}, .tolerance = tolerance};
        draw_history(t, &how);
        const drift found = tumble_recorded(t, table_named(t->result, "schemes"), method.name, how);
        /* A rough force takes many steps, which must not earn it a looser bound. */
        const double share = 10 * tolerance * fmin(found.steps, 1000);
        const char *reason = "rk45 itself drifts by under ten tolerances a step";
        promise_below(t, FLEXY_KEEPS_MOMENTUM, TEXT("momentum.%dd", dim),
                      change_of(&found, MOMENTUM), 100 * accuracy,
                      "the forces sum to zero, and only their noise adds up");
        promise_below(t, FLEXY_KEEPS_ANGULAR_MOMENTUM, TEXT("angular-momentum.%dd", dim),
                      change_of(&found, ANGULAR_MOMENTUM), share, reason);
        promise_below(t, FLEXY_KEEPS_ENERGY, TEXT("energy.%dd", dim), change_of(&found, ENERGY),
                      share, reason);
    }
}

/* The step is stable for an explicit method, yet so long that one of high order shows its drift. A
 * symplectic method's energy only wavers. One that drifts errs ten times as much in ten times as
 * long, or has lost most of the vibration. */
void test_integrator_tumbling(case_run *t) {
    const double most = 1e4 * plugin_accuracy(t);
    EACH_PLUGIN_DIM(t, dim) {
        plugin_part(t, dim);
        tumble how = {&DEGREE[1], {dim, {3, 1, 1}}, &t->plugin->as.integrator, 1e-6, .step = 0.125};
        const drift brief =
            tumble_recorded(t, table_named(t->result, "integrators"), t->plugin->name, how);
        how.end = 2; /* before even explicit Euler blows up */
        const drift first = let_tumble(t, how);
        promise_below(t, FLEXY_KEEPS_MOMENTUM, TEXT("momentum.%dd", dim),
                      change_of(&first, MOMENTUM), most,
                      "the forces sum to zero, and only round-off and Newton's error add up");
        promise_below(t, FLEXY_KEEPS_ANGULAR_MOMENTUM, TEXT("angular-momentum.%dd", dim),
                      change_of(&brief, ANGULAR_MOMENTUM), most,
                      "the forces have no moment, and only round-off and Newton's error add up");
        how.end = 200;
        const drift lasting = let_tumble(t, how);
        promise_below(t, FLEXY_KEEPS_ENERGY, TEXT("energy.%dd", dim), change_of(&lasting, ENERGY),
                      fmin(3 * brief.largest[ENERGY], 0.1) + most,
                      "an error that does not drift is not three times as large after ten turns as "
                      "after one");
    }
}
