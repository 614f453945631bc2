#include "visibility.h"

#include <math.h>
#include <stdlib.h>

/* As shares of the body's size: a smaller gap in depth is none, and a smaller part is not drawn. */
static const double LEAST_GAP = 1e-6, LEAST_LENGTH = 1e-5, LEAST_AREA = 1e-13;

/* A tile that shows through more gaps than this is left in that many parts. */
enum { MOST_PARTS = 2048, MOST_BINS_A_TILE = 32 };

typedef struct {
    double low[3], high[3];
} bounds;

/* It hides what lies within four half spaces: inside its three sides, and behind it. */
typedef struct {
    bounds box;
    page_point normal[4];
    double limit[4];
    size_t last_query;
} occluder;

struct occluders {
    occluder *each;
    size_t count, queries;
    bounds box;
    double size;
    /* The page is cut into side x side bins, each with the occluders that may reach it. */
    size_t side, *bin_start, *binned;
    polygon parts[MOST_PARTS];
    size_t part_count;
};

static const bounds NOWHERE = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static bounds including(bounds box, const polygon *shape) {
    for (const page_point *at = shape->each; at < shape->each + shape->count; at++)
        for (int i = 0; i < 3; i++) {
            const double x = (const double[]){at->x, at->y, at->nearness}[i];
            box.low[i] = x < box.low[i] ? x : box.low[i];
            box.high[i] = x > box.high[i] ? x : box.high[i];
        }
    return box;
}

static occluder occluder_of(const polygon *tile, double size) {
    occluder one = {including(NOWHERE, tile)};
    const page_point *at = tile->each;
    const double twice = 2 * polygon_area(tile);
    one.normal[3].nearness = -1;
    for (int c = 0; c < 3; c++) {
        const page_point from = at[c], to = at[(c + 1) % 3];
        const double length = hypot(to.x - from.x, to.y - from.y),
                     rise = (at[(c + 2) % 3].nearness - at[0].nearness) / twice;
        one.normal[c] = (page_point){(from.y - to.y) / length, (to.x - from.x) / length};
        /* A little more, so that no line shows through a seam. */
        one.limit[c] = one.normal[c].x * from.x + one.normal[c].y * from.y - 1e-12 * size;
        one.normal[3].x += rise * (from.y - to.y);
        one.normal[3].y += rise * (to.x - from.x);
    }
    one.limit[3] =
        one.normal[3].x * at[0].x + one.normal[3].y * at[0].y - at[0].nearness + LEAST_GAP * size;
    return one;
}

typedef struct {
    size_t first[2], count[2];
} bin_range;

static bin_range bins_of(const occluders *all, const bounds *box) {
    bin_range range;
    const double last = (double)all->side - 1;
    for (int i = 0; i < 2; i++) {
        const double per_length = (double)all->side / (all->box.high[i] - all->box.low[i]),
                     from = fmin(fmax((box->low[i] - all->box.low[i]) * per_length, 0), last),
                     to = fmin(fmax((box->high[i] - all->box.low[i]) * per_length, from), last);
        range.first[i] = (size_t)from;
        range.count[i] = (size_t)to - (size_t)from + 1;
    }
    return range;
}

static size_t bin_at(const occluders *all, const bin_range *range, size_t k) {
    return (range->first[1] + k / range->count[0]) * all->side + range->first[0] +
           k % range->count[0];
}

static size_t count_entries(const occluders *all) {
    size_t entries = 0;
    for (size_t k = 0; k < all->count; k++) {
        const bin_range range = bins_of(all, &all->each[k].box);
        entries += range.count[0] * range.count[1];
    }
    return entries;
}

static bool fill_bins(occluders *all) {
    all->side = (size_t)sqrt((double)all->count) + 1;
    while (count_entries(all) > MOST_BINS_A_TILE * all->count)
        all->side /= 2;
    const size_t bins = all->side * all->side;
    all->bin_start = calloc(bins + 1, sizeof(size_t));
    all->binned = calloc(count_entries(all) + 1, sizeof(size_t));
    if (!all->bin_start || !all->binned)
        return false;
    /* The first pass finds where each bin ends, and the second fills it from there. */
    for (int pass = 0; pass < 2; pass++) {
        for (size_t k = 0; k < all->count; k++) {
            const bin_range range = bins_of(all, &all->each[k].box);
            for (size_t b = 0; b < range.count[0] * range.count[1]; b++)
                if (pass == 0)
                    all->bin_start[bin_at(all, &range, b)]++;
                else
                    all->binned[--all->bin_start[bin_at(all, &range, b)]] = k;
        }
        for (size_t b = 0; pass == 0 && b < bins; b++)
            all->bin_start[b + 1] += all->bin_start[b];
    }
    return true;
}

