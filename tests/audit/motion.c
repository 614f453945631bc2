/* Motion at any amplitude, under pulses and kinks; and the balance of energy. */
#include "tests/audit/scene.h"

#include <stdlib.h>

/* Held sideways and with nu = 0, one cell is an oscillator of stiffness E A/L and mass rho A L/2.
 */
static const char OSCILLATOR[] =
    "parameters: {L: 1.7, A: 0.3, E: 2.1e11, rho: 7850, P: 1, T: 1.1e-3}\n"
    "body: {map: [L*u, A*v], cells: [1, 1], plane: stress}\n"
    "material: {young: E, poisson: 0, density: rho}\nmethod: {degree: 1, alignment: classical}\n"
    "supports: [{at: {u: 0}}, {at: {u: 1}, fix: [y]}]\nloads: [{at: {u: 1}, force: [P, 0]}]\n"
    "analysis: {type: dynamic, end: T, frames: 3}\n"
    "probes: {s: {at: {u: 0.4, v: 0.2}, quantity: stress}, r: {at: {u: 0}, quantity: reaction}}\n";

static const char *const ADAPTIVE[] = {"rk45",           "adams", "midpoint",
                                       "implicit-euler", "euler", "rk1imp"};

TEST_EACH(a_vibration_is_right_at_any_amplitude, LENGTH(ADAPTIVE)) {
    write_text("s.yaml", OSCILLATOR);
    const double response = 1 - cos(sqrt(2 * 2.1e11 / 7850) / 1.7 * 1.1e-3);
    double first = NAN;
    for (int decade = -9; decade <= 3; decade += 6) {
        const double P = 0.7 * pow(10, decade);
        ASSERT_STATUS(shell(RUN "--set P=%.17g --set analysis.integrator=%s", P, ADAPTIVE[_i]), 0);
        ASSERT_CLOSE(last("s.xx"), P / 0.3 * response, _i < 3 ? 1e-3 : 0.01);
        first = isnan(first) ? last("r.x") / P : first;
        ASSERT_CLOSE(last("r.x") / P, first, 1e-7);
    }
}

/* The values are those of a short fixed step, which no control touches. */
TEST_EACH(a_steel_beam_under_a_small_load_has_its_stress_and_reaction, 2) {
    write_text("s.yaml",
               "parameters: {P: 1}\nbody: {map: [u, 0.02*v], cells: [4, 1], plane: stress}\n"
               "material: {young: 210e9, poisson: 0.3, density: 7850}\nmethod: {degree: 3}\n"
               "supports: [{at: {u: 0}}]\nloads: [{at: {u: 1}, force: [0, -P]}]\n"
               "analysis: {type: dynamic, end: 0.01, frames: 10}\n"
               "probes: {r: {at: {u: 0}, quantity: reaction}, e: {quantity: energy},\n"
               "  s: {at: {u: 0.1, v: 1}, quantity: stress}}\n");
    const double P = _i ? 1e-9 : 1;
    ASSERT_SOUND("--set P=%g %s", P, _i ? "" : "--set analysis.step=5e-8");
    ASSERT_CLOSE(last("s.xx"), 7138 * P, 1e-3);
    ASSERT_CLOSE(last("r.y"), 0.757 * P, 2e-3);
    ASSERT_CLOSE(last("e.elastic"), 2.96e-7 * P * P, 2e-3);
}

static const char STRUCK[] = "parameters: {t0: 1.317, d: 2.3e-4}\n"
                             "body: {map: [1.3*u*(0.6 + 0.4*u), 0.7*v], cells: [2, 2]}\n"
                             "material: {young: 100, poisson: 0.3, density: 1 + x}\n"
                             "loads: [{at: {u: 0}, traction: [0, 0]}]\n"
                             "analysis: {type: dynamic, end: 2.3, frames: 2}\n"
                             "probes: {p: {quantity: momentum}}\n";

/* Each has the impulse 0.007. The last two are a patch, and a patch that moves. */
static const char *const BLOWS[] = {
    "t0 < t < t0 + d ? 0.01/d : 0", "0.01/d*exp(-pi*((t - t0)/d)^2)",
    "0.02/d*max(0, 1 - abs(2*(t - t0)/d))", "t0 < t < t0 + d && 0.13 < v < 0.33 ? 0.05/d : 0",
    "t0 < t < t0 + d && abs(v - 0.2 - 0.5*(t - t0)/d) < 0.1 ? 0.05/d : 0"};

