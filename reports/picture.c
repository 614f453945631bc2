#include "picture.h"

#include "text.h"

#include <math.h>
#include <stdlib.h>

/* More would not show at the size of a column. */
enum { MOST_TILES = 64 * 64, MOST_TILES_3D = 6 * 40 * 40 };

/* gnuplot fills one colour at a time, so a 3D body goes on in so many layers, from the back. */
enum { LAYERS = 6 };

static page_point on_page(const surface *body, size_t point) {
    return project(body->dim, body->x + 3 * point);
}

static void add_point(json_t *series, page_point at) {
    series_point(series, at.x, at.y);
}

static const page_point BREAK = {NAN, NAN};

void picture_cells(json_t *panel, const surface *body, pen with) {
    json_t *series = panel_series(panel, with, SOLID);
    size_t count;
    tile *tiles = surface_tiles(body, true, 0, &count);
    for (size_t t = 0; t < count; t++) {
        for (int p = 0; p <= tiles[t].count; p++) /* gnuplot strokes no closing side of its own */
            add_point(series, on_page(body, tiles[t].point[p % tiles[t].count]));
        add_point(series, BREAK);
    }
    free(tiles);
}

/* A corner of a polygon; `level` is its value, counted in bands. */
typedef struct {
    page_point at;
    double level;
} corner;

typedef struct {
    int count;
    corner each[16];
} polygon;

/* The part where side x (level - limit) is not negative. */
static polygon clipped(const polygon *whole, double limit, double side) {
    polygon part = {0};
    for (int c = 0; c < whole->count; c++) {
        const corner from = whole->each[c], to = whole->each[(c + 1) % whole->count];
        const bool starts_inside = side * (from.level - limit) >= 0;
        if (starts_inside)
            part.each[part.count++] = from;
        if (starts_inside != (side * (to.level - limit) >= 0)) {
            const double s = (limit - from.level) / (to.level - from.level);
            part.each[part.count++] = (corner){
                {from.at.x + s * (to.at.x - from.at.x), from.at.y + s * (to.at.y - from.at.y)},
                limit};
        }
    }
    return part;
}

static void fill_bands(json_t *const bands[BANDS], const polygon *quad) {
    double low = BANDS, high = 0;
    for (int c = 0; c < quad->count; c++) {
        low = fmin(low, quad->each[c].level);
        high = fmax(high, quad->each[c].level);
    }
    for (int band = (int)fmin(low, BANDS - 1); band <= high && band < BANDS; band++) {
        const polygon above = clipped(quad, band, 1), part = clipped(&above, band + 1, -1);
        for (int c = 0; part.count > 2 && c <= part.count; c++)
            add_point(bands[band], c < part.count ? part.each[c].at : BREAK);
    }
}

typedef struct {
    double low[3], high[3];
} bounds;

static bounds page_bounds(const surface *body) {
    bounds box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t point = 0; point < body->points; point++) {
        const page_point at = on_page(body, point);
        box = (bounds){{fmin(box.low[0], at.x), fmin(box.low[1], at.y)},
                       {fmax(box.high[0], at.x), fmax(box.high[1], at.y)}};
    }
    return box;
}

static double extent(bounds box) {
    return fmax(box.high[0] - box.low[0], box.high[1] - box.low[1]);
}

/* Lines between thin or tiny cells would hide their colour. */
static bool cells_are_large(const surface *body) {
    double narrowest = 0; /* the mean of each facet's shorter side */
    for (size_t facet = 0; facet < body->facets; facet++) {
        double own[2];
        for (int k = 0; k < 2; k++) {
            const double *from = body->x + 3 * surface_rim_point(body, facet, k * body->degree),
                         *to = body->x + 3 * surface_rim_point(body, facet, (k + 1) * body->degree);
            own[k] = hypot(hypot(to[0] - from[0], to[1] - from[1]), to[2] - from[2]);
        }
        narrowest += fmin(own[0], own[1]) / (double)body->facets;
    }
    return narrowest > 0.012 * extent(page_bounds(body)) &&
           body->facets < (body->dim == 2 ? 1 : 6) * 40UL * 40;
}

