#ifndef FX_ROTATION_H
#define FX_ROTATION_H

#include "math/tensor.h"

/* The rotation about w by the angle |w|. */
static inline tensor rotation_by(vector w) {
    const double angle = vector_norm(w);
    if (angle == 0)
        return IDENTITY;
    const tensor K = tensor_spin(vector_scale(1 / angle, w));
    const double half_sine = sin(angle / 2);
    return tensor_axpy(tensor_axpy(IDENTITY, sin(angle), K), 2 * half_sine * half_sine,
                       tensor_mul(K, K));
}

/* R^T - I. Subtracting 1 from the diagonal would drown a small strain in round-off, so that
 * comes from orthogonality instead: 1 - R_jj = |column j of R - I|^2 / 2. */
static inline tensor rotation_undone(tensor R) {
    const tensor offset = tensor_shift(R, -1);
    tensor D = tensor_transpose(offset);
    for (int j = 0; j < 3; j++)
        D.m[j][j] = -0.5 * vector_dot(tensor_column(offset, j), tensor_column(offset, j));
    return D;
}

/* The aligned displacement gradient R^T F - I, from H = F - I. */
static inline tensor rotation_aligned_gradient(tensor R, tensor H) {
    return tensor_add(tensor_tmul(R, H), rotation_undone(R));
}

/* (tr(S) I - S)^-1. Where two signed stretches cancel, R has no derivative, and this is zero. */
static inline tensor rotation_compliance(int dim, tensor S) {
    const double size = sqrt(tensor_dot(S, S));
    if (dim == 2) {
        const double sum = S.m[0][0] + S.m[1][1];
        tensor K = ZERO_TENSOR;
        K.m[2][2] = fabs(sum) > 1e-12 * size ? 1 / sum : 0;
        return K;
    }
    const tensor A = tensor_shift(tensor_scale(-1, tensor_sym(S)), tensor_trace(S));
    return fabs(tensor_det(A)) > 1e-12 * size * size * size ? tensor_inverse(A) : ZERO_TENSOR;
}

/* How the rotation R of F changes with F, given the compliance of S = R^T F. */
static inline tensor rotation_variation(tensor R, tensor compliance, tensor dF) {
    return tensor_mul(R, tensor_spin(tensor_apply(compliance, tensor_curl(tensor_tmul(R, dF)))));
}

#endif
