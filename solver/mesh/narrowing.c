#include "mesh/narrowing.h"

#include "base/fail.h"
#include "mesh/clipping.h"
#include "mesh/curved_place.h"

#include <stdlib.h>

typedef struct {
    const fx_filter *filter;
    fx_pool *pool;
    fx_part_list near; /* the place's parts that are not apart from it */
    int dim;           /* theirs */
    unsigned values;   /* in which they do not lie */
    bool is_astride;   /* some lies on both sides of one of those, or is a section itself */
    bool *has_side;    /* for each, in the first dimension that is tried */
    fx_clipper clipper;
} narrowing;

static void find_near(narrowing *work, const fx_place *place) {
    const fx_filter *filter = work->filter;
    fx_part_list *near = &work->near;
    for (size_t k = 0; k < place->count; k++) {
        const fx_part part = fx_place_part(place, k);
        if (!fx_overlap_of(filter, &part).is_apart)
            fx_list_add(near, part);
    }
    for (unsigned bit = 1; bit <= filter->values; bit *= 2) {
        size_t kept = 0;
        for (size_t k = 0; filter->values & bit && k < near->count; k++)
            if (!(fx_overlap_of(filter, &near->parts[k]).outside & bit))
                near->parts[kept++] = near->parts[k];
        near->count = kept > 0 ? kept : near->count;
        work->values |= kept > 0 ? 0 : filter->values & bit;
    }
    for (size_t k = 0; k < near->count; k++)
        work->is_astride |= fx_overlap_of(filter, &near->parts[k]).astride & work->values ||
                            !fx_lies_on_nodes(&near->parts[k]);
}

/* The sides that lie in all of the values, and reach into the ranges. */
static fx_part_list find_sides(const narrowing *work, int dim, bool *has_side) {
    fx_part_list list = {work->pool};
    for (size_t k = 0; k < work->near.count; k++) {
        fx_part sides[FX_MOST_SIDES] = {work->near.parts[k]};
        const int count = dim == work->dim ? 1 : fx_part_sides(&work->near.parts[k], dim, sides);
        for (const fx_part *side = sides; side < sides + count; side++) {
            const fx_overlap overlap = fx_overlap_of(work->filter, side);
            if (overlap.outside & work->filter->values)
                continue;
            if (has_side)
                has_side[k] = true;
            if (!overlap.is_apart && !overlap.only_touches)
                fx_list_add(&list, *side);
        }
    }
    return list;
}

/* Whether the formula describes that part, rather than its rim. */
static bool is_meant(const fx_filter *filter, const fx_part *part) {
    const flexy_point centre = fx_centre_point(filter->mesh, part);
    return fx_formula_holds(filter, &centre) ||
           fx_formula_holds_whole(filter, part, fx_overlap_of(filter, part));
}

/* Keeps the parts in which the formula is seen to hold, and their neighbours, into which it may
 * reach unseen. Where it describes outer facets, inner ones are left out. */
static void apply_formula(const narrowing *work, fx_part_list *list, bool is_first,
                          bool is_only_dim) {
    const fx_filter *filter = work->filter;
    bool *is_reached = FX_TAKE(work->pool, filter->mesh->nodes, bool), any = false,
         any_outer = false;
    size_t corners[8], kept = 0;
    for (const fx_part *part = list->parts; is_reached && part < list->parts + list->count;
         part++) {
        const bool meant = is_meant(filter, part),
                   is_seen = meant || fx_overlap_of(filter, part).formula_at_any ||
                             (is_first && fx_formula_is_seen(filter, part, true));
        any |= meant || (is_first && is_seen &&
                         (is_only_dim || !fx_overlap_of(filter, part).formula_at_any));
        any_outer |= meant && fx_is_outer(part) && !work->values;
        for (int c = is_seen ? fx_part_corners(part, corners) : 0; c-- > 0;)
            is_reached[corners[c]] = true;
    }
    for (size_t k = 0; any && k < list->count; k++) {
        bool is_kept = false;
        for (int c = fx_part_corners(&list->parts[k], corners); c-- > 0;)
            is_kept |= is_reached[corners[c]];
        if (is_kept && (!any_outer || fx_is_outer(&list->parts[k])))
            list->parts[kept++] = list->parts[k];
    }
    list->count = kept;
}

static void add_sampled(narrowing *work, fx_part part, fx_part_list *list) {
    if (!(fx_clip(&work->clipper, &part) > 0))
        return;
    if (!fx_lies_on_nodes(&part))
        part.at[0] = part.at[1] = part.at[2] = NAN;
    part.sample_count = (unsigned)work->clipper.count;
    part.samples =
        fx_pool_copy(work->pool, work->clipper.samples, part.sample_count, sizeof(fx_sample));
    fx_list_add(list, part);
}

/* Whether the values cut through parts, rather than along their sides. It leaves the clipper on the
 * side of each value that holds the most of the body. */
