#include "mesh/filter.h"

#include "base/fail.h"
#include "mesh/curves.h"
#include "mesh/quadrature.h"

#include <float.h>

/* A node's code has a bit for each coordinate at each of the first four. */
enum {
    BELOW = 0,
    ABOVE = 6,
    AT_MOST_LOW = 12,
    AT_LEAST_HIGH = 18,
    FAILS_FORMULA = 1 << 24,
    IS_TESTED = 1 << 25,
    EACH = 63
};

/* A mesh in single precision has seven digits. */
static double tolerance_of(const fx_mesh *mesh, int c) {
    return c >= 3 ? 1e-9
                  : fmin(1e-6 * mesh->size, 1e-3 * mesh->spacing) +
                        8 * DBL_EPSILON * fmax(fabs(mesh->low.v[c]), fabs(mesh->high.v[c]));
}

static flexy_status add_range(fx_filter *filter, int c, flexy_range range, const char *subject,
                              flexy_error *error) {
    const char name = "xyzuvw"[c];
    if (c % 3 >= filter->mesh->dim)
        return FX_INVALID(error, subject, "a 2D body has no coordinate %c", name);
    if (c >= 3 && !filter->mesh->lattice)
        return FX_INVALID(
            error, subject,
            "only a mapped box has box coordinates: name a region, or give x, y or z");
    if (!(range.low <= range.high))
        return FX_INVALID(error, subject, "the range of %c must run upward, not from %g to %g",
                          name, range.low, range.high);
    const double tolerance = filter->tolerance[c] = tolerance_of(filter->mesh, c),
                 middle = range.low / 2 + range.high / 2;
    const bool is_value = range.high - range.low <= 4 * tolerance;
    filter->tolerance[c] += is_value ? middle - range.low : 0;
    filter->low[c] = is_value ? middle : range.low;
    filter->high[c] = is_value ? middle : range.high;
    *(is_value ? &filter->values : &filter->ranges) |= 1U << c;
    return FLEXY_OK;
}

flexy_status fx_filter_make(fx_filter *filter, fx_pool *pool, const fx_mesh *mesh,
                            fx_place_request asked, flexy_error *error) {
    const flexy_selection *selection = asked.selection;
    *filter = (fx_filter){mesh};
    if (selection && selection->size != sizeof *selection)
        return FX_INVALID(error, asked.subject,
                          "the selection's size is %zu, but this release of Flexy knows only %zu",
                          selection->size, sizeof *selection);
    for (int c = 0; selection && c < FX_COORDINATES; c++) {
        const flexy_range range = c < 3 ? selection->rest[c] : selection->box[c - 3];
        if (range.is_set)
            FX_TRY(add_range(filter, c, range, asked.subject, error));
    }
    if (!selection || !(filter->ranges || filter->values || selection->where.function))
        return FLEXY_OK;
    filter->selection = selection;
    filter->formula_tolerance = 0.3 * fmax(tolerance_of(mesh, 0), tolerance_of(mesh, 1));
    filter->codes = FX_TAKE(pool, mesh->nodes, uint32_t);
    if (selection->where.function)
        filter->is_bent = fx_find_bends(mesh, mesh->facets, mesh->facet_count, pool);
    return !pool->failed ? FLEXY_OK : FX_NO_MEMORY(error, "a place");
}

bool fx_formula_holds(const fx_filter *filter, const flexy_point *point) {
    const flexy_field *where = &filter->selection->where;
    bool holds = !where->function || fabs(fx_field_at(where, point).v[0]) > 0;
    for (int side = 0; !holds && side < 2 * filter->mesh->dim; side++) {
        flexy_point near = *point;
        near.rest[side / 2] += (side % 2 ? 1 : -1) * filter->formula_tolerance;
        near.box[side / 2] += (side % 2 ? 1 : -1) * 1e-9;
        holds = fabs(fx_field_at(where, &near).v[0]) > 0;
    }
    return holds;
}

static uint32_t code_of(const fx_filter *filter, const flexy_point *point) {
    uint32_t code = fx_formula_holds(filter, point) ? IS_TESTED : IS_TESTED | FAILS_FORMULA;
    for (int c = 0; c < FX_COORDINATES; c++) {
        if (!((filter->ranges | filter->values) >> c & 1))
            continue;
        const double under = filter->low[c] - fx_coordinate(point, c),
                     over = fx_coordinate(point, c) - filter->high[c], near = filter->tolerance[c];
        code |= (uint32_t)((under > near) << BELOW | (over > near) << ABOVE |
                           (under >= -near) << AT_MOST_LOW | (over >= -near) << AT_LEAST_HIGH)
                << c;
    }
    return code;
}

