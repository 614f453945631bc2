#include "mesh/place.h"

#include "base/fail.h"
#include "mesh/box_place.h"
#include "mesh/lattice.h"
#include "mesh/narrowing.h"
#include "mesh/point_place.h"
#include "mesh/region.h"

#include <stdlib.h>

static bool is_periodic(const fx_mesh *mesh, const fx_part *facet) {
    return mesh->lattice && mesh->lattice->periodic[fx_face_of(facet) / 2];
}

fx_place fx_whole_body(const fx_mesh *mesh) {
    fx_place place = {mesh, mesh->dim, mesh->elements, mesh->nodes};
    for (size_t b = 0; b < mesh->block_count; b++)
        place.point_count += mesh->blocks[b].count * mesh->blocks[b].nodes;
    return place;
}

static void count_points(fx_place *place) {
    place->point_count = 0;
    for (const fx_part *part = place->parts; part < place->parts + place->count; part++) {
        place->point_count += fx_part_node_count(part);
        place->is_sampled |= part->samples != NULL;
    }
}

/* Of a part that is only partly meant, a support holds those that meet the filter. */
static void mark_nodes(const fx_place *place, const fx_filter *filter, bool *is_marked) {
    int locals[FX_MAX_ELEMENT_NODES];
    for (size_t k = 0; k < place->count; k++) {
        const fx_part part = fx_place_part(place, k);
        const bool is_whole = !filter || fx_holds_whole(filter, &part);
        for (size_t n = fx_part_locals(&part, locals); n-- > 0;) {
            const size_t node = fx_block_node(part.block, part.element, (size_t)locals[n]);
            is_marked[node] |= is_whole || fx_holds_node(filter, node);
        }
    }
}

static void list_nodes(fx_place *place, fx_pool *pool, const bool *is_marked) {
    place->node_count = 0;
    for (size_t node = 0; node < place->mesh->nodes; node++)
        place->node_count += is_marked[node];
    int *nodes = FX_TAKE(pool, place->node_count, int);
    place->nodes = nodes;
    for (size_t node = 0; nodes && node < place->mesh->nodes; node++)
        if (is_marked[node])
            *nodes++ = (int)node;
}

static fx_place boundary_parts(const fx_mesh *mesh, fx_pool *pool) {
    fx_part *parts = FX_TAKE(pool, mesh->facet_count, fx_part);
    fx_place place = {mesh, mesh->dim - 1, .parts = parts};
    for (size_t f = 0; parts && f < mesh->facet_count; f++)
        if (!is_periodic(mesh, &mesh->facets[f]))
            parts[place.count++] = mesh->facets[f];
    return place;
}

fx_place fx_outer_boundary(const fx_mesh *mesh, fx_pool *pool) {
    fx_place place = boundary_parts(mesh, pool);
    bool *is_marked = FX_TAKE(pool, mesh->nodes, bool);
    if (pool->failed)
        return place;
    count_points(&place);
    mark_nodes(&place, NULL, is_marked);
    list_nodes(&place, pool, is_marked);
    return place;
}

static int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

bool fx_place_has_node(const fx_place *place, size_t node) {
    return !place->nodes ||
           bsearch(&(int){(int)node}, place->nodes, place->node_count, sizeof(int), compare_ints);
}

/* The stress jumps between materials, so a mean across them would be that of neither. */
static void keep_one_side(fx_place *place, fx_part *parts) {
    const uint16_t *material = place->mesh->material;
    size_t kept = 0;
    for (size_t first = 0, end; first < place->count; first = end) {
        end = first + (size_t)round(1 / parts[first].share);
        end = end < place->count ? end : place->count;
        uint16_t least = UINT16_MAX;
        for (size_t k = first; k < end; k++)
            least = material[fx_element_number(&parts[k])] < least
                        ? material[fx_element_number(&parts[k])]
                        : least;
        const size_t start = kept;
        for (size_t k = first; k < end; k++)
            if (material[fx_element_number(&parts[k])] == least)
                parts[kept++] = parts[k];
        for (size_t k = start; k < kept; k++)
            parts[k].share = 1.0 / (double)(kept - start);
    }
    place->was_interface = kept < place->count;
    place->count = kept;
}

