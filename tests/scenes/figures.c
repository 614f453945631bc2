/* The data of a run's figures. */
#include "tests/support/outputs.h"

#include <jansson.h>

/* A trapezium of area 1.53, which falls along (-0.6 t + 0.2 t^2, 0.9 t - 0.65 t^2). */
static const char FALL[] =
    "body: {map: [0.3 + 1.7*u, 0.6*v*(1 + u) - 0.1], cells: [3, 2]}\n"
    "material: {young: 3, poisson: 0.2, density: 2.3}\n"
    "loads: [{gravity: [0.4, -1.3]}]\ninitial: {velocity: [-0.6, 0.9]}\n"
    "analysis: {type: dynamic, end: 2, frames: 10}\n"
    "probes: {d: {at: {u: 1}, quantity: displacement}, p: {quantity: momentum}}\n";
static const double START[] = {-0.6, 0.9}, GRAVITY[] = {0.4, -1.3};

static double fallen(int axis, double t) {
    return START[axis] * t + GRAVITY[axis] * t * t / 2;
}

/* The least x and y of its points, and then the greatest. */
static void assert_extent(curve_points drawn, const double exact[4], double tolerance) {
    double found[4] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t p = 0; p < drawn.count; p++)
        for (int k = 0; k < 4; k++)
            found[k] = (k < 2 ? fmin : fmax)(found[k], k % 2 ? drawn.y[p] : drawn.x[p]);
    for (int k = 0; k < 4; k++)
        ASSERT_NEAR(found[k], exact[k], tolerance);
}

TEST(each_probe_has_a_panel_with_its_components_against_time) {
    solve_scene(FALL, "");
    for (int i = 0; i < 2; i++) {
        const curve_points d = figure_curve("o/probes-plot.csv", 1, i ? "y" : "x");
        const curve_points p = figure_curve("o/probes-plot.csv", 2, i ? "y" : "x");
        ck_assert(d.count == 11 && p.count == 11);
        for (int row = 0; row <= 10; row++) {
            const double t = 0.2 * row;
            ASSERT_NEAR(d.x[row], t, 1e-15);
            ASSERT_NEAR(d.y[row], fallen(i, t), 1e-5);
            ASSERT_NEAR(p.y[row], 2.3 * 1.53 * (START[i] + GRAVITY[i] * t), 1e-9);
        }
    }
}

TEST(stills_and_animation_show_the_body_where_it_is_at_even_times) {
    solve_scene(FALL, "");
    for (int still = 0; still < 6; still++) {
        const double t = 0.4 * still, x = fallen(0, t), y = fallen(1, t);
        const curve_points drawn = figure_curve("o/film.csv", still + 1, "");
        ASSERT_NEAR(polygons_area(drawn), 1.53, 1e-5);
        assert_extent(drawn, (double[]){0.3 + x, y - 0.1, 2 + x, 1.1 + y}, 1e-5);
        ASSERT_CONTAINS(read_text("o/film.gp"), formatted("\"t = %g\"", t));
    }
    for (int frame = 0; frame <= 10; frame++) { /* over the rest shape */
        const double x = fallen(0, 0.2 * frame), y = fallen(1, 0.2 * frame);
        assert_extent(
            figure_curve("o/motion.csv", frame + 1, ""),
            (double[]){0.3 + fmin(x, 0), fmin(y, 0) - 0.1, 2 + fmax(x, 0), 1.1 + fmax(y, 0)}, 1e-5);
    }
}

TEST(a_floor_is_drawn_at_its_height) {
    solve_scene(FALL, "--set 'loads=[{floor: {height: -0.7}}]' --set analysis.end=0.1");
    const curve_points drawn = figure_curve("o/film.csv", 1, "");
    const double beyond = 0.08 * hypot(1.7, 1.2);
    assert_extent(drawn, (double[]){0.3 - beyond, -0.7, 2 + beyond, 1.1}, 1e-12);
}

TEST(a_study_outlines_each_last_shape_under_its_setting) {
    flexy_on("parameters: {pull: 1}\nbody: {map: [1.7*u, 0.6*v], cells: [2, 1]}\n"
             "material: {young: 5, poisson: 0}\nsupports: [{at: {u: 0}}]\n"
             "loads: [{at: {u: 1}, traction: [pull, 0]}]\n",
             "study", "--vary pull=0.5,2");
    assert_extent(figure_curve("o/shapes.csv", 1, "pull = 0.5"), (double[]){0, 0, 1.87, 0.6}, 1e-9);
    assert_extent(figure_curve("o/shapes.csv", 1, "pull = 2"), (double[]){0, 0, 2.38, 0.6}, 1e-9);
}

