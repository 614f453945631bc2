#include "picture.h"

#include "text.h"
#include "visibility.h"

#include <math.h>
#include <stdlib.h>

/* Steps of light. The darkest is paler over contours, so that their colours can still be read. */
enum { SHADES = 10 };
static const double DARKEST_TINT = 0.62, DARKEST_BAND = 0.74;

static const page_point BREAK = {NAN, NAN};

static void add_point(json_t *series, page_point at) {
    series_point(series, at.x, at.y);
}

/* Its border hides the seams, and gnuplot strokes no closing side of its own. */
static void add_polygon(json_t *series, const polygon *shape) {
    for (int c = 0; c <= shape->count; c++)
        add_point(series, shape->each[c < shape->count ? c : 0]);
    add_point(series, BREAK);
}

static void add_rim(json_t *series, const surface *body, size_t facet) {
    for (int k = 0; k <= facet_sides(body, facet) * body->degree; k++)
        add_point(series, on_page(body, surface_rim_point(body, facet, k)));
    add_point(series, BREAK);
}

/* What hides a body's tiles, and what lights them. */
typedef struct {
    const surface *body;
    occluders *hiding;
    double *normals; /* NULL, where each tile has its own */
} sight;

static sight sight_of(const surface *body) {
    return (sight){body, occluders_new(body), smoothed_normals(body)};
}

static void sight_free(sight *view) {
    occluders_free(view->hiding);
    free(view->normals);
}

/* From 0, the brightest. The light is behind the eye, above it and a little to its left. */
static int shade_of(const sight *view, size_t facet, const polygon *tile) {
    if (view->body->dim == 2)
        return 0;
    double own[3];
    tile_normal(tile, own);
    const double *n = view->normals ? view->normals + 3 * facet : own;
    const double light = (-0.2 * n[0] + 0.45 * n[1] + 0.87 * n[2]) / hypot(hypot(n[0], n[1]), n[2]);
    return (int)fmin(fmax(SHADES * (1 - light / 0.87), 0), SHADES - 1);
}

static json_t *shaded(json_t *series, int shade, double darkest) {
    json_object_set_new(series, "shade", json_real(1 - (1 - darkest) * shade / (SHADES - 1)));
    return series;
}

/* Lines between all its cells, or along its outline alone. */
static void draw_lines(json_t *series, const surface *body, occluders *hiding, bool all_cells) {
    size_t count;
    facet_side *sides = surface_sides(body, &count);
    page_point last = BREAK;
    for (const facet_side *side = sides; side < sides + count; side++) {
        for (int k = 0; k < body->degree && (all_cells || side->is_edge); k++) {
            const polygon segment = {2,
                                     {on_page(body, side_point(body, side, k)),
                                      on_page(body, side_point(body, side, k + 1))}};
            const visible_parts seen = parts_in_sight(hiding, &segment);
            for (const polygon *part = seen.each; part < seen.each + seen.count; part++) {
                if (part->each[0].x != last.x || part->each[0].y != last.y) {
                    if (!isnan(last.x))
                        add_point(series, BREAK);
                    add_point(series, part->each[0]);
                }
                add_point(series, last = part->each[1]);
            }
        }
    }
    free(sides);
}

/* The facet's one shade, if all of it is seen and its light hardly varies; otherwise -1. */
static int even_shade(const sight *view, size_t facet) {
    const surface *body = view->body;
    int least = SHADES, most = 0;
    for (int t = 0; t < facet_tile_count(body, facet); t++) {
        const polygon tile = facet_tile(body, facet, t, NULL);
        const int shade = shade_of(view, facet, &tile);
        least = shade < least ? shade : least;
        most = shade > most ? shade : most;
        if (most - least > 1 || !parts_in_sight(view->hiding, &tile).is_whole)
            return -1;
    }
    return least;
}

void picture_cells(json_t *panel, const surface *body, pen with) {
    /* The first series gives the legend its sample. */
    json_t *plain = panel_series(panel, with, SOLID), *fills[SHADES];
    if (body->dim == 2 && !body->is_merged) {
        for (size_t facet = 0; facet < body->facets; facet++)
            add_rim(plain, body, facet);
        return;
    }
    for (int shade = 0; shade < SHADES; shade++)
        fills[shade] = shaded(panel_series(panel, with, SOLID), shade, DARKEST_TINT);
    sight view = sight_of(body);
    for (size_t facet = 0; facet < body->facets; facet++) {
        const int even = even_shade(&view, facet);
        if (even >= 0)
            add_rim(fills[even], body, facet);
        for (int t = 0; even < 0 && t < facet_tile_count(body, facet); t++) {
            const polygon tile = facet_tile(body, facet, t, NULL);
            const visible_parts seen = parts_in_sight(view.hiding, &tile);
            for (size_t k = 0; k < seen.count; k++)
                add_polygon(fills[shade_of(&view, facet, &tile)], &seen.each[k]);
        }
    }
    draw_lines(panel_series(panel, with, MESH), body, view.hiding, !body->is_merged);
    sight_free(&view);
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
    return !body->is_merged && narrowest > 0.012 * extent(page_bounds(body)) &&
           body->facets < (body->dim == 2 ? 1 : 6) * 40UL * 40;
}

