#include "reference/materials.h"
#include "reference/motions.h"
#include "tests/support/sample.h"

static const char *const NAMES[] = {"hooke",  "stvk", "neo-hookean",       "fixed-corotated",
                                    "metric", "arap", "stable-neo-hookean"};

static exact_solid solid_named(const char *name, int dim, double poisson) {
    return (exact_solid){exact_law_named(name), dim, solid_constants(1, poisson)};
}

static double matrix_gap(matrix A, matrix B) {
    return largest_gap(9, (double *)&A, (double *)&B);
}

TEST_EACH(a_principal_stress_is_the_slope_of_the_energy, LENGTH(NAMES)) {
    const exact_solid solid = solid_named(NAMES[_i], 3, 0.3);
    for (int i = 0; i < 3; i++) {
        double s[3] = {1.3, 0.8, 1.1};
        const double stress = solid.law->stress(&solid, s, i);
        s[i] += 1e-6;
        const double ahead = solid.law->energy(&solid, s);
        s[i] -= 2e-6;
        ASSERT_NEAR(stress, (ahead - solid.law->energy(&solid, s)) / 2e-6, 1e-9);
    }
    const double young = strcmp(NAMES[_i], "arap") == 0 ? 2 * solid.constants.mu : 1;
    ASSERT_NEAR(uniaxial_tension(&solid, 1 + 1e-7).force, 1e-7 * young, 1e-13);
    ASSERT_NEAR(solid.law->energy(&solid, (double[]){1, 1, 1}), 0, 0);
}

TEST(tension_has_its_closed_forms) {
    const double s = 1.4, green = (s * s - 1) / 2;
    const exact_solid hooke = solid_named("hooke", 3, 0.3), stvk = solid_named("stvk", 3, 0.3);
    const exact_solid fixed = solid_named("fixed-corotated", 2, 0.3);
    const double lambda = fixed.constants.lambda, mu = fixed.constants.mu;
    ASSERT_NEAR(uniaxial_tension(&hooke, s).force, s - 1, 1e-14);
    ASSERT_NEAR(uniaxial_tension(&hooke, s).lateral, 1 - 0.3 * (s - 1), 1e-14);
    ASSERT_NEAR(uniaxial_tension(&stvk, s).force, s * green, 1e-14);
    ASSERT_NEAR(uniaxial_tension(&stvk, s).lateral, sqrt(1 - 0.6 * green), 1e-14);
    ASSERT_NEAR(uniaxial_tension(&fixed, s).lateral,
                (2 * mu + lambda * s) / (2 * mu + lambda * s * s), 1e-14);
}

TEST_EACH(simple_shear_has_its_closed_forms, 2) {
    const double g = 0.7;
    const matrix F = {{{1, g, 0}, {0, 1, 0}, {0, 0, 1}}};
    const exact_solid rubber = solid_named("neo-hookean", 2 + _i, 0.3);
    const exact_solid stvk = solid_named("stvk", 2 + _i, 0.3);
    const double lambda = stvk.constants.lambda, mu = stvk.constants.mu;
    ASSERT_BELOW(matrix_gap(cauchy_from_piola(exact_stress(&rubber, F), F),
                            (matrix){{{mu * g * g, mu * g}, {mu * g}}}),
                 1e-14);
    ASSERT_NEAR(cauchy_from_piola(exact_stress(&stvk, F), F).m[0][1],
                mu * g + (lambda / 2 + mu) * g * g * g, 1e-14);
}

/* The strain across it is -nu/(1 - nu) of the sum of those in the plane, in each law's measure. */
TEST(a_stretched_sheet_thins) {
    const exact_solid hooke = solid_named("hooke", 3, 0.3), stvk = solid_named("stvk", 3, 0.3);
    const matrix F = {{{0, -0.9, 0}, {1.3, 0, 0}, {0, 0, 1}}};
    ASSERT_NEAR(sheet_thickness(&hooke, F), 1 - 0.2 * 3 / 7, 1e-13);
    ASSERT_NEAR(sheet_thickness(&stvk, F), sqrt(1 - 0.5 * 3 / 7), 1e-13);
}

/* With lambda = 0 and mu = 1/2, neo-hookean's stretch under a force p is p + sqrt(1 + p^2). */
TEST(a_hanging_bar_has_its_closed_forms) {
    const exact_solid hooke = solid_named("hooke", 3, 0), rubber = solid_named("neo-hookean", 3, 0);
    const double p = 0.8;
    ASSERT_NEAR(hanging_stretch(&hooke, p), 1 + p / 2, 1e-14);
    ASSERT_NEAR(hanging_stretch(&rubber, p), (p + hypot(1, p) + asinh(p) / p) / 2, 1e-14);
}

TEST(an_orthotropic_sheet_has_the_off_axis_modulus) {
    const orthotropic_sheet ply = {{10, 1}, 0.5, 0.3};
    const double angle = 0.4, c2 = pow(cos(angle), 2), s2 = 1 - c2;
    double strain[3], C[9];
    off_axis_strain(&ply, angle, strain);
    sheet_stiffness(&ply, angle, C);
    ASSERT_NEAR(strain[0], c2 * c2 / 10 + (1 / 0.5 - 2 * 0.3 / 10) * c2 * s2 + s2 * s2, 1e-15);
    for (size_t i = 0; i < 3; i++)
        ASSERT_NEAR(vector_dot(vector_at(C, 3, i), vector_at(strain, 3, 0)), i == 0, 1e-14);
}

static double anisotropic_energy(const exact_solid *solid, matrix F) {
    const matrix S = matrix_product(matrix_transposed(rotation_of(solid->dim, F)), F);
    const matrix sigma = linear_stress(solid, S);
    return tensor_dot(tensor_load((const double *)&sigma),
                      tensor_shift(tensor_load((const double *)&S), -1)) /
           2;
}

TEST(the_anisotropic_stress_is_the_slope_of_its_energy) {
    double C[9];
    sheet_stiffness(&(orthotropic_sheet){{10, 1}, 0.5, 0.3}, 0.4, C);
    const exact_solid solid = {.dim = 2, .stiffness = C};
    const matrix F = uniform_motion(2, (double[3]){0}).F, P = exact_stress(&solid, F);
    for (int k = 0; k < 4; k++) {
        matrix ahead = F, behind = F;
        ahead.m[k / 2][k % 2] += 1e-6;
        behind.m[k / 2][k % 2] -= 1e-6;
        ASSERT_NEAR(P.m[k / 2][k % 2],
                    (anisotropic_energy(&solid, ahead) - anisotropic_energy(&solid, behind)) / 2e-6,
                    1e-8);
    }
}

TEST(the_lattices_have_their_poisson_ratios) {
    ASSERT_NEAR(lattice_poisson(2), 1 / (1 + 3 * M_SQRT2), 1e-15);
    ASSERT_NEAR(lattice_poisson(3), 1 / (3 + 3 * M_SQRT2), 1e-15);
}
