/* Plug-ins in Python. */
#include "tests/support/shell.h"

#include <string.h>

#define FLEXY "FLEXY_PYTHON=/usr/bin/python3 flexy "
#define EXAMPLE(name) "\"$SOURCE/cases/examples/" name "\""
#define COMPILE "cc -O2 -shared -fPIC -I\"$SOURCE/solver/include\" -o p.so -x c "

static void write_scene(void) {
    write_text("s.yaml",
               "body: {map: [2.3*u, 0.6*v + 0.1*u*u, 0.5*w + 0.1*u*v], cells: [3, 2, 1]}\n"
               "material: {young: 3, poisson: 0.2}\nmethod: {degree: 1}\nsupports: [{at: {u: 0}}]\n"
               "loads: [{gravity: [0.01, -0.02, 0.015]}]\n"
               "probes: {tip: {at: {u: 1, v: 1}, quantity: displacement}, root: {at: {u: 0}, "
               "quantity: stress},\n"
               "         body: {quantity: energy}}\n");
}

static void assert_same_results(double tolerance) {
    static const char *const columns[] = {"tip.x",   "tip.y",   "tip.z",
                                          "root.xx", "root.xy", "body.elastic"};
    for (int k = 0; k < LENGTH(columns); k++) {
        const double expected = csv_number("c/probes.csv", columns[k], -1);
        ck_assert(fabs(expected) > 1e-5);
        ASSERT_NEAR(csv_number("py/probes.csv", columns[k], -1), expected, tolerance);
    }
}

static int times_in(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

/* It prints as it is loaded, and at each call. The body has 48 points. */
TEST(a_law_is_called_on_whole_arrays_and_prints_to_standard_error) {
    write_scene();
    ASSERT_STATUS(shell(COMPILE
                        "-DFAULT=NONE -DNAME='\"rubber\"' \"$SOURCE/tests/plugins/rubber.inc\" && "
                        "sed 's/^order.*/print(\"loaded\")/; s/^    cofactor =/    "
                        "print(\"points\", len(F))\\n&/; "
                        "s/- 3) - mu/- 6) - mu/' " EXAMPLE("cofactor.py") " > mine.py"),
                  0);
    ASSERT_STATUS(
        shell("flexy run s.yaml --plugin p.so --set material.law=rubber --no-figures --out c"), 0);
    const outcome run =
        shell("flexy run s.yaml --plugin mine.py --set material.law=mine --no-figures --out py");
    ASSERT_STATUS(run, 0);
    assert_same_results(1e-9);
    ASSERT_CONTAINS(run.err, "loaded\n");
    ck_assert(!strstr(run.out, "loaded") && !strstr(run.out, "points") &&
              !file_exists("__pycache__"));
    ck_assert_int_gt(times_in(run.err, "points 48\n"), 0);
    ck_assert_int_eq(times_in(run.err, "points 1\n"), 0);
}

TEST(an_extractor_that_is_not_polar_is_differenced_on_whole_arrays) {
    write_scene();
    write_text("qr.py", "import numpy as np\ndef extract(F):\n    print('points', len(F))\n    Q, "
                        "U = np.linalg.qr(F)\n"
                        "    return Q * np.sign(np.einsum('pii->pi', U))[:, None]\n");
    ASSERT_STATUS(shell(COMPILE EXAMPLE("qr.c") " -lm && flexy run s.yaml --plugin p.so --set "
                                                "method.rotation=qr --no-figures --out c"),
                  0);
    const outcome run =
        shell(FLEXY "run s.yaml --plugin qr.py --set method.rotation=qr --no-figures --out py");
    ASSERT_STATUS(run, 0);
    assert_same_results(1e-9);
    ck_assert_int_gt(times_in(run.err, "points 96\n"), 0);
    ck_assert_int_eq(times_in(run.err, "points 1\n") + times_in(run.err, "points 2\n"), 0);
}

TEST(a_scheme_on_simplices_agrees_with_the_built_in_one) {
    write_scene();
    ASSERT_STATUS(shell("sed -i 's/^material.*/material: [{young: 3, poisson: 0.2, law: stvk}, "
                        "{at: {v: [0.5, 1]}, young: 7, poisson: 0.4, law: stvk}]/' s.yaml"),
                  0);
    ASSERT_STATUS(shell("flexy run s.yaml --set method.scheme=simplex "
                        "--no-figures --out c"),
                  0);
    ASSERT_STATUS(shell(FLEXY "run s.yaml --plugin " EXAMPLE(
                      "simplices.py") " --set method.scheme=simplices --no-figures --out py"),
                  0);
    assert_same_results(1e-9);
}

/* On a linear body the trapezoidal rule is the midpoint rule. */
TEST(an_integrator_takes_parameters_and_keeps_to_rollers) {
    write_scene();
    ASSERT_STATUS(
        shell("sed -i 's/^supports.*/supports: [{at: {u: 0}}, {at: {w: 1}, fix: normal}]/' s.yaml"),
        0);
    const char *run =
        "run s.yaml --set method.alignment=classical --set material.damping=0.1 --no-figures --set "
        "'analysis={type: dynamic, end: 3, frames: 2, step: 0.3, integrator:";
    ASSERT_STATUS(shell("flexy %s midpoint}' --out c", run), 0);
    ASSERT_STATUS(shell(FLEXY "%s newmark, parameters: {gamma: 0.5}}' --plugin " EXAMPLE(
                            "newmark.py") " --parameter gamma=0.9 --out py",
                        run),
                  0);
    assert_same_results(1e-10);
}

TEST(newmark_is_stable_at_any_step) {
    ASSERT_STATUS(shell(FLEXY "verify integrators --only-plugins --quick --plugin " EXAMPLE(
                      "newmark.py") " --out o"),
                  0);
    ASSERT_CONTAINS(read_text("o/plugin-verdicts/properties.csv"), "newmark,stable,kept");
}

/* numpy raises for the whole array if one F is singular. */
TEST(an_extractor_is_judged_where_numpy_raises_for_a_singular_tensor) {
    write_text(
        "mine.py",
        "import numpy as np\nonly_dim = 2\npromises = ['proper', 'FLEXY_POLAR', 'Recovers']\n"
        "def extract(F):\n    F = F[:, :2, :2]\n    if (np.abs(np.linalg.det(F)) < 1e-9).any():\n  "
        "      np.linalg.inv(0 * F)\n"
        "    t = np.arctan2(F[:, 1, 0] - F[:, 0, 1], F[:, 0, 0] + F[:, 1, 1])\n"
        "    return np.stack([np.cos(t), -np.sin(t), np.sin(t), np.cos(t)], 1).reshape(-1, 2, "
        "2)\n");
    const outcome run =
        shell(FLEXY "verify inversion --only-plugins --quick --plugin mine.py --out o");
    ASSERT_STATUS(run, 1);
    ASSERT_CONTAINS(
        run.out,
        "(1, 0), its motion cannot be followed: extract() of the extractor mine returned NaN");
    ASSERT_STATUS(shell("grep -q 'recovers.inverted.2d,.*,pass,' o/checks.csv"), 0);
}

TEST(a_traceback_is_shown_once_and_holds_only_the_users_lines) {
    write_text("mine.py", "promises = ['invariant']\ndef helper(F):\n    return F @ [1, 2]\ndef "
                          "stress(F):\n    return helper(F)\n");
    const outcome run =
        shell(FLEXY "verify rigid-rotation laws --only-plugins --plugin mine.py --quick --out o");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "stress() of the law mine raised ValueError at line 3 of mine.py");
    ck_assert_int_eq(times_in(run.err, "Traceback"), 1);
    ck_assert_int_eq(times_in(run.err, "File \""), 2);
    ck_assert_int_eq(times_in(run.err, "could not be finished"), 1);
    ASSERT_CONTAINS(run.out, "has no full verdict");
}

