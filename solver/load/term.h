/* A force term: a load, or contact with a floor. The model sums them through this one interface. */
#ifndef FX_TERM_H
#define FX_TERM_H

#include "load/instant.h"
#include "mesh/location.h"
#include "mesh/place.h"
#include "scheme/scheme.h"

/* The body at one instant. */
typedef struct {
    fx_instant instant;
    const double *u, *v;
    struct fx_integrals *integrals; /* for each term; an evaluation brings them up to date */
} fx_configuration;

typedef struct fx_term fx_term;

typedef struct {
    /* Adds its nodal forces; and minus their derivative, unless it has none. */
    void (*force)(const fx_term *term, fx_configuration body, double *f);
    void (*tangent)(const fx_term *term, fx_configuration body, fx_coefficients by,
                    const fx_matrix *K);
    bool (*is_symmetric)(const fx_term *term, fx_configuration body); /* NULL if it always is */
    double (*energy)(const fx_term *term, fx_configuration body);     /* NULL if it has none */
    /* For contact, whose energy counts as stored: marks the components of a piece that touch, and
     * returns the greatest depth, or minus the gap. NULL for a load. */
    double (*contacts)(const fx_term *term, fx_configuration body, const fx_piece *piece,
                       bool *touching);
    bool follows; /* it turns with the body, even at rest */
} fx_term_type;

struct fx_term {
    const fx_term_type *type;
    const flexy_load *load;         /* NULL for a sum of steady dead loads */
    const flexy_material *material; /* the first of those whose density gravity needs */
    fx_place place;
    int resolution;       /* see flexy_selection */
    bool is_integrated;   /* at all times: its values at the nodes never serve */
    size_t number;        /* among the model's terms */
    bool is_conservative; /* its energy accounts for all of its work */
    fx_ramp ramp;
    const void *data; /* the type's own */
};

/* Statics does not raise a floor with the other loads. */
static inline double fx_factor_on(const fx_term *term, fx_instant instant) {
    return term->load->value.timed || term->load->kind == FLEXY_FLOOR
               ? 1
               : fx_multiple(instant, term->ramp);
}

static inline vector fx_term_value_at(const fx_term *term, fx_instant instant, flexy_point point) {
    point.time = instant.time;
    return vector_scale(fx_factor_on(term, instant), fx_field_at(&term->load->value, &point));
}

static inline vector fx_term_value(const fx_term *term, fx_instant instant, size_t node) {
    return fx_term_value_at(term, instant,
                            term->load->value.function ? fx_node_point(term->place.mesh, node, 0)
                                                       : (flexy_point){{0}});
}

/* How far a node lies under a floor of that height. */
static inline double fx_depth_under(const fx_mesh *mesh, const double *u, size_t node,
                                    double height) {
    const size_t upright = (node + 1) * (size_t)mesh->dim - 1;
    return (height - mesh->rest[upright]) - u[upright];
}

/* Each gives a term that has its load and place a type and its data. Check the pool after. */
void fx_make_dead_load(fx_term *term, fx_pool *pool);
void fx_make_surface_load(fx_term *term, fx_pool *pool);
void fx_make_floor(fx_term *term, fx_pool *pool, double modulus);
void fx_make_spin(fx_term *term, fx_pool *pool, const double *moments, double modulus);

/* The gravity whose nodal forces are a spin's `moments`. */
extern const flexy_load fx_first_moment;

vector fx_spin_at(const fx_term *term, double time);

/* Adds to the velocities the impulse of Euler's force, over a moment in which the spin may jump. */
void fx_spin_jump(const fx_term *term, double before, double after, const double *u, double *v);

/* Forces that never change. Its data is their nodal vector. */
extern const fx_term_type fx_steady_loads;

#endif
