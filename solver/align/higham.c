/* Higham's scaled Newton iteration for the polar decomposition: X <- (g X + X^-T / g) / 2, with
 * g^2 = |X^-1| / |X| in Frobenius's norm. It needs an inverse, and from det F < 0 it would find a
 * reflection. The SVD serves there, and where F is nearly singular. */
#include "align/align.h"

#include "math/array.h"

enum { MOST_ITERATIONS = 20 };

/* Of det F, when F's largest entry is 1. */
static const double LEAST_VOLUME = 1e-4;

/* The corner that pads a 2D tensor is no part of it. */
static tensor with_corner(int dim, tensor A, double corner) {
    A.m[2][2] = dim == 2 ? corner : A.m[2][2];
    return A;
}

/* False where it declines. */
static bool iterate(int dim, tensor F, tensor *R) {
    tensor X = with_corner(dim, F, 0);
    X = tensor_scale(1 / array_largest(9, (const double *)&X), X);
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        const tensor padded = with_corner(dim, X, 1);
        const double J = tensor_det(padded);
        if (!(J > LEAST_VOLUME))
            return false;
        const tensor dual = with_corner(dim, tensor_scale(1 / J, tensor_cofactor(padded)), 0);
        const double g = sqrt(sqrt(tensor_dot(dual, dual) / tensor_dot(X, X)));
        const tensor step = tensor_axpy(tensor_scale(0.5 / g, dual), -0.5 * g, X);
        X = tensor_axpy(step, g, X);
        if (tensor_dot(step, step) < 1e-18) { /* the error that is left is about this square */
            *R = with_corner(dim, X, 1);
            return true;
        }
    }
    return false;
}

static void extract(int dim, size_t count, const double *F, double *R, const flexy_method *method) {
    for (size_t p = 0; p < count; p++, F += 9, R += 9) {
        tensor rotation;
        if (iterate(dim, tensor_load(F), &rotation))
            tensor_store(R, rotation);
        else
            fx_svd.descriptor.extract(dim, 1, F, R, method);
    }
}

const fx_extractor fx_higham = {
    .descriptor =
        {
            .name = "newton",
            .summary = "Higham's scaled Newton iteration, and the SVD where F is flat or inverted",
            .extract = extract,
        },
    .is_polar = true,
};
