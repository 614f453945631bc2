/* A node's mass is its density times its volume. That misses a density that jumps or peaks inside a
 * cell, or that differs on the two sides of a node, so such a cell's mass is integrated. */
#include "body/mass.h"

#include "base/fail.h"
#include "body/quadrature.h"

/* By dimension: see flexy_load. */
static const int RESOLUTION[] = {0, 0, 100, 20};

/* Densities that differ by less are alike. A smooth density keeps the nodal rule, on which the
 * scheme's order rests, unless that misses a cell's mass by ten times as much. */
static const double ALIKE = 0.02;

static double density_at(const flexy_material *material, const flexy_point *point) {
    return material->density * fx_field_at(&material->density_factor, point).v[0];
}

/* With the volume beside it. */
static fx_integral mass_density(const flexy_point *point, tensor basis, void *material) {
    const double volume = fabs(tensor_det(basis));
    return (fx_integral){{density_at(material, point) * volume, volume}};
}

/* What the nodal rule gives each of a cell's nodes, as a mass and a volume. Returns their number.
 */
static int lump_cell(const fx_grid *grid, const flexy_material *material, fx_span cell,
                     fx_integral *lumped) {
    int count = 0;
    FX_EACH_INDEX(sample, cell.sample_low, cell.sample_high) {
        const fx_index at = fx_sample_node(grid, sample);
        const flexy_point point = fx_grid_point(grid, fx_grid_node(grid, at), 0);
        double volume = fx_sample_volume(grid, sample);
        for (int a = 0; a < grid->dim; a++) /* differences share a sample between cells */
            if (grid->axis[a].slopes != FX_WITHIN_CELLS && at.i[a] % grid->axis[a].cells != 0)
                volume /= 2;
        lumped[count++] = (fx_integral){{density_at(material, &point) * volume, volume}};
    }
    return count;
}

static double mean_density(int count, const fx_integral *nodes) {
    double mass = 0, volume = 0;
    for (int n = 0; n < count; n++) {
        mass += nodes[n].v[0];
        volume += nodes[n].v[1];
    }
    return mass / volume;
}

/* On a grid as fine as the search, the nodes see all that it would. */
static bool is_resolved(const fx_grid *grid, int count, const fx_integral *lumped) {
    for (int a = 0; a < grid->dim; a++)
        if (grid->shape.i[a] < RESOLUTION[grid->dim])
            return false;
    const double mean = mean_density(count, lumped);
    for (int n = 0; n < count; n++)
        if (fabs(lumped[n].v[0] - mean * lumped[n].v[1]) > ALIKE * lumped[n].v[0])
            return false;
    return true;
}

/* Whether a cell's true mean density shows a peak or a dip that its nodes misjudge. */
static bool has_peak(int count, const fx_integral *lumped, double mean) {
    double least = INFINITY, most = 0;
    for (int n = 0; n < count; n++) {
        least = fmin(least, lumped[n].v[0] / lumped[n].v[1]);
        most = fmax(most, lumped[n].v[0] / lumped[n].v[1]);
    }
    return !(mean > (1 - ALIKE) * least && mean < (1 + ALIKE) * most &&
             fabs(mean / mean_density(count, lumped) - 1) < 10 * ALIKE);
}

static void integrate_mass(fx_grid *grid, fx_quadrature *rule, fx_index cell) {
    const fx_span own = fx_cell_span(grid, rule->place, rule->span, cell);
    fx_integral lumped[FX_CELL_NODES], exact[FX_CELL_NODES];
    const int count = lump_cell(grid, rule->context, own, lumped);
    if (is_resolved(grid, count, lumped))
        return;
    rule->has_jump = rule->has_hats = false;
    fx_integrate_cell(rule, cell, exact);
    if (!rule->has_jump && !has_peak(count, lumped, mean_density(count, exact)))
        return;
    for (int n = 0; n < count; n++) /* a node that is nearly massless would shorten every step */
        rule->has_hats |= !(exact[n].v[0] > 0.1 * lumped[n].v[0]);
    if (rule->has_hats)
        fx_integrate_cell(rule, cell, exact);
    int n = 0;
    FX_EACH_INDEX(at, own.low, own.high) {
        const size_t node = fx_grid_node(grid, at);
        if (grid->volume[node] > 0)
            grid->mass[node] += exact[n].v[0] - lumped[n].v[0];
        n++;
    }
}

static flexy_status refuse(const fx_grid *grid, size_t node, double density, flexy_error *error) {
    return FX_INVALID(error, "material.density",
                      "the density must be positive and finite, but is %g at %s", density,
                      fx_name_box(grid->dim, fx_grid_point(grid, node, 0).box).text);
}

flexy_status fx_find_masses(fx_grid *grid, const flexy_material *material, flexy_error *error) {
    for (size_t node = 0; node < grid->nodes; node++) {
        const flexy_point point = fx_grid_point(grid, node, 0);
        const double density = density_at(material, &point);
        if (!(density > 0 && isfinite(density)))
            return refuse(grid, node, density, error);
        grid->mass[node] = density * grid->volume[node];
    }
    const flexy_place body = {{false}};
    const fx_span span = {FX_ORIGIN, grid->shape, FX_ORIGIN, grid->sample_shape};
    fx_quadrature rule = {
        grid, &body, &span, 0, RESOLUTION[grid->dim], mass_density, (void *)material, .judged = 1};
    const fx_index cells =
        material->density_factor.function ? fx_place_cells(grid, &body) : FX_ORIGIN;
    FX_EACH_INDEX(cell, FX_ORIGIN, cells) {
        integrate_mass(grid, &rule, cell);
    }
    for (size_t node = 0; node < grid->nodes; node++) {
        const double density = grid->mass[node] / grid->volume[node];
        if (grid->volume[node] > 0 && !(density > 0 && isfinite(density)))
            return refuse(grid, node, density, error);
        grid->total_mass += grid->mass[node];
    }
    return FLEXY_OK;
}