/* The body of stress(F), and the cause. */
static const char *const FAULTY[][2] = {
    {"os.abort()", "stress() of the law mine crashed: Python was ended by signal 6"},
    {"time.sleep(1000)", "stress() of the law mine hangs"},
    {"return F[0]", "returned the shape (3, 3), where Flexy needs (48, 3, 3)"},
    {"return F * float('nan')", "stress() of the law mine returned NaN"}};

TEST_EACH(a_fault_is_status_3_and_leaves_no_python_running, LENGTH(FAULTY)) {
    write_scene();
    write_text("mine.py", formatted("import os, time\ndef stress(F):\n    with open('pid', 'w') as "
                                    "out:\n        print(os.getpid(), file=out)\n    %s\n",
                                    FAULTY[_i][0]));
    const outcome run = shell(
        FLEXY
        "run s.yaml --plugin mine.py --set material.law=mine --time-limit %d --no-figures --out o",
        _i == 1 ? 4 : 60);
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, FAULTY[_i][1]);
    ASSERT_STATUS(shell("for try in $(seq 100); do grep -qs mine.py /proc/$(cat pid)/cmdline || "
                        "exit 0; sleep 0.1; done; exit 1"),
                  0);
}

/* The file, and the cause. */
static const char *const REFUSED[][2] = {
    {"def stress(F:\n", "SyntaxError"},
    {"from numpy import *\n", "exactly one of the functions"},
    {"def stress(F, E): pass\n", "an argument `E`; it may name these: F, H, R"},
    {"promises = ['objective']\ndef stress(F): pass\n", "no promise 'objective'"},
    {"order = '3'\ndef stress(F): pass\n", "sets `order` to '3'"}};

TEST_EACH(what_is_no_sound_plugin_in_python_is_status_2, LENGTH(REFUSED)) {
    write_text("mine.py", REFUSED[_i][0]);
    const outcome run = shell(FLEXY "verify --plugin mine.py");
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, REFUSED[_i][1]);
}

TEST(without_python_only_its_plugins_are_refused) {
    const outcome run = shell("FLEXY_PYTHON=./absent flexy list --plugin " EXAMPLE("cofactor.py"));
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, "needs Python 3 with numpy");
    ASSERT_STATUS(shell("ldd \"$(command -v flexy)\" > libraries && ! grep -i python libraries"),
                  0);
}