static void draw_layer(json_t *panel, const surface *body, const tile *tiles, size_t count,
                       const double *value, const double range[2], bool lined) {
    json_t *bands[BANDS];
    for (int band = 0; band < BANDS; band++)
        bands[band] = panel_band(panel, band);
    json_t *lines = lined ? panel_series(panel, (pen){NULL, BLACK}, MESH) : NULL;
    for (const tile *one = tiles; one < tiles + count; one++) {
        polygon quad = {one->count};
        for (int c = 0; c < one->count; c++) {
            const double level = BANDS * (value[one->point[c]] - range[0]) / (range[1] - range[0]);
            quad.each[c] = (corner){on_page(body, one->point[c]), fmax(fmin(level, BANDS), 0)};
        }
        fill_bands(bands, &quad);
        for (int side = 0; lined && side < one->count; side++)
            for (int k = 0; one->on_cell_edge[side] && k < 3; k++)
                add_point(lines, k < 2 ? quad.each[(side + k) % one->count].at : BREAK);
    }
}

static double tile_area(const surface *body, const tile *one) {
    const page_point p = on_page(body, one->point[0]), q = on_page(body, one->point[1]),
                     r = on_page(body, one->point[2]),
                     s = on_page(body, one->point[3 % one->count]);
    return fabs((r.x - p.x) * (s.y - q.y) - (r.y - p.y) * (s.x - q.x)) / 2;
}

/* The share of the picture that lies above a level. */
static double share_above(const surface *body, const tile *tiles, size_t count, const double *value,
                          double level) {
    double above = 0, all = 0;
    for (const tile *one = tiles; one < tiles + count; one++) {
        double mean = 0;
        for (int c = 0; c < one->count; c++)
            mean += value[one->point[c]] / one->count;
        all += tile_area(body, one);
        above += mean > level ? tile_area(body, one) : 0;
    }
    return above / all;
}

void picture_contours(json_t *panel, const surface *body, const double *value, const char *label) {
    size_t count;
    tile *tiles = surface_tiles(body, false, body->dim == 2 ? MOST_TILES : MOST_TILES_3D, &count);
    double peak = 0;
    for (size_t point = 0; point < body->points; point++)
        if (isfinite(value[point]))
            peak = fmax(peak, value[point]);
    /* A singular corner would leave all the rest in the lowest band, so the bar may stop short. */
    double range[2] = {0, peak > 0 ? peak * (1 + 1e-9) : 1};
    for (int cut = 0;
         cut < 12 && peak > 0 && share_above(body, tiles, count, value, 0.5 * range[1]) < 0.01;
         cut++)
        range[1] *= 0.7;
    panel_bar(panel, label, range[0], range[1]);
    if (range[1] < peak) {
        const char *title = text_at(panel, "title");
        json_object_set_new(panel, "title",
                            json_sprintf("%s%s %s", title, *title ? "; peak" : "Peak",
                                         numeral_rounded(peak, 'g', 3).text));
    }
    const size_t layers = body->dim == 2 ? 1 : LAYERS;
    const bool lined = cells_are_large(body);
    for (size_t layer = 0; tiles && layer < layers; layer++) {
        const size_t first = count * layer / layers, end = count * (layer + 1) / layers;
        draw_layer(panel, body, tiles + first, end - first, value, range, lined);
    }
    free(tiles);
}

void picture_triad(json_t *panel, const surface *body) {
    const bounds box = page_bounds(body);
    const double arm = 0.1 * extent(box), x = box.low[0] - 0.6 * arm, y = box.low[1] - 1.8 * arm;
    json_t *series = panel_series(panel, (pen){NULL, BLACK}, MESH);
    for (int a = 0; a < 3; a++) {
        const page_point tip = project(3, (const double[3]){a == 0, a == 1, a == 2});
        series_point(series, x, y);
        series_point(series, x + arm * tip.x, y + arm * tip.y);
        add_point(series, BREAK);
        const double reach = arm * (1 + 0.4 / hypot(tip.x, tip.y));
        panel_note(panel, x + reach * tip.x, y + reach * tip.y, (const char[]){"xyz"[a], 0});
    }
}
