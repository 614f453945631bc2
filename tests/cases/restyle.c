/* Style files and overlays. */
#include "cases/input/restyle.h"
#include "reports/layout.h"
#include "tests/support/shell.h"

static const char *const STYLES[] = {"size: 9\nwidth: 5\nheight: 2.5\n",
                                     "size: 0.125 in\nwidth: 12.7 cm\nheight: 63.5mm\n",
                                     "size: 3.175 mm\nwidth: 360 pt\nheight: 2.5 in\n"};

TEST_EACH(a_styles_lengths_are_the_same_in_any_unit, LENGTH(STYLES)) {
    write_text("style.yaml", STYLES[_i]);
    style_list styles = {DEFAULT_STYLE};
    ck_assert(styles_add(&styles, "style.yaml"));
    const figure_style style = styles.page;
    document_free(&styles.store);
    ASSERT_NEAR(style.font_points, 9, 1e-13);
    ASSERT_NEAR(style.width, 5, 1e-13);
    ASSERT_NEAR(style.height, 2.5, 1e-13);
}

TEST(an_overlay_draws_each_column_against_the_first_and_leaves_out_its_gaps) {
    json_t *result = result_new("beam", "", ""), *results = json_pack("[o]", result);
    json_t *panel = figure_plot(figure_new(result, "tip", "", 1), NULL, (axis){0}, (axis){0});
    write_text("t.csv", "load,ours,theirs\n0.5,-3,7\n2,,11\n3.5,4,13\n");
    ck_assert(add_overlay(results, "beam/tip=t.csv"));
    static const struct {
        const char *label;
        size_t count;
        double points[3][2];
    } drawn[] = {{"ours", 2, {{0.5, -3}, {3.5, 4}}}, {"theirs", 3, {{0.5, 7}, {2, 11}, {3.5, 13}}}};
    for (size_t s = 0; s < 2; s++) {
        const json_t *series = json_array_get(json_object_get(panel, "series"), s);
        ck_assert_str_eq(text_at(series, "label"), drawn[s].label);
        ck_assert_uint_eq(point_count(series), drawn[s].count);
        for (size_t p = 0; p < drawn[s].count; p++) {
            double at[2];
            ck_assert(placed_point(panel, series, p, at));
            ck_assert(at[0] == drawn[s].points[p][0] && at[1] == drawn[s].points[p][1]);
        }
    }
    json_decref(results);
}
