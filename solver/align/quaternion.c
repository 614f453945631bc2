/* Mueller, Bender, Chentanez and Macklin (2016). From the last rotation, turn by
 *
 *     w = sum of r_i x f_i / (|sum of r_i . f_i| + epsilon),
 *
 * over the columns of R and F. R is held as a unit quaternion, so it is always a rotation. They
 * give epsilon and the least turn as 1e-9. Here the first is relative to F and the second is
 * round-off, so that neither the scale of F nor an early stop limits its accuracy. */
#include "align/align.h"

#include "math/array.h"

static const double EPSILON = 1e-9, LEAST_TURN = 1e-16;

typedef struct {
    double w;
    vector v;
} quaternion;

static quaternion normalised(quaternion q) {
    const double inverse = 1 / sqrt(q.w * q.w + vector_dot(q.v, q.v));
    return (quaternion){inverse * q.w, vector_scale(inverse, q.v)};
}

/* The row of 4 q q^T that has the largest diagonal entry. */
static quaternion quaternion_of(tensor R) {
    const double trace = tensor_trace(R);
    const vector curl = tensor_curl(R);
    int k = R.m[1][1] > R.m[0][0];
    k = R.m[2][2] > R.m[k][k] ? 2 : k;
    if (trace >= R.m[k][k])
        return normalised((quaternion){1 + trace, curl});
    const tensor outer = tensor_shift(tensor_scale(2, tensor_sym(R)), 1 - trace);
    return normalised((quaternion){curl.v[k], tensor_row(outer, k)});
}

static tensor rotation_of(quaternion q) {
    const tensor K = tensor_spin(q.v);
    return tensor_axpy(tensor_axpy(IDENTITY, 2 * q.w, K), 2, tensor_mul(K, K));
}

static quaternion turned(quaternion q, vector w, double angle) {
    const double c = cos(angle / 2);
    const vector s = vector_scale(sin(angle / 2) / angle, w);
    return normalised((quaternion){c * q.w - vector_dot(s, q.v),
                                   vector_axpy(vector_axpy(vector_cross(s, q.v), c, q.v), q.w, s)});
}

static tensor improved(int dim, tensor F, tensor R, int sweeps) {
    F.m[2][2] = dim == 2 ? 0 : F.m[2][2];
    const double size = array_largest(9, (const double *)&F);
    if (size == 0)
        return R; /* every rotation is as good */
    quaternion q = quaternion_of(R);
    for (int sweep = 0; sweep < sweeps; sweep++) {
        const tensor A = tensor_mul(F, tensor_transpose(R));
        const vector w = vector_scale(1 / (fabs(tensor_trace(A)) + EPSILON * size), tensor_curl(A));
        const double angle = vector_norm(w);
        if (angle < LEAST_TURN)
            break;
        q = turned(q, w, angle);
        R = rotation_of(q);
    }
    return R;
}

static void extract(int dim, size_t count, const double *F, double *R, const flexy_method *method) {
    for (size_t p = 0; p < count; p++, F += 9, R += 9)
        tensor_store(R, improved(dim, tensor_load(F), tensor_load(R), method->sweeps));
}

const fx_extractor fx_quaternion = {
    .descriptor =
        {
            .name = "quaternion",
            .summary = "Mueller, Bender, Chentanez and Macklin's iteration, from the last frame",
            .remembers = true,
            .extract = extract,
        },
};
