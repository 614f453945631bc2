/* The keys of the material, by the stress and the energy that they give, and the integrators. */
#include "tests/support/outputs.h"
#include "tests/support/uneven.h"

#include <complex.h>

/* A box of 1.7 x 0.6 x 1.1 whose points start at F X. */
static const matrix F = {{{1.09, -0.31, 0.12}, {0.38, 0.87, -0.23}, {-0.05, 0.26, 1.14}}};

static matrix deformation_in(int dim) {
    return dim == 3 ? F : (matrix){{{F.m[0][0], F.m[0][1]}, {F.m[1][0], F.m[1][1]}, {0, 0, 1}}};
}

static double volume_in(int dim) {
    return 1.7 * 0.6 * (dim == 3 ? 1.1 : 1);
}

static void deform(int dim, const char *material, const char *options) {
    const char *x[3];
    for (int i = 0; i < 3; i++)
        x[i] =
            formatted("%g*x + %g*y + %g*%s", F.m[i][0], F.m[i][1], F.m[i][2], dim == 3 ? "z" : "0");
    solve_scene(formatted("body: {map: %s, cells: %s}\nmaterial: {%s}\ninitial: {position: %s}\n"
                          "analysis: {type: dynamic, end: 1e-6, step: 1e-6, frames: 1}\n"
                          "probes: {s: {at: {u: 0.3}, quantity: stress}, e: {quantity: energy}}\n",
                          vector_text(dim, "1.7*u", "0.6*v", "1.1*w"),
                          vector_text(dim, "2", "1", "3"), material,
                          vector_text(dim, x[0], x[1], x[2])),
                options);
}

static const char *const LAWS[] = {"hooke", "stvk", "neo-hookean", "fixed-corotated", "metric"};

/* In the principal stretches, for E = 13 and nu = 0.3. */
static double stored_energy(int law, int dim, const double stretch[3], double lambda) {
    const double mu = 5, tension = dim == 2 ? 13 / 0.91 : 13;
    double J = 1, linear[2] = {0}, green[2] = {0};
    for (int i = 0; i < dim; i++) {
        const double e = stretch[i] - 1, E = (stretch[i] * stretch[i] - 1) / 2;
        J *= stretch[i];
        linear[0] += e, linear[1] += e * e;
        green[0] += E, green[1] += E * E;
    }
    const double energy[] = {mu * linear[1] + lambda / 2 * linear[0] * linear[0],
                             mu * green[1] + lambda / 2 * green[0] * green[0],
                             mu * (green[0] - log(J)) + lambda / 2 * log(J) * log(J),
                             mu * linear[1] + lambda / 2 * (J - 1) * (J - 1),
                             tension / 2 * green[1]};
    return energy[law];
}

TEST_EACH(each_law_stores_its_own_energy, 2 * LENGTH(LAWS)) {
    const int dim = 2 + _i % 2, law = _i / 2;
    deform(dim, formatted("young: 13, poisson: 0.3, law: %s", LAWS[law]), "");
    const principal_axes axes = principal_axes_of(dim, deformation_in(dim));
    ASSERT_NEAR(probe_cell("e.elastic", 0),
                volume_in(dim) * stored_energy(law, dim, axes.stretch, 7.5), 1e-12);
}

/* The principal stresses are stretch x dW/d(stretch) / J, along the columns of U. */
TEST_EACH(each_laws_stress_follows_from_its_energy, LENGTH(LAWS)) {
    deform(3, formatted("young: 13, poisson: 0.3, law: %s", LAWS[_i]), "");
    const principal_axes axes = principal_axes_of(3, F);
    matrix stress = {{{0}}};
    for (int k = 0; k < 2 * 3; k++) {
        const int a = k / 2;
        const double step = k % 2 ? 1e-5 : -1e-5;
        principal_axes moved = axes;
        moved.stretch[a] += step;
        const double share =
            axes.stretch[a] * stored_energy(_i, 3, moved.stretch, 7.5) / (2 * step);
        for (int c = 0; c < 9; c++)
            stress.m[c / 3][c % 3] += share * axes.U.m[c / 3][a] * axes.U.m[c % 3][a];
    }
    for (int i = 0; i < 3; i++)
        for (int j = i; j < 3; j++)
            ASSERT_NEAR(probe_cell(formatted("s.%c%c", "xyz"[i], "xyz"[j]), 0),
                        stress.m[i][j] / matrix_determinant(F), 1e-8);
}

TEST_EACH(the_plane_state_sets_lambda, 2) {
    deform(2, "young: 13, poisson: 0.3",
           _i ? "--set body.plane=stress" : "--set body.plane=strain");
    const principal_axes axes = principal_axes_of(2, deformation_in(2));
    ASSERT_NEAR(probe_cell("e.elastic", 0),
                volume_in(2) * stored_energy(0, 2, axes.stretch, _i ? 13 * 0.3 / 0.91 : 7.5),
                1e-12);
}

