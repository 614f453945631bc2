/* The rotation of F, one a lane, and how it changes: math/rotation.h and align/polar.h, widened. */
#ifndef FX_SIMD_ROTATION_H
#define FX_SIMD_ROTATION_H

#include "align/polar.h"
#include "simd/tensor.h"

/* Finding a rotation is one long chain of dependent steps, so it comes in three parts: begin,
 * search and finish. Up to this many go through each part together, and keep the processor busy. */
enum { GROUP = 8 };

typedef struct {
    simd a, b, J, t; /* 2D needs only a, which there is t^2 */
    simd_tensor cofactor;
    simd product; /* of the pairwise sums of the stretches */
    simd scale;
    simd_mask searching, sound;
} rotation_search;

KERNEL void begin_rotation(int dim, simd_tensor F, rotation_search *q) {
    if (dim == 2) {
        const simd cosine = F.m[0][0] + F.m[1][1], sine = F.m[1][0] - F.m[0][1];
        q->a = cosine * cosine + sine * sine;
        return;
    }
    const simd_tensor cofactor = simd_tensor_cofactor(F);
    simd_tensor_put(3, &q->cofactor, cofactor);
    q->a = simd_tensor_dot(3, F, F);
    q->b = simd_tensor_dot(3, cofactor, cofactor);
    q->J = simd_tensor_det(F);
}

/* With h = (t^2 - a) / 2 the quartic is 4 (h^2 - 2 J t - b). This is an eighth of its slope. */
KERNEL simd pairwise_product(const rotation_search *q) {
    return q->t * (0.5 * (q->t * q->t - q->a)) - q->J;
}

/* Halley's step, which descends to the root and triples its digits. A lane that has arrived stands
 * still, so that its answer does not depend on its neighbours. */
KERNEL void approach_root(rotation_search *q) {
    const simd t = q->t, h = 0.5 * (t * t - q->a), slope = 2 * pairwise_product(q);
    const simd value = h * h - (t * (q->J + q->J) + q->b);
    const simd step = value * slope / (slope * slope - value * (t * t + h));
    q->t = t - (simd)(q->searching & (simd_mask)step);
    q->searching &= step > 2e-6 * t;
}

static void find_roots(int count, rotation_search *group) {
    enum { MOST_STEPS = 6 };
    const rotation_search *end = group + count;
    simd_mask searching = ~(simd_mask){0};
    for (rotation_search *q = group; q < end; q++) {
        /* An upper bound, which for a small strain errs only by its square. */
        q->t = simd_rough_sqrt(q->a + simd_rough_sqrt(12 * q->b));
        q->searching = searching;
    }
    for (int step = 0; step < MOST_STEPS && simd_any(searching); step++) {
        searching = (simd_mask){0};
        for (rotation_search *q = group; q < end; q++) {
            approach_root(q);
            searching |= q->searching;
        }
    }
    for (rotation_search *q = group; q < end; q++) {
        const simd a = q->a, product = q->product = pairwise_product(q), weight = q->t * product;
        q->scale = 1 / weight;
        /* Since t is at most sqrt(3 a), this holds the slope to the scalar back end's limit. */
        q->sound = ~q->searching & (a > 1e-15) & (a < 1e15) &
                   (weight > sqrt(3) / 8 * FX_LEAST_SLOPE * a * a);
    }
}

KERNEL void search_rotations(int dim, int count, rotation_search *group) {
    if (dim == 3)
        find_roots(count, group);
    for (int p = 0; dim == 2 && p < count; p++) {
        group[p].scale = 1 / simd_sqrt(group[p].a);
        group[p].sound = (group[p].a > 1e-200) & (group[p].a < 1e200);
    }
}

/* The lanes in which the short way fails: degenerate, nearly a reflection, huge, tiny or NaN. */
__attribute__((cold, noinline)) static void decline(int dim, const rotation_search *q,
                                                    const simd_tensor *F, simd_tensor *R) {
    for (int l = 0; l < WIDTH; l++) {
        if (q->sound[l])
            continue;
        tensor plain, rotation;
        simd_tensor_get(dim, F, l, 1, &plain);
        fx_plain_polar(dim, 1, (const double *)&plain, (double *)&rotation, NULL);
        simd_tensor_set(dim, R, l, &rotation);
    }
}

KERNEL simd_tensor unscaled_rotation(int dim, simd_tensor F, const rotation_search *q) {
    if (dim == 2) {
        const simd cosine = F.m[0][0] + F.m[1][1], sine = F.m[1][0] - F.m[0][1];
        return (simd_tensor){{{cosine, -sine}, {sine, cosine}}};
    }
    /* In the principal frame, t F + cof F holds the products of two pairwise sums of the stretches.
     * So its cofactor is t R - F times the product of all three. */
    const simd_tensor A = simd_tensor_axpy(3, q->cofactor, q->t, F);
    return simd_tensor_axpy(3, simd_tensor_cofactor(A), q->product, F);
}

