/* Stiffness warping in C, on linear tetrahedra: the corotational force, with the tangent R K R^T.
 * That is inexact by design, and is not promised. */
#include <flexy/plugin.h>

#include <math.h>

/* Writes the inverse's transpose, and returns the determinant. */
static double invert(double A[3][3], double B[3][3]) {
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            B[i][j] = A[(i + 1) % 3][(j + 1) % 3] * A[(i + 2) % 3][(j + 2) % 3] -
                      A[(i + 1) % 3][(j + 2) % 3] * A[(i + 2) % 3][(j + 1) % 3];
    const double determinant = A[0][0] * B[0][0] + A[0][1] * B[0][1] + A[0][2] * B[0][2];
    for (int k = 0; k < 9; k++)
        B[k / 3][k % 3] /= determinant;
    return determinant;
}

/* Adds the field's gradient. Row a of `slope` is that of node a + 1's shape function. */
static void add_gradient(const size_t *nodes, double slope[3][3], const double *field,
                         double G[3][3]) {
    for (int k = 0; k < 27; k++)
        G[k / 9][k % 3] += (field[3 * nodes[k / 3 % 3 + 1] + k / 9] - field[3 * nodes[0] + k / 9]) *
                           slope[k / 3 % 3][k % 3];
}

static void add_forces(const flexy_mesh *mesh, const double *u, const double *du, double *f) {
    const flexy_element_block *all = mesh->blocks;
    for (size_t e = 0; e < all->count; e++) {
        const size_t *nodes = all->nodes + 4 * e;
        double edges[3][3], slope[3][3], R[3][3], inverse[3][3], G[3][3] = {{0}}, E[3][3] = {{0}};
        for (int k = 0; k < 9; k++) {
            edges[k / 3][k % 3] =
                mesh->rest[3 * nodes[k / 3 + 1] + k % 3] - mesh->rest[3 * nodes[0] + k % 3];
            R[k / 3][k % 3] = k % 4 == 0;
            G[k / 3][k % 3] = k % 4 == 0 && !du;
        }
        const double volume = fabs(invert(edges, slope)) / 6;
        add_gradient(nodes, slope, u, R);
        for (double change = 1; change > 1e-8;) { /* Newton's iteration for the polar rotation */
            invert(R, inverse);
            change = 0;
            for (int k = 0; k < 9; k++) {
                change += fabs(R[k / 3][k % 3] - inverse[k / 3][k % 3]);
                R[k / 3][k % 3] = (R[k / 3][k % 3] + inverse[k / 3][k % 3]) / 2;
            }
        }
        add_gradient(nodes, slope, du ? du : u, G);
        for (int k = 0; k < 27; k++)
            E[k / 9][k % 3] += R[k / 3 % 3][k / 9] * G[k / 3 % 3][k % 3] - (!du && k % 13 == 0);
        for (int k = 0; k < 9; k++) {
            const int m = k / 3, j = k % 3;
            const double S = all->mu[e] * (E[m][j] + E[j][m]) +
                             (m == j) * all->lambda[e] * (E[0][0] + E[1][1] + E[2][2]);
            for (int n = 0; n < 9; n++) {
                const double pull = volume * R[n % 3][m] * S * slope[n / 3][j];
                f[3 * nodes[n / 3 + 1] + n % 3] -= pull;
                f[3 * nodes[0] + n % 3] += pull;
            }
        }
    }
}

static void force(const flexy_mesh *mesh, const double *u, double *f) {
    add_forces(mesh, u, 0, f);
}

static const flexy_scheme warping = {
    .name = "warping",
    .force = force,
    .variation = add_forces,
    .traits = {.promises = FLEXY_HOOKEAN | FLEXY_UNIFORM,
               .only_dim = 3,
               .needs_no_lattice = true,
               .needs_simplices = true},
};

FLEXY_PLUGIN(.scheme = &warping);
