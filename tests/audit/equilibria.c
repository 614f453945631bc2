/* Statics and modes: thin bodies, instability, limit points, locking. */
#include "tests/audit/scene.h"

/* Its bending stiffness is B, and k scales a thrust of B/L^2. */
static const char STRIP[] =
    "parameters: {L: 1.3, H: 0.005, E: 7e10, rho: 2700, B: E*H^3/12, k: 1, P: k*B/L^2}\n"
    "body: {map: [L*u*(0.7 + 0.3*u), H*(v - 0.5)], cells: [8, 2], plane: stress}\n"
    "material: {young: E, poisson: 0, density: rho}\nmethod: {degree: 4}\n"
    "supports: [{at: {u: 0}}]\nprobes: {tip: {at: {u: 1}, quantity: displacement}}\n";

static double beam_frequency(double root, double H) {
    return root * root / (2 * M_PI * 1.3 * 1.3) * sqrt(7e10 * H * H / 12 / 2700);
}

TEST_EACH(a_foil_has_the_frequencies_and_deflection_of_a_beam, 3) {
    const double H = 1.3e-3 / pow(5, _i);
    write_text("s.yaml", STRIP);
    ASSERT_SOUND("--set H=%g --set 'analysis={type: modes, count: 2}'", H);
    ASSERT_CLOSE(frequency(1), beam_frequency(1.8751041, H), 1e-4);
    ASSERT_CLOSE(frequency(2), beam_frequency(4.6940911, H), 1e-4);
    ASSERT_SOUND("--set H=%g --set 'analysis={type: modes, count: 4}' --set supports=[]", H);
    ASSERT_CLOSE(frequency(4), beam_frequency(4.7300407, H), 1e-4);
    ASSERT_SOUND("--set H=%g --set 'loads=[{at: {u: 1}, force: [0, 2*P]}]'", H);
    ASSERT_CLOSE(last("tip.y"), 1.3 * 0.4934574804, 1e-4); /* the elastica */
}

TEST(a_scheme_that_cannot_keep_a_foils_digits_says_so) {
    write_text("s.yaml", STRIP);
    ASSERT_STATUS(
        shell(RUN "--set H=1e-5 --set method.scheme=nodal --set body.cells=[400,2] "
                  "--set material.poisson=0.3 --set 'analysis={type: modes, count: 1}' --strict"),
        3);
}

/* Held along both edges, it shears across its width at sqrt(mu/rho)/2, and a little faster for each
 * half wave along its length. */
TEST(clustered_modes_are_told_apart_whatever_the_count) {
    write_text("s.yaml", "body: {map: [310*u, v], cells: [130, 2]}\nmethod: {degree: 3}\n"
                         "material: {young: 2.6, poisson: 0.3}\n"
                         "supports: [{at: {v: 0}}, {at: {v: 1}}, {at: {u: 0}}, {at: {u: 1}}]\n"
                         "analysis: {type: modes, count: 3}\n");
    ASSERT_SOUND();
    const double first = frequency(1), gap = frequency(2) - first;
    ASSERT_CLOSE(first, 0.5, 1e-4);
    ASSERT_CLOSE(frequency(3) - first, gap * 8 / 3, 0.01);
    ASSERT_SOUND("--set 'material.density=1 + 0.5*(abs(x - 100) < 2)' --set analysis.count=5");
    ck_assert(frequency(1) < 0.49);
    ASSERT_CLOSE(frequency(5), 0.5, 1e-3);
}

TEST(a_square_column_has_each_frequency_twice) {
    write_text("s.yaml", "body: {map: [1.3*u, 0.02*v, 0.02*w], cells: [4, 1, 1]}\n"
                         "material: {young: 7e10, poisson: 0, density: 2700}\nmethod: {degree: 4}\n"
                         "supports: [{at: {u: 0}}]\nanalysis: {type: modes, count: 4}\n");
    ASSERT_SOUND();
    for (int mode = 1; mode <= 4; mode++)
        ASSERT_CLOSE(frequency(mode), beam_frequency(mode < 3 ? 1.8751041 : 4.6940911, 0.02), 2e-3);
}

/* A cantilever buckles at (2 n - 1)^2 pi^2/4: 2.47, 22.2, 61.7 and 121. */
TEST_EACH(no_growing_mode_is_skipped, 2 * 3) {
    const int growing = 1 + _i / 2;
    write_text("s.yaml", STRIP);
    ASSERT_STATUS(
        shell(RUN "--set k=%d --set 'analysis={type: modes, count: 4}' --set 'loads=[{at: {u: 1}, "
                  "force: [-P, 0]}, {at: {v: 1}, pressure: 0, follow: %s}]'",
              (int[]){22, 61, 120}[_i / 2], _i % 2 ? "true" : "false"),
        0);
    ASSERT_NEAR(frequency(growing), 0, 0);
    ck_assert(frequency(growing + 1) > 0);
    ASSERT_CONTAINS(warning_of("unstable"), "the last equilibrium is unstable");
}

