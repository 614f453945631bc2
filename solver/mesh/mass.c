/* A node's mass is its density times its volume. That misses a density that jumps or peaks inside a
 * cell, or that differs on the two sides of a node, so such a cell's mass is integrated. */
#include "mesh/mass.h"

#include "base/fail.h"
#include "mesh/quadrature.h"
#include "mesh/volumes.h"

#include <stdio.h>

/* By dimension: see flexy_selection. */
static const int RESOLUTION[] = {0, 0, 100, 20};

/* Densities that differ by less are alike. A smooth density keeps the nodal rule, on which the
 * scheme's order rests, unless that misses a cell's mass by ten times as much. */
static const double ALIKE = 0.02;

/* With the volume beside it. */
static fx_integral mass_density(const fx_part *part, const flexy_point *point, vector normal,
                                void *material) {
    (void)part, (void)normal;
    return (fx_integral){{fx_density_at(material, point), 1}};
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
        if (fx_parts_across(mesh, element, a) * element->block->degree + 1 < RESOLUTION[mesh->dim])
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

/* Replaces an element's lumped masses where they are wrong. */
static void integrate_mass(fx_quadrature *rule, const fx_part *element, int count,
                           fx_integral *lumped) {
    fx_integral exact[FX_MAX_ELEMENT_NODES];
    if (is_resolved(rule->mesh, element, count, lumped))
        return;
    rule->has_jump = rule->has_hats = false;
    fx_integrate_part(rule, element, exact);
    const double mean = mean_density(count, exact);
    if (!rule->has_jump && !has_peak(count, lumped, mean))
        return;
    bool is_starved = false; /* a node that is nearly massless would shorten every step */
    for (int n = 0; n < count; n++)
        is_starved |= !(exact[n].v[0] > 0.1 * lumped[n].v[0]);
    const bool is_simplex = flexy_is_simplex(element->block->shape);
    const bool takes_mean = is_simplex && (is_starved || element->block->degree > 1);
    rule->has_hats = is_starved && !is_simplex;
    if (rule->has_hats)
        fx_integrate_part(rule, element, exact);
    for (int n = 0; n < count; n++)
        lumped[n].v[0] = takes_mean ? mean * lumped[n].v[1] : exact[n].v[0];
}

static flexy_status refuse(const fx_mesh *mesh, size_t material, size_t node, double density,
                           flexy_error *error) {
    char subject[48] = "material.density";
    if (mesh->material)
        snprintf(subject, sizeof subject, "material.%zu.density", material);
    return FX_INVALID(error, subject, "the density must be positive and finite, but is %g at %s",
                      density, fx_name_node(mesh, node).text);
}

static flexy_status add_element(fx_mesh *mesh, fx_quadrature *rule, const flexy_material *materials,
                                size_t number, flexy_error *error) {
    const fx_part element = fx_element_part(mesh, number);
    const size_t m = fx_material_number(mesh, number);
    const int count = (int)element.block->nodes;
    double volume[FX_MAX_ELEMENT_NODES];
    fx_integral lumped[FX_MAX_ELEMENT_NODES];
    fx_element_volumes(mesh, &element, volume);
    for (int n = 0; n < count; n++) {
        const size_t node = fx_block_node(element.block, element.element, (size_t)n);
        const flexy_point point = fx_node_point(mesh, node, 0);
        const double density = fx_density_at(&materials[m], &point);
        if (!(density > 0 && isfinite(density)))
            return refuse(mesh, m, node, density, error);
        lumped[n] = (fx_integral){{density * volume[n], volume[n]}};
    }
    rule->context = (void *)&materials[m];
    if (materials[m].density_factor.function)
        integrate_mass(rule, &element, count, lumped);
    for (int n = 0; n < count; n++) {
        const size_t node = fx_block_node(element.block, element.element, (size_t)n);
        mesh->mass[node] += mesh->volume[node] > 0 ? lumped[n].v[0] : 0;
    }
    return FLEXY_OK;
}

flexy_status fx_find_masses(fx_mesh *mesh, const flexy_material *materials, flexy_error *error) {
    const bool is_uniform = !mesh->material && !materials->density_factor.function;
    for (size_t node = 0; is_uniform && node < mesh->nodes; node++)
        mesh->mass[node] = fx_density_at(materials, NULL) * mesh->volume[node];
    fx_quadrature rule = {mesh, 0, RESOLUTION[mesh->dim], mass_density, .judged = 1};
    for (size_t number = 0; !is_uniform && number < mesh->elements; number++)
        FX_TRY(add_element(mesh, &rule, materials, number, error));
    for (size_t node = 0; node < mesh->nodes; node++) {
        const double density = mesh->mass[node] / mesh->volume[node];
        if (mesh->volume[node] > 0 && !(density > 0 && isfinite(density)))
            return refuse(mesh, 0, node, density, error);
        mesh->total_mass += mesh->mass[node];
        mesh->pieces[fx_piece_of(mesh, node)].mass += mesh->mass[node];
    }
    return FLEXY_OK;
}
