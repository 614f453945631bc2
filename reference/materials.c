#include "materials.h"

#include <gsl/gsl_math.h>
#include <gsl/gsl_roots.h>
#include <string.h>

static double volume(const double s[3]) {
    return s[0] * s[1] * s[2];
}

static double quadratic(lame_constants c, double a, double b, double d) {
    return c.mu * (a * a + b * b + d * d) + c.lambda / 2 * gsl_pow_2(a + b + d);
}

static double green(double stretch) {
    return (stretch * stretch - 1) / 2;
}

static double hooke_energy(const exact_solid *solid, const double s[3]) {
    return quadratic(solid->constants, s[0] - 1, s[1] - 1, s[2] - 1);
}

static double hooke_stress(const exact_solid *solid, const double s[3], int i) {
    const lame_constants c = solid->constants;
    return 2 * c.mu * (s[i] - 1) + c.lambda * (s[0] + s[1] + s[2] - 3);
}

static double stvk_energy(const exact_solid *solid, const double s[3]) {
    return quadratic(solid->constants, green(s[0]), green(s[1]), green(s[2]));
}

static double stvk_stress(const exact_solid *solid, const double s[3], int i) {
    const lame_constants c = solid->constants;
    return s[i] * (2 * c.mu * green(s[i]) + c.lambda * (green(s[0]) + green(s[1]) + green(s[2])));
}

static double rubber_energy(const exact_solid *solid, const double s[3]) {
    const lame_constants c = solid->constants;
    const double log_J = log(volume(s));
    return c.mu * (green(s[0]) + green(s[1]) + green(s[2]) - log_J) + c.lambda / 2 * log_J * log_J;
}

static double rubber_stress(const exact_solid *solid, const double s[3], int i) {
    const lame_constants c = solid->constants;
    return c.mu * (s[i] - 1 / s[i]) + c.lambda * log(volume(s)) / s[i];
}

static double fixed_energy(const exact_solid *solid, const double s[3]) {
    const lame_constants c = solid->constants;
    return quadratic((lame_constants){0, c.mu}, s[0] - 1, s[1] - 1, s[2] - 1) +
           c.lambda / 2 * gsl_pow_2(volume(s) - 1);
}

static double fixed_stress(const exact_solid *solid, const double s[3], int i) {
    const lame_constants c = solid->constants;
    return 2 * c.mu * (s[i] - 1) + c.lambda * (volume(s) - 1) * volume(s) / s[i];
}

static double tensile_modulus(const exact_solid *solid) {
    const double lambda = solid->constants.lambda, mu = solid->constants.mu;
    return solid->dim == 2 ? 4 * mu * (lambda + mu) / (lambda + 2 * mu)
                           : mu * (3 * lambda + 2 * mu) / (lambda + mu);
}

static double metric_energy(const exact_solid *solid, const double s[3]) {
    return quadratic((lame_constants){0, tensile_modulus(solid) / 2}, green(s[0]), green(s[1]),
                     green(s[2]));
}

static double metric_stress(const exact_solid *solid, const double s[3], int i) {
    return tensile_modulus(solid) * s[i] * green(s[i]);
}

static double arap_energy(const exact_solid *solid, const double s[3]) {
    return quadratic((lame_constants){0, solid->constants.mu}, s[0] - 1, s[1] - 1, s[2] - 1);
}

static double arap_stress(const exact_solid *solid, const double s[3], int i) {
    return 2 * solid->constants.mu * (s[i] - 1);
}

/* Smith, de Goes and Kim's moduli, and the volume alpha that leaves the rest shape unstressed. */
typedef struct {
    double mu, lambda, alpha;
} flesh_constants;

static flesh_constants flesh_of(lame_constants c) {
    const double mu = 4 * c.mu / 3, lambda = c.lambda + 5 * c.mu / 6;
    return (flesh_constants){mu, lambda, 1 + 3 * mu / (4 * lambda)};
}