TEST_EACH(becks_column_flutters_past_20_05, 2) {
    write_text("s.yaml", STRIP);
    const char *thrust = "--set 'loads=[{at: {u: 1}, pressure: P/H, follow: true}]'";
    const char *type = _i ? "modes" : "static";
    ASSERT_SOUND("--set k=19.9 %s --set analysis.type=%s", thrust, type);
    ASSERT_STATUS(shell(RUN "--set k=20.2 %s --set analysis.type=%s", thrust, type), 0);
    ASSERT_CONTAINS(warning_of("flutter"), "unstable by flutter");
}

TEST(a_free_ring_is_unstable_past_three_times_its_stiffness) {
    write_text("s.yaml",
               "parameters: {R: 1.7, H: 0.01, k: 1}\nmaterial: {young: 3e6, poisson: 0}\n"
               "body: {map: [(R + H*(v - 0.5))*cos(2*pi*u), (R + H*(v - 0.5))*sin(2*pi*u)],\n"
               "  cells: [14, 1], periodic: [u], plane: stress}\nmethod: {degree: 6}\n"
               "loads: [{at: {v: 1}, pressure: k*3e6*H^3/12/R^3, follow: true}]\n");
    ASSERT_SOUND("--set k=2.9");
    for (int k = 0; k < 2; k++) {
        ASSERT_STATUS(shell(RUN "--set k=%g", k ? 20 : 3.1), 0);
        ASSERT_CONTAINS(warning_of("unstable"), "the last equilibrium is unstable");
    }
}

TEST(modes_ignore_an_initial_position_that_is_no_equilibrium) {
    write_text("s.yaml", STRIP);
    ASSERT_SOUND("--set 'analysis={type: modes, count: 1}' --set 'initial.position=[1.1*x, y]'");
    ASSERT_CLOSE(frequency(1), beam_frequency(1.8751041, 0.005), 1e-4);
}

/* Half of von Mises's truss, of rise h, whose load peaks at E A (h/L)^3 / (3 sqrt 3). */
static const char TRUSS[] =
    "parameters: {h: 0.02, k: 2}\n"
    "body: {map: [u - h*0.1*(v - 0.5), h*u + 0.1*(v - 0.5)], cells: [1, 2], plane: stress}\n"
    "material: {young: 1e6, poisson: 0}\nmethod: {degree: 3}\n"
    "supports: [{at: {u: 0, v: 0.5}}, {at: {u: 1, v: 0.5}, fix: [x]}]\n"
    "loads: [{at: {u: 1}, force: [0, -k*1e5*h^3/sqrt(27)]}]\n"
    "probes: {top: {at: {u: 1, v: 0.5}, quantity: displacement}}\n";

/* The pins give a little, so the peak is that of the bar's own measured stiffness. */
TEST_EACH(a_limit_point_is_named_however_far_past_it_the_load_is, 2 * 4) {
    write_text("s.yaml", TRUSS);
    ASSERT_STATUS(shell(RUN "--set k=1e-6"), 0);
    const double share = 1e-6 * 0.02 / sqrt(27) / -last("top.y");
    const double k = share * (double[]){1.3, 3, 8, 40}[_i % 4];
    const outcome run = shell(RUN "--strict --set k=%.17g --set method.alignment=%s", k,
                              _i < 4 ? "local" : "global");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "limit point");
    const bool has_jumped = *warning_of("jump");
    ASSERT_CLOSE(k * (has_jumped ? csv_number("o/warnings.csv", "time", 0) : last("time")), share,
                 0.02);
    if (!has_jumped)
        ASSERT_CLOSE(last("top.y"), -0.02 * (1 - 1 / sqrt(3)), 0.25);
}

static const char CHANNEL[] =
    "parameters: {p: 1}\nbody: {map: [1.3*u*(0.7 + 0.3*u), 0.4*v], cells: [1, 1]}\n"
    "material: {young: 1000, poisson: 0}\n"
    "supports: [{at: {u: 0}, fix: [x]}, {at: {v: 0}, fix: [y]}, {at: {v: 1}, fix: [y]}]\n"
    "loads: [{at: {u: 1}, traction: [-p, 0]}]\n"
    "probes: {end: {at: {u: 1}, quantity: position}}\n";