static uint32_t node_code(const fx_filter *filter, size_t node) {
    if (!filter->codes[node]) {
        const flexy_point point = fx_node_point(filter->mesh, node, 0);
        filter->codes[node] = code_of(filter, &point);
    }
    return filter->codes[node];
}

static bool is_inside(uint32_t code) {
    return !(code & (EACH << BELOW | EACH << ABOVE | FAILS_FORMULA));
}

bool fx_holds_point(const fx_filter *filter, const flexy_point *point) {
    return is_inside(code_of(filter, point));
}

bool fx_holds_node(const fx_filter *filter, size_t node) {
    return is_inside(node_code(filter, node));
}

/* A section has no nodes of its own, so its element's stand in. */
fx_overlap fx_overlap_of(const fx_filter *filter, const fx_part *part) {
    const fx_part own =
        fx_lies_on_nodes(part) ? *part : fx_whole_element(part->block, part->element);
    int locals[FX_MAX_ELEMENT_NODES];
    uint32_t any = 0, all = ~0U, at_corners = 0;
    for (size_t n = fx_part_locals(&own, locals); n-- > 0;) {
        const uint32_t code =
            node_code(filter, fx_block_node(own.block, own.element, (size_t)locals[n]));
        any |= code;
        all &= code;
    }
    size_t corners[8];
    for (int c = (any ^ all) & FAILS_FORMULA ? fx_part_corners(&own, corners) : 0; c-- > 0;)
        at_corners |= filter->codes[corners[c]];
    return (fx_overlap){
        (all >> BELOW | all >> ABOVE) & EACH,
        ((all >> AT_MOST_LOW & any >> BELOW) | (all >> AT_LEAST_HIGH & any >> ABOVE)) &
            filter->ranges,
        (any >> BELOW | any >> ABOVE) & EACH,
        any >> BELOW & any >> ABOVE & EACH,
        !(all & FAILS_FORMULA),
        !((all | at_corners) & FAILS_FORMULA),
        !(any & FAILS_FORMULA)};
}

/* Only cells and outer facets are searched between their nodes. */
int fx_formula_steps(const fx_filter *filter, const fx_part *part) {
    static const double RESOLUTION[] = {1, 2500, 250, 40};
    const int dim = fx_part_dim(part);
    double fewest = INFINITY;
    for (int a = 0; a < dim && (dim == filter->mesh->dim || fx_is_outer(part)); a++)
        fewest = fmin(fewest, fx_parts_across(filter->mesh, part, a));
    return (int)fmax(1, ceil(RESOLUTION[dim] / fmax(fewest, 1) * isfinite(fewest)));
}

bool fx_formula_is_seen(const fx_filter *filter, const fx_part *part, bool holding) {
    const fx_part_map map = fx_map_of(part);
    const int dim = fx_part_dim(part), n = fx_formula_steps(filter, part);
    const bool is_simplex = flexy_is_simplex(fx_part_shape(part));
    const double middle = is_simplex ? 1.0 / (dim + 1) : 0.5;
    const fx_index steps = {{n, dim > 1 ? n : 1, dim > 2 ? n : 1}};
    FX_EACH_INDEX(step, FX_ORIGIN, steps) {
        if (is_simplex && step.i[0] + step.i[1] + step.i[2] >= n)
            continue;
        const vector at =
            fx_mapped(&map, (const double[3]){(step.i[0] + middle) / n, (step.i[1] + middle) / n,
                                              (step.i[2] + middle) / n});
        const flexy_point point = fx_point_within(filter->mesh, part, at.v, NULL);
        if (fx_formula_holds(filter, &point) == holding)
            return true;
    }
    return false;
}

bool fx_stands_for_curve(const fx_filter *filter, const fx_part *part) {
    return fx_is_outer(part) && fx_marked_corners(part, filter->is_bent) > 0;
}

bool fx_formula_holds_whole(const fx_filter *filter, const fx_part *part, fx_overlap overlap) {
    if (!filter->selection->where.function || !overlap.formula_at_corners)
        return overlap.formula_at_corners;
    return fx_stands_for_curve(filter, part) || fx_part_dim(part) < filter->mesh->dim - 1 ||
           (overlap.formula_at_all && !fx_formula_is_seen(filter, part, false));
}

bool fx_holds_whole(const fx_filter *filter, const fx_part *part) {
    const fx_overlap overlap = fx_overlap_of(filter, part);
    return !overlap.outside && fx_formula_holds_whole(filter, part, overlap);
}