static double flesh_energy(const exact_solid *solid, const double s[3]) {
    const flesh_constants c = flesh_of(solid->constants);
    const double invariant = s[0] * s[0] + s[1] * s[1] + s[2] * s[2];
    return c.mu / 2 * (invariant - 3 - log((invariant + 1) / 4)) +
           c.lambda / 2 * (gsl_pow_2(volume(s) - c.alpha) - gsl_pow_2(1 - c.alpha));
}

static double flesh_stress(const exact_solid *solid, const double s[3], int i) {
    const flesh_constants c = flesh_of(solid->constants);
    const double invariant = s[0] * s[0] + s[1] * s[1] + s[2] * s[2];
    return c.mu * (1 - 1 / (invariant + 1)) * s[i] +
           c.lambda * (volume(s) - c.alpha) * s[(i + 1) % 3] * s[(i + 2) % 3];
}

const exact_law *exact_law_named(const char *name) {
    static const exact_law laws[] = {{"hooke", hooke_energy, hooke_stress},
                                     {"stvk", stvk_energy, stvk_stress},
                                     {"neo-hookean", rubber_energy, rubber_stress},
                                     {"fixed-corotated", fixed_energy, fixed_stress},
                                     {"metric", metric_energy, metric_stress},
                                     {"arap", arap_energy, arap_stress},
                                     {"stable-neo-hookean", flesh_energy, flesh_stress}};
    for (size_t k = 0; k < sizeof laws / sizeof *laws; k++)
        if (strcmp(laws[k].name, name) == 0)
            return &laws[k];
    return NULL;
}

/* C_ijkl */
static double modulus(const exact_solid *solid, int i, int j, int k, int l) {
    const lame_constants c = solid->constants;
    if (!solid->stiffness)
        return c.lambda * (i == j) * (k == l) + c.mu * ((i == k) * (j == l) + (i == l) * (j == k));
    if (solid->dim == 3)
        return solid->stiffness[6 * (i == j ? i : 6 - i - j) + (k == l ? k : 6 - k - l)];
    if (i == 2 || j == 2 || k == 2 || l == 2)
        return 0;
    return solid->stiffness[3 * (i == j ? i : 2) + (k == l ? k : 2)];
}

matrix linear_stress(const exact_solid *solid, matrix F) {
    matrix sigma = {{{0}}};
    for (int ij = 0; ij < 9; ij++)
        for (int k = 0; k < 3; k++)
            for (int l = 0; l < 3; l++)
                sigma.m[ij / 3][ij % 3] +=
                    modulus(solid, ij / 3, ij % 3, k, l) * (F.m[k][l] - (k == l));
    return sigma;
}

/* A B C^T */
static matrix between(matrix A, matrix B, matrix C) {
    return matrix_product(A, matrix_product(B, matrix_transposed(C)));
}

/* In the principal axes a change G of F changes the stretch tensor by
 * (s_i G_ij + s_j G_ji) / (s_i + s_j), which gives the anisotropic stress. */
matrix exact_stress(const exact_solid *solid, matrix F) {
    const principal_axes axes = principal_axes_of(solid->dim, F);
    const double *s = axes.stretch;
    matrix T = {{{0}}};
    for (int i = 0; i < 3; i++)
        T.m[i][i] = solid->stiffness ? s[i] : solid->law->stress(solid, s, i);
    if (solid->stiffness) {
        const matrix back = matrix_transposed(axes.V);
        T = between(back, linear_stress(solid, between(axes.V, T, axes.V)), back);
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++)
                T.m[i][j] *= 2 * s[i] / (s[i] + s[j]);
    }
    return between(axes.U, T, axes.V);
}

matrix cauchy_from_piola(matrix P, matrix F) {
    const double c = 1 / matrix_determinant(F);
    return between(P, (matrix){{{c, 0, 0}, {0, c, 0}, {0, 0, c}}}, F);
}

typedef struct {
    const exact_solid *solid;
    double given, second; /* a sheet has two given stretches */
} bar;

