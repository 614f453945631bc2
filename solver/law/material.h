/* From a problem's material to what a scheme works with. */
#ifndef FX_MATERIAL_H
#define FX_MATERIAL_H

#include "base/pool.h"
#include "flexy/problem.h"
#include "flexy/status.h"
#include "law/dilatation.h"
#include "law/law.h"

typedef struct {
    const flexy_law *law;
    flexy_moduli moduli;
    double damping;
    fx_law_formula formula; /* of that law */
    const flexy_material *given;
    const fx_dilatation *projected; /* the law's, if the method projects it; or else NULL */
} fx_material;

/* Without its moduli. `pointwise` says that each R is the rotation of its own point's F. */
fx_material fx_material_of(const flexy_material *given, bool pointwise);

/* Refuses a stiffness matrix that is not symmetric and positive definite. */
flexy_status fx_find_moduli(fx_material *own, const flexy_body *body, fx_pool *pool,
                            flexy_error *error);

/* The moduli for what the law gives point by point, which a projected term in lambda is not. */
static inline flexy_moduli fx_pointwise_moduli(const fx_material *material) {
    flexy_moduli moduli = material->moduli;
    moduli.lambda = material->projected ? 0 : moduli.lambda;
    return moduli;
}

/* Its stiffness along a pressure wave. */
static inline double fx_wave_modulus(const fx_material *material) {
    return material->moduli.lambda + 2 * material->moduli.mu;
}

#endif
