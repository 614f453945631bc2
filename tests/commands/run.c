#include "tests/support/shell.h"

#include <stdlib.h>
#include <string.h>

static const char BLOCK[] = "body: {map: [2*u, v], cells: [2, 1], plane: stress}\n"
                            "material: {young: 10, poisson: 0.25}\n";

static outcome run_block(const char *rest, const char *options) {
    write_text("head", BLOCK);
    write_text("rest", rest);
    return shell("cat head rest >s.yaml; flexy run s.yaml --out o %s", options);
}

static double probed(const char *column, int row) {
    return csv_number("o/probes.csv", column, row);
}

static const char PULLED[] = "supports: [{at: {u: 0}, fix: [x]}, {at: {u: 0, v: 0}, fix: y}]\n"
                             "loads: [{at: {u: 1}, traction: [1, 0]}]\n"
                             "analysis: {type: static, steps: 2}\n"
                             "probes:\n"
                             "  d: {at: {u: 0.3, v: 1}, quantity: displacement}\n"
                             "  s: {at: {u: 0.5}, quantity: stress}\n"
                             "  e: {at: {v: 0.2}, quantity: strain}\n"
                             "  r: {at: {u: 0}, quantity: reaction}\n"
                             "  w: {quantity: energy}\n";

TEST(uniform_tension_gives_each_probe_its_exact_value) {
    ASSERT_STATUS(run_block(PULLED, ""), 0);
    ck_assert_int_eq(csv_rows("o/probes.csv"), 3);
    ASSERT_CONTAINS(read_text("o/probes.csv"),
                    "time,d.x,d.y,s.xx,s.yy,s.xy,e.xx,e.yy,e.xy,r.x,r.y,w.kinetic,w.elastic,"
                    "w.potential,w.total\n0,0,");
    ASSERT_NEAR(probed("d.x", 1), 0.6 * 0.05, 1e-12);
    ASSERT_NEAR(probed("d.y", 2), -0.025, 1e-12);
    ASSERT_NEAR(probed("s.xx", 2), 1 / (0.975 * 0.975), 1e-11); /* narrower, and thinner */
    ASSERT_NEAR(probed("e.xx", 2), 0.105, 1e-12);
    ASSERT_NEAR(probed("r.x", 2), -1, 1e-11);
    ASSERT_NEAR(probed("w.elastic", 2), 0.1, 1e-12);
    ASSERT_STATUS(shell("cd o; ls index.html run.json shape.pdf probes-plot.svg frames.pvd"), 0);
}

TEST(statics_takes_a_load_that_mentions_time_as_written) {
    ASSERT_STATUS(
        run_block(
            PULLED,
            "--no-figures --set 'loads.0.traction=[1, 0*t]' --set 'material.young=10*(1 + t)'"),
        0);
    for (int row = 0; row < 3; row++)
        ASSERT_NEAR(probed("d.x", row), 0.06 / (1 + 0.5 * row), 1e-12);
}

static const char *const INTEGRATORS[] = {"rk45",   "implicit-euler", "midpoint",
                                          "rk1imp", "euler",          "adams"};

TEST_EACH(a_body_is_carried_and_then_falls_freely, LENGTH(INTEGRATORS)) {
    write_text("integrator", INTEGRATORS[_i]);
    ASSERT_STATUS(run_block("supports: [{at: {u: 0}, move: [0, t], until: 0.5}]\n"
                            "loads: [{gravity: [0, 't > 0.5 ? -2 : 0']}]\n"
                            "initial: {velocity: [0, 1]}\n"
                            "method: {degree: 1}\n"
                            "analysis: {type: dynamic, end: 1.5, frames: 3, step: 0.001}\n"
                            "probes: {c: {quantity: centre}, p: {quantity: momentum}, l: "
                            "{quantity: angular_momentum}}\n",
                            "--no-figures --set analysis.integrator=$(cat integrator)"),
                  0);
    ASSERT_NEAR(probed("c.y", 1), 1, 1e-9);
    ASSERT_NEAR(probed("c.y", 3), 1, 4e-3);
    ASSERT_NEAR(probed("p.y", 3), -2, 5e-3);
    ASSERT_NEAR(probed("l.z", 3), -2, 5e-3);
}