TEST_EACH(a_blow_of_a_ten_thousandth_of_the_run_gives_its_impulse, 3 * LENGTH(BLOWS)) {
    write_text("s.yaml", STRUCK);
    ASSERT_STATUS(shell(RUN "--set 'loads.0.traction=[\"%s\", 0]' --set analysis.integrator=%s %s",
                        BLOWS[_i / 3], ADAPTIVE[_i % 3],
                        _i % 3 == 2 ? "--set material.damping=5" : ""),
                  0);
    ASSERT_CLOSE(last("p.x"), 0.007, _i % 3 == 2 ? 1e-3 : 1e-4);
}

TEST(a_longest_step_finds_a_blow_past_that_limit) {
    write_text("s.yaml", STRUCK);
    ASSERT_SOUND(
        "--set 'loads.0.traction=[\"%s\", 0]' --set d=3e-5 --set analysis.longest_step=2e-5",
        BLOWS[0]);
    ASSERT_CLOSE(last("p.x"), 0.007, 1e-4);
}

TEST(a_blow_that_may_have_been_missed_is_named) {
    write_text("s.yaml", STRUCK);
    ASSERT_STATUS(shell(RUN "--set 'loads.0.traction=[\"%s\", 0]' --set d=1e-8", BLOWS[3]), 0);
    ASSERT_CONTAINS(warning_of("load"), "longest_step");
    ASSERT_STATUS(
        shell(RUN "--set 'loads.0.traction=[\"%s\", 0]' --set analysis.step=0.01", BLOWS[1]), 0);
    ASSERT_CONTAINS(warning_of("step"), "loads.0 changes too fast for the fixed step");
}

TEST(a_fixed_step_lands_on_a_switch) {
    write_text("s.yaml", STRUCK);
    ASSERT_STATUS(
        shell(RUN "--set 'loads.0.traction=[\"%s\", 0]' --set analysis.step=0.002", BLOWS[0]), 0);
    ASSERT_CLOSE(last("p.x"), 0.007, 1e-7);
}

/* Every node is held, so the reaction is the mass, 1.7 * 0.6 * 2.3, times the acceleration. */
TEST(at_a_kink_the_reaction_is_that_of_the_motion_before_it) {
    write_text(
        "s.yaml",
        "body: {map: [1.7*u, 0.6*v], cells: [1, 1]}\nmethod: {degree: 1}\n"
        "material: {young: 3, poisson: 0.2, density: 2.3}\n"
        "parameters: {a: 0.11}\nsupports:\n"
        "  - {at: {u: 0}, move: [\"t < 0.3 ? a*t^2/2 : 0.045*a - t + 0.3\", 0]}\n"
        "  - {at: {u: 1}, move: [\"t < 0.3 ? a*t^2/2 : 0.045*a - t + 0.3\", 0]}\n"
        "analysis: {type: dynamic, end: 0.9, frames: 9}\n"
        "probes: {r: {at: {u: 0}, quantity: reaction}, v: {at: {u: 1}, quantity: velocity}}\n");
    ASSERT_SOUND();
    for (int row = 0; row <= 9; row++) {
        ASSERT_NEAR(csv_number("o/probes.csv", "r.x", row), row <= 3 ? 1.173 * 0.11 : 0, 1e-6);
        ASSERT_NEAR(csv_number("o/probes.csv", "v.x", row), row <= 3 ? 0.011 * row : -1, 1e-7);
    }
}

static const char DROPPED[] =
    "body: {map: [1.2*u + 0.1*v, 0.8 + 0.9*v], cells: [2, 2]}\n"
    "material: {young: 1000, poisson: 0.3, density: 1.4}\n"
    "loads: [{gravity: [0, -1]}, {floor: {height: 0}}]\n"
    "analysis: {type: dynamic, end: 2, integrator: midpoint, step: 0.05}\n";

TEST(created_energy_is_a_warning_everywhere_and_a_failure_when_strict) {
    write_text("s.yaml", DROPPED);
    const outcome run = shell(RUN);
    ASSERT_STATUS(run, 0);
    ASSERT_CONTAINS(run.err, "warning: s.yaml: energy was created");
    ASSERT_CONTAINS(warning_of("energy"), "shorten the step");
    ASSERT_CONTAINS(read_text("o/warnings.csv"), "kind,time,message\n");
    ASSERT_CONTAINS(read_text("o/index.html"), "energy was created");
    ASSERT_STATUS(shell(RUN "--strict"), 3);
    const char *study = "flexy study s.yaml --vary analysis.end=1,2 --no-figures";
    ASSERT_STATUS(shell("%s --out t", study), 0);
    ASSERT_NEAR(csv_number("t/study.csv", "warnings", 0), 0, 0);
    ck_assert(csv_number("t/study.csv", "warnings", 1) >= 1);
    ASSERT_STATUS(shell("%s --strict --out u", study), 3);
    const char *verify = "flexy verify v.yaml --no-figures --out v";
    shell("(cat s.yaml; echo 'probes: {c: {quantity: centre}}'; "
          "echo 'expect: {c.y: {time: 1, value: 0.75, rtol: 1e-6}}') >v.yaml");
    ASSERT_STATUS(shell("%s", verify), 0);
    ASSERT_CONTAINS(read_text("v/v/warnings.csv"), "energy was created");
    ASSERT_STATUS(shell("%s --strict", verify), 3);
    ASSERT_SOUND("--set analysis.end=1");
    ck_assert(!file_exists("o/warnings.csv"));
}

