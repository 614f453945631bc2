#include "cases/harness/deviation.h"

#include <math.h>

deviation worse_deviation(deviation a, deviation b) {
    return a.size > b.size || isnan(a.size) ? a : b;
}

deviation relative_deviation(deviation whole, double scale) {
    whole.size /= scale;
    return whole;
}

deviation deviation_when(deviation bare, const char *when) {
    return (deviation){bare.size, phrase_of("%.200s, %.300s", when, bare.where.text)};
}

phrase both_values(double found, double expected) {
    const double shared = log10(fabs(expected) / fabs(found - expected));
    const int digits = (int)fmin(17, 4 + fmax(0, shared));
    return phrase_of("is %.*g, and should be %.*g", digits, isnan(found) ? NAN : found + 0.0,
                     digits, isnan(expected) ? NAN : expected + 0.0);
}

static bool is_worse(double gap, double worst) {
    return !isnan(worst) && !(gap <= worst);
}

deviation nodal_deviation(const test_body *body, const char *what, const double *found,
                          const double *expected) {
    size_t at = 0;
    double worst = 0;
    for (size_t dof = 0; dof < body->dofs; dof++) {
        const double gap = fabs(found[dof] - (expected ? expected[dof] : 0));
        if (is_worse(gap, worst)) {
            worst = gap;
            at = dof;
        }
    }
    const size_t node = at / (size_t)body->dim;
    const flexy_point X = flexy_node_point(body->model, node);
    return (deviation){
        worst, phrase_of("%s along %c on node %zu, whose rest position is (%.3g, %.3g%.20s), %.80s",
                         what, "xyz"[at % (size_t)body->dim], node, X.rest[0], X.rest[1],
                         body->dim == 3 ? TEXT(", %.3g", X.rest[2]) : "",
                         both_values(found[at], expected ? expected[at] : 0).text)};
}

deviation tensor_deviation(int dim, const char *what, const double *found, const double *expected) {
    int at = 0;
    double worst = 0;
    for (int k = 0; k < 9; k++) {
        if (k / 3 < dim && k % 3 < dim && is_worse(fabs(found[k] - expected[k]), worst)) {
            worst = fabs(found[k] - expected[k]);
            at = k;
        }
    }
    return (deviation){worst, phrase_of("entry %c%c of %s %.80s", "xyz"[at / 3], "xyz"[at % 3],
                                        what, both_values(found[at], expected[at]).text)};
}

phrase tensor_words(int dim, const double *A) {
    if (dim == 2)
        return phrase_of("[%.6g %.6g; %.6g %.6g]", A[0], A[1], A[3], A[4]);
    return phrase_of("[%.6g %.6g %.6g; %.6g %.6g %.6g; %.6g %.6g %.6g]", A[0], A[1], A[2], A[3],
                     A[4], A[5], A[6], A[7], A[8]);
}
