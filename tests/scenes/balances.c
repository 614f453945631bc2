/* The terms of balances.csv. */
#include "tests/support/outputs.h"

#include <string.h>

static double term(const char *name) {
    for (int row = 0; row < csv_rows("o/balances.csv"); row++)
        if (strcmp(csv_text("o/balances.csv", "term", row), name) == 0)
            return csv_number("o/balances.csv", "value", row);
    return NAN;
}

/* A bar of one cell, with a mass of 2.346. Its far end, which has half of that, is drawn out by
 * 0.34 t + 0.17 t^2, so that the strain is 0.3 at t = 1. */
TEST(each_term_of_a_motions_balances_has_its_closed_form) {
    solve_scene(
        "body: {map: [1.7*u, 0.6*v], cells: [1, 1]}\nmethod: {degree: 1, alignment: classical}\n"
        "material: {young: 13, poisson: 0, damping: 0.9, density: 2.3}\n"
        "supports: [{at: {u: 0}}, {at: {u: 1}, move: [x*(0.2*t + 0.1*t^2), 0]}]\n"
        "loads: [{gravity: [0.5, -1.3]}]\ninitial: {velocity: [0.2*x, 0]}\n"
        "analysis: {type: dynamic, end: 1, frames: 2, step: 0.05}\n",
        "");
    const double volume = 1.7 * 0.6, mass = 2.3 * volume, inertia = mass / 2 * 0.34;
    const double initial = mass / 4 * 0.34 * 0.34, kinetic = mass / 4 * 0.68 * 0.68;
    const double stored = volume * 13 * 0.3 * 0.3 / 2, dissipated = volume * 0.9 * 0.04 * 7 / 3;
    const struct {
        const char *name;
        double value;
    } exact[] = {{"load.x", 0.5 * mass},
                 {"load.y", -1.3 * mass},
                 {"reaction.x", inertia - 0.5 * mass},
                 {"reaction.y", 1.3 * mass},
                 {"inertia.x", inertia},
                 {"inertia.y", 0},
                 {"energy.initial", initial},
                 {"energy.kinetic", kinetic},
                 {"energy.stored", stored},
                 {"energy.dissipated", dissipated},
                 {"energy.work", kinetic + stored + dissipated - initial},
                 {"force.error", 0},
                 {"energy.error", 0}};
    for (int k = 0; k < LENGTH(exact); k++)
        ck_assert_msg(fabs(term(exact[k].name) - exact[k].value) < 1e-5, "%s is %.9g, not %.9g",
                      exact[k].name, term(exact[k].name), exact[k].value);
}
