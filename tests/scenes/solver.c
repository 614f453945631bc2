/* The key `method.solver`. */
#include "tests/support/outputs.h"

#include <string.h>

/* A bar that hangs under its own weight stretches by rho g L^2 / 2E. */
static const char BAR[] =
    "body: {map: [1.9*u*(1 + u)/2, 0.7*v, 0.6*w], cells: [5, 3, 2]}\n"
    "material: {young: 530, poisson: 0, density: 2.3}\nmethod: {alignment: classical}\n"
    "supports: [{at: {u: 0}}]\nloads: [{gravity: [0.4, 0, 0]}]\n"
    "probes: {tip: {quantity: displacement, at: {u: 1}}}\n";

static outcome run_bar(const char *solver) {
    write_text("s.yaml", BAR);
    return shell("flexy run s.yaml --out o --no-figures --no-frames --set method.solver=%s",
                 solver);
}

TEST_EACH(each_solver_stretches_the_bar_and_multigrid_is_named, 3) {
    static const char *const solvers[] = {"automatic", "direct", "multigrid"};
    const outcome run = run_bar(solvers[_i]);
    ASSERT_STATUS(run, 0);
    ck_assert((strstr(run.out, "Multigrid solved") != NULL) == (_i == 2));
    ASSERT_NEAR(probe_cell("tip.x", -1) / (2.3 * 0.4 * 1.9 * 1.9 / (2 * 530)), 1, 1e-9);
}

TEST(an_unknown_solver_is_refused_with_the_right_name) {
    const outcome run = run_bar("multigird");
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, "multigrid");
}
