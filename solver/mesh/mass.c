/* A node's mass is its density times its volume. That misses a density that jumps or peaks inside a
 * cell, or that differs on the two sides of a node, so such a cell's mass is integrated. */
#include "mesh/mass.h"

#include "base/fail.h"
#include "mesh/location.h"
#include "mesh/nodal_rule.h"
#include "mesh/place.h"
#include "mesh/quadrature.h"

/* By dimension: see flexy_selection. */
static const int RESOLUTION[] = {0, 0, 100, 20};

/* Densities that differ by less are alike. A smooth density keeps the nodal rule, on which the
 * scheme's order rests, unless that misses a cell's mass by ten times as much. */
static const double ALIKE = 0.02;

static double density_at(const flexy_material *material, const flexy_point *point) {
    return material->density * fx_field_at(&material->density_factor, point).v[0];
}

/* With the volume beside it. */
static fx_integral mass_density(const fx_part *part, const flexy_point *point, tensor G,
                                void *material) {
    const double volume = fx_part_measure(part, G);
    return (fx_integral){{density_at(material, point) * volume, volume}};
}

static double mean_density(int count, const fx_integral *nodes) {
    double mass = 0, volume = 0;
    for (int n = 0; n < count; n++) {
        mass += nodes[n].v[0];
        volume += nodes[n].v[1];
    }
    return mass / volume;
}

/* On a mesh as fine as the search, the nodes see all that it would. */
static bool is_resolved(const fx_mesh *mesh, const fx_part *element, int count,
                        const fx_integral *lumped) {
    for (int a = 0; a < mesh->dim; a++)
        if (fx_elements_across(mesh, element, a) * element->block->degree + 1 <
            RESOLUTION[mesh->dim])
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

static void integrate_mass(fx_mesh *mesh, fx_quadrature *rule, fx_part element) {
    fx_nodal_point points[FX_MAX_ELEMENT_NODES];
    fx_integral lumped[FX_MAX_ELEMENT_NODES], exact[FX_MAX_ELEMENT_NODES];
    const int count = (int)fx_part_points(mesh, &element, points);
    for (int n = 0; n < count; n++) {
        const flexy_point point = fx_node_point(mesh, points[n].node, 0);
        const double volume = fx_point_volume(mesh, &points[n]);
        lumped[n] = (fx_integral){{density_at(rule->context, &point) * volume, volume}};
    }
    if (is_resolved(mesh, &element, count, lumped))
        return;
    rule->has_jump = rule->has_hats = false;
    fx_integrate_part(rule, &element, exact);
    if (!rule->has_jump && !has_peak(count, lumped, mean_density(count, exact)))
        return;
    for (int n = 0; n < count; n++) /* a node that is nearly massless would shorten every step */
        rule->has_hats |= !(exact[n].v[0] > 0.1 * lumped[n].v[0]);
    if (rule->has_hats)
        fx_integrate_part(rule, &element, exact);
    for (int n = 0; n < count; n++)
        if (mesh->volume[points[n].node] > 0)
            mesh->mass[points[n].node] += exact[n].v[0] - lumped[n].v[0];
}

static flexy_status refuse(const fx_mesh *mesh, size_t node, double density, flexy_error *error) {
    return FX_INVALID(error, "material.density",
                      "the density must be positive and finite, but is %g at %s", density,
                      fx_name_node(mesh, node).text);
}

flexy_status fx_find_masses(fx_mesh *mesh, const flexy_material *material, flexy_error *error) {
    for (size_t node = 0; node < mesh->nodes; node++) {
        const flexy_point point = fx_node_point(mesh, node, 0);
        const double density = density_at(material, &point);
        if (!(density > 0 && isfinite(density)))
            return refuse(mesh, node, density, error);
        mesh->mass[node] = density * mesh->volume[node];
    }
    fx_quadrature rule = {mesh,       0, RESOLUTION[mesh->dim], mass_density, (void *)material,
                          .judged = 1};
    for (size_t e = 0; material->density_factor.function && e < mesh->elements; e++)
        integrate_mass(mesh, &rule, fx_element_part(mesh, e));
    for (size_t node = 0; node < mesh->nodes; node++) {
        const double density = mesh->mass[node] / mesh->volume[node];
        if (mesh->volume[node] > 0 && !(density > 0 && isfinite(density)))
            return refuse(mesh, node, density, error);
        mesh->total_mass += mesh->mass[node];
    }
    return FLEXY_OK;
}
