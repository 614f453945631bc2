/* Quadrature on the reference elements. */
#include "flexy/element.h"
#include "math/basis.h"

#include <string.h>

/* The points whose barycentric coordinates are the permutations of these, and of the one that
 * brings their sum to 1. Each has that share of the volume. */
typedef struct {
    flexy_shape shape;
    int order;
    double L[3], share;
} orbit;

/* The triangle's are Dunavant's (1985); the tetrahedron's of order 5 is Walkington's (2000), and
 * that of order 6 Keast's (1986). */
static const orbit ORBITS[] = {
    {FLEXY_TRIANGLE, 1, {1.0 / 3, 1.0 / 3}, 1},
    {FLEXY_TRIANGLE, 2, {1.0 / 6, 1.0 / 6}, 1.0 / 3},
    {FLEXY_TRIANGLE, 4, {0.44594849091596489, 0.44594849091596489}, 0.22338158967801147},
    {FLEXY_TRIANGLE, 4, {0.091576213509770743, 0.091576213509770743}, 0.10995174365532187},
    {FLEXY_TRIANGLE, 6, {0.24928674517091042, 0.24928674517091042}, 0.11678627572637937},
    {FLEXY_TRIANGLE, 6, {0.063089014491502228, 0.063089014491502228}, 0.050844906370206817},
    {FLEXY_TRIANGLE, 6, {0.053145049844816947, 0.31035245103378441}, 0.082851075618373575},
    {FLEXY_TETRAHEDRON, 1, {0.25, 0.25, 0.25}, 1},
    {FLEXY_TETRAHEDRON, 2, {0.13819660112501052, 0.13819660112501052, 0.13819660112501052}, 0.25},
    {FLEXY_TETRAHEDRON,
     5,
     {0.31088591926330061, 0.31088591926330061, 0.31088591926330061},
     0.11268792571801585},
    {FLEXY_TETRAHEDRON,
     5,
     {0.092735250310891226, 0.092735250310891226, 0.092735250310891226},
     0.073493043116361950},
    {FLEXY_TETRAHEDRON,
     5,
     {0.045503704125649649, 0.045503704125649649, 0.45449629587435035},
     0.042546020777081466},
    {FLEXY_TETRAHEDRON,
     6,
     {0.21460287125915203, 0.21460287125915203, 0.21460287125915203},
     0.039922750258167492},
    {FLEXY_TETRAHEDRON,
     6,
     {0.040673958534611353, 0.040673958534611353, 0.040673958534611353},
     0.010077211055320643},
    {FLEXY_TETRAHEDRON,
     6,
     {0.32233789014227551, 0.32233789014227551, 0.32233789014227551},
     0.055357181543654722},
    {FLEXY_TETRAHEDRON,
     6,
     {0.063661001875017525, 0.063661001875017525, 0.26967233145831581},
     27.0 / 560},
    {0}};

static bool is_listed(const double point[3], double (*at)[3], size_t count) {
    for (size_t q = 0; q < count; q++) {
        bool is_same = true;
        for (int a = 0; a < 3; a++)
            is_same &= point[a] < at[q][a] + 1e-9 && point[a] > at[q][a] - 1e-9;
        if (is_same)
            return true;
    }
    return false;
}

static size_t add_orbit(const orbit *one, size_t count, double (*at)[3], double *weight) {
    const int dim = flexy_shape_dim(one->shape), n = dim + 1;
    double L[4] = {one->L[0], one->L[1], one->L[2]};
    L[dim] = 1 - L[0] - L[1] - L[2];
    for (int choice = 0; choice < n * n * (dim == 3 ? n : 1); choice++) {
        const int i = choice % n, j = choice / n % n, k = dim == 3 ? choice / n / n : 3;
        const double point[3] = {L[i], L[j], L[k]};
        if (i == j || j == k || k == i || is_listed(point, at, count))
            continue;
        memcpy(at[count], point, sizeof point);
        weight[count++] = one->share / (dim == 3 ? 6 : 2);
    }
    return count;
}

/* Gauss's rule along each axis. A simplex is a cube collapsed, whose Jacobian raises the order. */
static size_t product_rule(flexy_shape shape, int order, double (*at)[3], double *weight) {
    enum { MOST = 10 };
    const int dim = flexy_shape_dim(shape), collapses = flexy_is_simplex(shape);
    double x[3][MOST] = {{0}}, w[3][MOST] = {{1}, {1}, {1}};
    int count[3] = {1, 1, 1};
    for (int a = 0; a < dim; a++)
        fx_gauss_points(count[a] = (order + collapses * a) / 2 + 1, x[a], w[a]);
    size_t q = 0;
    for (int k = 0; k < count[2]; k++) {
        for (int j = 0; j < count[1]; j++) {
            const double depth = 1 - collapses * x[2][k], width = depth * (1 - collapses * x[1][j]);
            for (int i = 0; i < count[0]; i++, q++) {
                memcpy(at[q], (const double[3]){x[0][i] * width, x[1][j] * depth, x[2][k]},
                       sizeof at[q]);
                weight[q] = w[0][i] * w[1][j] * w[2][k] * width * depth;
            }
        }
    }
    return q;
}

size_t flexy_rule(flexy_shape shape, int order, double (*at)[3], double *weight) {
    size_t count = 0;
    int chosen = 0;
    for (const orbit *each = ORBITS; each->order; each++) {
        if (each->shape != shape || each->order < order || (chosen && each->order != chosen))
            continue;
        chosen = each->order;
        count = add_orbit(each, count, at, weight);
    }
    return chosen ? count : product_rule(shape, order, at, weight);
}
