/* A figure's axes, its layout, and the points that gnuplot takes from its data. */
#include "reports/layout.h"
#include "reports/pen.h"
#include "reports/script.h"
#include "reports/text.h"
#include "tests/support/written.h"

#include <stdlib.h>
#include <string.h>

/* The number that a reader takes a label for: 0.25, −3, 1/8, 10^{−2} or 1.5×10^{6}. */
static double label_value(const char *label) {
    char plain[64] = "", *to = plain;
    for (; *label != '\''; label++) {
        const bool is_minus = strncmp(label, "−", strlen("−")) == 0;
        *to++ = (char)(is_minus ? '-' : *label);
        label += is_minus ? strlen("−") - 1 : 0;
    }
    const char *power = strstr(plain, "10^{"), *slash = strchr(plain, '/');
    return (power == plain ? 1 : strtod(plain, NULL)) / (slash ? strtod(slash + 1, NULL) : 1) *
           (power ? pow(10, strtod(power + 4, NULL)) : 1);
}

TEST_EACH(every_label_of_an_axis_reads_as_its_place, 3) {
    const axis_scale scale = (axis_scale)_i;
    for (int case_run = 0; case_run < 100; case_run++) {
        const double unit = scale == LINEAR ? pow(10, random_between(-9, 9)) : 1;
        const double low = unit * random_between(-4, 2), high = low + unit * random_between(2, 7);
        FILE *out = begin_writing();
        ticks_write(out, "x", scale, (range){low, high}, random_between(3, 9));
        const char *text = end_writing(out);
        char *end;
        const double from = strtod(strchr(text, '[') + 1, &end), to = strtod(end + 1, NULL);
        ASSERT_NEAR(scale == LINEAR ? from : log10(from), low, 1e-12 * unit);
        ASSERT_NEAR(scale == LINEAR ? to : log10(to), high, 1e-12 * unit);
        ck_assert((strstr(text, "set logscale x") == NULL) == (scale == LINEAR));
        int labels = 0;
        for (const char *label = strchr(text, '\''); label; label = strchr(end, '\'')) {
            const double at = strtod(strchr(label + 1, '\'') + 1, &end);
            if (label[1] == '\'')
                continue;
            ASSERT_NEAR(label_value(label + 1), at, 1e-11 * fabs(at));
            ck_assert(at >= from && at <= to);
            labels++;
        }
        ck_assert_msg(labels >= 2 && labels <= 10, "%s", text);
    }
}

static const double POINTS[][2] = {{0.5, 30}, {2, 7},  {3, -4},  {-1, 0.25}, {6, 11},
                                   {8, 900},  {16, 0}, {32, 20}, {64, 0.5}};

/* Series of 3 and 2 points on linear axes, then one of 4 on logarithmic ones. */
static json_t *two_panels(json_t *result) {
    json_t *figure = figure_new(result, "f", "", 2), *panel = NULL, *series = NULL;
    for (int p = 0; p < LENGTH(POINTS); p++) {
        if (p == 0 || p == 5)
            panel = figure_plot(figure, NULL, (axis){"across", p ? LOG2 : LINEAR},
                                (axis){"upward", p ? LOG10 : LINEAR});
        if (p == 0 || p == 3 || p == 5)
            series = panel_series(panel, pen_in_turn(formatted("from %d", p), (size_t)p), MARKERS);
        series_point(series, POINTS[p][0], POINTS[p][1]);
    }
    return figure;
}

/* Under `set table`, gnuplot lists each curve's points, and marks with i those that are in view. */
TEST(gnuplot_takes_each_series_from_its_own_rows_and_has_it_in_view) {
    json_t *result = result_new("r", "", ""), *figure = two_panels(result);
    FILE *out = begin_writing();
    figure_write_csv(out, figure);
    write_text("f.csv", end_writing(out));
    out = begin_writing();
    figure_write_script(out, figure, &DEFAULT_STYLE);
    const char *script = end_writing(out);
    ck_assert_int_eq(undrawn_points(figure), 1);
    json_decref(result);
    ck_assert_str_eq(
        shell("sed \"s/'pdf svg png'/'svg'/; /multiplot/d; /set key at/,/^  unset output/d\" "
              "written | gnuplot -e \"set table 'points'\" /dev/stdin && "
              "awk '/^# Curve [1-9]/ {printf \"|\"} $3 == \"i\" {printf \" %%g,%%g\", "
              "$1, $2}' points")
            .out,
        "| 0.5,30 2,7 3,-4| -1,0.25 6,11| 8,900 32,20 64,0.5");
    for (const char *line = script; (line = strstr(line, "set label \"")); line++)
        ck_assert((strstr(line, "\"upward") == line + 10) ==
                  (strncmp(strchr(line, '\n') - 12, "rotate by 90", 12) == 0));
}

