#include "mesh/place.h"

#include "base/fail.h"
#include "mesh/lattice.h"
#include "mesh/location.h"

#include <gsl/gsl_sort_int.h>
#include <stdio.h>

static int part_dimension(const fx_part *part) {
    return fx_is_free(part, 0) + fx_is_free(part, 1) + fx_is_free(part, 2);
}

static int facet_axis(const fx_part *facet) {
    return !fx_is_free(facet, 0) ? 0 : !fx_is_free(facet, 1) ? 1 : 2;
}

static bool is_periodic(const fx_mesh *mesh, const fx_part *facet) {
    return mesh->lattice && mesh->lattice->periodic[facet_axis(facet)];
}

fx_place fx_whole_body(const fx_mesh *mesh) {
    return (fx_place){mesh, mesh->dim, mesh->elements, mesh->nodes};
}

size_t fx_points_each(const fx_place *place) {
    size_t count = 1;
    for (int a = 0; a < place->dim; a++)
        count *= (size_t)place->mesh->blocks->degree + 1;
    return count;
}

static void list_nodes(fx_place *place, fx_pool *pool) {
    int *nodes = FX_TAKE(pool, place->count * fx_points_each(place), int);
    size_t count = 0;
    for (const fx_part *part = place->parts; nodes && part < place->parts + place->count; part++) {
        fx_index low, high;
        fx_part_range(part, &low, &high);
        FX_EACH_INDEX(local, low, high) {
            nodes[count++] = (int)fx_block_node(part->block, part->element,
                                                fx_index_flat(local, part->block->local));
        }
    }
    gsl_sort_int(nodes, 1, count);
    place->nodes = nodes;
    place->node_count = 0;
    for (size_t k = 0; k < count; k++)
        if (k == 0 || nodes[k] != nodes[place->node_count - 1])
            nodes[place->node_count++] = nodes[k];
}

fx_place fx_outer_boundary(const fx_mesh *mesh, fx_pool *pool) {
    fx_part *parts = FX_TAKE(pool, mesh->facets.count, fx_part);
    fx_place place = {mesh, mesh->dim - 1, .parts = parts};
    for (size_t f = 0; parts && f < mesh->facets.count; f++)
        if (!is_periodic(mesh, &mesh->facets.parts[f]))
            parts[place.count++] = mesh->facets.parts[f];
    list_nodes(&place, pool);
    return place;
}

/* The cells that meet one box coordinate, and the reference coordinate in each. */
typedef struct {
    int count, cell[2];
    double at[2];
} crossing;

static flexy_status find_crossing(const fx_mesh *mesh, fx_place_request asked, int a,
                                  crossing *found, flexy_error *error) {
    if (a >= mesh->dim)
        return FX_INVALID(error, asked.subject, "a 2D body has no coordinate w");
    const double x = asked.box->at[a];
    if (!(x >= 0 && x <= 1))
        return FX_INVALID(error, asked.subject,
                          "%c = %g is outside the body: box coordinates run from 0 to 1", "uvw"[a],
                          x);
    const int cells = mesh->lattice->cells.i[a], nearest = (int)round(x * cells),
              below = (int)(x * cells);
    if (fabs(x * cells - nearest) >= 1e-9) {
        *found = (crossing){1, {below}, {x * cells - below}};
        return asked.use != FX_ON_NODES
                   ? FLEXY_OK
                   : FX_INVALID(error, asked.subject,
                                "%c = %g lies between the cell boundaries %d/%d and %d/%d: "
                                "move it to one, or change the cells",
                                "uvw"[a], x, below, cells, below + 1, cells);
    }
    const bool wraps = asked.use == FX_ACROSS_SEAMS && mesh->lattice->periodic[a];
    const bool has_after = nearest < cells || wraps, has_before = nearest > 0 || wraps;
    const int before = (nearest + cells - 1) % cells;
    *found = has_after ? (crossing){1 + (has_before && asked.use != FX_ON_NODES),
                                    {nearest % cells, before},
                                    {0, 1}}
                       : (crossing){1, {before}, {1}};
    return FLEXY_OK;
}

static flexy_status resolve_box(fx_place *place, fx_pool *pool, fx_place_request asked,
                                flexy_error *error) {
    const fx_mesh *mesh = place->mesh;
    const bool *pinned = asked.box->pinned;
    place->box = mesh->lattice ? asked.box : NULL;
    if (!pinned[0] && !pinned[1] && !pinned[2])
        return FLEXY_OK;
    if (!mesh->lattice)
        return FX_INVALID(error, asked.subject,
                          "only a mapped box has box coordinates: select a region or a point");
    crossing along[3] = {{0}};
    fx_index counts = mesh->lattice->cells;
    double share = 1;
    for (int a = 0; a < 3; a++) {
        if (!pinned[a])
            continue;
        FX_TRY(find_crossing(mesh, asked, a, &along[a], error));
        counts.i[a] = along[a].count;
        share /= along[a].count;
        place->dim--;
    }
    place->count = fx_index_count(counts);
    fx_part *part = FX_TAKE(pool, place->count, fx_part);
    if (!part)
        return FX_NO_MEMORY(error, "a place");
    place->parts = part;
    FX_EACH_INDEX(at, FX_ORIGIN, counts) {
        fx_index cell;
        for (int a = 0; a < 3; a++) {
            cell.i[a] = pinned[a] ? along[a].cell[at.i[a]] : at.i[a];
            part->at[a] = pinned[a] ? along[a].at[at.i[a]] : NAN;
        }
        part->block = mesh->blocks;
        part->element = fx_cell_element(mesh->lattice, cell);
        part++->share = share;
    }
    return FLEXY_OK;
}

