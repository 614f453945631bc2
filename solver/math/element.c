#include "flexy/element.h"

#include "math/basis.h"
#include "math/tensor.h"

size_t flexy_shape_nodes(flexy_shape shape, int degree) {
    const size_t n = (size_t)degree + 1;
    size_t count = 1;
    for (size_t a = 0; a < (size_t)flexy_shape_dim(shape); a++)
        count = flexy_is_simplex(shape) ? count * (n + a) / (a + 1) : count * n;
    return count;
}

size_t flexy_indexed_node(flexy_shape shape, int degree, const int indices[3]) {
    const int i = indices[0], j = indices[1], k = indices[2], n = degree + 1, m = n - k;
    const int before = (n * (n + 1) * (n + 2) - m * (m + 1) * (m + 2)) / 6;
    const int node =
        flexy_is_simplex(shape) ? before + j * m - j * (j - 1) / 2 + i : (k * n + j) * n + i;
    return (size_t)node;
}

void flexy_node_indices(flexy_shape shape, int degree, size_t node, int indices[3]) {
    const int shrinks = flexy_is_simplex(shape);
    int i = (int)node, j = 0, k = 0;
    for (; i > degree - shrinks * (j + k); j++) {
        i -= degree + 1 - shrinks * (j + k);
        if (j == degree - shrinks * k) {
            j = -1;
            k++;
        }
    }
    indices[0] = i;
    indices[1] = j;
    indices[2] = k;
}

size_t flexy_shape_corner(flexy_shape shape, int degree, int corner) {
    const int bits = flexy_is_simplex(shape) ? (1 << corner) / 2 : corner;
    return flexy_indexed_node(
        shape, degree,
        (const int[3]){(bits & 1) * degree, (bits >> 1 & 1) * degree, (bits >> 2) * degree});
}

/* Only the points are filled in. */
static fx_rule line_of(flexy_element element) {
    /* The roots of P_n' for n = 3 to 6, in closed form: this is called at every point. */
    const double root[7][2] = {
        [3] = {sqrt(0.2)},
        {sqrt(3.0 / 7)},
        {sqrt((7 + 2 * sqrt(7)) / 21), sqrt((7 - 2 * sqrt(7)) / 21)},
        {sqrt((5 + 2 * sqrt(5.0 / 3)) / 11), sqrt((5 - 2 * sqrt(5.0 / 3)) / 11)}};
    const int p = element.degree;
    fx_rule line = {p + 1};
    for (int i = 0; i <= p; i++)
        line.point[i] = (double)i / p;
    for (int i = 1; element.spacing == FLEXY_LOBATTO && 2 * i < p; i++) {
        line.point[i] = (1 - root[p][i - 1]) / 2;
        line.point[p - i] = 1 - line.point[i];
    }
    return line;
}

void flexy_node_at(flexy_element element, size_t node, double at[3]) {
    int index[3];
    flexy_node_indices(element.shape, element.degree, node, index);
    const int rest = element.degree - index[0] - index[1] - index[2];
    const bool is_off_edges = flexy_is_simplex(element.shape) &&
                              (index[0] > 0) + (index[1] > 0) + (index[2] > 0) + (rest > 0) > 2;
    const bool is_even = element.spacing == FLEXY_EQUISPACED || is_off_edges;
    for (int a = 0; a < 3; a++)
        at[a] = is_even ? (double)index[a] / element.degree : line_of(element).point[index[a]];
}

static void tensor_basis(flexy_element element, const double at[3], double *value,
                         double (*slope)[3]) {
    const fx_rule line = line_of(element);
    double N[3][FX_MAX_POINTS] = {{1}, {1}, {1}}, dN[3][FX_MAX_POINTS] = {{0}};
    int count[3] = {1, 1, 1};
    for (int a = 0; a < flexy_shape_dim(element.shape); a++) {
        fx_lagrange(&line, at[a], N[a], dN[a]);
        count[a] = line.count;
    }
    for (int k = 0, n = 0; k < count[2]; k++) {
        for (int j = 0; j < count[1]; j++) {
            for (int i = 0; i < count[0]; i++, n++) {
                value[n] = N[0][i] * N[1][j] * N[2][k];
                if (slope)
                    vector_store(
                        slope[n], 3, 0,
                        (vector){{dN[0][i] * N[1][j] * N[2][k], N[0][i] * dN[1][j] * N[2][k],
                                  N[0][i] * N[1][j] * dN[2][k]}});
            }
        }
    }
}

