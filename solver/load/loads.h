/* A problem's loads as force terms, and their sums. */
#ifndef FX_LOADS_H
#define FX_LOADS_H

#include "load/stage.h"
#include "load/term.h"

typedef struct {
    fx_term *terms;
    size_t count;
    bool has_tangent, follows, has_contact; /* each, if any term does */
    bool is_conservative;                   /* if all are */
    double missed;                          /* the most of any load's place: see fx_place */
    size_t missed_load;
    double *released; /* the steady force that falls to nothing, if the stage releases any */
} fx_loads;

#define FX_EACH_TERM(term, loads)                                                                  \
    for (const fx_term *(term) = (loads)->terms; (term) < (loads)->terms + (loads)->count; (term)++)

/* `modulus` is the material's stiffness along a pressure wave. */
flexy_status fx_loads_build(fx_loads *loads, fx_pool *pool, const fx_mesh *mesh,
                            const flexy_problem *problem, const fx_staging *stage, double modulus,
                            flexy_error *error);

/* Whether no support holds for ever. Gravity then acts on the lumped masses. */
bool fx_may_fall(const flexy_problem *problem, const fx_staging *stage);

/* The frame's spin, or NULL. */
const fx_term *fx_find_spin(const fx_loads *loads, bool must_be_timed);

/* A sum takes the terms that have all of the properties asked for. */
enum {
    FX_ALL_TERMS = 0,
    FX_APPLIED = 1,
    FX_CONTACT = 2,
    FX_CONSERVATIVE = 4,
    FX_NONCONSERVATIVE = 8
};

void fx_loads_add(const fx_loads *loads, unsigned which, fx_configuration body, double *f);
double fx_loads_energy(const fx_loads *loads, unsigned which, fx_configuration body);

void fx_loads_tangent(const fx_loads *loads, fx_configuration body, fx_coefficients by,
                      const fx_matrix *K);
bool fx_loads_are_symmetric(const fx_loads *loads, fx_configuration body);

/* See fx_term_type. */
double fx_loads_contacts(const fx_loads *loads, fx_configuration body, const fx_piece *piece,
                         bool *touching);

#endif