TEST(a_body_that_ends_inside_out_is_named) {
    write_text("s.yaml", CHANNEL);
    ASSERT_STATUS(shell(RUN "--set p=3100"), 0);
    ASSERT_CONTAINS(warning_of("inverted"), "inside out");
}

/* St Venant and Kirchhoff's bar bears E/sqrt(27) at the most. */
TEST(a_law_that_collapses_is_named_with_the_last_equilibrium) {
    write_text("s.yaml", CHANNEL);
    const outcome run = shell(RUN "--set p=250 --set material.law=stvk --set method.degree=1");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "the law stvk collapses");
    ASSERT_CONTAINS(run.err, "a stretch of 0.58");
    ASSERT_CLOSE(250 * last("time"), 1000 / sqrt(27), 1e-3);
    ASSERT_CLOSE(last("end.x"), 1.3 / sqrt(3), 0.02);
}

TEST(a_scene_sets_newtons_tolerance_and_iterations) {
    write_text("s.yaml", STRIP);
    const char *bent = "--set 'loads=[{at: {u: 1}, force: [0, 2*P]}]'";
    const outcome run = shell(RUN "%s --set analysis.iterations=1", bent);
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "did not converge in 1 iteration; raise analysis.iterations");
    ASSERT_STATUS(shell(RUN "%s --set analysis.tolerance=2", bent), 2);
    write_text("s.yaml", CHANNEL);
    const char *crushed = "--set p=180 --set material.law=stvk --set method.degree=1";
    ASSERT_SOUND("%s", crushed);
    ASSERT_STATUS(shell(RUN "%s --set analysis.tolerance=0.9", crushed), 0);
    ASSERT_CONTAINS(warning_of("balance"), "tighten analysis.tolerance");
}

TEST(a_scheme_that_loses_momentum_is_out_of_balance) {
    write_text("s.yaml", STRIP);
    ASSERT_STATUS(shell(RUN "--set H=0.2 --set method.alignment=global --set 'loads=[{at: {u: 1}, "
                            "force: [0, 2*P]}]'"),
                  0);
    ASSERT_CONTAINS(warning_of("balance"),
                    "moments of loads, reactions and inertia are out of balance");
}

TEST(a_strain_that_is_lost_beside_a_rigid_move_is_named) {
    write_text("s.yaml", CHANNEL);
    ASSERT_SOUND("--set p=1e-11");
    ASSERT_STATUS(shell(RUN "--set p=1e-11 --set supports.0.move=[7,0]"), 0);
    ASSERT_CONTAINS(warning_of("round-off"), "stresses and reactions are unreliable");
}

TEST(a_thin_body_on_cells_of_low_degree_locks) {
    write_text("s.yaml", STRIP);
    ASSERT_STATUS(shell(RUN "--set method.degree=1 --set 'loads=[{at: {u: 1}, force: [0, P/10]}]'"),
                  0);
    ASSERT_CONTAINS(warning_of("locking"), "tip.y changes by");
    const char *alone = formatted("%s", warning_of("locking"));
    ASSERT_STATUS(shell(RUN "--set method.degree=1 --set 'loads=[{at: {u: 1}, force: [0, P/10]}]' "
                            "--set 'probes={root: {at: {u: 0}, quantity: displacement}, tip: {at: "
                            "{u: 1}, quantity: displacement}}'"),
                  0);
    ck_assert_str_eq(warning_of("locking"), alone);
    ASSERT_STATUS(shell(RUN "--set method.degree=2 --set 'analysis={type: modes, count: 2}'"), 0);
    ck_assert(frequency(2) > 1.01 * beam_frequency(4.6940911, 0.005));
    ASSERT_CONTAINS(warning_of("locking"), "frequency.2 changes by");
}

TEST(a_curved_foil_whose_modes_lock_with_a_smooth_stress_says_so) {
    write_text(
        "s.yaml",
        "parameters: {R: 1.35, H: 3.1e-4, a: 0.74}\n"
        "body: {map: [(R + H*(v - 0.5)*(1 + 0.35*u))*sin(a*u), "
        "(R + H*(v - 0.5)*(1 + 0.35*u))*cos(a*u) - R], cells: [5, 2]}\n"
        "material: {young: 4.1, poisson: 0, density: 95*(1 + 2*u + v)}\n"
        "method: {degree: 4}\nsupports: [{at: {u: 0}}]\nanalysis: {type: modes, count: 4}\n");
    ASSERT_SOUND("--set method.degree=6 --set body.cells=[10,1]");
    const double converged = frequency(4);
    ASSERT_STATUS(shell(RUN), 0);
    ck_assert(frequency(4) > 1.01 * converged);
    ASSERT_CONTAINS(warning_of("locking"), "frequency.4 changes by");
}

