/* What `verify` says of plug-ins that have one fault each. */
#include "tests/support/shell.h"

#include <stdlib.h>
#include <string.h>

#define COMPILE "cc -O2 -shared -fPIC -I\"$SOURCE/solver/include\" -o p.so -x c "

static void build_rubber(const char *fault, const char *name) {
    ASSERT_STATUS(shell(COMPILE "-DFAULT=%s -DNAME='\"%s\"' \"$SOURCE/tests/plugins/rubber.inc\"",
                        fault, name),
                  0);
}

static const char *broken_promises(void) {
    return shell("grep ,BROKEN, o/plugin-verdicts/properties.csv | cut -d, -f2").out;
}

static int lines_in(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

/* Under a built-in law's name, whose reference must not be applied to it. */
TEST(a_sound_law_has_a_short_verdict_and_no_built_in_method_is_run) {
    build_rubber("NONE", "arap");
    const outcome run = shell("flexy verify --quick --plugin p.so --out o");
    ASSERT_STATUS(run, 0);
    ASSERT_CONTAINS(run.out, "The law arap breaks no promise; 7 were tested.");
    ASSERT_BELOW(lines_in(run.out), 24);
    ASSERT_CONTAINS(read_text("o/plugin-verdicts/properties.csv"),
                    "arap,recovers,\"holds, not promised\"");
    ck_assert_str_eq(shell("sed 1d o/checks.csv | grep -vc ',plugin\\.arap\\.'").out, "0\n");
}

/* The fault, the promise that it breaks, and where. With λ − μ for λ, a sheet of ν = 0.3 has −1/13.
 */
static const char *const LAWS[][3] = {
    {"SIGN_IN_TANGENT", "exact tangent", "entry yz of the variation along F's entry"},
    {"TERM_LOST_FROM_TANGENT", "exact tangent", "against differences at F = ["},
    {"WRONG_MODULUS", "hookean", "Poisson's ratio is -0.07692, and should be 0.3"},
    {"SIZE_OF_J", "exact tangent", "the stress jumps as det F changes sign"},
    {"WRONG_ENERGY", "keeps energy", "of the stress is "}};

TEST_EACH(one_fault_in_a_law_breaks_one_promise_and_says_where, LENGTH(LAWS)) {
    build_rubber(LAWS[_i][0], "rubber");
    const outcome run = shell("flexy verify --quick --plugin p.so --out o");
    ASSERT_STATUS(run, 1);
    ck_assert_str_eq(broken_promises(), formatted("%s\n", LAWS[_i][1]));
    ck_assert(!strstr(run.out, "perhaps") && !strstr(run.out, "nan"));
    ASSERT_CONTAINS(run.out, LAWS[_i][2]);
    ASSERT_BELOW(lines_in(run.out), 24);
    ck_assert_int_eq(strstr(run.out, "ends as a mirror image") != NULL,
                     strcmp(LAWS[_i][0], "SIZE_OF_J") == 0);
}

TEST(a_fault_that_spoils_everything_is_laid_to_the_first_property) {
    build_rubber("TRANSPOSED", "rubber");
    const outcome run =
        shell("flexy verify rigid-rotation tangent --only-plugins --quick --plugin p.so --out o");
    ASSERT_STATUS(run, 1);
    ck_assert_str_eq(broken_promises(), "invariant\n");
    ASSERT_CONTAINS(run.out, "missed, perhaps through invariant");
    ASSERT_CONTAINS(run.out, "on node ");
    ASSERT_CONTAINS(run.out, "Not tested: hookean, keeps angular momentum, order.");
}

TEST(an_extractor_that_fails_on_inverted_bodies_breaks_its_promise_to_recover) {
    ASSERT_STATUS(shell("sed 's/= FLEXY_PROPER/= FLEXY_RECOVERS | FLEXY_POLAR/' "
                        "\"$SOURCE/cases/examples/qr.c\" | " COMPILE "- -lm"),
                  0);
    outcome run = shell("flexy verify inversion --only-plugins --quick --plugin p.so --out o");
    ASSERT_STATUS(run, 1);
    ASSERT_CONTAINS(run.out, "released from the stretches (1, -0.5), it ends deformed");
    run = shell("flexy verify extractors --only-plugins --quick --plugin p.so --out o");
    ASSERT_CONTAINS(run.out, " of R is ");
    ck_assert(!strstr(run.out, "released")); /* the screen is of this run alone */
}

/* Its grid's dispersion is 1.4% at the finest level of `waves`, which is no fault either. */
TEST(an_inexact_tangent_that_is_not_promised_costs_no_verdict) {
    ASSERT_STATUS(shell(COMPILE "\"$SOURCE/tests/plugins/warping.inc\" -lm"), 0);
    ASSERT_STATUS(
        shell("flexy verify patch tangent waves --only-plugins --quick --plugin p.so --out o"), 0);
    const char *properties = read_text("o/plugin-verdicts/properties.csv");
    ASSERT_CONTAINS(properties, "warping,uniform,kept");
    ASSERT_CONTAINS(properties, "warping,hookean,kept");
    ASSERT_CONTAINS(properties, "warping,exact tangent,\"missed, not promised\"");
}

/* A ring that hangs from three edges. Newton's method does not converge with R K R^T. */
TEST(an_inexact_tangent_that_is_not_promised_costs_no_solution) {
    ASSERT_STATUS(shell(COMPILE "\"$SOURCE/tests/plugins/warping.inc\" -lm"), 0);
    write_text("s.yaml",
               "body: {map: [(0.6+0.5*v)*cos(2*pi*u), 0.3*w, (0.6+0.5*v)*sin(2*pi*u)], cells: [16, "
               "2, 1], periodic: [u]}\n"
               "material: {young: 30, poisson: 0.3}\nmethod: {scheme: simplex}\n"
               "supports: [{at: {v: 1, u: 0.375}}, {at: {v: 1, u: 0.5}}, {at: {v: 1, u: 0.625}}]\n"
               "loads: [{gravity: [0, 0, -1]}]\nprobes: {tip: {at: {u: 0, v: 1}, quantity: "
               "displacement}}\n");
    ASSERT_STATUS(shell("flexy run s.yaml --no-figures --out ours"), 0);
    ASSERT_STATUS(
        shell("flexy run s.yaml --plugin p.so --set method.scheme=warping --no-figures --out o"),
        0);
    ASSERT_NEAR(csv_number("o/probes.csv", "tip.z", -1), csv_number("ours/probes.csv", "tip.z", -1),
                1e-8);
}

static outcome verify_verlet(const char *edit) {
    write_text("edit.sed", edit);
    ASSERT_STATUS(shell("sed -f edit.sed \"$SOURCE/cases/examples/verlet.c\" | " COMPILE "-"), 0);
    return shell("flexy verify --quick --plugin p.so --out o");
}

TEST(verlet_is_symplectic_and_stable_up_to_two_radians_a_step) {
    ASSERT_STATUS(verify_verlet(""), 0);
    ASSERT_NEAR(
        strtod(shell("grep stable.limit o/integrators/plugins.csv | sed 's/.*limit,//'").out, NULL),
        2, 0.01);
    ASSERT_CONTAINS(read_text("o/plugin-verdicts/properties.csv"),
                    "verlet,damped order 2,\"missed, not promised\"");
}

/* The edit of verlet.c, the promise that it breaks, and where. */
static const char *const INTEGRATORS[][3] = {
    {"s/t + h, u/t, u/", "order 2", "at an order of 1.00 for 2"},
    {"s/order = 2/order = 3/", "order 3", "at an order of 2.00 for 3"},
    {"s/FLEXY_KEEPS_ENERGY/& | FLEXY_STABLE/", "stable", "at ωh = 2.5"},
    {"s/FLEXY_KEEPS_ENERGY/& | FLEXY_DAMPED_ORDER/", "damped order 2", "order.damped is "},
    {"s/mass.i./mass[0]/", "keeps momentum", "the free block's momentum along"},
    {"s/u.i. += h \\* v.i./&, v[i] *= 1 - h * h * h * h/; s/FLEXY_KEEPS_[A-Z_]*MOMENTUM/0/g",
     "keeps energy", "energy is "}};

TEST_EACH(one_fault_in_an_integrator_breaks_one_promise, LENGTH(INTEGRATORS)) {
    const outcome run = verify_verlet(INTEGRATORS[_i][0]);
    ASSERT_STATUS(run, 1);
    ck_assert_str_eq(broken_promises(), formatted("%s\n", INTEGRATORS[_i][1]));
    ASSERT_CONTAINS(run.out, INTEGRATORS[_i][2]);
}

/* The edit of verlet.c, and the cause. */
static const char *const STEPS[][2] = {
    {"s/return true/return t < 0.0015/", "verlet gave up the step from t = 0.002"},
    {"s/return true/return *u = __builtin_nan(\"\"), true/",
     "step() of the integrator verlet returned NaN"},
    {"s/return true/for (;;) motion->force(motion, t, u, v, f)/",
     "step() of the integrator verlet hangs"},
    {"s/return true/__builtin_abort()/", "step() of the integrator verlet crashed"}};

TEST_EACH(an_integrator_that_fails_is_status_3_with_the_cause, LENGTH(STEPS)) {
    write_text("edit.sed", STEPS[_i][0]);
    write_text("s.yaml",
               "body: {map: [1.3*u, 0.6*v], cells: [1, 1]}\nmaterial: {young: 3, poisson: 0.2}\n"
               "analysis: {type: dynamic, end: 1, integrator: verlet}\n");
    ASSERT_STATUS(shell("sed -f edit.sed \"$SOURCE/cases/examples/verlet.c\" | " COMPILE "-"), 0);
    outcome run = shell("flexy run s.yaml --plugin p.so --no-figures --out o");
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, "give analysis.step");
    run = shell("flexy run s.yaml --set analysis.step=0.001 --plugin p.so --time-limit 0.3 "
                "--no-figures --out o");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, STEPS[_i][1]);
}
