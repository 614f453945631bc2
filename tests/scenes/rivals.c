/* The rival methods, as a scene chooses them. */
#include "tests/support/outputs.h"

#include <math.h>

static const char STRIP[] =
    "body: {map: [3*u + 0.2*v, (0.5 + 0.1*u)*v], cells: [4, 1]}\n"
    "material: {young: 40, poisson: 0.3, density: 2}\nsupports: [{at: {u: 0}}]\n"
    "loads: [{gravity: [0.01, -0.03]}]\nprobes: {tip: {at: {u: 1}, quantity: displacement}}\n";

#define MOVING "--set analysis.type=dynamic --set analysis.end=2 --set analysis.frames=1 "

static double tip_with(const char *options) {
    solve_scene(STRIP, options);
    return probe_cell("tip.y", -1);
}

static const char *const SAME_ANSWER[] = {"method.tangent=warped", "method.rotation=newton",
                                          "method.rotation=quaternion"};

TEST_EACH(a_tangent_or_an_extractor_does_not_change_the_answer, LENGTH(SAME_ANSWER)) {
    const char *set = formatted("--set %s", SAME_ANSWER[_i]);
    ASSERT_NEAR(tip_with(set) / tip_with(""), 1, 1e-8);
    const char *moving = MOVING "--set analysis.integrator=bdf2 --set analysis.step=0.1";
    ASSERT_NEAR(tip_with(formatted("%s %s", moving, set)) / tip_with(moving), 1, 1e-8);
}

TEST(one_sweep_of_quaternion_is_taken_if_asked_for) {
    const char *options = MOVING "--set method.rotation=quaternion --set analysis.step=0.02";
    ck_assert(tip_with(formatted("%s --set method.sweeps=1", options)) != tip_with(options));
}

/* The trapezoidal and the midpoint rule are one on a linear body under a steady load. */
TEST(a_spectral_radius_of_one_damps_nothing) {
    const char *options = MOVING "--set method.alignment=classical --set analysis.step=0.5";
    const char *alpha = formatted("%s --set analysis.integrator=generalised-alpha", options);
    const double undamped = tip_with(formatted("%s --set analysis.integrator=midpoint", options));
    ASSERT_NEAR(tip_with(formatted("%s --set analysis.spectral_radius=1", alpha)), undamped, 1e-12);
    ck_assert(fabs(tip_with(formatted("%s --set analysis.spectral_radius=0", alpha)) - undamped) >
              1e-5);
}

static const struct {
    const char *options, *words;
} REFUSED[] = {
    {"--set method.tangent=wrapped", "warped"},
    {"--set method.tangent=warped --set method.scheme=springs", "springs"},
    {"--set method.alignment=element --set method.scheme=nodal", "has no elements"},
    {"--set method.alignment=hybrid --set material.law=arap", "leave that at local"},
    {"--set method.scheme=particles --set body.map=[u,v,w] --set body.cells=[1,1,1] --set loads=[]",
     "no 3D body"},
    {MOVING "--set analysis.spectral_radius=0.5", "only with integrator: generalised-alpha"},
    {MOVING "--set analysis.integrator=generalised-alpha --set analysis.spectral_radius=1.5",
     "from 0 to 1, not 1.5"}};

TEST_EACH(what_a_rival_cannot_do_is_refused, LENGTH(REFUSED)) {
    write_text("s.yaml", STRIP);
    const outcome run = shell("set -f; flexy run s.yaml --no-figures %s", REFUSED[_i].options);
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, REFUSED[_i].words);
}

/* Three times Euler's load, in tension. */
TEST(warping_says_why_it_stops_converging) {
    write_text("s.yaml", "body: {map: [u, 0.05*v], cells: [4, 1], plane: stress}\n"
                         "material: {young: 96000, poisson: 0}\nmethod: {tangent: warped}\n"
                         "supports: [{at: {u: 0}}]\nloads: [{at: {u: 1}, force: [7.4, 0.1]}]\n");
    const outcome run = shell("flexy run s.yaml --no-figures");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "method.tangent");
}

/* The example's Gram-Schmidt is biased in shear, as Higham's iteration is not. */
TEST(a_plug_in_with_a_rivals_name_takes_its_place) {
    ASSERT_STATUS(shell("sed 's/\"qr\"/\"newton\"/' \"$SOURCE/cases/examples/qr.c\" >own.c && "
                        "cc -shared -fPIC -I\"$SOURCE/solver/include\" own.c -o own.so -lm"),
                  0);
    const double own = tip_with("--plugin own.so --set method.rotation=newton");
    ck_assert(fabs(own / tip_with("--set method.rotation=newton") - 1) > 1e-6);
}