/* The balances hold on both grids, so only the second solve can tell. */
TEST_EACH(finite_differences_that_miss_a_thin_beams_deflection_say_so, 2) {
    write_text("s.yaml", STRIP);
    ASSERT_STATUS(shell(RUN "--set 'method={scheme: nodal}' --set H=0.05 --set body.cells=[600,%d] "
                            "--set 'loads=[{at: {u: 1}, force: [0, P/1000]}]'",
                        _i ? 20 : 4),
                  0);
    const double error = fabs(last("tip.y") / (1.3 / 3000) - 1);
    ck_assert(_i ? error < 0.01 : error > 0.1);
    ck_assert_int_eq(*warning_of("locking") != 0, !_i);
}

TEST_EACH(lames_stress_is_right_or_flagged_as_the_tube_grows_incompressible, 4) {
    write_text(
        "s.yaml",
        "body: {map: [(2 + 3*u)*cos(pi*v/2), (2 + 3*u)*sin(pi*v/2)], cells: [5, 6]}\n"
        "material: {young: 1000, poisson: 0.3}\nmethod: {degree: 4, alignment: classical}\n"
        "supports: [{at: {v: 0}, fix: [y]}, {at: {v: 1}, fix: [x]}]\n"
        "loads: [{at: {u: 0}, pressure: 1}]\nprobes: {s: {at: {u: 0, v: 0}, quantity: stress}}\n");
    ASSERT_STATUS(shell(RUN "--set material.poisson=%g", 0.5 - 0.04 * pow(0.1, _i)), 0);
    const double error = fabs(last("s.yy") / (29.0 / 21) - 1);
    ck_assert(*warning_of("locking") ? error > 0.003 : error < 0.01);
    ck_assert(_i < 3 || error > 0.01);
}

/* The same sheet in 3D is the reference. Two of the laws are exact in plane stress at small strain
 * alone, and say so. */
TEST_EACH(cauchys_stress_allows_for_a_sheets_thinning, 5) {
    static const char *const LAWS[] = {"hooke", "stvk", "metric", "neo-hookean", "fixed-corotated"};
    write_text("s.yaml",
               "parameters: {e: 0.3}\nbody: {map: [1.3*u, 0.7*v], cells: [1, 1], plane: stress}\n"
               "material: {young: 3, poisson: 0.4}\nmethod: {degree: 1}\nsupports:\n"
               "  - {at: {u: 0}, fix: [x]}\n  - {at: {v: 0}, fix: [y]}\n"
               "  - {at: {u: 1}, fix: [x], move: [1.3*e, 0]}\n"
               "probes: {s: {at: {u: 0.3}, quantity: stress}}\n");
    shell("sed 's/0.7.v], cells: .1, 1., plane: stress/0.7*v, 0.1*w], cells: [1, 1, 1]/; "
          "s/e, 0]}/e, 0, 0]}\\n  - {at: {w: 0}, fix: [z]}/' s.yaml >solid.yaml");
    for (int large = 0; large < 2; large++) {
        const double e = large ? 0.4 : 0.003;
        ASSERT_STATUS(
            shell("flexy run solid.yaml --no-figures --out solid --set e=%g --set material.law=%s",
                  e, LAWS[_i]),
            0);
        ASSERT_STATUS(shell(RUN "--set e=%g --set material.law=%s", e, LAWS[_i]), 0);
        if (large && _i >= 3)
            ASSERT_CONTAINS(warning_of("plane-stress"), "model the sheet in 3D");
        else
            ASSERT_CLOSE(last("s.xx"), csv_number("solid/probes.csv", "s.xx", -1),
                         _i < 3 ? 1e-9 : 1e-3);
    }
}

/* `timeout` passes a signal on twice. */
TEST(the_first_interrupt_stops_the_search_for_modes) {
    const outcome run = shell(
        "timeout 600 flexy run plate-modes --set body.cells=[16,16,1] --set analysis.count=300 "
        "--no-figures --out o 2>said & "
        "while kill -0 $! && ! grep -q 'modes, at' said; do sleep 0.1; done; kill $!; wait $!");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(read_text("said"), "interrupted in the modes");
    ck_assert(!file_exists("o/modes.csv"));
}

TEST(the_examples_draw_no_warning) {
    const outcome run = shell("for s in \"$SOURCE\"/cases/examples/*.yaml; do "
                              "flexy run \"$s\" --strict --no-figures --no-frames || exit; done");
    ASSERT_STATUS(run, 0);
}
