/* The stress of a corotated law in 3D without its rotation, one point a lane.
 *
 * With the stretch U = R^T F, e = U - I and W = I - U^-1, Hooke's stress is P = F S, where
 *
 *     S = (2 mu - lambda tr e) W + lambda tr e I.
 *
 * Let t, h and J be the invariants of U; and i1, i2 and i3 those of B = U^2 - I, which F gives. By
 * Cayley and Hamilton's theorem, with p = t h - J,
 *
 *     p J W = (t + J) B - t cof B + (t i2 + (t^2 + t + p) det e) I.
 *
 * The one unknown is tr e = t - 3. With j = J - 1, it gives
 *
 *     det e = j + i1 / 2 - tr e (2 + tr e / 2)   and   h = t + J - 1 - det e,
 *
 * and it is the greatest root of the quartic  i3 = det e det(U + I) = det e (2 (t + J) - det e).
 * Every term vanishes at rest, so a small strain keeps its digits. This takes a third fewer
 * operations than finding R, but divides by J, so it serves only moderate deformations. */
#ifndef FX_SIMD_STRETCH_H
#define FX_SIMD_STRETCH_H

#include "simd/invariants.h"
#include "simd/point_material.h"

/* Within these bounds on J and on |F|^2, the stress keeps twelve digits or more. */
static const double LEAST_VOLUME = 0.125, MOST_SQUARE = 15;

/* Like a rotation, it is found in three parts, which several points go through together. */
typedef struct {
    simd B[6], cofactor[6]; /* lower triangles, by rows */
    simd i1, i2, i3, j;
    simd trace;          /* of e */
    simd coefficient[3]; /* of I, B and cof B in S */
    simd_mask searching, sound;
} stretch_search;

KERNEL int packed(int i, int j) {
    return i >= j ? i * (i + 1) / 2 + j : j * (j + 1) / 2 + i;
}

KERNEL void begin_stretch(simd_tensor H, stretch_search *q) {
    const simd_tensor B = metric_change(3, H);
    EACH(i, 3)
        EACH(j, i + 1)
            q->B[packed(i, j)] = B.m[i][j];
    q->j = dilation(3, H);
}

KERNEL void find_invariants(stretch_search *q) {
    const int dim = 3;
    TENSOR_OF(B, q->B[packed(i, j)]);
    const simd_tensor cofactor = symmetric_cofactor(B);
    EACH(i, 3)
        EACH(j, i + 1)
            q->cofactor[packed(i, j)] = cofactor.m[i][j];
    q->i1 = simd_tensor_trace(3, B);
    q->i2 = simd_tensor_trace(3, cofactor);
    q->i3 = simd_vector_dot(3, simd_tensor_row(3, B, 0), simd_tensor_row(3, cofactor, 0));
}

/* What follows from the present guess of tr e. */
typedef struct {
    simd t, t_and_J, det_e, h, p;
} stretch_invariants;

KERNEL stretch_invariants invariants_of(const stretch_search *q) {
    const simd t = 3 + q->trace, J = 1 + q->j;
    const simd det_e = q->j + 0.5 * q->i1 - q->trace * (2 + 0.5 * q->trace);
    const simd h = t + q->j - det_e;
    return (stretch_invariants){t, t + J, det_e, h, t * h - J};
}

/* det e is of third order in the strain, so a rough det(U + I) gives tr e to the fifth. */
KERNEL void guess_stretch(stretch_search *q) {
    const simd det_e = q->i3 / (8 + 3 * q->j + 0.5 * q->i1);
    q->trace = simd_rough_sqrt(4 + q->i1 + 2 * (q->j - det_e)) - 2;
    q->searching = q->sound = (q->j > LEAST_VOLUME - 1) & (q->i1 < MOST_SQUARE - 3);
}

/* Halley's step, which triples the digits. The quartic's slope is 2 p. A lane that has arrived
 * stands still, so that its answer does not depend on its neighbours. */
KERNEL void approach_stretch(stretch_search *q) {
    const stretch_invariants U = invariants_of(q);
    const simd value = q->i3 - U.det_e * (2 * U.t_and_J - U.det_e), slope = U.p + U.p;
    const simd step = value * slope / (slope * slope - value * (U.t * U.t + U.h));
    q->trace -= (simd)(q->searching & (simd_mask)step);
    q->searching &= step * step > 1e-12 * U.p;
}

KERNEL void find_coefficients(const point_material *m, stretch_search *q) {
    const stretch_invariants U = invariants_of(q);
    const simd pressure = m->elastic.lambda * q->trace, inverse = 1 / (U.p * q->j + U.p);
    const simd shear = (2 * m->elastic.mu - pressure) * inverse;
    q->coefficient[0] = shear * (U.t * q->i2 + (U.t * U.t + U.t + U.p) * U.det_e) + pressure;
    q->coefficient[1] = shear * U.t_and_J;
    q->coefficient[2] = -shear * U.t;
    if (m->law == FX_FIXED_COROTATED) { /* J cof F is F ((1 + i1) I - B + cof B) */
        const simd swelling = m->volume_modulus * q->j * U.p * inverse;
        q->coefficient[0] += swelling * (1 + q->i1);
        q->coefficient[1] -= swelling;
        q->coefficient[2] += swelling;
    }
    q->sound &= ~q->searching & (U.p > 0);
}

KERNEL void search_stretches(const point_material *m, int count, stretch_search *group) {
    enum { MOST_STEPS = 5 };
    const stretch_search *end = group + count;
    simd_mask searching = ~(simd_mask){0};
    for (stretch_search *q = group; q < end; q++)
        find_invariants(q);
    for (stretch_search *q = group; q < end; q++)
        guess_stretch(q);
    for (int step = 0; step < MOST_STEPS && simd_any(searching); step++) {
        searching = (simd_mask){0};
        for (stretch_search *q = group; q < end; q++) {
            approach_stretch(q);
            searching |= q->searching;
        }
    }
    for (stretch_search *q = group; q < end; q++)
        find_coefficients(m, q);
}

/* S times a weight, in the lanes that are sound. */
KERNEL simd_tensor stretch_stress(simd weight, const stretch_search *q) {
    const int dim = 3;
    const simd unit = weight * q->coefficient[0], linear = weight * q->coefficient[1],
               square = weight * q->coefficient[2];
    TENSOR_OF(S, (i == j ? unit : -(simd){0}) + linear * q->B[packed(i, j)] +
                     square * q->cofactor[packed(i, j)]);
    return S;
}

#endif