static bool is_section(narrowing *work, int dim) {
    fx_clipper *clipper = &work->clipper;
    double most = 0, missed = 0;
    unsigned best = 0;
    clipper->values = work->values;
    for (unsigned above = 0; above <= work->values; above++) {
        double all = 0, unmatched = 0;
        clipper->above = above;
        for (size_t k = 0; !(above & ~work->values) && k < work->near.count; k++) {
            const double measure =
                work->near.parts[k].share * fx_clip(clipper, &work->near.parts[k]);
            all += measure;
            unmatched += work->has_side[k] ? 0 : measure;
        }
        if (all > most) {
            most = all;
            missed = unmatched;
            best = above;
        }
    }
    clipper->above = best;
    return missed > 1e-3 * most && missed > 1e-2 * pow(work->filter->mesh->spacing, dim);
}

static flexy_status refuse_section(const narrowing *work, const char *subject, flexy_error *error) {
    const int c = __builtin_ctz(work->values | 1U << (FX_COORDINATES - 1));
    return FX_INVALID(error, subject,
                      "%c = %g cuts through cells, where there is no layer of nodes to hold: move "
                      "it to their sides, or give a range",
                      "xyzuvw"[c], work -> filter -> low[c]);
}

/* A region of cells has only its own side of a face. */
static const bool *elements_of(const narrowing *work, const fx_place *place) {
    const fx_mesh *mesh = place->mesh;
    bool *among =
        place->parts && place->dim == mesh->dim ? FX_TAKE(work->pool, mesh->elements, bool) : NULL;
    for (size_t k = 0; among && k < place->count; k++)
        among[fx_element_number(&place->parts[k])] = true;
    return among;
}

/* The share of what the filter holds that lies in parts which it cuts; 1 if it holds none whole. */
static double share_in_cuts(narrowing *work, fx_part_list list) {
    double whole = 0, cut = 0;
    for (int pass = 0; pass < 2 && (pass == 0 || whole > 0); pass++) {
        for (const fx_part *part = list.parts; part < list.parts + list.count; part++) {
            if (fx_holds_whole(work->filter, part) == pass)
                continue;
            if (pass == 0)
                whole += part->share * fx_rough_measure(work->filter->mesh, part);
            else
                cut += part->share * fx_clip(&work->clipper, part);
        }
    }
    return whole > 0 ? cut / (whole + cut) : 1;
}

static flexy_status narrow(narrowing *work, fx_place_request asked, fx_place *place,
                           flexy_error *error) {
    const fx_filter *filter = work->filter;
    const int left = work->dim - __builtin_popcount(work->values), first = left > 0 ? left : 0;
    const bool is_only_dim =
        asked.wanted != FX_ANY_PARTS && first == filter->mesh->dim - (asked.wanted == FX_FACETS);
    int dim = first;
    fx_part_list found = find_sides(work, dim, work->has_side), kept = {work->pool};
    const bool cuts =
        work->is_astride && (!fx_lies_on_nodes(work->near.parts) || is_section(work, dim));
    if (cuts && asked.use == FX_HELD)
        return refuse_section(work, asked.subject, error);
    if (cuts && !work->clipper.values)
        is_section(work, dim);
    for (; !cuts; found = find_sides(work, --dim, NULL)) {
        if (filter->selection->where.function)
            apply_formula(work, &found, dim == first, is_only_dim);
        if (found.count > 0 || dim == 0)
            break;
    }
    found = cuts              ? work->near
            : dim < work->dim ? fx_with_all_elements(filter->mesh, found, elements_of(work, place))
                              : found;
    work->clipper.values = cuts ? work->values : 0;
    /* A roller must not take the normal of a face that its place only reaches round the corner of.
     */
    const double in_cuts = asked.use == FX_HELD ? share_in_cuts(work, found) : 1;
    const bool keeps_cut = asked.use == FX_HELD && (asked.wanted != FX_FACETS || in_cuts == 1);
    for (size_t k = 0; k < found.count; k++) {
        if (!cuts && (keeps_cut || fx_holds_whole(filter, &found.parts[k])))
            fx_list_add(&kept, found.parts[k]);
        else if (asked.use != FX_HELD)
            add_sampled(work, found.parts[k], &kept);
    }
    *place =
        (fx_place){filter->mesh, dim, kept.count,
                   .parts = kept.parts ? kept.parts : FX_TAKE(work->pool, 1, fx_part),
                   .missed = fmax(in_cuts < 1 ? in_cuts : 0, fx_share_past_corners(filter, found))};
    return fx_check_refined(filter, work->pool, asked, error);
}

flexy_status fx_narrow(const fx_filter *filter, fx_pool *pool, fx_place_request asked,
                       fx_place *place, flexy_error *error) {
    narrowing work = {filter, pool, {pool}, place->dim, .clipper = {filter}};
    find_near(&work, place);
    work.has_side = FX_TAKE(pool, work.near.count, bool);
    const flexy_status status = pool->failed ? FLEXY_NO_MEMORY : narrow(&work, asked, place, error);
    pool->failed |= work.clipper.failed;
    free(work.clipper.samples);
    return status;
}
