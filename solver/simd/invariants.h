/* The invariants of a deformation, one a lane. Each is taken less its value at rest, straight from
 * H = F - I, so that a small strain keeps its digits. */
#ifndef FX_SIMD_INVARIANTS_H
#define FX_SIMD_INVARIANTS_H

#include "simd/tensor.h"

KERNEL simd_tensor deformation(int dim, simd_tensor H) {
    return simd_tensor_shift(dim, H, simd_all(1));
}

/* B = F^T F - I, which is twice Green's strain. */
KERNEL simd_tensor metric_change(int dim, simd_tensor H) {
    const simd_tensor F = deformation(dim, H);
    simd_tensor B = {0};
    EACH(i, dim) {
        EACH(j, i + 1) {
            simd sum = H.m[i][j];
            EACH(k, dim)
                sum += H.m[k][i] * F.m[k][j];
            B.m[i][j] = B.m[j][i] = sum;
        }
    }
    return B;
}

/* cof F - I */
KERNEL simd_tensor cofactor_change(int dim, simd_tensor H) {
    if (dim == 2)
        return (simd_tensor){{{H.m[1][1], -H.m[1][0]}, {-H.m[0][1], H.m[0][0]}}};
    const simd_tensor F = deformation(3, H);
    simd_tensor change = simd_tensor_cofactor(F);
    EACH(i, 3) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        change.m[i][i] = H.m[j][j] + F.m[j][j] * H.m[k][k] - H.m[j][k] * H.m[k][j];
    }
    return change;
}

/* j = J - 1 */
KERNEL simd dilation(int dim, simd_tensor H) {
    const simd_tensor F = deformation(dim, H), change = cofactor_change(dim, H);
    simd sum = H.m[0][0];
    EACH(k, dim)
        sum += F.m[0][k] * change.m[0][k];
    return sum;
}

/* The change of cof F with F. */
KERNEL simd_tensor cofactor_variation(int dim, simd_tensor F, simd_tensor dF) {
    if (dim == 2)
        return cofactor_change(2, dF);
#define MINOR(A, B)                                                                                \
    ((A).m[(i + 1) % 3][(j + 1) % 3] * (B).m[(i + 2) % 3][(j + 2) % 3] -                           \
     (A).m[(i + 1) % 3][(j + 2) % 3] * (B).m[(i + 2) % 3][(j + 1) % 3])
    TENSOR_OF(change, MINOR(F, dF) + MINOR(dF, F));
    return change;
}

/* Of a symmetric tensor in 3D. */
KERNEL simd_tensor symmetric_cofactor(simd_tensor A) {
    const int dim = 3;
    const simd_tensor C = simd_tensor_cofactor(A);
    TENSOR_OF(symmetric, j <= i ? C.m[i][j] : C.m[j][i]);
    return symmetric;
}

#endif
