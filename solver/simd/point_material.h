/* A material at one instant, as the kernels see it. */
#ifndef FX_SIMD_POINT_MATERIAL_H
#define FX_SIMD_POINT_MATERIAL_H

#include "simd/backend.h"

typedef struct {
    double lambda, mu;
} lame;

typedef struct {
    fx_law_formula law; /* `arap` is FX_HOOKE here, and `metric` is FX_STVK */
    lame elastic;
    double volume_modulus; /* of a law with a term in J, which then has no lambda besides */
    double damping;        /* 0 where nothing is viscous */
    bool turns, follows;   /* R is not the identity; and it follows the point's own F */
} point_material;

static inline point_material material_at(const fx_discretisation *discrete,
                                         const fx_kinematics *now, size_t number) {
    const fx_material *own = &discrete->materials[number];
    const double mu =
        own->formula == FX_METRIC ? fx_uniaxial_modulus(&own->moduli) / 2 : own->moduli.mu;
    point_material m = {.law = own->formula,
                        .elastic = {now->young_factors[number] * own->moduli.lambda,
                                    now->young_factors[number] * mu},
                        .damping = now->v ? own->damping : 0,
                        .turns = discrete->method.alignment->turns,
                        .follows = fx_turns_pointwise(&discrete->method) && !now->is_warped};
    if (own->projected) /* projected.h adds that term */
        m.elastic.lambda = 0;
    if (m.law == FX_ARAP || m.law == FX_METRIC) {
        m.law = m.law == FX_ARAP ? FX_HOOKE : FX_STVK;
        m.elastic.lambda = 0;
    }
    /* The laws held here are all Hooke's at rest, and warping is that with R held. */
    if (now->is_warped && m.law != FX_OTHER_LAW)
        m.law = FX_HOOKE;
    if (m.law == FX_FIXED_COROTATED || m.law == FX_NEO_HOOKEAN || m.law == FX_STABLE_NEO_HOOKEAN) {
        m.volume_modulus =
            m.elastic.lambda + (m.law == FX_STABLE_NEO_HOOKEAN ? 5 * m.elastic.mu / 6 : 0);
        m.elastic.lambda = 0;
    }
    return m;
}

/* Whether its energy has Hooke's term, in R^T F. */
static inline bool is_corotated(const point_material *m) {
    return m->law == FX_HOOKE || m->law == FX_FIXED_COROTATED;
}

/* Whether it has a term in J. */
static inline bool has_volume_term(const point_material *m) {
    return m->law != FX_HOOKE && m->law != FX_STVK;
}

#endif