/* One place on its way to being resolved. Only what the result holds goes into `pool`. */
typedef struct {
    fx_place_request asked;
    fx_pool *pool, temporary;
    fx_filter filter;
    bool *is_marked;
} resolution;

static bool is_pinned(const flexy_place *box) {
    return box->pinned[0] || box->pinned[1] || box->pinned[2];
}

/* What the region and the box coordinates name. */
static flexy_status find_base(resolution *work, fx_place *place, flexy_error *error) {
    const fx_mesh *mesh = place->mesh;
    const fx_place_request asked = work->asked;
    const char *name = asked.selection ? asked.selection->region : NULL;
    if (name && is_pinned(asked.box))
        return FX_INVALID(error, asked.subject,
                          "with a region, give box coordinates in the selection");
    if (name && (strcmp(name, "boundary") != 0 || fx_has_region(mesh, name)))
        return fx_find_region(mesh, &work->temporary, asked, -1, place, error);
    if (name) {
        *place = boundary_parts(mesh, &work->temporary);
        return place->count > 0 || work->temporary.failed
                   ? FLEXY_OK
                   : FX_INVALID(error, asked.subject,
                                "a body that is periodic all round has no boundary");
    }
    return fx_pin_box(place, &work->temporary, asked, error);
}

static flexy_status narrow(resolution *work, fx_place *place, flexy_error *error) {
    const fx_place_request asked = work->asked;
    const fx_mesh *mesh = place->mesh;
    if (fx_names_a_point(&work->filter))
        return fx_find_point(&work->filter, &work->temporary, asked, place, error);
    /* A face of the body is meant sooner than a section in the same plane. */
    const bool may_be_face =
        asked.wanted == FX_FACETS || (asked.wanted == FX_ANY_PARTS && work->filter.values);
    if (may_be_face && !place->parts) {
        fx_place outer = boundary_parts(mesh, &work->temporary);
        const flexy_status status =
            fx_narrow(&work->filter, &work->temporary, asked, &outer, error);
        if (status != FLEXY_OK && !work->filter.values)
            return status;
        if (status == FLEXY_OK && outer.count > 0 && outer.dim == mesh->dim - 1) {
            *place = outer;
            return FLEXY_OK;
        }
    }
    return fx_narrow(&work->filter, &work->temporary, asked, place, error);
}

/* A region may have edges and vertices beside its faces, as a set of nodes does. */
static flexy_status hold_lower_parts(resolution *work, const fx_mesh *mesh, int dim,
                                     flexy_error *error) {
    const flexy_selection *selection = work->asked.selection;
    while (selection && selection->region && fx_has_region(mesh, selection->region) && dim-- > 0) {
        fx_place lower;
        FX_TRY(fx_find_region(mesh, &work->temporary, work->asked, dim, &lower, error));
        mark_nodes(&lower, work->filter.selection ? &work->filter : NULL, work->is_marked);
    }
    return FLEXY_OK;
}

static void keep_parts(resolution *work, fx_place *place) {
    fx_part *parts = fx_pool_copy(work->pool, place->parts, place->count, sizeof *parts);
    for (fx_part *part = parts; parts && part < parts + place->count; part++)
        if (part->samples)
            part->samples =
                fx_pool_copy(work->pool, part->samples, part->sample_count, sizeof(fx_sample));
    place->parts = parts;
    if (!parts || work->pool->failed)
        return;
    if (work->asked.use == FX_STRESSED && place->mesh->material)
        keep_one_side(place, parts);
    count_points(place);
}