/* The colour bar of the figure `shape`. */
static double top_of_bar(void) {
    json_t *result = json_loads(read_text("o/case.json"), 0, NULL);
    double low = NAN, high = NAN;
    json_unpack(result, "{s[{s[{s{sFsF}}]}]}", "figures", "panels", "bar", "low", &low, "high",
                &high);
    json_decref(result);
    ASSERT_NEAR(low, 0, 0);
    return high;
}

TEST(the_colour_bar_reaches_von_misess_stress) {
    solve_scene("body: {map: [1.7*u, 0.6*v, 1.1*w], cells: [2, 1, 1]}\n"
                "material: {young: 13, poisson: 0.3}\nmethod: {alignment: classical}\n"
                "initial: {position: [1.09*x - 0.3*y, 0.87*y + 0.2*z, 1.14*z + 0.07*x]}\n"
                "analysis: {type: dynamic, end: 1e-9, step: 1e-9, frames: 1}\n",
                "");
    const double mean = (0.09 - 0.13 + 0.14) / 3;
    const double deviator_squared = pow(0.09 - mean, 2) + pow(-0.13 - mean, 2) +
                                    pow(0.14 - mean, 2) + (0.09 + 0.04 + 0.0049) / 2;
    ASSERT_NEAR(top_of_bar(), 2 * 5 * sqrt(1.5 * deviator_squared), 1e-7);
}

/* The tip moves by 0.00068; a tenth of the diagonal is 265 times that. */
TEST(a_small_displacement_is_magnified_by_the_factor_in_the_title) {
    solve_scene("body: {map: [1.7*u, 0.6*v], cells: [2, 1]}\nmaterial: {young: 5, poisson: 0}\n"
                "supports: [{at: {u: 0}}]\nloads: [{at: {u: 1}, traction: [0.002, 0]}]\n",
                "");
    ASSERT_CONTAINS(read_text("o/shape.gp"), "\"Displacement × 200\"");
    assert_extent(figure_curve("o/shape.csv", 1, "at rest"), (double[]){0, 0, 1.7, 0.6}, 1e-14);
    assert_extent(figure_curve("o/shape.csv", 1, ""), (double[]){0, 0, 1.7 + 0.136, 0.6}, 1e-8);
    ASSERT_NEAR(top_of_bar(), 0.002, 1e-10);
}

/* A rod's first two modes are largest at its tip, and the second has a node at two thirds. */
TEST(modes_are_drawn_at_a_tenth_of_the_bodys_size_under_their_frequencies) {
    solve_scene("body: {map: [2.4*u, 0.1*v], cells: [3, 1]}\n"
                "material: {young: 13, poisson: 0, density: 2.3}\nmethod: {degree: 4}\n"
                "supports: [{at: {u: 0}}, {at: {v: 0}, fix: y}, {at: {v: 1}, fix: y}]\n"
                "analysis: {type: modes, count: 2}\n",
                "");
    for (int mode = 0; mode < 2; mode++) {
        const int waves = 2 * mode + 1;
        ASSERT_CONTAINS(read_text("o/shapes.gp"),
                        formatted("Mode %d: %.5g", mode + 1, waves * sqrt(13 / 2.3) / 9.6));
        const curve_points drawn = figure_curve("o/shapes.csv", mode + 1, "");
        double tip = 0, gap = INFINITY;
        for (size_t p = 0; p < drawn.count; p++)
            tip = fmax(tip, drawn.x[p]);
        ASSERT_NEAR(fabs(tip - 2.4), hypot(2.4, 0.1) / 10, 1e-4);
        const double inner = 1.6 + (tip - 2.4) * sin(waves * M_PI / 3) / sin(waves * M_PI / 2);
        for (size_t p = 0; p < drawn.count; p++)
            gap = fmin(gap, fabs(drawn.x[p] - inner));
        ASSERT_BELOW(gap, 1e-4);
    }
}

TEST(a_views_magnification_moves_the_stills) {
    solve_scene(FALL, "--set view.magnify=3");
    const double x = 3 * fallen(0, 2), y = 3 * fallen(1, 2);
    assert_extent(figure_curve("o/film.csv", 6, ""), (double[]){0.3 + x, y - 0.1, 2 + x, 1.1 + y},
                  1e-4);
}
