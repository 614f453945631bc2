#include "cases/output/geometry.h"
#include "tests/support/sample.h"

#include "reports/decimate.h"
#include "reports/layout.h"
#include "reports/picture.h"

#include <stdlib.h>

static double filled_area(const json_t *series) {
    const json_t *points = json_object_get(series, "points");
    double area = 0, total = 0;
    for (size_t p = 0, first = 0; p < json_array_size(points); p++) {
        const json_t *from = json_array_get(points, p), *to = json_array_get(points, p + 1);
        if (isnan(number_value(json_array_get(from, 0)))) {
            first = p + 1;
            total += fabs(area) / 2;
            area = 0;
            continue;
        }
        to = isnan(number_value(json_array_get(to, 0))) ? json_array_get(points, first) : to;
        area += number_value(json_array_get(from, 0)) * number_value(json_array_get(to, 1)) -
                number_value(json_array_get(from, 1)) * number_value(json_array_get(to, 0));
    }
    return total;
}

static double line_length(const json_t *panel, const json_t *series) {
    double length = 0, from[2], to[2];
    for (size_t p = 1; p < point_count(series); p++)
        if (placed_point(panel, series, p - 1, from) && placed_point(panel, series, p, to))
            length += hypot(to[0] - from[0], to[1] - from[1]);
    return length;
}

typedef struct {
    double amount; /* an area, or a length */
    int series;
} ink;

/* Of all the series with that stroke and, unless it is negative, that band. */
static ink drawn(const json_t *panel, stroke how, int band) {
    ink sum = {0};
    size_t s;
    const json_t *series;
    json_array_foreach(json_object_get(panel, "series"), s, series) {
        if (stroke_of(series) != how || point_count(series) == 0 ||
            (band >= 0 && (int)(BANDS * number_at(series, "level")) != band))
            continue;
        sum.amount += how == MESH ? line_length(panel, series) : filled_area(series);
        sum.series++;
    }
    return sum;
}

TEST(a_linear_field_fills_equal_bands) {
    double x[] = {0, 0, 0, 0.3, 0, 0, 1, 0, 0, 0, 1, 0, 0.6, 1, 0, 1, 1, 0};
    json_t *panel = json_pack("{s[]}", "series");
    picture_contours(panel, &(surface){2, 6, x, 1, 2, (size_t[]){0, 1, 3, 4, 1, 2, 4, 5}},
                     (double[]){0, 0.3, 0, 0.6, 0.3, 1, 0.6, 1}, 1, "x");
    for (size_t band = 0; band < BANDS; band++)
        ASSERT_NEAR(filled_area(json_array_get(json_object_get(panel, "series"), band)),
                    1.0 / BANDS, 1e-7);
    json_decref(panel);
}

/* On a box of 1.7 x 0.6, the field y + 0.2 is under the level c on an area of 1.7 (c - 0.2). */
TEST(each_band_covers_the_values_that_its_colour_stands_for) {
    double x[3 * 4 * 3] = {0}, value[6 * 4];
    for (size_t p = 0; p < 4 * 3UL; p++) {
        x[3 * p] = (double[]){0, 0.2, 0.9, 1.7}[p % 4];
        x[3 * p + 1] = (double[]){0, 0.45, 0.6}[p / 4];
    }
    json_t *panel = json_pack("{s[]}", "series");
    size_t facet[6 * 4];
    for (size_t k = 0; k < LENGTH(facet); k++) {
        facet[k] = k / 4 % 3 + k % 2 + 4 * (k / 12 + k / 2 % 2);
        value[k] = x[3 * facet[k] + 1] + 0.2;
    }
    picture_contours(panel, &(surface){2, 12, x, 1, 6, facet}, value, 0.8, "y");
    ASSERT_NEAR(number_at(json_object_get(panel, "bar"), "high"), 0.8, 1e-8);
    for (size_t band = 0; band < BANDS; band++) {
        const json_t *series = json_array_get(json_object_get(panel, "series"), band);
        const double middle = 0.8 * number_at(series, "level"), half = 0.4 / BANDS;
        ASSERT_NEAR(middle, (double)(2 * band + 1) * half, 1e-12);
        ASSERT_NEAR(filled_area(series),
                    1.7 * (fmax(middle + half, 0.2) - fmax(middle - half, 0.2)), 1e-7);
    }
    json_decref(panel);
}

