/* Loads and densities that jump in space, and the formulas that describe them. */
#include "tests/audit/scene.h"

/* Two rollers, 7.3 apart, carry the load; so their reactions give its force and its moment. */
static const char BEAM[] =
    "parameters: {a: 4.1, b: 4.9}\n"
    "body: {map: [7.3*u*(0.55 + 0.45*u), 1.9*v], cells: [4, 2]}\n"
    "material: {young: 1e13, poisson: 0.3}\n"
    "supports: [{at: {u: 0, v: 0}}, {at: {u: 1, v: 0}, fix: [y]}]\n"
    "probes: {left: {at: {u: 0}, quantity: reaction}, right: {at: {u: 1}, quantity: reaction}}\n";

/* Each weighs 100 (b - a). */
static const char *const STRIPS[] = {
    "loads=[{at: {v: 1}, pressure: \"x > a && x < b ? 100 : 0\"}]",
    "loads=[{at: {v: 1}, pressure: \"100*(a <= x <= b)\", follow: true}]",
    "loads=[{at: {v: 0}, traction: [0, \"-100*t*(a < x < b)\"]}]",
    "loads=[{at: {v: 1}, wind: [0, \"-100*(a < x < b)\"]}]",
    "loads=[{body_force: [0, \"-100/0.7*(a < x < b)*(y < 0.7)\"]}]",
    "loads=[{gravity: [0, \"-100/1.9*(a < x < b)\"]}]",
    "loads=[{at: {v: 1}, pressure: \"400*exp(-16*pi*((2*x - a - b)/(2*(b - a)))^2)\"}]"};

/* Inside a cell, from boundary to boundary, and narrow. */
static const double ENDS[][2] = {{4.1, 4.7}, {1.2090625, 2.82875}, {2.31, 2.35}};

TEST_EACH(a_strip_of_load_has_its_force_and_moment, LENGTH(STRIPS)) {
    write_text("s.yaml", BEAM);
    for (int k = 0; k < LENGTH(ENDS); k++) {
        const double a = ENDS[k][0], b = ENDS[k][1], weight = 100 * (b - a);
        ASSERT_STATUS(shell(RUN "--set '%s' --set a=%.17g --set b=%.17g --set method.degree=%d",
                            STRIPS[_i], a, b, 2 + k),
                      0);
        ASSERT_CLOSE(last("left.y") + last("right.y"), weight, 1e-5);
        ASSERT_CLOSE(7.3 * last("right.y"), weight * (a + b) / 2, 1e-5);
    }
}

TEST_EACH(a_heavy_strip_has_its_weight_and_moment, 3) {
    write_text("s.yaml", BEAM);
    const double a = ENDS[_i][0], b = _i < 2 ? ENDS[_i][1] : 2.6, extra = 30 * (b - a);
    ASSERT_STATUS(shell(RUN "--set 'loads=[{gravity: [0, -1/1.9]}]' --set a=%.17g --set b=%.17g "
                            "--set 'material.density=a < x < b ? 32 : 2' --set method.degree=4",
                        a, b),
                  0);
    ASSERT_CLOSE(last("left.y") + last("right.y"), 14.6 + extra, 1e-6);
    ASSERT_CLOSE(7.3 * last("right.y"), 14.6 * 3.65 + extra * (a + b) / 2, 1e-3);
}

TEST_EACH(a_disc_and_a_ball_of_load_have_their_force, 2) {
    write_text("s.yaml",
               "body: {map: [1.3*u + 0.2*u*v, 0.9*v, 0.8*w], cells: [3, 2, 2]}\n"
               "material: {young: 1e9, poisson: 0.3}\nmethod: {alignment: classical}\n"
               "supports: [{at: {w: 0}}]\nprobes: {r: {at: {w: 0}, quantity: reaction}}\n");
    ASSERT_SOUND("--set 'loads=[%s]'",
                 _i ? "{body_force: [0, 0, \"-((x - 0.6)^2 + (y - 0.4)^2 + (z - 0.47)^2 < 0.09)\"]}"
                    : "{at: {w: 1}, pressure: \"hypot(x - 0.47, y - 0.41) < 0.1\"}");
    ASSERT_CLOSE(last("r.z"), _i ? 0.036 * M_PI : 0.01 * M_PI, 1e-3);
}

TEST(a_resolution_finds_a_narrower_strip_and_has_its_limits) {
    write_text("s.yaml", BEAM);
    const char *narrow = "--set a=2.31 --set b=2.31002 --set loads.0.resolution";
    ASSERT_SOUND("--set '%s' %s=1e6", STRIPS[0], narrow);
    ASSERT_CLOSE(last("left.y") + last("right.y"), 0.002, 1e-6);
    const outcome run = shell(RUN "--set '%s' %s=1e9", STRIPS[0], narrow);
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, "resolution of this load must be from 1 to");
}

static const struct {
    const char *formula;
    double value;
} FORMULAS[] = {{"t >= 0.3 ? sqrt((t - 0.3)/0.7) : 0", 1},
                {"0.5 && 1", 1},
                {"0.25 || 0", 1},
                {"asinh(-1e8)", -19.113827924512311},
                {"asinh(1e-17)*1e17 + atanh(1e-17)*1e17", 2},
                {"log2(2^29) == 29", 1},
                {"3 > 2 > 1", 1},
                {"-3 < -2 < 0", 1},
                {"0.2 < 2*t < 1.5", 0},
                {"(1 < 2) < 1.5", 1},
                {"1 < min(3, 5 < 6 < 7 ? 4 : 0) <= 3 && 2 != 1", 1},
                {"-2^2", -4},
                {"-0.37", -0.37}};

TEST(formulas_mean_what_they_say) {
    write_text("s.yaml",
               "body: {map: [1.3*u, v], cells: [1, 1]}\nmaterial: {young: 1, poisson: 0}\n"
               "supports: [{at: {u: 0}}]\nanalysis: {steps: 10}\n"
               "probes: {p: {at: {u: 0}, quantity: displacement}}\n");
    for (int k = 0; k < LENGTH(FORMULAS); k++) {
        ASSERT_SOUND("--set 'supports.0.move=[\"%s\", 0]'", FORMULAS[k].formula);
        ASSERT_NEAR(last("p.x"), FORMULAS[k].value, 1e-14);
    }
}
