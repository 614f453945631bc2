/* Integrals over a part by a fixed rule: its own samples, or else Gauss's. */
#ifndef FX_SAMPLING_H
#define FX_SAMPLING_H

#include "mesh/quadrature.h"

/* Whether the part has such a rule. On a mapped box the nodal rule serves instead. */
static inline bool fx_is_sampled(const fx_mesh *mesh, const fx_part *part) {
    return part->samples || !mesh->lattice;
}

/* The integrand's normal, for a part of any dimension. */
vector fx_unit_normal(const fx_mesh *mesh, const fx_part *part, tensor G);

/* As fx_integrate_part, but without the part's share. If it is `wary`, it returns false where the
 * integrand is not close to what its values at the nodes make it. */
bool fx_sum_samples(const fx_quadrature *rule, const fx_part *part, bool is_wary,
                    fx_integral *integrals);

/* The nodal points from which a field is interpolated over any part, each weighted by the integral
 * of its shape function. Returns their number. */
size_t fx_weighted_points(const fx_mesh *mesh, const fx_part *part, fx_nodal_point *points);

#endif
