/* What the commands make of a scene in stages. */
#include "tests/support/outputs.h"

/* The bar's stiffness is 32/3, and its lowest frequency sqrt(80/2.3)/6. */
static const char SCENE[] =
    "parameters: {h: 0.02}\nbody: {map: [1.5*u, 0.2*v], cells: [2, 1]}\n"
    "material: {young: 80, poisson: 0, density: 2.3}\n"
    "supports: [{at: {v: 0}, fix: y}, {at: {v: 1}, fix: y}, {at: {u: 0}, fix: x}]\n"
    "loads: [{at: {u: 1}, force: [0.32, 0], during: [pull, look]}, {spin: 1e-4, during: look}]\n"
    "analysis:\n  - {name: pull, steps: 2}\n  - {name: look, type: modes, count: 1}\n"
    "  - {name: ring, type: dynamic, end: 0.2, frames: 2, integrator: midpoint, step: h}\n"
    "probes: {tip: {at: {u: 1}, quantity: displacement}, e: {quantity: energy}}\n"
    "expect:\n  tip.x:\n    - {stage: pull, value: 0.03, atol: 1e-9}\n"
    "    - {stage: pull, time: 0.5, value: 0.015, atol: 1e-9}\n"
    "    - {time: 0, value: 0.03, atol: 1e-9}\n"
    "  tip.x.mean: {stage: pull, value: 0.015, atol: 1e-9}\n"
    "  frequency.1: {stage: look, value: sqrt(80/2.3)/6, rtol: 1e-3}\n"
    "  e.total: {value: 0.0048, rtol: 1e-6}\n";

TEST(verify_judges_each_stage_and_says_what_modes_leave_out) {
    write_text("s.yaml", SCENE);
    ASSERT_STATUS(shell("flexy verify s.yaml --quick --no-figures --out o"), 0);
    ASSERT_STATUS(shell("grep -rq 'Stage look. The modes leave out Coriolis' o"), 0);
    const outcome wrong = shell("sed 's/value: 0.03,/value: 0.04,/' s.yaml >t.yaml; "
                                "flexy verify t.yaml --quick --no-figures --out p");
    ASSERT_STATUS(wrong, 1);
    ASSERT_CONTAINS(wrong.out, "pull:tip.x");
}

TEST(a_study_takes_quantities_from_each_stage_and_is_reported_again) {
    flexy_on(SCENE, "study", "--levels 3");
    ASSERT_NEAR(csv_number("o/study.csv", "pull:tip.x", -1), 0.03, 1e-9);
    ASSERT_NEAR(csv_number("o/study.csv", "look:frequency.1", -1), sqrt(80 / 2.3) / 6, 1e-5);
    ASSERT_NEAR(csv_number("o/study.csv", "time_step", -1), 0.005, 1e-12);
    const outcome again = shell("flexy report o --no-figures");
    ASSERT_STATUS(again, 0);
    ASSERT_CONTAINS(read_text("o/index.html"), "Coriolis");
}

static const char *const STEP_KEYS[] = {"analysis.ring.step", "analysis.2.step", "analysis.step",
                                        "h"};

TEST_EACH(a_stages_step_is_varied_as_a_step, LENGTH(STEP_KEYS)) {
    flexy_on(SCENE, "study",
             formatted("--vary %s=0.01,0.005,0.0025 --quantity tip.x --quantity pull:tip.x@0.5",
                       STEP_KEYS[_i]));
    ASSERT_NEAR(csv_number("o/study.csv", "time_step", -1), 0.0025, 1e-12);
    ASSERT_NEAR(csv_number("o/study.csv", "pull:tip.x@0.5", 0), 0.015, 1e-9);
    ck_assert(file_exists("o/order.csv"));
}

TEST(frames_are_numbered_through_the_stages_and_can_be_graded) {
    flexy_on(SCENE, "run", "");
    ASSERT_CONTAINS(read_text("o/frames.pvd"), "timestep=\"6\" file=\"frames/frame-00006.vtu\"");
    ck_assert(file_exists("o/pull-shape.csv") && file_exists("o/look-shapes.csv") &&
              file_exists("o/film.csv"));
    flexy_on(SCENE, "run", "--set 'analysis=[{name: pull}, {name: look}]'");
    ck_assert(!file_exists("o/look-shapes.csv") && !file_exists("o/modes.csv"));
    ASSERT_STATUS(shell("flexy grade s.yaml o/frames.pvd --deformed --no-figures --out g "
                        "--set 'analysis=[{name: pull}, {name: look}]'"),
                  0);
    ck_assert(csv_number("g/errors.csv", "error.l2", 0) < 1e-6);
}

TEST(a_failure_in_a_later_stage_keeps_what_was_found) {
    write_text("s.yaml", SCENE);
    const outcome run =
        shell("flexy run s.yaml --no-figures --no-frames --out o --set 'analysis.2={name: loose}' "
              "--set 'supports.2.during=[pull, look]' --set 'loads.0.during=[pull, look, loose]'");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "stage loose: the body is free to drift");
    ASSERT_NEAR(probe_cell("tip.x", 2), 0.03, 1e-9);
    ck_assert_int_eq(csv_rows("o/modes.csv"), 1);
}

static const char *const MISTAKES[][2] = {
    {"analysis=[]", "1 to 100 stages"},
    {"analysis.1=3", "a stage is a block"},
    {"analysis.1={type: modes}", "a stage needs 'name'"},
    {"analysis.1.name=pull", "two stages are named 'pull'"},
    {"analysis={type: static}", "the scene has no stages"},
    {"loads.0.during=[pul]", "no stage 'pul'; the nearest is 'pull'"},
    {"loads.0.during=[pull, pull]", "names the stage 'pull' twice"},
    {"loads.0.during=[]", "the name of a stage belongs here"},
    {"analysis.rng.step=1", "as in analysis.ring.type"},
    {"analysis.look.count=90", "count=90: stage look: the count must be"},
    {"analysis.look.end=1", "goes only with type: dynamic"},
    {"analysis.ring.type=path", "no load or move to raise"},
    {"loads.0={spin: 1}", "stage look: a frame has only one spin"},
    {"supports.2={at: {u: 0}, until: 1, during: look}", "needs a stage of statics or motion"},
    {"initial.velocity=[1, 0]", "would be lost in the stage 'pull'"},
    {"exact.displacement=[x, 0]", "cannot go with stages"}};

TEST_EACH(a_mistake_is_refused_before_any_work, LENGTH(MISTAKES)) {
    write_text("s.yaml", SCENE);
    const outcome run = shell("flexy run s.yaml --out o --set '%s'", MISTAKES[_i][0]);
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, MISTAKES[_i][1]);
    ck_assert(!file_exists("o"));
}

static const char *const EXPECTATIONS[][2] = {
    {"s/stage: look/stage: lok/", "there is no stage 'lok'"},
    {"s/stage: look, //", "needs a stage of type: modes, which 'ring' is not"},
    {"s/time: 0.5/time: 0.1/", "time 0.1 is not one that is reported"}};

TEST_EACH(an_expectation_must_fit_its_stage, LENGTH(EXPECTATIONS)) {
    write_text("s.yaml", SCENE);
    const outcome run = shell("sed -i '%s' s.yaml; flexy verify s.yaml", EXPECTATIONS[_i][0]);
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, EXPECTATIONS[_i][1]);
}