occluders *occluders_new(const surface *body) {
    occluders *all = body->dim == 3 ? calloc(1, sizeof *all) : NULL;
    if (!all)
        return NULL;
    all->box = NOWHERE;
    for (size_t point = 0; point < body->points; point++)
        all->box = including(all->box, &(polygon){1, {on_page(body, point)}});
    all->size = hypot(all->box.high[0] - all->box.low[0], all->box.high[1] - all->box.low[1]);
    all->each = calloc(2 * body->facets * (size_t)body->degree * (size_t)body->degree + 1,
                       sizeof *all->each);
    for (size_t facet = 0; all->each && facet < body->facets; facet++)
        for (int t = 0; t < facet_tile_count(body, facet); t++) {
            const polygon tile = facet_tile(body, facet, t, NULL);
            if (polygon_area(&tile) > LEAST_AREA * all->size * all->size)
                all->each[all->count++] = occluder_of(&tile, all->size);
        }
    if (all->each && fill_bins(all))
        return all;
    occluders_free(all);
    return NULL;
}

void occluders_free(occluders *all) {
    if (all) {
        free(all->each);
        free(all->bin_start);
        free(all->binned);
    }
    free(all);
}

static bool is_slight(const occluders *all, const polygon *part, bool is_segment) {
    const page_point *at = part->each;
    return is_segment
               ? part->count < 2 ||
                     !(hypot(at[1].x - at[0].x, at[1].y - at[0].y) > LEAST_LENGTH * all->size)
               : !(polygon_area(part) > 100 * LEAST_AREA * all->size * all->size);
}

static bool may_hide(const occluder *one, const bounds *box) {
    return one->box.high[2] > box->low[2] && one->box.high[0] >= box->low[0] &&
           one->box.low[0] <= box->high[0] && one->box.high[1] >= box->low[1] &&
           one->box.low[1] <= box->high[1];
}

/* One with many corners is cut in two, so that it can be clipped again. */
static void keep_part(occluders *all, polygon part) {
    if (part.count > MOST_POLYGON_POINTS / 2) {
        polygon *half = &all->parts[all->part_count++];
        half->count = 0;
        for (int c = part.count / 2; c <= part.count; c++)
            half->each[half->count++] = part.each[c % part.count];
        part.count = part.count / 2 + 1;
    }
    all->parts[all->part_count++] = part;
}

/* Replaces a part by what the occluder leaves of it. False if that is all of it. */
static bool subtract(occluders *all, size_t index, const occluder *one, bool is_segment) {
    polygon inside[5];
    inside[0] = all->parts[index];
    const bounds box = including(NOWHERE, &inside[0]);
    if (!may_hide(one, &box) || all->part_count + 8 > MOST_PARTS)
        return false;
    for (int k = 0; k < 4; k++) {
        inside[k + 1] = polygon_clip(&inside[k], one->normal[k], one->limit[k]);
        if (is_slight(all, &inside[k + 1], is_segment))
            return false;
    }
    all->parts[index] = all->parts[--all->part_count];
    for (int k = 0; k < 4; k++) {
        const page_point n = one->normal[k];
        const polygon outside =
            polygon_clip(&inside[k], (page_point){-n.x, -n.y, -n.nearness}, -one->limit[k]);
        if (!is_slight(all, &outside, is_segment))
            keep_part(all, outside);
    }
    return true;
}

visible_parts parts_in_sight(occluders *all, const polygon *whole) {
    if (!all)
        return (visible_parts){1, whole, true};
    const bool is_segment = whole->count == 2;
    if (is_segment ? is_slight(all, whole, true) : !(polygon_area(whole) > 0))
        return (visible_parts){0};
    const bounds box = including(NOWHERE, whole);
    const bin_range range = bins_of(all, &box);
    all->parts[0] = *whole;
    all->part_count = 1;
    all->queries++;
    bool is_whole = true;
    for (size_t b = 0; all->part_count > 0 && b < range.count[0] * range.count[1]; b++) {
        const size_t *start = all->bin_start + bin_at(all, &range, b);
        for (size_t k = start[0]; all->part_count > 0 && k < start[1]; k++) {
            occluder *one = &all->each[all->binned[k]];
            if (one->last_query == all->queries || !may_hide(one, &box))
                continue;
            one->last_query = all->queries;
            for (size_t part = all->part_count; part-- > 0;)
                is_whole &= !subtract(all, part, one, is_segment);
        }
    }
    return (visible_parts){all->part_count, all->parts, is_whole};
}
