/* Loads that do not depend on how the body moves. On a mapped box they are lumped by the nodal
 * rule, which is what the mass uses and what the nodal schemes' traction term amounts to. On other
 * meshes, and where they vary in space, they are integrated as integrals.h says. */
#include "load/integrals.h"
#include "math/array.h"
#include "mesh/nodal_rule.h"

/* One nodal point of a face, an edge or a region. */
typedef struct {
    size_t node;
    double share;  /* what the load's value is multiplied by */
    vector inward; /* for pressure: the same, with a direction */
} site;

static void add_integrals(const fx_place *place, const fx_integrals *integrals, double *f) {
    int locals[FX_MAX_ELEMENT_NODES];
    for (size_t k = 0, s = 0; k < place->count; k++) {
        const fx_part part = fx_place_part(place, k);
        const size_t count = fx_part_locals(&part, locals);
        for (size_t n = 0; n < count; n++)
            vector_deposit(f, place->mesh->dim,
                           fx_block_node(part.block, part.element, (size_t)locals[n]),
                           fx_integrals_at(integrals, s++));
    }
}

static void force(const fx_term *term, fx_configuration body, double *f) {
    const fx_mesh *mesh = term->place.mesh;
    const flexy_load *load = term->load;
    fx_integrals *integrals = &body.integrals[term->number];
    if (fx_integrals_update(integrals, term, body.instant.time)) {
        add_integrals(&term->place, integrals, f);
        return;
    }
    const site *sites = term->data;
    const double *share = load->kind == FLEXY_GRAVITY ? mesh->mass : mesh->volume;
    const size_t count = sites ? term->place.point_count : mesh->nodes;
    for (size_t s = 0; s < count; s++) {
        const site at = sites ? sites[s] : (site){s, share[s]};
        const vector value = fx_term_value(term, body.instant, at.node);
        vector_deposit(f, mesh->dim, at.node,
                       load->kind == FLEXY_PRESSURE ? vector_scale(value.v[0], at.inward)
                                                    : vector_scale(at.share, value));
    }
}

static const fx_term_type DEAD_LOAD = {.force = force};

void fx_make_dead_load(fx_term *term, fx_pool *pool) {
    const fx_place *place = &term->place;
    const flexy_load_kind kind = term->load->kind;
    term->type = &DEAD_LOAD;
    if (kind == FLEXY_GRAVITY || kind == FLEXY_BODY_FORCE || term->is_integrated)
        return;
    site *sites = FX_TAKE(pool, place->point_count, site), *at = sites;
    double total = 0;
    fx_nodal_point points[FX_MAX_ELEMENT_NODES];
    for (size_t k = 0; sites && k < place->count; k++) {
        const fx_part part = fx_place_part(place, k);
        const size_t each = fx_part_points(place->mesh, &part, points);
        for (const fx_nodal_point *point = points; point < points + each; point++, at++) {
            const tensor G = fx_point_jacobian(place->mesh, point);
            *at = (site){point->node, point->weight * fx_part_measure(&part, G)};
            if (kind == FLEXY_PRESSURE)
                at->inward = vector_scale(-point->weight, fx_facet_area(place->mesh, &part, G));
            total += at->share;
        }
    }
    while (kind == FLEXY_FORCE && at != sites)
        (--at)->share /= total;
    term->data = sites;
}

static void steady_force(const fx_term *term, fx_configuration body, double *f) {
    array_axpy(term->place.mesh->dofs, f, fx_multiple(body.instant, term->ramp), term->data);
}

static double steady_energy(const fx_term *term, fx_configuration body) {
    return -fx_multiple(body.instant, term->ramp) *
           array_dot(term->place.mesh->dofs, term->data, body.u);
}

const fx_term_type fx_steady_loads = {.force = steady_force, .energy = steady_energy};
