/* Loads per current area, summed at sites on outer facets. With a the outward area:
 * pressure is -p a; wind (6.89) is (a.W) a/|a| where a.W < 0; and friction (6.88) is -alpha times
 * the sliding velocity, on the area that faces the floor. */
#include "load/integrals.h"
#include "load/sites.h"
#include "math/array.h"

/* A site, as it is now. */
typedef struct {
    flexy_load_kind kind;
    int up; /* the last axis */
    tensor G;
    vector area, value, sliding;
} site;

#define EACH_NODE(own, rest)                                                                       \
    for (const fx_site_node *(own) = (rest)->nodes; (own) < (rest)->nodes + (rest)->count; (own)++)

/* An integrated load takes the value that gives its integral on the rest shape. A shape function's
 * negative part can reverse that, and with it the side that a wind blows on, which this returns. */
static double find_value(const fx_term *term, fx_configuration body, const fx_site *rest, site *s) {
    fx_integrals *integrals = &body.integrals[term->number];
    if (!fx_integrals_update(integrals, term, body.instant.time)) {
        s->value = fx_term_value_at(term, body.instant, rest->point);
        return 1;
    }
    const double area = rest->weight * fx_part_measure(rest->facet, rest->G);
    const double factor = area > 0 ? fx_factor_on(term, body.instant) / area : 0;
    double side = 0;
    s->value = (vector){{0}};
    EACH_NODE(own, rest) {
        if (own->share == 0)
            continue;
        s->value =
            vector_axpy(s->value, factor * own->share, fx_integrals_at(integrals, own->integral));
        side += own->share * integrals->at_point[own->integral].v[3];
    }
    return copysign(1, side);
}

/* False where the load does not act. A floor's sites are nodes. */
static bool find_site(const fx_term *term, fx_configuration body, const fx_site *rest, site *s) {
    const fx_mesh *mesh = term->place.mesh;
    const size_t first = rest->nodes->node;
    s->kind = term->load->kind;
    s->up = mesh->dim - 1;
    const double side = find_value(term, body, rest, s);
    if (s->kind == FLEXY_FLOOR &&
        (s->value.v[1] == 0 || fx_depth_under(mesh, body.u, first, s->value.v[0]) < 0))
        return false;
    s->G = rest->G;
    EACH_NODE(own, rest) {
        s->G = tensor_add(s->G, tensor_outer(vector_sub(vector_at(body.u, mesh->dim, own->node),
                                                        vector_at(body.u, mesh->dim, first)),
                                             own->slope));
    }
    s->area = vector_scale(rest->weight, fx_facet_area(mesh, rest->facet, s->G));
    s->sliding = vector_at(body.v, mesh->dim, first);
    s->sliding.v[s->up] = 0;
    if (s->kind == FLEXY_FLOOR)
        return s->area.v[s->up] < 0;
    return s->kind != FLEXY_WIND || !(side * vector_dot(s->area, s->value) >= 0);
}

static vector site_force(const site *s) {
    const vector a = s->area;
    if (s->kind == FLEXY_WIND)
        return vector_scale(vector_dot(a, s->value) / vector_norm(a), a);
    if (s->kind == FLEXY_FLOOR)
        return vector_scale(s->value.v[1] * a.v[s->up], s->sliding);
    return vector_scale(-s->value.v[0], a);
}

/* Its change when the area changes by da. */
static vector site_variation(const site *s, vector da) {
    if (s->kind != FLEXY_WIND) { /* these two are linear in the area */
        site changed = *s;
        changed.area = da;
        return site_force(&changed);
    }
    const vector n = vector_scale(1 / vector_norm(s->area), s->area);
    const vector across = vector_axpy(da, -vector_dot(n, da), n);
    return vector_axpy(vector_scale(vector_dot(da, s->value), n), vector_dot(n, s->value), across);
}

static void force(const fx_term *term, fx_configuration body, double *f) {
    const fx_sites *all = term->data;
    for (const fx_site *rest = all->site; rest < all->site + all->count; rest++) {
        site s;
        if (!find_site(term, body, rest, &s))
            continue;
        const vector whole = site_force(&s);
        EACH_NODE(own, rest) {
            if (own->value != 0)
                vector_deposit(f, term->place.mesh->dim, own->node,
                               vector_scale(own->value, whole));
        }
    }
}

/* The change of the force with one column of the Jacobian, in which the area is linear. */
static tensor change_with_column(const fx_mesh *mesh, const fx_site *rest, const site *s,
                                 int axis) {
    tensor change = ZERO_TENSOR, varied = s->G;
    varied.m[0][axis] = varied.m[1][axis] = varied.m[2][axis] = 0;
    const vector without = fx_facet_area(mesh, rest->facet, varied);
    for (int k = 0; k < mesh->dim; k++) {
        varied.m[k][axis] = 1;
        const vector da = vector_scale(
            rest->weight, vector_sub(fx_facet_area(mesh, rest->facet, varied), without));
        change = tensor_add(change, tensor_outer(site_variation(s, da), vector_unit(k)));
        varied.m[k][axis] = 0;
    }
    return change;
}

static void add_blocks(const fx_mesh *mesh, const fx_site *rest, const site *s, double share,
                       const fx_matrix *K) {
    tensor change[3] = {ZERO_TENSOR, ZERO_TENSOR, ZERO_TENSOR};
    for (int a = 0; a < mesh->dim; a++)
        change[a] = change_with_column(mesh, rest, s, a);
    EACH_NODE(moved, rest) {
        tensor block = ZERO_TENSOR;
        for (int a = 0; a < 3; a++)
            block = tensor_axpy(block, -share * moved->slope.v[a], change[a]);
        EACH_NODE(loaded, rest) {
            if (loaded->value != 0)
                fx_matrix_add_tensor(K, loaded->node, moved->node,
                                     tensor_scale(loaded->value, block));
        }
    }
}

static void tangent(const fx_term *term, fx_configuration body, fx_coefficients by,
                    const fx_matrix *K) {
    const fx_mesh *mesh = term->place.mesh;
    const fx_sites *all = term->data;
    for (const fx_site *rest = all->site; rest < all->site + all->count; rest++) {
        site s;
        if (!find_site(term, body, rest, &s))
            continue;
        add_blocks(mesh, rest, &s, by.displacement, K);
        for (int k = 0; s.kind == FLEXY_FLOOR && k < s.up; k++)
            fx_matrix_add_diagonal(K, rest->nodes->node * (size_t)mesh->dim + (size_t)k,
                                   -by.velocity * s.value.v[1] * s.area.v[s.up]);
    }
}

static bool is_symmetric(const fx_term *term, fx_configuration body) {
    return !term->type->follows && !(array_largest(term->place.mesh->dofs, body.v) > 0);
}

static const fx_term_type FOLLOWER = {force, tangent, is_symmetric, .follows = true};
static const fx_term_type FRICTION = {force, tangent, is_symmetric};

/* Friction acts at the nodes, as the floor's push does. */
void fx_make_surface_load(fx_term *term, fx_pool *pool) {
    const bool is_friction = term->load->kind == FLEXY_FLOOR;
    const fx_sites sites = fx_find_sites(&term->place, is_friction, pool);
    term->type = is_friction ? &FRICTION : &FOLLOWER;
    term->data = fx_pool_copy(pool, &sites, 1, sizeof sites);
}