TEST(the_view_is_a_rotation_from_plus_x_minus_y_and_above_with_z_upward) {
    const page_point x = project(&(surface){3}, (double[]){1, 0, 0}),
                     y = project(&(surface){3}, (double[]){0, 1, 0}),
                     z = project(&(surface){3}, (double[]){0, 0, 1});
    ASSERT_NEAR(hypot(hypot(x.x, x.y), x.nearness), 1, 1e-15);
    ASSERT_NEAR(hypot(hypot(y.x, y.y), y.nearness), 1, 1e-15);
    ASSERT_NEAR(x.x * y.x + x.y * y.y + x.nearness * y.nearness, 0, 1e-15);
    ASSERT_NEAR(x.y * y.nearness - x.nearness * y.y, z.x, 1e-15);
    ASSERT_NEAR(x.nearness * y.x - x.x * y.nearness, z.y, 1e-15);
    ASSERT_NEAR(x.x * y.y - x.y * y.x, z.nearness, 1e-15);
    ck_assert(z.x == 0 && z.y > 0 && x.nearness > 0 && y.nearness < 0 && z.nearness > 0);
}

static void graded_box(const flexy_point *point, const void *size, double X[3]) {
    for (int a = 0; a < 3; a++)
        X[a] = ((const double *)size)[a] * point->box[a] * (0.6 + 0.4 * point->box[a]);
}

/* Each axis has four edges, and each tile of a face that is seen is drawn once. The index picks the
 * handedness, simplices, and whether the cells are thinned. */
TEST_EACH(a_box_is_drawn_with_its_twelve_edges_and_its_three_near_faces, 8) {
    const double size[3] = {1.7, 0.6, 1.1}, signed_size[3] = {_i % 2 ? -1.7 : 1.7, 0.6, 1.1};
    flexy_problem problem = block_problem(3, signed_size, 5, 2, 7);
    problem.body.map.function = graded_box;
    problem.method.scheme = flexy_scheme_named(_i / 2 % 2 ? "simplex" : "variational");
    sample body = sample_new(&problem);
    double length = 0, area = 0;
    for (int a = 0; a < 3; a++) {
        const page_point along = project(&(surface){3}, (double[]){a == 0, a == 1, a == 2});
        length += 4 * size[a] * hypot(along.x, along.y);
        area += size[(a + 1) % 3] * size[(a + 2) % 3] * fabs(along.nearness);
    }
    surface box = surface_of(body.model, _i / 4 ? 3 : 7);
    ck_assert_uint_eq(box.facets, (size_t)(_i / 4 ? 3 * 2 + 2 * 3 + 3 * 3 : 5 * 2 + 2 * 7 + 5 * 7) *
                                      (_i / 2 % 2 ? 4 : 2));
    json_t *panel = json_pack("{s[]}", "series");
    picture_edges(panel, &box, (pen){0}, MESH);
    picture_cells(panel, &box, (pen){0});
    length -= line_length(panel, json_array_get(json_object_get(panel, "series"), 0));
    ASSERT_NEAR(length, 0, 1e-13);
    ASSERT_NEAR(drawn(panel, SOLID, -1).amount, area, 1e-12);
    ck_assert_int_eq(drawn(panel, SOLID, -1).series, 3); /* a shade for each face */
    surface_free(&box);
    sample_free(&body);
    json_decref(panel);
}