/* A function of the barycentric coordinates L, with its slopes along them. */
typedef struct {
    double value, slope[4];
} barycentric;

/* Silvester's: the product over corners c, and over m under the node's index there, of
 * (p L_c - m) / (m + 1). */
static barycentric equispaced_shape(int p, const int index[4], const double L[4]) {
    barycentric N = {1};
    for (int c = 0; c < 4; c++) {
        for (int m = 0; m < index[c]; m++) {
            const double factor = (p * L[c] - m) / (m + 1);
            for (int d = 0; d < 4; d++)
                N.slope[d] *= factor;
            N.slope[c] += N.value * p / (m + 1);
            N.value *= factor;
        }
    }
    return N;
}

/* The cubic of the node on the edge from corner i to corner j that lies nearer to i. */
static barycentric edge_cubic(int i, int j, const double L[4]) {
    const double near = (sqrt(5) + 3) / 2, far = (3 - sqrt(5)) / 2;
    const double w = near * L[i] + far * L[j] - 1;
    barycentric N = {5 * L[i] * L[j] * w};
    N.slope[i] = 5 * L[j] * (w + near * L[i]);
    N.slope[j] = 5 * L[i] * (w + far * L[j]);
    return N;
}

static void add_shape(barycentric *sum, double factor, barycentric N) {
    sum->value += factor * N.value;
    for (int c = 0; c < 4; c++)
        sum->slope[c] += factor * N.slope[c];
}

/* A corner's cubic is its L, less what the other nodes' functions make of that. */
static barycentric corner_cubic(int i, const double L[4]) {
    const double far = (1 - sqrt(0.2)) / 2;
    barycentric N = {L[i]};
    N.slope[i] = 1;
    for (int step = 1; step < 4; step++) {
        const int j = (i + step) % 4;
        int face[4] = {1, 1, 1, 1};
        face[j] = 0;
        add_shape(&N, far - 1, edge_cubic(i, j, L));
        add_shape(&N, -far, edge_cubic(j, i, L));
        add_shape(&N, -1.0 / 3, equispaced_shape(3, face, L));
    }
    return N;
}

static barycentric lobatto_cubic(const int index[4], const double L[4]) {
    int corner_with[4] = {0, 0, -1, -1};
    for (int c = 0; c < 4; c++)
        corner_with[index[c]] = c;
    return corner_with[3] >= 0   ? corner_cubic(corner_with[3], L)
           : corner_with[2] >= 0 ? edge_cubic(corner_with[2], corner_with[1], L)
                                 : equispaced_shape(3, index, L);
}

static void simplex_basis(flexy_element element, const double at[3], double *value,
                          double (*slope)[3]) {
    const int p = element.degree, dim = flexy_shape_dim(element.shape);
    const double z = dim == 3 ? at[2] : 0, L[4] = {at[0], at[1], z, 1 - at[0] - at[1] - z};
    for (int k = 0, n = 0; k <= (dim == 3 ? p : 0); k++) {
        for (int j = 0; j + k <= p; j++) {
            for (int i = 0; i + j + k <= p; i++, n++) {
                const int index[4] = {i, j, k, p - i - j - k};
                const barycentric N = p == 3 && element.spacing == FLEXY_LOBATTO
                                          ? lobatto_cubic(index, L)
                                          : equispaced_shape(p, index, L);
                value[n] = N.value;
                for (int a = 0; slope && a < 3; a++)
                    slope[n][a] = a < dim ? N.slope[a] - N.slope[3] : 0;
            }
        }
    }
}

void flexy_basis(flexy_element element, const double at[3], double *value, double (*slope)[3]) {
    (flexy_is_simplex(element.shape) ? simplex_basis : tensor_basis)(element, at, value, slope);
}