TEST(a_motion_that_overflows_is_a_failure) {
    write_text("s.yaml", OSCILLATOR);
    const outcome run = shell(RUN "--set analysis.step=2e-3 --set T=0.16");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "stops being finite");
}

static double term(const char *name) {
    for (int row = 0; row < csv_rows("o/balances.csv"); row++)
        if (strcmp(csv_text("o/balances.csv", "term", row), name) == 0)
            return csv_number("o/balances.csv", "value", row);
    return NAN;
}

/* A sudden load does twice the work that stays stored, and damping takes the rest. */
TEST_EACH(the_balances_of_a_damped_bar_are_those_of_theory, 2) {
    write_text("s.yaml", OSCILLATOR);
    ASSERT_SOUND("--set P=4e3 --set material.damping=5e7 --set T=0.01 %s",
                 _i ? "--set 'loads.0.force=[P*(t > 1e-3), 0]'" : "");
    const double stored = 4e3 * 4e3 * 1.7 / (2 * 2.1e11 * 0.3);
    ASSERT_CLOSE(term("energy.work"), 2 * stored, 1e-5);
    ASSERT_CLOSE(term("energy.stored"), stored, 1e-5);
    ASSERT_CLOSE(term("energy.dissipated"), stored, 1e-5);
    ASSERT_CLOSE(term("load.x"), 4e3, 1e-12);
    ASSERT_CLOSE(term("reaction.x"), -4e3, 1e-5);
    ASSERT_NEAR(term("inertia.x"), 0, 0.1);
}

TEST(a_first_order_integrator_owns_up_to_what_it_damps) {
    write_text("s.yaml", OSCILLATOR);
    ASSERT_STATUS(shell(RUN "--set analysis.integrator=implicit-euler --set T=0.02"), 0);
    ASSERT_CONTAINS(warning_of("energy"), "energy was lost");
    ASSERT_CONTAINS(warning_of("step"), "add up");
}

TEST(a_support_that_jumps_or_never_holds_is_named) {
    write_text("s.yaml", OSCILLATOR);
    ASSERT_STATUS(shell(RUN "--set 'supports.1={at: {u: 1}, move: [1e-5, 0], until: 0}'"), 0);
    ASSERT_CONTAINS(warning_of("support"), "its move does nothing");
    ASSERT_STATUS(shell(RUN "--set 'supports.1={at: {u: 1}, move: [1e-5, 0], until: 5e-4}'"), 0);
    ASSERT_CONTAINS(warning_of("support"), "jumps at t = 0,");
    ASSERT_STATUS(shell(RUN "--set 'supports.1={at: {u: 1}, move: [1e-5*(t > 3e-4), 0]}'"), 0);
    ASSERT_CONTAINS(warning_of("support"), "jumps at t = 0.0003,");
    ASSERT_SOUND("--set 'supports.1={at: {u: 1}, move: [t/100, 0], until: 5e-4}'");
}

TEST(a_vast_explicit_run_says_so_and_stops_at_the_first_interrupt) {
    const outcome run = shell(
        "flexy run plate-modes --set 'analysis={type: dynamic, end: 1}' --no-figures --no-frames "
        "--set 'loads=[{gravity: [0, 0, -9.8]}]' --out o 2>said & "
        "while kill -0 $! && ! grep -q warning: said; do sleep 0.1; done; kill $!; wait $!");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(warning_of("cost"), "analysis.integrator to midpoint");
    const double steps = strtod(strstr(warning_of("cost"), "about ") + strlen("about "), NULL);
    const double step = strtod(strstr(warning_of("cost"), "step to ") + strlen("step to "), NULL);
    ASSERT_NEAR(steps * step, 1, 0.1);
    ASSERT_CONTAINS(read_text("said"), "interrupted");
}
