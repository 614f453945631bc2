#include "align/align.h"

#include "math/rotation.h"

static void mix(fx_nodal_motion nodes, const flexy_method *method, flexy_lattice points,
                tensor *blend, tensor *F) {
    if (!method->alignment->blend)
        return;
    points.spare = (double *)(blend + points.count);
    flexy_method handed = *method;
    if (method->alignment == &fx_hybrid)
        handed.state = &nodes;
    method->alignment->blend(&points, (double *)F, &handed);
}

void fx_align(fx_nodal_motion nodes, const flexy_method *method, fx_extract *extract,
              const flexy_lattice *points, const tensor *H, tensor *blend, tensor *R) {
    if (!method->alignment->turns) {
        for (size_t p = 0; p < points->count; p++)
            R[p] = IDENTITY;
        return;
    }
    for (size_t p = 0; p < points->count; p++)
        blend[p] = tensor_shift(H[p], 1);
    mix(nodes, method, *points, blend, blend);
    extract(nodes.mesh->dim, points->count, (const double *)blend, (double *)R, method);
}

tensor fx_differenced_turn(int dim, const flexy_method *method, tensor F, tensor R, tensor dF) {
    const double size = sqrt(tensor_dot(dF, dF));
    if (size == 0)
        return ZERO_TENSOR;
    const double h = fx_difference_step(method->rotation->traits.accuracy) / size;
    const tensor sides[2] = {tensor_axpy(F, h, dF), tensor_axpy(F, -h, dF)};
    tensor turned[2] = {R, R};
    method->rotation->extract(dim, 2, (const double *)sides, (double *)turned, method);
    /* Only the skew part is a turn. The rest is error, which a thin body would feel as strain. */
    const tensor spin = tensor_tmul(R, tensor_sub(turned[0], turned[1]));
    return tensor_scale(0.5 / h, tensor_mul(R, tensor_sub(spin, tensor_sym(spin))));
}

void fx_align_variation(fx_nodal_motion nodes, const flexy_method *method, bool follows_polar,
                        const flexy_lattice *points, tensor *blend, const tensor *R,
                        tensor *change) {
    const int dim = nodes.mesh->dim;
    mix(nodes, method, *points, blend, change);
    for (size_t p = 0; p < points->count; p++) {
        if (!follows_polar) {
            change[p] = fx_differenced_turn(dim, method, blend[p], R[p], change[p]);
            continue;
        }
        const tensor compliance = rotation_compliance(dim, tensor_tmul(R[p], blend[p]));
        change[p] = rotation_variation(R[p], compliance, change[p]);
    }
}