TEST(modes_of_a_rod_are_odd_quarter_waves) {
    ASSERT_STATUS(run_block("supports: [{at: {u: 0}}, {at: {v: 0}, fix: y}, {at: {v: 1}, fix: y}]\n"
                            "method: {degree: 6}\n",
                            "--set body.map.1=v/10 --set analysis.type=modes --set "
                            "analysis.count=2 --set material.poisson=0"),
                  0);
    ASSERT_NEAR(csv_number("o/modes.csv", "frequency", 0), sqrt(10) / 8, 1e-8);
    ASSERT_NEAR(csv_number("o/modes.csv", "frequency", 1), 3 * sqrt(10) / 8, 1e-5);
    ck_assert(file_exists("o/shapes.png"));
}

TEST(a_run_that_cannot_finish_says_where_and_when_and_keeps_its_rows) {
    const outcome drift = run_block("loads: [{gravity: [0, -1]}]\n", "--no-figures");
    ASSERT_STATUS(drift, 3);
    ASSERT_CONTAINS(drift.err, "free to drift");
    const outcome burst = run_block("loads: [{at: {u: 1, v: 1}, force: [sqrt(0.55 - t), 0]}]\n"
                                    "analysis: {type: dynamic, end: 1, frames: 10}\n",
                                    "--no-figures");
    ASSERT_STATUS(burst, 3);
    ASSERT_CONTAINS(burst.err, "t = 0.55, at u = 1, v = 1");
    ck_assert_int_eq(csv_rows("o/probes.csv"), 6);
}

static const char READ_BACK[] =
    "import meshio, numpy as np, xml.etree.ElementTree as xml\n"
    "for frame in xml.parse('o/frames.pvd').iter('DataSet'):\n"
    "    mesh, t = meshio.read('o/' + frame.get('file')), float(frame.get('timestep'))\n"
    "    d, x = mesh.point_data, mesh.points\n"
    "    c = x[mesh.cells[0].data]\n"
    "    normal = np.cross(c[:, 1] - c[:, 0], c[:, 3] - c[:, 0])\n"
    "    assert (np.sum(normal * (c[:, 4] - c[:, 0] if c.shape[1] == 8 else [0, 0, 1]), 1) > "
    "0).all()\n"
    "    assert np.allclose(d['displacement'], [t, 0, 0]) and np.allclose(d['velocity'], [1, 0, "
    "0])\n"
    "    assert np.allclose(d['rotation'], np.eye(3).ravel()) and np.allclose(d['stress'], 0)\n"
    "    print(t, len(x), len(c), round(x[:, 0].max(), 9))\n";

TEST_EACH(meshio_reads_the_frames_back, 2) {
    write_text("read.py", READ_BACK);
    ASSERT_STATUS(run_block("analysis: {type: dynamic, end: 1, frames: 2}\n",
                            _i ? "--no-figures --set 'body={map: [2*u, -v, w], cells: [2, 1, 1]}' "
                                 "--set 'initial.velocity=[1, 0, 0]'"
                               : "--set 'initial.velocity=[1, 0]'"),
                  0);
    const outcome read = shell("/usr/bin/python3 read.py");
    ASSERT_STATUS(read, 0);
    ck_assert_str_eq(read.out, _i ? "0.0 45 16 2.0\n0.5 45 16 2.5\n1.0 45 16 3.0\n"
                                  : "0.0 15 8 2.0\n0.5 15 8 2.5\n1.0 15 8 3.0\n");
    ck_assert_int_eq(file_exists("o/motion.gif") && file_exists("o/film.pdf"), !_i);
}

TEST(a_shorter_run_removes_the_old_frames_and_nothing_else) {
    ASSERT_STATUS(run_block("analysis: {type: dynamic, end: 1, frames: 5}\n",
                            "--no-figures; touch o/frames/mine.vtu"),
                  0);
    ASSERT_STATUS(run_block("", "--no-figures"), 0);
    ck_assert_str_eq(shell("ls o/frames").out, "frame-00000.vtu\nframe-00001.vtu\nmine.vtu\n");
    ck_assert(!file_exists("o/motion.gp"));
}