/* Even its outline would hide its colour. */
static bool is_slender(const surface *body) {
    double area = 0;
    for (size_t facet = 0; facet < body->facets; facet++)
        for (int t = 0; t < facet_tile_count(body, facet); t++) {
            const polygon tile = facet_tile(body, facet, t, NULL);
            area += fabs(polygon_area(&tile)) / (body->dim - 1);
        }
    return area < 0.04 * pow(extent(page_bounds(body)), 2);
}

/* The share of the picture that lies above a level. */
static double share_above(const surface *body, const double *value, double level) {
    double above = 0, all = 0;
    for (size_t facet = 0; facet < body->facets; facet++)
        for (int t = 0; t < facet_tile_count(body, facet); t++) {
            const polygon tile = facet_tile(body, facet, t, value);
            const double area =
                body->dim == 2 ? fabs(polygon_area(&tile)) : fmax(polygon_area(&tile), 0);
            double mean = 0;
            for (int c = 0; c < tile.count; c++)
                mean += tile.each[c].value / tile.count;
            all += area;
            above += mean > level ? area : 0;
        }
    return above / all;
}

/* Returns its top. A singular corner would leave all the rest in the lowest band, so it may stop
 * short. */
static double add_bar(json_t *panel, const surface *body, const double *value, double peak,
                      const char *label) {
    double top = peak > 0 ? peak * (1 + 1e-9) : 1;
    for (int cut = 0; cut < 12 && peak > 0 && share_above(body, value, 0.5 * top) < 0.01; cut++)
        top *= 0.7;
    panel_bar(panel, label, 0, top);
    if (top < peak) {
        const char *title = text_at(panel, "title");
        json_object_set_new(panel, "title",
                            json_sprintf("%s%s %s", title, *title ? "; peak" : "Peak",
                                         numeral_rounded(peak, 'g', 3).text));
    }
    return top;
}

/* The first band takes all that is below it too, and the last all that is above. */
static void fill_bands(json_t *const bands[BANDS], const polygon *shape, double step) {
    double low = BANDS - 1, high = 0;
    for (int c = 0; c < shape->count; c++) {
        low = fmin(low, shape->each[c].value / step);
        high = fmax(high, shape->each[c].value / step);
    }
    const int first = (int)fmax(low, 0), last = (int)fmin(high, BANDS - 1);
    for (int band = first; band <= last; band++) {
        polygon part = *shape;
        if (band > first)
            part = polygon_clip(&part, (page_point){.value = 1}, band * step);
        if (band < last)
            part = polygon_clip(&part, (page_point){.value = -1}, -(band + 1) * step);
        if (part.count > 2)
            add_polygon(bands[band], &part);
    }
}

void picture_contours(json_t *panel, const surface *body, const double *value, double peak,
                      const char *label) {
    const double top = add_bar(panel, body, value, peak, label);
    json_t *bands[SHADES][BANDS];
    for (int shade = 0; shade < (body->dim == 2 ? 1 : SHADES); shade++)
        for (int band = 0; band < BANDS; band++)
            bands[shade][band] = shade == 0 ? panel_band(panel, band)
                                            : shaded(panel_band(panel, band), shade, DARKEST_BAND);
    sight view = sight_of(body);
    for (size_t facet = 0; facet < body->facets; facet++)
        for (int t = 0; t < facet_tile_count(body, facet); t++) {
            const polygon tile = facet_tile(body, facet, t, value);
            const visible_parts seen = parts_in_sight(view.hiding, &tile);
            for (size_t k = 0; k < seen.count; k++)
                fill_bands(bands[shade_of(&view, facet, &tile)], &seen.each[k], top / BANDS);
        }
    const bool is_lined = cells_are_large(body);
    if (is_lined || !is_slender(body))
        draw_lines(panel_series(panel, (pen){NULL, BLACK}, MESH), body, view.hiding, is_lined);
    sight_free(&view);
}

void picture_triad(json_t *panel, const surface *body) {
    const bounds box = page_bounds(body);
    const double arm = 0.1 * extent(box), x = box.low[0] - 0.6 * arm, y = box.low[1] - 1.8 * arm;
    json_t *series = panel_series(panel, (pen){NULL, BLACK}, MESH);
    for (int a = 0; a < 3; a++) {
        const page_point tip = project(body, (const double[3]){a == 0, a == 1, a == 2});
        if (hypot(tip.x, tip.y) < 0.1) /* it points at the eye */
            continue;
        series_point(series, x, y);
        series_point(series, x + arm * tip.x, y + arm * tip.y);
        add_point(series, BREAK);
        const double reach = arm * (1 + 0.4 / hypot(tip.x, tip.y));
        panel_note(panel, x + reach * tip.x, y + reach * tip.y, (const char[]){"xyz"[a], 0});
    }
}
