/* Loads per current area, lumped at the nodes of outer facets. With a the outward area:
 * pressure is -p a; wind (6.89) is (a.W) a/|a| where a.W < 0; and friction (6.88) is -alpha times
 * the sliding velocity, on the area that faces the floor. */
#include "load/integrals.h"
#include "math/array.h"
#include "mesh/nodal_rule.h"

/* One nodal point of a facet, at rest. */
typedef struct {
    const fx_part *facet;
    fx_nodal_point point;
    tensor G;
} rest_site;

/* The same, as it is now. */
typedef struct {
    flexy_load_kind kind;
    int up; /* the last axis */
    tensor G;
    vector area, value, sliding;
} site;

static size_t site_count(const fx_term *term) {
    return term->place.count * fx_points_each(&term->place);
}

/* An integrated load takes the value that gives its integral on the rest shape. A shape function's
 * negative part can reverse that, and with it the side that a wind blows on, which this returns. */
static double find_value(const fx_term *term, fx_configuration body, size_t number, site *s) {
    const rest_site *rest = (const rest_site *)term->data + number;
    fx_integrals *integrals = &body.integrals[term->number];
    if (!fx_integrals_update(integrals, term, body.instant.time)) {
        s->value = fx_term_value(term, body.instant, rest->point.node);
        return 1;
    }
    const double area = rest->point.weight * fx_part_measure(rest->facet, rest->G);
    const double factor = fx_factor_on(body.instant, &term->load->value);
    s->value = vector_scale(area > 0 ? factor / area : 0, fx_integrals_at(integrals, number));
    return copysign(1, integrals->at_point[number].v[3]);
}

/* False where the load does not act. */
static bool find_site(const fx_term *term, fx_configuration body, size_t number, site *s) {
    const fx_mesh *mesh = term->place.mesh;
    const rest_site *rest = (const rest_site *)term->data + number;
    s->kind = term->load->kind;
    s->up = mesh->dim - 1;
    const double side = find_value(term, body, number, s);
    if (s->kind == FLEXY_FLOOR &&
        (s->value.v[1] == 0 || fx_depth_under(mesh, body.u, rest->point.node, s->value.v[0]) < 0))
        return false;
    s->G = tensor_add(rest->G, fx_point_slopes(mesh, &rest->point, body.u));
    s->area = vector_scale(rest->point.weight, fx_facet_area(mesh, rest->facet, s->G));
    s->sliding = vector_at(body.v, mesh->dim, rest->point.node);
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
    const rest_site *rest = term->data;
    for (size_t number = 0, count = site_count(term); number < count; number++) {
        site s;
        if (find_site(term, body, number, &s))
            vector_deposit(f, term->place.mesh->dim, rest[number].point.node, site_force(&s));
    }
}

/* The blocks for the nodes whose motion changes the Jacobian along one axis of the facet. */
static void add_line(const fx_mesh *mesh, const rest_site *rest, const site *s, int axis,
                     double share, const fx_matrix *K) {
    tensor change = ZERO_TENSOR;
    for (int k = 0; k < mesh->dim; k++) {
        tensor varied = s->G; /* the area is linear in each column */
        for (int i = 0; i < 3; i++)
            varied.m[i][axis] = i == k;
        const vector da =
            vector_scale(rest->point.weight, fx_facet_area(mesh, rest->facet, varied));
        change = tensor_add(change, tensor_outer(site_variation(s, da), vector_unit(k)));
    }
    const fx_line_stencil line = fx_point_stencil(mesh, &rest->point, axis);
    for (int k = 0; k < line.count; k++)
        fx_matrix_add_tensor(K, rest->point.node, line.node[k],
                             tensor_scale(-share * line.weight[k], change));
}

static void tangent(const fx_term *term, fx_configuration body, fx_coefficients by,
                    const fx_matrix *K) {
    const fx_mesh *mesh = term->place.mesh;
    const rest_site *rest = term->data;
    for (size_t number = 0, count = site_count(term); number < count; number++, rest++) {
        site s;
        if (!find_site(term, body, number, &s))
            continue;
        for (int a = 0; a < mesh->dim; a++)
            if (fx_is_free(rest->facet, a))
                add_line(mesh, rest, &s, a, by.displacement, K);
        for (int k = 0; s.kind == FLEXY_FLOOR && k < s.up; k++)
            fx_matrix_add_diagonal(K, rest->point.node * (size_t)mesh->dim + (size_t)k,
                                   -by.velocity * s.value.v[1] * s.area.v[s.up]);
    }
}

static bool is_symmetric(const fx_term *term, fx_configuration body) {
    return !term->type->follows && !(array_largest(term->place.mesh->dofs, body.v) > 0);
}

static const fx_term_type FOLLOWER = {force, tangent, is_symmetric, .follows = true};
static const fx_term_type FRICTION = {force, tangent, is_symmetric};

void fx_make_surface_load(fx_term *term, fx_pool *pool) {
    const fx_place *place = &term->place;
    rest_site *rest = FX_TAKE(pool, site_count(term), rest_site);
    term->type = term->load->kind == FLEXY_FLOOR ? &FRICTION : &FOLLOWER;
    term->data = rest;
    fx_nodal_point points[FX_MAX_ELEMENT_NODES];
    for (const fx_part *facet = place->parts; rest && facet < place->parts + place->count;
         facet++) {
        const size_t count = fx_part_points(place->mesh, facet, points);
        for (size_t n = 0; n < count; n++)
            *rest++ = (rest_site){facet, points[n], fx_point_jacobian(place->mesh, &points[n])};
    }
}