TEST(each_arm_of_the_triad_points_along_its_axis_and_at_its_letter) {
    double x[] = {0.2, 0, 0, 1.9, 0.6, 1.1};
    json_t *panel = json_pack("{s[]}", "series");
    picture_triad(panel, &(surface){3, 2, x});
    const json_t *arms = json_array_get(json_object_get(panel, "series"), 0);
    for (size_t a = 0; a < 3; a++) {
        const json_t *note = json_array_get(json_object_get(panel, "notes"), a);
        ck_assert_int_eq(*text_at(note, "text"), "xyz"[a]);
        double from[2], to[2];
        ck_assert(placed_point(panel, arms, 3 * a, from) &&
                  placed_point(panel, arms, 3 * a + 1, to));
        const page_point along = project(&(surface){3}, (double[]){a == 0, a == 1, a == 2});
        const double arm = (to[1] - from[1]) / along.y,
                     reach = (number_at(note, "y") - from[1]) / along.y;
        ASSERT_NEAR(to[0], from[0] + arm * along.x, 1e-13);
        ASSERT_NEAR(number_at(note, "x"), from[0] + reach * along.x, 1e-13);
        ck_assert(arm > 0 && reach > arm);
    }
    json_decref(panel);
}

/* Seen from +z: a plate of 4 x 2 that rises through a level one of 1 x 3, where x = 1.75. Neither
 * is wholly in front, so no order of painting would do. */
TEST(what_lies_behind_is_cut_away) {
    double x[] = {0, 0,    0,    4, 0,    4,    0, 2,   0,    4, 2,   4,
                  1, -0.5, 1.75, 2, -0.5, 1.75, 1, 2.5, 1.75, 2, 2.5, 1.75};
    surface plates = {3, 8, x, 1, 2, (size_t[]){0, 1, 2, 3, 4, 5, 6, 7}};
    ck_assert(camera_from((double[]){0, 0, 2}, (double[]){0, 1, 0.3}, &plates.view));
    json_t *panel = json_pack("{s[]}", "series");
    picture_contours(panel, &plates, (double[]){0, 0, 0, 0, 1, 1, 1, 1}, 1, "plate");
    ASSERT_NEAR(drawn(panel, BAND, 0).amount, 8 - 0.75 * 2, 1e-4);
    ASSERT_NEAR(drawn(panel, BAND, BANDS - 1).amount, 3 - 0.25 * 2, 1e-4);
    ASSERT_NEAR(drawn(panel, MESH, -1).amount, (12 - 2 * 0.75) + (8 - 2), 1e-4);
    json_decref(panel);
}

/* A plate of 3 x 1 in 150 x 100 cells, with a slot of one cell's width, 1.2 x 0.01. */
TEST(a_fine_mesh_is_merged_and_keeps_its_outline) {
    enum { COLUMNS = 150, ROWS = 100, POINTS = (COLUMNS + 1) * (ROWS + 1), MOST = 900 };
    surface plate = {2,
                     POINTS,
                     calloc(POINTS, sizeof(double[3])),
                     1,
                     0,
                     calloc(POINTS, sizeof(size_t[4])),
                     calloc(POINTS, sizeof(bool)),
                     calloc(POINTS, sizeof(size_t))};
    for (size_t p = 0; p < POINTS; p++) {
        const size_t i = p % (COLUMNS + 1), j = p / (COLUMNS + 1);
        plate.x[3 * p] = 0.02 * (double)i;
        plate.x[3 * p + 1] = 0.01 * (double)j;
        if (i == COLUMNS || j == ROWS || (j == 37 && i >= 20 && i < 80))
            continue;
        for (size_t k = 0; k < 4; k++)
            plate.facet[4 * plate.facets + k] = p + k % 2 + k / 2 * (COLUMNS + 1);
        plate.facets++;
    }
    free(surface_decimate(&plate, MOST));
    ck_assert(plate.is_merged && plate.facets <= MOST && plate.facets > MOST / 3);
    json_t *panel = json_pack("{s[]}", "series");
    picture_cells(panel, &plate, (pen){0});
    /* A few triangles turn over at the slot's tips, so only the signed area is exact. */
    double area = 0;
    for (size_t facet = 0; facet < plate.facets; facet++) {
        const polygon tile = facet_tile(&plate, facet, 0, NULL);
        area += polygon_area(&tile);
    }
    ASSERT_NEAR(area, 3 - 0.012, 1e-12);
    ASSERT_NEAR(drawn(panel, SOLID, -1).amount, area, 0.001 * area);
    ASSERT_NEAR(drawn(panel, MESH, -1).amount, 8 + 2.42, 1e-12);
    json_decref(panel);
    surface_free(&plate);
}
