/* A plug-in's method on the tumbling block, in the case `conservation`. */
#include "cases/catalogue/conservation/tumble.h"
#include "cases/harness/harness.h"

void test_plugin_tumbling(case_run *t) {
    const variant method = plugin_variant(t, 2);
    const double accuracy = plugin_accuracy(t), tolerance = fmax(1e-9, accuracy / 10);
    const int n = method.options.degree ? 2 : 4;
    EACH_PLUGIN_DIM(t, dim) {
        plugin_part(t, dim);
        tumble how = {&method, {dim, {2 * n, n, n / 2}}, .tolerance = tolerance};
        for (int q = 0; q < INVARIANTS && dim == 2; q++)
            how.history[q] = panel_series(panel_named(t, "history", q), method.pen, LINE);
        drift found = tumble_recorded(t, table_named(t->result, "schemes"), method.name, how);
        for (int q = 0; q < INVARIANTS && found.stopped; q++)
            found.largest[q] = INFINITY; /* a run that blows up keeps no promise */
        /* A rough force takes many steps, which must not earn it a looser bound. */
        const double share = 10 * tolerance * fmin(found.steps, 1000);
        const char *reason = "the integrator drifts by under ten tolerances a step";
        promise_below(t, FLEXY_KEEPS_MOMENTUM, TEXT("momentum.%dd", dim), found.largest[MOMENTUM],
                      100 * accuracy, "the forces sum to zero, so only their noise adds up");
        promise_below(t, FLEXY_KEEPS_ANGULAR_MOMENTUM, TEXT("angular-momentum.%dd", dim),
                      found.largest[ANGULAR_MOMENTUM], share, reason);
        promise_below(t, FLEXY_KEEPS_ENERGY, TEXT("energy.%dd", dim), found.largest[ENERGY], share,
                      reason);
    }
}