static const char *const VOIGT[2][6] = {{"xx", "yy", "xy"}, {"xx", "yy", "zz", "yz", "xz", "xy"}};

/* Symmetric and positive, with all other entries distinct. */
static double stiffness_entry(int i, int j) {
    return (i == j ? 20 + 3 * i : 0) + sin(1 + i + j + 0.7 * i * j);
}

TEST_EACH(a_stiffness_takes_engineering_strain_in_voigts_order, 2) {
    const int size = _i ? 6 : 3;
    const char *rows = "";
    for (int e = 0; e < size * size; e++)
        rows = formatted("%s%s%.17g", rows,
                         e == 0     ? ""
                         : e % size ? ", "
                                    : "], [",
                         stiffness_entry(e / size, e % size));
    deform(2 + _i, formatted("stiffness: [[%s]]", rows), "--set method.alignment=classical");
    for (int row = 0; row < size; row++) {
        double stress = 0;
        for (int column = 0; column < size; column++) {
            const int i = VOIGT[_i][column][0] - 'x', j = VOIGT[_i][column][1] - 'x';
            stress +=
                stiffness_entry(row, column) * (i == j ? F.m[i][i] - 1 : F.m[i][j] + F.m[j][i]);
        }
        ASSERT_NEAR(probe_cell(formatted("s.%s", VOIGT[_i][row]), 0), stress, 1e-12);
    }
}

/* A bar of one cell whose ends are drawn apart at a steady strain rate of 0.2. */
TEST(a_changing_modulus_and_damping_add_up_in_the_reaction) {
    solve_scene(
        "body: {map: [1.7*u, 0.6*v], cells: [1, 1]}\nmethod: {degree: 1}\n"
        "material: {young: 13*(1 + t - 0.7*t^2), poisson: 0, damping: 0.9, density: 2.3}\n"
        "supports: [{at: {u: 0}}, {at: {u: 1}, move: [0.2*x*t, 0]}]\n"
        "analysis: {type: dynamic, end: 1.2, frames: 3}\n"
        "probes: {r: {at: {u: 1}, quantity: reaction}, s: {at: {v: 0}, quantity: stress}}\n",
        "");
    for (int row = 1; row <= 3; row++) {
        const double t = 0.4 * row, stretch = 1 + 0.2 * t;
        const double elastic = 13 * (1 + t - 0.7 * t * t) * (stretch - 1);
        ASSERT_NEAR(probe_cell("s.xx", row), elastic, 1e-10);
        ASSERT_NEAR(probe_cell("r.x", row), 0.6 * (elastic + 0.9 * stretch * stretch * 0.2), 1e-5);
    }
}

static const struct {
    const char *name;
    double implicitness; /* of a theta method */
    int parts;           /* of each step */
} THETA_METHODS[] = {
    {"euler", 0, 1}, {"midpoint", 0.5, 1}, {"implicit-euler", 1, 1}, {"rk1imp", 1, 2}};

/* The free end of a bar of one cell is an oscillator, with omega^2 = 2 E / (rho L^2). */
TEST_EACH(an_integrator_takes_its_own_steps_of_the_size_given, LENGTH(THETA_METHODS)) {
    solve_scene(
        formatted("body: {map: [1.7*u, 0.6*v], cells: [1, 1]}\nmethod: {degree: 1}\n"
                  "material: {young: 13, poisson: 0, density: 2.3}\n"
                  "supports: [{at: {u: 0}}, {at: {u: 1}, fix: y}]\n"
                  "initial: {position: [1.01*x, y], velocity: [0.03*x, 0]}\n"
                  "analysis: {type: dynamic, end: 0.3, frames: 2, step: 0.06, integrator: %s}\n"
                  "probes: {d: {at: {u: 1}, quantity: displacement}, v: {at: {u: 1}, "
                  "quantity: velocity}}\n",
                  THETA_METHODS[_i].name),
        "");
    const int steps = 6 * THETA_METHODS[_i].parts; /* 0.06 is shortened to divide a frame */
    const double h = 0.3 / steps, theta = THETA_METHODS[_i].implicitness;
    const double omega = sqrt(2 * 13 / 2.3) / 1.7;
    const double complex factor = (1 - I * (1 - theta) * h * omega) / (1 + I * theta * h * omega);
    const double complex end = (0.017 + I * 0.051 / omega) * cpow(factor, steps);
    ASSERT_NEAR(probe_cell("d.x", -1), creal(end), 1e-8);
    ASSERT_NEAR(probe_cell("v.x", -1), omega * cimag(end), 1e-8);
}