KERNEL simd_tensor finish_rotation(int dim, simd_tensor F, const rotation_search *q) {
    if (__builtin_expect(!simd_any(~q->sound), true))
        return simd_tensor_scale(dim, q->scale, unscaled_rotation(dim, F, q));
    simd_tensor given = F, R = simd_tensor_scale(dim, q->scale, unscaled_rotation(dim, F, q));
    decline(dim, q, &given, &R);
    return R;
}

KERNEL simd_tensor rotation_of(int dim, simd_tensor F) {
    rotation_search q;
    begin_rotation(dim, F, &q);
    search_rotations(dim, 1, &q);
    return finish_rotation(dim, F, &q);
}

/* Of `count` plain tensors, which fill no more than a group. */
KERNEL void polar_group(int dim, size_t count, const tensor *plain_F, tensor *plain_R) {
    const int group = (int)((count + WIDTH - 1) / WIDTH);
    simd_tensor F[GROUP];
    rotation_search q[GROUP];
    size_t index[WIDTH];
    for (int p = 0; p < group; p++) {
        lanes_from((size_t)p * WIDTH, count, 1, index);
        const simd_tensor gathered = simd_tensor_gather(dim, plain_F, index);
        simd_tensor_put(dim, &F[p], gathered);
        begin_rotation(dim, gathered, &q[p]);
    }
    search_rotations(dim, group, q);
    for (int p = 0; p < group; p++) {
        lanes_from((size_t)p * WIDTH, count, 1, index);
        const simd_tensor R = finish_rotation(dim, simd_tensor_keep(dim, F[p]), &q[p]);
        simd_tensor_scatter(dim, &R, 1, plain_R, index);
    }
}

KERNEL void polar_in(int dim, size_t count, const tensor *F, tensor *R) {
    const size_t full = (size_t)GROUP * WIDTH;
    for (; count >= full; count -= full, F += full, R += full)
        polar_group(dim, full, F, R);
    if (count > 0)
        polar_group(dim, count, F, R);
}

static void polar_of_arrays(int dim, size_t count, const double *F, double *R,
                            const flexy_method *method) {
    (void)method;
    IN_DIMENSION(dim, polar_in, count, (const tensor *)F, (tensor *)R);
}

/* R^T - I, with its diagonal from orthogonality, which keeps the digits of a small strain. */
KERNEL simd_tensor simd_rotation_undone(int dim, simd_tensor R) {
    const simd_tensor offset = simd_tensor_shift(dim, R, simd_all(-1));
    const simd_tensor square = simd_tensor_tmul(dim, offset, offset);
    TENSOR_OF(D, i == j ? -0.5 * square.m[i][i] : R.m[j][i]);
    return D;
}

/* (tr(S) I - S)^-1, or zero where R has no derivative. In 2D it is a number, kept in the corner. */
KERNEL simd_tensor simd_rotation_compliance(int dim, simd_tensor S) {
    const simd trace = simd_tensor_trace(dim, S), square = simd_tensor_dot(dim, S, S), zero = {0};
    if (dim == 2) { /* the scalar back end's size counts the padding */
        simd_tensor K = {0};
        K.m[2][2] = simd_choose(trace * trace > 1e-24 * (square + 1), 1 / trace, zero);
        return K;
    }
    const simd_tensor A =
        simd_tensor_shift(3, simd_tensor_scale(3, simd_all(-1), simd_tensor_sym(3, S)), trace);
    const simd det = simd_tensor_det(A);
    const simd_mask regular = det * det > 1e-24 * square * square * square;
    return simd_tensor_scale(3, simd_choose(regular, 1 / det, zero), simd_tensor_cofactor(A));
}

/* dR = R [w]x, where w is the compliance times the axial vector of R^T dF - dF^T R. */
KERNEL simd_tensor simd_rotation_variation(int dim, simd_tensor R, simd_tensor compliance,
                                           simd_tensor dF) {
    const simd_tensor A = simd_tensor_tmul(dim, R, dF);
    const simd_vector curl = {
        {A.m[2][1] - A.m[1][2], A.m[0][2] - A.m[2][0], A.m[1][0] - A.m[0][1]}};
    const simd_vector w = simd_tensor_apply(3, compliance, curl);
    const simd turn = compliance.m[2][2] * curl.v[2];
    TENSOR_OF(dR, dim == 2 ? (j ? -turn : turn) * R.m[i][j == 0]
                           : R.m[i][(j + 1) % 3] * w.v[(j + 2) % 3] -
                                 R.m[i][(j + 2) % 3] * w.v[(j + 1) % 3]);
    return dR;
}

#endif
