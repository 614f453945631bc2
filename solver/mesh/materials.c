#include "mesh/materials.h"

#include "base/fail.h"
#include "mesh/filter.h"
#include "mesh/region.h"

#include <stdio.h>

enum { NONE = UINT16_MAX };

/* The share of an element that a filter holds, from a few points well inside it. */
static double share_inside(const fx_filter *filter, const fx_part *element, double *volume) {
    double at[216][3], weight[216], inside = 0;
    *volume = 0;
    for (size_t q = flexy_rule(element->block->shape,
                               flexy_is_simplex(element->block->shape) ? 6 : 10, at, weight);
         q-- > 0;) {
        tensor G;
        const flexy_point point = fx_point_within(filter->mesh, element, at[q], &G);
        *volume += weight[q] * fabs(tensor_det(G));
        inside += fx_holds_point(filter, &point) ? weight[q] * fabs(tensor_det(G)) : 0;
    }
    return inside / *volume;
}

/* Returns how many it selects. */
static size_t select_cells(const fx_filter *filter, const fx_place *cells, uint16_t *material,
                           fx_stair *stair) {
    size_t count = 0;
    double whole = 0, wrong = 0;
    for (size_t k = 0; k < cells->count; k++) {
        const fx_part element = fx_place_part(cells, k);
        bool is_selected = true;
        if (filter->selection) {
            const flexy_point centre = fx_centre_point(filter->mesh, &element);
            double volume = fx_rough_measure(filter->mesh, &element);
            const fx_overlap overlap = fx_overlap_of(filter, &element);
            is_selected = fx_holds_point(filter, &centre);
            const bool is_clear =
                is_selected ? !overlap.outside && overlap.formula_at_all
                            : overlap.is_apart || overlap.only_touches || !overlap.formula_at_any;
            const double error =
                is_clear ? 0 : fabs(share_inside(filter, &element, &volume) - is_selected);
            stair->element = error > 0 ? fx_element_number(&element) : stair->element;
            wrong += error * volume;
            whole += is_selected * volume;
        }
        count += is_selected;
        if (is_selected)
            material[fx_element_number(&element)] = (uint16_t)stair->material;
    }
    stair->share = whole > 0 ? wrong / whole : 0;
    return count;
}

static flexy_status assign(const fx_mesh *mesh, fx_pool *pool, const flexy_selection *selection,
                           fx_stair *own, flexy_error *error) {
    char subject[32];
    snprintf(subject, sizeof subject, "material.%zu.at", own->material);
    const fx_place_request asked = {.selection = selection, .subject = subject, .wanted = FX_CELLS};
    fx_filter filter;
    fx_place cells = fx_whole_body(mesh);
    FX_TRY(fx_filter_make(&filter, pool, mesh, asked, error));
    if (selection && selection->region &&
        (strcmp(selection->region, "boundary") != 0 || fx_has_region(mesh, "boundary")))
        FX_TRY(fx_find_region(mesh, pool, asked, -1, &cells, error));
    else if (selection && selection->region)
        cells.dim--;
    if (pool->failed)
        return FX_NO_MEMORY(error, "the materials");
    if (cells.dim < mesh->dim || filter.values)
        return FX_INVALID(error, subject,
                          "a material fills cells, but this place is a face, an edge or a point");
    if (select_cells(&filter, &cells, mesh->material, own) == 0)
        return FX_INVALID(error, subject, "this place holds the centre of no cell; the body has %s",
                          fx_name_extent(mesh).text);
    return FLEXY_OK;
}

static flexy_status check_cover(const fx_mesh *mesh, size_t count, flexy_error *error) {
    bool is_used[FX_MOST_MATERIALS] = {false};
    size_t bare = 0, first = 0;
    for (size_t element = mesh->elements; element-- > 0;) {
        bare += mesh->material[element] == NONE;
        if (mesh->material[element] == NONE)
            first = element;
        else
            is_used[mesh->material[element]] = true;
    }
    const fx_part element = fx_element_part(mesh, first);
    if (bare > 0)
        return FX_INVALID(error, "material",
                          "%zu of the %zu cells %s no material, such as that at %s", bare,
                          mesh->elements, bare == 1 ? "has" : "have",
                          fx_name_point(mesh, fx_centre_point(mesh, &element)).text);
    for (size_t m = 0; m < count; m++) {
        char subject[32];
        snprintf(subject, sizeof subject, "material.%zu", m);
        if (!is_used[m])
            return FX_INVALID(
                error, subject,
                "later materials take all of this one's cells: put the most general first");
    }
    return FLEXY_OK;
}

flexy_status fx_assign_materials(fx_mesh *mesh, fx_pool *pool, const flexy_material *materials,
                                 size_t count, fx_stair *stair, flexy_error *error) {
    if (count == 1 && !materials->selection)
        return FLEXY_OK;
    mesh->material = FX_TAKE(pool, mesh->elements, uint16_t);
    if (!mesh->material)
        return FX_NO_MEMORY(error, "the materials");
    memset(mesh->material, 0xff, mesh->elements * sizeof *mesh->material);
    for (size_t m = 0; m < count; m++) {
        fx_pool temporary = {0};
        fx_stair own = {m};
        const flexy_status status = assign(mesh, &temporary, materials[m].selection, &own, error);
        fx_pool_free(&temporary);
        FX_TRY(status);
        *stair = own.share > stair->share ? own : *stair;
    }
    FX_TRY(check_cover(mesh, count, error));
    mesh->material = count > 1 ? mesh->material : NULL;
    return FLEXY_OK;
}
