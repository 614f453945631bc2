#include "align/polar.h"

#include "align/align.h"

static tensor plane_rotation(tensor F) {
    const double cosine = F.m[0][0] + F.m[1][1], sine = F.m[1][0] - F.m[0][1];
    const double square = cosine * cosine + sine * sine;
    const double length = square > 1e-200 && square < 1e200 ? sqrt(square) : hypot(cosine, sine);
    if (length == 0)
        return IDENTITY; /* every rotation is as good */
    const double c = cosine / length, s = sine / length;
    return (tensor){{{c, -s, 0}, {s, c, 0}, {0, 0, 1}}};
}

/* False where it declines. */
static bool space_rotation(tensor F, tensor *R) {
    const tensor cofactor = tensor_cofactor(F);
    const double a = tensor_dot(F, F), b = tensor_dot(cofactor, cofactor), J = tensor_det(F);
    if (!(a > 1e-100 && a < 1e100))
        return false;

    /* From this upper bound Newton descends to the root, and the slope only falls. */
    double t = sqrt(a + 2 * sqrt(3 * b));
    const double least_slope = FX_LEAST_SLOPE * a * sqrt(a);
    double step = t;
    while (fabs(step) > 1e-9 * t) {
        const double gap = t * t - a, slope = 4 * t * gap - 8 * J;
        if (!(slope > least_slope))
            return false;
        step = (gap * gap - 8 * J * t - 4 * b) / slope;
        t -= step;
    }
    const tensor cubic =
        tensor_mul(F, tensor_shift(tensor_scale(-2, tensor_tmul(F, F)), t * t + a));
    *R = tensor_scale(1 / (t * (t * t - a) - 2 * J), tensor_axpy(cubic, 2 * t, cofactor));
    return true;
}

void fx_plain_polar(int dim, size_t count, const double *F, double *R, const flexy_method *method) {
    for (size_t p = 0; p < count; p++, F += 9, R += 9) {
        tensor rotation;
        if (dim == 2)
            tensor_store(R, plane_rotation(tensor_load(F)));
        else if (space_rotation(tensor_load(F), &rotation))
            tensor_store(R, rotation);
        else
            fx_svd.descriptor.extract(dim, 1, F, R, method);
    }
}