TEST_EACH(a_slope_triangle_has_the_slope_that_it_states, 4) {
    const double power = _i % 2 ? 2.5 : -1.5;
    json_t *result = result_new("r", "", ""), *figure = figure_new(result, "f", "", 1);
    json_t *series = panel_series(figure_plot(figure, NULL, (axis){"h", LOG2}, (axis){"e", LOG10}),
                                  (pen){0}, LINE);
    for (int level = 0; level < 3; level++)
        series_point(series, pow(0.4, level), 3 * pow(0.4, power * level));
    series_slope(series, fabs(power), _i / 2);
    FILE *out = begin_writing();
    figure_write_script(out, figure, &DEFAULT_STYLE);
    const char *script = end_writing(out);
    json_decref(result);
    ASSERT_CONTAINS(script, formatted("set label '%g'", fabs(power)));
    double corner[6];
    char *at = strstr(script, "polygon from");
    for (int k = 0; k < 6; k++)
        corner[k] = strtod(at + strcspn(at, "0123456789"), &at);
    ASSERT_NEAR(log(corner[5] / corner[1]) / log(corner[4] / corner[0]), power, 1e-3);
    ck_assert(corner[3] == corner[1] && corner[2] == corner[4]);
    for (int k = 0; k < 6; k += 2)
        ck_assert((corner[k + 1] > 3 * pow(corner[k], power)) == _i / 2);
}

static void add_box(json_t *figure, double x, double y, double width, double height) {
    json_t *series = panel_series(figure_shape(figure, NULL, "x", "y"), (pen){0}, LINE);
    series_point(series, x, y);
    series_point(series, x + width, y + height);
}

TEST_EACH(shapes_share_one_range_with_equal_scales_and_keep_apart, 6) {
    seed_random(_i);
    json_t *result = result_new("r", "", ""), *figure = figure_new(result, "f", "", 2);
    const double width = pow(10, random_between(-1, 1)), height = pow(10, random_between(-1, 1));
    for (int p = 0; p < 3; p++)
        add_box(figure, 2 + p * width, -3 - p * height, width, height);
    layout page = layout_new(figure, &DEFAULT_STYLE);
    frame box[3];
    for (size_t p = 0; p < 3; p++) {
        const frame b = box[p] = layout_frame(&page, p);
        ASSERT_NEAR((b.x.high - b.x.low) / (b.right - b.left),
                    (b.y.high - b.y.low) / (b.top - b.bottom), 1e-12);
        ck_assert(b.x.low < 2 && b.x.high > 2 + 3 * width);
        ck_assert(b.y.low < -3 - 2 * height && b.y.high > -3 + height);
        ck_assert(0 < b.left && b.left < b.right && b.right < page.width);
        ck_assert(0 < b.bottom && b.bottom < b.top && b.top < page.height);
    }
    ck_assert(box[0].right < box[1].left && box[2].top < box[0].bottom);
    layout_free(&page);
    json_decref(result);
}

TEST(no_two_labels_share_a_pen_and_one_label_keeps_its_own) {
    json_t *result = result_new("r", "", ""), *figure = figure_new(result, "f", "", 2),
           *drawn[2][20];
    for (int p = 0; p < 2; p++) {
        json_t *panel = figure_plot(figure, NULL, (axis){"x"}, (axis){"y"});
        for (int s = 0; s < 20; s++)
            drawn[p][p ? 19 - s : s] =
                panel_series(panel, (pen){TEXT("%d", p ? 19 - s : s), GREY, 10}, LINE);
    }
    figure_separate_pens(figure);
    for (int s = 0; s < 20; s++) {
        ck_assert(json_equal(drawn[0][s], drawn[1][s]));
        for (int other = 0; other < s; other++)
            ck_assert(number_at(drawn[0][s], "colour") != number_at(drawn[0][other], "colour") ||
                      fmod(number_at(drawn[0][s], "mark") - number_at(drawn[0][other], "mark"),
                           DASHES) != 0);
    }
    json_decref(result);
}