static double root_of(double (*residual)(double, void *), bar context, double low, double high) {
    gsl_function function = {residual, &context};
    gsl_root_fsolver *solver = gsl_root_fsolver_alloc(gsl_root_fsolver_brent);
    double root = NAN;
    if (solver && residual(low, &context) * residual(high, &context) <= 0) {
        gsl_root_fsolver_set(solver, &function, low, high);
        for (int i = 0; i < 100; i++)
            gsl_root_fsolver_iterate(solver);
        root = gsl_root_fsolver_root(solver);
    }
    gsl_root_fsolver_free(solver);
    return root;
}

static double bar_stress(const exact_solid *solid, double along, double across, int i) {
    return solid->law->stress(solid, (double[3]){along, across, solid->dim == 3 ? across : 1}, i);
}

static double side_stress(double lateral, void *context) {
    const bar *pulled = context;
    return bar_stress(pulled->solid, pulled->given, lateral, 1);
}

static double stress_across_sheet(double thickness, void *context) {
    const bar *sheet = context;
    return sheet->solid->law->stress(sheet->solid,
                                     (double[]){sheet->given, sheet->second, thickness}, 2);
}

double sheet_thickness(const exact_solid *solid, matrix F) {
    const principal_axes axes = principal_axes_of(2, F);
    return root_of(stress_across_sheet, (bar){solid, axes.stretch[0], axes.stretch[1]}, 0.5, 1.5);
}

uniaxial_state uniaxial_tension(const exact_solid *solid, double stretch) {
    const double lateral = root_of(side_stress, (bar){solid, stretch}, 0.05, 2);
    return (uniaxial_state){bar_stress(solid, stretch, lateral, 0), lateral};
}

static double unbalanced_weight(double stretch, void *context) {
    const bar *hung = context;
    return bar_stress(hung->solid, stretch, 1, 0) - hung->given;
}

/* The force grows evenly from the foot to the top, so the mean stretch is the integral of the
 * stretch over force, which is the complementary energy at the top, over the weight. */
double hanging_stretch(const exact_solid *solid, double weight) {
    const double top = root_of(unbalanced_weight, (bar){solid, weight}, 1, 100);
    return top - solid->law->energy(solid, (double[3]){top, 1, 1}) / weight;
}

/* T^T Q T, where T takes strains to the sheet's own axes. */
void sheet_stiffness(const orthotropic_sheet *ply, double angle, double stiffness[9]) {
    const double c = cos(angle), s = sin(angle), coupling = -ply->poisson / ply->young[0];
    const matrix compliance = {{{1 / ply->young[0], coupling, 0},
                                {coupling, 1 / ply->young[1], 0},
                                {0, 0, 1 / ply->shear}}};
    const matrix back = matrix_transposed((matrix){
        {{c * c, s * s, c * s}, {s * s, c * c, -c * s}, {-2 * c * s, 2 * c * s, c * c - s * s}}});
    const matrix turned = between(back, matrix_inverse(compliance), back);
    memcpy(stiffness, &turned, sizeof turned);
}

/* The tension is resolved on the sheet's axes, and the strains that it causes are turned back. */
void off_axis_strain(const orthotropic_sheet *ply, double angle, double strain[3]) {
    const double c = cos(angle), s = sin(angle);
    const double along = (c * c - ply->poisson * s * s) / ply->young[0];
    const double across = s * s / ply->young[1] - ply->poisson * c * c / ply->young[0];
    const double shear = -c * s / ply->shear;
    strain[0] = c * c * along + s * s * across - c * s * shear;
    strain[1] = s * s * along + c * c * across + c * s * shear;
    strain[2] = 2 * c * s * (along - across) + (c * c - s * s) * shear;
}

/* Each cell's springs add k L n n n n. Along an axis that is 1 + 2; the two diagonals of each face
 * add sqrt(2) / 2, both to the stiffness of its axes and to their coupling. */
double lattice_side_stress(int dim) {
    return M_SQRT1_2 / (3 + (dim - 1) * M_SQRT1_2);
}

double lattice_poisson(int dim) {
    const double ratio = lattice_side_stress(dim);
    return ratio / (1 + (dim - 2) * ratio);
}
