/* A plug-in's method in the tests of a materials laboratory, in the case `laws`. */
#include "cases/catalogue/laws/material_test.h"
#include "cases/harness/harness.h"

static deviation modulus_deviation(const char *name, double found, double given) {
    return (deviation){fabs(found - given), phrase_of("in a slight pull along x, %s %.80s", name,
                                                      both_values(found, given).text)};
}

/* Young's modulus and Poisson's ratio from a central difference, whose step balances the plug-in's
 * noise against a nonlinearity of up to a hundred times the square of the strain. */
static void small_strain(case_run *t, const variant *own, int dim) {
    const double strain = cbrt(plugin_accuracy(t));
    const uniaxial_state longer = pull(t, (refinement_level){own, dim, 2}, 0.3, 1 + strain);
    const uniaxial_state shorter = pull(t, (refinement_level){own, dim, 2}, 0.3, 1 - strain);
    const double young = (longer.force - shorter.force) / (2 * strain);
    const double poisson = (shorter.lateral - longer.lateral) / (2 * strain);
    promise_below(t, FLEXY_HOOKEAN, TEXT("moduli.%dd", dim),
                  worse_deviation(modulus_deviation("Young's modulus", young, 1),
                                  modulus_deviation("Poisson's ratio", poisson, 0.3)),
                  100 * strain * strain, "a slight pull shows the material's own E and ν");
}

/* The probed stress is ours, and says nothing of a force routine. */
static void curves(case_run *t, const variant *own) {
    json_t *pulled = panel_series(panel_named(t, "curves-plot", 0), own->pen, MARKED_LINE);
    json_t *sheared = t->plugin->kind == PLUGIN_SCHEME
                          ? NULL
                          : panel_series(panel_named(t, "curves-plot", 1), own->pen, MARKED_LINE);
    for (int k = 0; k <= 8 && pulled; k++) {
        const matrix F = {{{1, k / 8.0, 0}, {0, 1, 0}, {0, 0, 1}}};
        const double stretch = 0.75 + k / 12.0;
        series_point(pulled, stretch, pull(t, (refinement_level){own, 3, 2}, 0.3, stretch).force);
        if (sheared)
            series_point(sheared, F.m[0][1],
                         stress_under(t, (refinement_level){own, 3, 1}, F).v[1]);
    }
}

static void hanging_bar(case_run *t, const variant *own) {
    const int dim = plugin_first_dim(t);
    const char *equals = t->plugin->traits.equals;
    const exact_solid solid = {equals                       ? exact_law_named(equals)
                               : plugin_is_aligned_hooke(t) ? exact_law_named("hooke")
                                                            : NULL,
                               dim, solid_constants(1, 0)};
    const double length = hang(t, (refinement_level){own, dim, 32}, 0.5);
    table_row(table_named(t->result, "hanging"), "%s %.5f %.5f", own->name, length,
              solid.law ? hanging_stretch(&solid, 0.5) : NAN);
    plugin_measured(t, "hanging", length, "the bar's length");
}

void test_plugin_moduli(case_run *t) {
    const variant own = plugin_variant(t, 1);
    EACH_PLUGIN_DIM(t, dim) {
        small_strain(t, &own, dim);
    }
    if (plugin_last_dim(t) == 3)
        curves(t, &own);
    hanging_bar(t, &own);
}
