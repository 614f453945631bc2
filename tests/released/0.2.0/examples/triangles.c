/* A whole force routine, as a small engine might have it: linear triangles of St Venant and
 * Kirchhoff's material, in 2D and in single precision. Its state is the list of triangles. */
#include <flexy/plugin.h>

#include <math.h>
#include <stdlib.h>

typedef struct {
    size_t node[3];
    float slope[3][2], area; /* of each corner's shape function */
} triangle;

static size_t triangle_count(const flexy_mesh *mesh) {
    return 2 * (size_t)(mesh->shape[0] - 1) * (size_t)(mesh->shape[1] - 1);
}

static const char *start(const double *parameters, const flexy_mesh *mesh, void **state) {
    (void)parameters;
    triangle *all = (triangle *)calloc(triangle_count(mesh), sizeof *all);
    *state = all;
    const size_t row = (size_t)mesh->shape[0];
    for (size_t t = 0; all && t < triangle_count(mesh); t++) {
        const size_t cell = t / 2, corner = cell + cell / (row - 1);
        all[t] = (triangle){.node = {corner, corner + (t % 2 ? row : 1), corner + row + 1}};
        const double *X[3];
        for (int n = 0; n < 3; n++)
            X[n] = mesh->rest + 2 * all[t].node[n];
        const double twice =
            (X[1][0] - X[0][0]) * (X[2][1] - X[0][1]) - (X[2][0] - X[0][0]) * (X[1][1] - X[0][1]);
        all[t].area = (float)(fabs(twice) / 2);
        for (int n = 0; n < 3; n++) {
            all[t].slope[n][0] = (float)((X[(n + 1) % 3][1] - X[(n + 2) % 3][1]) / twice);
            all[t].slope[n][1] = (float)((X[(n + 2) % 3][0] - X[(n + 1) % 3][0]) / twice);
        }
    }
    return all ? NULL : "not enough memory";
}

/* Adds one triangle's forces, unless f is NULL, and returns its energy. */
static float evaluate(const flexy_mesh *mesh, const triangle *one, const double *u, double *f) {
    float F[2][2] = {{1, 0}, {0, 1}}, E[2][2], S[2][2], W = 0;
    for (size_t n = 1; n < 3; n++)
        for (size_t k = 0; k < 4; k++)
            F[k / 2][k % 2] += (float)(u[2 * one->node[n] + k / 2] - u[2 * one->node[0] + k / 2]) *
                               one->slope[n][k % 2];
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++)
            E[i][j] = (F[0][i] * F[0][j] + F[1][i] * F[1][j] - (float)(i == j)) / 2;
    const float pressure = (float)mesh->lambda * (E[0][0] + E[1][1]);
    for (int i = 0; i < 2; i++) {
        for (int j = 0; j < 2; j++) {
            S[i][j] = 2 * (float)mesh->mu * E[i][j] + (i == j ? pressure : 0);
            W += S[i][j] * E[i][j] / 2;
        }
    }
    for (size_t n = 0; f && n < 3; n++)
        for (size_t i = 0; i < 2; i++)
            for (int j = 0; j < 2; j++)
                f[2 * one->node[n] + i] -=
                    one->area * (F[i][0] * S[0][j] + F[i][1] * S[1][j]) * one->slope[n][j];
    return one->area * W;
}

static double energy(const flexy_mesh *mesh, const double *u) {
    double sum = 0;
    for (size_t t = 0; t < triangle_count(mesh); t++)
        sum += evaluate(mesh, (const triangle *)mesh->state + t, u, NULL);
    return sum;
}

static void force(const flexy_mesh *mesh, const double *u, double *f) {
    for (size_t t = 0; t < triangle_count(mesh); t++)
        evaluate(mesh, (const triangle *)mesh->state + t, u, f);
}

static const flexy_scheme triangles = {
    .name = "triangles",
    .summary = "linear triangles of stvk, in single precision",
    .order = 2,
    .energy = energy,
    .force = force,
    .traits = {.promises = FLEXY_INVARIANT | FLEXY_ISOTROPIC | FLEXY_HOOKEAN | FLEXY_UNIFORM |
                           FLEXY_KEEPS_MOMENTUM | FLEXY_KEEPS_ANGULAR_MOMENTUM | FLEXY_KEEPS_ENERGY,
               .accuracy = 1e-6,
               .only_dim = 2,
               .equals = "stvk",
               .start = start,
               .stop = free},
};

FLEXY_PLUGIN(.scheme = &triangles);
