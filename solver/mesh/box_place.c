#include "mesh/box_place.h"

#include "base/fail.h"
#include "mesh/lattice.h"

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
        return asked.use >= FX_PROBED
                   ? FLEXY_OK
                   : FX_INVALID(error, asked.subject,
                                "%c = %g lies between the cell boundaries %d/%d and %d/%d: "
                                "move it to one, or change the cells",
                                "uvw"[a], x, below, cells, below + 1, cells);
    }
    const bool wraps = asked.use == FX_STRESSED && mesh->lattice->periodic[a];
    const bool has_after = nearest < cells || wraps, has_before = nearest > 0 || wraps;
    const int before = (nearest + cells - 1) % cells;
    *found = has_after ? (crossing){1 + (has_before && asked.use >= FX_PROBED),
                                    {nearest % cells, before},
                                    {0, 1}}
                       : (crossing){1, {before}, {1}};
    return FLEXY_OK;
}

flexy_status fx_pin_box(fx_place *place, fx_pool *pool, fx_place_request asked,
                        flexy_error *error) {
    const fx_mesh *mesh = place->mesh;
    const bool *pinned = asked.box->pinned;
    place->box = mesh->lattice ? asked.box : NULL;
    if (!pinned[0] && !pinned[1] && !pinned[2])
        return FLEXY_OK;
    if (!mesh->lattice)
        return FX_INVALID(
            error, asked.subject,
            "only a mapped box has box coordinates: name a region, or give x, y or z");
    crossing along[3] = {{0}};
    fx_index counts = mesh->lattice->cells, sides = {{1, 1, 1}};
    for (int a = 0; a < 3; a++) {
        if (!pinned[a])
            continue;
        FX_TRY(find_crossing(mesh, asked, a, &along[a], error));
        counts.i[a] = 1;
        sides.i[a] = along[a].count;
        place->dim--;
    }
    place->count = fx_index_count(counts) * fx_index_count(sides);
    fx_part *part = FX_TAKE(pool, place->count, fx_part);
    if (!part)
        return FX_NO_MEMORY(error, "a place");
    place->parts = part;
    FX_EACH_INDEX(at, FX_ORIGIN, counts) {
        FX_EACH_INDEX(side, FX_ORIGIN, sides) {
            fx_index cell;
            for (int a = 0; a < 3; a++) {
                cell.i[a] = pinned[a] ? along[a].cell[side.i[a]] : at.i[a];
                part->at[a] = pinned[a] ? along[a].at[side.i[a]] : NAN;
            }
            part->block = mesh->blocks;
            part->element = fx_cell_element(mesh->lattice, cell);
            part++->share = 1.0 / (double)fx_index_count(sides);
        }
    }
    return FLEXY_OK;
}