TEST_EACH(a_stopped_run_leaves_its_frames_readable, 2) {
    write_text("read.py", READ_BACK);
    const outcome run =
        run_block("initial: {velocity: [1, 0]}\nanalysis: {type: dynamic, end: 1e5, frames: 1e7}\n",
                  _i ? "--no-figures & until [ -f o/frames/frame-00005.vtu ]; do sleep 0.01; done; "
                       "kill -KILL $!; wait $!"
                     : "--no-figures & until [ -f o/frames/frame-00005.vtu ]; do sleep 0.01; done; "
                       "kill -INT $!; wait $!");
    ASSERT_STATUS(run, _i ? 128 + 9 : 3);
    ASSERT_CONTAINS(shell("/usr/bin/python3 read.py || echo failed").out, "0.04 15 8 2.04\n");
    ASSERT_STATUS(shell("/usr/bin/python3 read.py"), 0);
    ASSERT_NEAR(probed("time", -1), 0.01 * (csv_rows("o/probes.csv") - 1), 1e-9);
}

TEST(users_text_stays_text) {
    static const char name[] = "=a\"b' `touch ran` $_<i>\n\\,";
    ASSERT_STATUS(run_block("title: &text \"=a\\\"b' `touch ran` $_<i>\\n\\\\,\"\n"
                            "supports: [{at: {u: 0}}]\nloads: [{gravity: [0, -0.1]}]\n"
                            "probes: {*text : {quantity: centre}}\n"
                            "expect: {\"=a\\\"b' `touch ran` $_<i>\\n\\\\,.x\": {value: 9, atol: "
                            "0, source: *text}}\n",
                            ""),
                  0);
    ASSERT_STATUS(shell("flexy verify s.yaml --out v"), 1);
    ASSERT_STATUS(shell("flexy study s.yaml --out t"), 0);
    ck_assert_str_eq(shell("find . -name ran; grep -rlF '_<i>' . --include=*.html --include=*.svg "
                           "--include=*.tex --include=*.xml")
                         .out,
                     "");
    ck_assert_str_eq(csv_text("v/checks.csv", "reason", 0) + 1,
                     name); /* after an apostrophe, against formulas */
    ASSERT_CONTAINS(read_text("o/last.tex"), "\\$\\_\\textless{}i");
    const outcome xml = shell(
        "/usr/bin/python3 -c \"import xml.etree.ElementTree as x; x.parse('o/probes-plot.svg'); "
        "print(next(x.parse('v/junit.xml').iter('testcase')).get('name'))\"");
    ASSERT_CONTAINS(xml.out, name);
}

TEST(a_grid_too_large_for_a_memory_cap_is_refused) {
    const outcome run =
        shell("%s flexy run cantilever --set 'body.cells=[%s]'",
              is_sanitized() ? "" : "ulimit -v 1000000;", is_sanitized() ? "1e5, 1e5" : "500, 500");
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, "would not fit in memory");
}

TEST(a_setting_need_not_agree_with_the_expectations) {
    ASSERT_STATUS(shell("flexy run cantilever --set analysis.steps=1 --no-figures --out o"), 0);
    ASSERT_NEAR(probed("tip.y", -1), -4.934574804, 2.5e-3);
    ASSERT_STATUS(shell("flexy study cantilever --vary analysis.steps=1,3 --no-figures --out s"),
                  0);
}

TEST(a_body_that_swung_on_its_support_is_said_to_be_loose) {
    static const char said[] = "free to move";
    ASSERT_CONTAINS(run_block("supports: [{at: {u: 0, v: 0}}]\nloads: [{gravity: [0, -0.01]}]\n",
                              "--no-figures")
                        .out,
                    said);
    ck_assert_ptr_null(strstr(run_block(PULLED, "--no-figures").out, said));
}