static flexy_status resolve(resolution *work, fx_place *place, flexy_error *error) {
    const fx_mesh *mesh = place->mesh;
    const fx_place_request asked = work->asked;
    FX_TRY(fx_filter_make(&work->filter, &work->temporary, mesh, asked, error));
    FX_TRY(find_base(work, place, error));
    const int base_dim = place->dim;
    if (work->filter.selection && !work->temporary.failed) {
        place->box = NULL;
        FX_TRY(narrow(work, place, error));
    }
    work->is_marked =
        place->parts && asked.use < FX_PROBED ? FX_TAKE(&work->temporary, mesh->nodes, bool) : NULL;
    if (work->temporary.failed || !place->parts)
        return FLEXY_OK;
    if (work->is_marked) {
        const bool is_filtered = work->filter.selection && !fx_names_a_point(&work->filter);
        mark_nodes(place, asked.use == FX_HELD && is_filtered ? &work->filter : NULL,
                   work->is_marked);
        if (asked.use == FX_HELD && asked.wanted == FX_ANY_PARTS)
            FX_TRY(hold_lower_parts(work, mesh, base_dim, error));
        if (!place->nodes)
            list_nodes(place, work->pool, work->is_marked);
        else
            place->nodes = fx_pool_copy(work->pool, place->nodes, place->node_count, sizeof(int));
    }
    keep_parts(work, place);
    return (work->is_marked ? place->node_count : place->count) > 0
               ? FLEXY_OK
               : FX_INVALID(error, asked.subject, "this place selects %s; the body has %s",
                            asked.use == FX_HELD ? "no node" : "nothing",
                            fx_name_extent(mesh).text);
}

flexy_status fx_place_resolve(const fx_mesh *mesh, fx_pool *pool, fx_place_request asked,
                              fx_place *place, flexy_error *error) {
    *place = fx_whole_body(mesh);
    resolution work = {asked, pool};
    const flexy_status status = resolve(&work, place, error);
    const bool has_failed = work.temporary.failed || pool->failed;
    fx_pool_free(&work.temporary);
    return has_failed ? FX_NO_MEMORY(error, "a place") : status;
}

flexy_point fx_place_point(const fx_place *place, const double fraction[3]) {
    const fx_mesh *mesh = place->mesh;
    double at[3] = {0};
    if (place->box) {
        fx_index cell = FX_ORIGIN;
        for (int a = 0; a < mesh->dim; a++) {
            const int cells = mesh->lattice->cells.i[a];
            const double x = cells * (place->box->pinned[a] ? place->box->at[a] : fraction[a]);
            cell.i[a] = (int)fmin(x, cells - 1);
            at[a] = x - cell.i[a];
        }
        const fx_part element = fx_element_part(mesh, fx_cell_element(mesh->lattice, cell));
        return fx_point_within(mesh, &element, at, NULL);
    }
    /* The first fraction picks a part too, as if they lay end to end. */
    const double along = fraction[0] * (double)place->count;
    const fx_part part = fx_place_part(place, (size_t)along);
    if (part.samples)
        return fx_point_within(mesh, &part,
                               part.samples[(size_t)(fmod(along, 1) * part.sample_count)].at, NULL);
    const fx_part_map map = fx_map_of(&part);
    const vector own = fx_collapse(&part, (vector){{fmod(along, 1), fraction[1], fraction[2]}}),
                 within = fx_mapped(&map, own.v);
    return fx_point_within(mesh, &part, within.v, NULL);
}

flexy_status fx_place_require_surface(const fx_place *place, const char *what, const char *subject,
                                      flexy_error *error) {
    for (size_t k = 0; k < place->count; k++) {
        const fx_part part = fx_place_part(place, k);
        if (place->dim != place->mesh->dim - 1 || !fx_is_outer(&part))
            return FX_INVALID(error, subject, "%s acts on an outer face: %s", what,
                              place->box ? "give one box coordinate, as 0 or 1"
                                         : "select a part of the boundary");
        if (is_periodic(place->mesh, &part))
            return FX_INVALID(error, subject, "%s acts on an outer face, but %c is periodic", what,
                              "uvw"[fx_face_of(&part) / 2]);
    }
    return FLEXY_OK;
}