static flexy_status resolve_region(fx_place *place, fx_pool *pool, fx_place_request asked,
                                   flexy_error *error) {
    const fx_mesh *mesh = place->mesh;
    const char *name = asked.selection->region;
    char known[128] = "boundary";
    for (const fx_region *each = mesh->regions; each && each < mesh->regions + mesh->region_count;
         each++) {
        if (strcmp(each->name, name) == 0) {
            *place =
                (fx_place){mesh, part_dimension(each->parts), each->count, .parts = each->parts};
            return FLEXY_OK;
        }
        snprintf(known + strlen(known), sizeof known - strlen(known), ", %s", each->name);
    }
    if (strcmp(name, "boundary") != 0)
        return FX_INVALID(error, asked.subject, "there is no region '%.60s'; the mesh has %s", name,
                          known);
    *place = fx_outer_boundary(mesh, pool);
    return place->count > 0 || pool->failed
               ? FLEXY_OK
               : FX_INVALID(error, asked.subject,
                            "a body that is periodic all round has no boundary");
}

static flexy_status resolve_point(fx_place *place, fx_pool *pool, fx_place_request asked,
                                  flexy_error *error) {
    enum { MOST_AT_A_POINT = 64 };
    const fx_mesh *mesh = place->mesh;
    const vector X = vector_at(asked.selection->point, mesh->dim, 0);
    fx_part *parts = FX_TAKE(pool, MOST_AT_A_POINT, fx_part);
    if (!parts)
        return FX_NO_MEMORY(error, "a place");
    size_t count = 0;
    for (size_t number = 0; number < mesh->elements && count < MOST_AT_A_POINT; number++) {
        parts[count] = fx_element_part(mesh, number);
        count += fx_locate(mesh, X, &parts[count]);
    }
    bool is_corner = true;
    for (size_t k = 0; k < count; k++) {
        parts[k].share = 1.0 / (double)count;
        for (int a = 0; a < mesh->dim; a++)
            is_corner &= parts[k].at[a] == 0 || parts[k].at[a] == 1;
    }
    *place = (fx_place){mesh, 0, count, .parts = parts};
    if (count == 0 || (asked.use == FX_ON_NODES && !is_corner))
        return FX_INVALID(error, asked.subject, "the point (%g, %g, %g) %s", X.v[0], X.v[1], X.v[2],
                          count == 0 ? "is outside the body" : "is not a corner of an element");
    return FLEXY_OK;
}

flexy_status fx_place_resolve(const fx_mesh *mesh, fx_pool *pool, fx_place_request asked,
                              fx_place *place, flexy_error *error) {
    const flexy_selection *selection = asked.selection;
    *place = fx_whole_body(mesh);
    if (selection && selection->size != sizeof *selection)
        return FX_INVALID(error, asked.subject,
                          "the selection's size is %zu, but this release of Flexy knows only %zu",
                          selection->size, sizeof *selection);
    FX_TRY(selection && selection->region  ? resolve_region(place, pool, asked, error)
           : selection && selection->point ? resolve_point(place, pool, asked, error)
                                           : resolve_box(place, pool, asked, error));
    if (asked.use == FX_ON_NODES && place->parts && !place->nodes)
        list_nodes(place, pool);
    return pool->failed ? FX_NO_MEMORY(error, "a place") : FLEXY_OK;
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
    for (int a = 0, used = 0; a < mesh->dim; a++)
        at[a] = !fx_is_free(&part, a) ? part.at[a] : used++ ? fraction[a] : fmod(along, 1);
    return fx_point_within(mesh, &part, at, NULL);
}

flexy_status fx_place_require_surface(const fx_place *place, const char *what, const char *subject,
                                      flexy_error *error) {
    for (size_t k = 0; k < place->count; k++) {
        const fx_part part = fx_place_part(place, k);
        const int a = facet_axis(&part);
        if (place->dim != place->mesh->dim - 1 ||
            !(part.block->outer[part.element] >> (2 * a + (int)part.at[a]) & 1))
            return FX_INVALID(error, subject, "%s acts on an outer face: %s", what,
                              place->box ? "give one box coordinate, as 0 or 1"
                                         : "select a region of the boundary");
        if (is_periodic(place->mesh, &part))
            return FX_INVALID(error, subject, "%s acts on an outer face, but %c is periodic", what,
                              "uvw"[a]);
    }
    return FLEXY_OK;
}

vector fx_facet_area(const fx_mesh *mesh, const fx_part *facet, tensor G) {
    const int a = facet_axis(facet);
    const double outward = (facet->at[a] > 0.5 ? 1 : -1) * mesh->handedness;
    return vector_scale(outward,
                        vector_cross(tensor_column(G, (a + 1) % 3), tensor_column(G, (a + 2) % 3)));
}

double fx_part_measure(const fx_part *part, tensor G) {
    vector edge[3];
    int edges = 0;
    for (int a = 0; a < 3; a++)
        if (isnan(part->at[a])) /* in 2D, the unit thickness too */
            edge[edges++] = tensor_column(G, a);
    switch (edges) {
    case 0:
        return 1;
    case 1:
        return vector_norm(edge[0]);
    case 2:
        return vector_norm(vector_cross(edge[0], edge[1]));
    default:
        return fabs(tensor_det(G));
    }
}

double fx_elements_across(const fx_mesh *mesh, const fx_part *part, int axis) {
    if (mesh->lattice)
        return mesh->lattice->cells.i[axis];
    tensor G;
    fx_point_within(mesh, part, (const double[3]){0.5, 0.5, 0.5}, &G);
    const vector edge = tensor_column(G, axis), extent = vector_sub(mesh->high, mesh->low);
    double share = 0;
    for (int i = 0; i < mesh->dim; i++)
        share = fmax(share, fabs(edge.v[i]) / extent.v[i]);
    return 1 / share;
}
