/* Every column of probes.csv, against integrals over the uneven body. */
#include "tests/support/outputs.h"
#include "tests/support/uneven.h"

#include <string.h>

static const char INSTANT[] = "analysis: {type: dynamic, end: 1e-6, step: 1e-6, frames: 1}\n";

/* Faces, edges and points, on the surface and within, on cell boundaries and between them. */
static const box_place PLACES[] = {{{1, ANY, ANY}}, {{ANY, 0, ANY}},     {{0.37, ANY, ANY}},
                                   {{ANY, 0.5, 1}}, {{0.25, ANY, 0.81}}, {{0.62, 0.13, 0.9}},
                                   {{0.75, 1, 0}},  {{0, 0.71, ANY}},    {{ANY, ANY, 0.42}}};

static const char *const AXES[9] = {"x", "y", "z"};
static const char *const PAIRS[9] = {"xx", "xy", "xz", NULL, "yy", "yz", NULL, NULL, "zz"};

static const struct {
    const char *quantity, *const *suffixes;
    uneven_field *exact;
} LOCAL_QUANTITIES[] = {{"displacement", AXES, uneven_displacement},
                        {"position", AXES, uneven_position},
                        {"velocity", AXES, uneven_velocity},
                        {"strain", PAIRS, uneven_strain},
                        {"stress", PAIRS, uneven_stress}};

TEST_EACH(a_probe_is_the_mean_by_rest_measure_over_its_place, UNEVEN_BODIES) {
    enum { KINDS = LENGTH(LOCAL_QUANTITIES) };
    const uneven_body body = UNEVEN[_i];
    const int count = KINDS * (LENGTH(PLACES) - (body.dim == 2));
    const char *probes = "probes:\n";
    for (int p = 0; p < count; p++)
        probes = formatted("%s  p%d: {at: %s, quantity: %s}\n", probes, p,
                           place_text(body.dim, PLACES[p / KINDS]),
                           LOCAL_QUANTITIES[p % KINDS].quantity);
    solve_scene(
        formatted("%s%s%s%s", uneven_scene(body), uneven_start(body, true), INSTANT, probes), "");
    for (int p = 0; p < count; p++) {
        const components exact =
            uneven_mean(body, PLACES[p / KINDS], LOCAL_QUANTITIES[p % KINDS].exact);
        for (int c = 0; c < 9; c++) {
            const char *suffix = LOCAL_QUANTITIES[p % KINDS].suffixes[c];
            if (suffix && (body.dim == 3 || !strchr(suffix, 'z')))
                ASSERT_NEAR(probe_cell(formatted("p%d.%s", p, suffix), 0), exact.of[c], 1e-7);
        }
    }
}

/* Per rest volume: the first moment of the mass, the momentum, and the angular momentum. */
static components mass_moments(const uneven_point *p) {
    const double *x = p->position, *v = p->velocity;
    components moments;
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        moments.of[i] = p->density * x[i];
        moments.of[3 + i] = p->density * v[i];
        moments.of[6 + i] = p->density * (x[j] * v[k] - x[k] * v[j]);
    }
    return moments;
}

static components energies(const uneven_point *p) {
    const components E = uneven_strain(p);
    components energy = {{0, UNEVEN_LAMBDA / 2 * pow(E.of[0] + E.of[4] + E.of[8], 2)}};
    for (int i = 0; i < 3; i++)
        energy.of[0] += p->density * p->velocity[i] * p->velocity[i] / 2;
    for (int c = 0; c < 9; c++)
        energy.of[1] += UNEVEN_MU * E.of[c] * E.of[c];
    return energy;
}

TEST_EACH(the_whole_bodys_probes_are_integrals_over_its_mass, UNEVEN_BODIES) {
    const uneven_body body = UNEVEN[_i];
    solve_scene(formatted("%s%s%sprobes: {c: {quantity: centre}, p: {quantity: momentum}, "
                          "l: {quantity: angular_momentum}, e: {quantity: energy}}\n",
                          uneven_scene(body), uneven_start(body, true), INSTANT),
                "");
    const box_place all = {{ANY, ANY, ANY}};
    const double mass = uneven_integral(body, all, uneven_density).of[0];
    const components moments = uneven_integral(body, all, mass_moments);
    for (int i = 0; i < body.dim; i++) {
        ASSERT_NEAR(probe_axis("c", i, 0), moments.of[i] / mass, 1e-7);
        ASSERT_NEAR(probe_axis("p", i, 0), moments.of[3 + i], 1e-7);
    }
    for (int i = body.dim == 2 ? 2 : 0; i < 3; i++)
        ASSERT_NEAR(probe_axis("l", i, 0), moments.of[6 + i], 1e-6);
    const components energy = uneven_integral(body, all, energies);
    ASSERT_NEAR(probe_cell("e.kinetic", 0), energy.of[0], 1e-6);
    ASSERT_NEAR(probe_cell("e.elastic", 0), energy.of[1], 1e-9);
}

static const char *const OTHER_SCHEMES[] = {"nodal", "simplex", "springs"};

/* These have only the nodes' own values, so they are right to the square of the spacing.
 * `original` is not, since it takes its volumes from forward differences. */
TEST_EACH(the_other_schemes_weigh_their_nodes_alike, LENGTH(OTHER_SCHEMES)) {
    const uneven_body body = {2, _i % 2 ? -1 : 1};
    solve_scene(
        formatted("%s%s%sprobes: {p: {quantity: momentum}, d: {at: {v: 1}, quantity: position}}\n",
                  uneven_scene(body), uneven_start(body, true), INSTANT),
        formatted("--set method.scheme=%s --set material.law=hooke --set 'body.cells=[40, 30]'",
                  OTHER_SCHEMES[_i]));
    const components moments = uneven_integral(body, (box_place){{ANY, ANY, ANY}}, mass_moments);
    const components top = uneven_mean(body, (box_place){{ANY, 1, ANY}}, uneven_position);
    for (int i = 0; i < 2; i++) {
        ASSERT_NEAR(probe_axis("p", i, 0), moments.of[3 + i], 5e-3);
        ASSERT_NEAR(probe_axis("d", i, 0), top.of[i], 1e-3);
    }
}

static const char *const HEADERS[] = {
    "time,s.xx,s.yy,s.xy,l.z,d.x,d.y,e.kinetic,e.elastic",
    "time,s.xx,s.yy,s.zz,s.yz,s.xz,s.xy,l.x,l.y,l.z,d.x,d.y,d.z,e.kinetic,e.elastic"};

TEST_EACH(columns_come_in_the_documented_order_and_the_last_row_is_tabulated, 2) {
    solve_scene(formatted("%s%s%sprobes: {s: {at: {u: 1}, quantity: stress}, l: {quantity: "
                          "angular_momentum}, d: {at: {v: 0}, quantity: velocity}, e: {quantity: "
                          "energy}}\n",
                          uneven_scene(UNEVEN[_i]), uneven_start(UNEVEN[_i], true), INSTANT),
                "");
    ck_assert_int_eq(strncmp(read_text("o/probes.csv"), HEADERS[_i], strlen(HEADERS[_i])), 0);
    ck_assert_int_eq(csv_rows("o/last.csv"), _i ? 16 : 10);
    for (int row = 0; row < csv_rows("o/last.csv"); row++)
        ASSERT_NEAR(csv_number("o/last.csv", "value", row),
                    probe_cell(csv_text("o/last.csv", "quantity", row), -1), 0);
}

/* Two linear cells, from x = 0 to 1 and on to 3, which are stretched by 1.1 and 1.4. */
TEST(between_cells_a_probe_and_a_frame_take_the_mean_of_both_sides) {
    flexy_on(formatted("body: {map: [u*(1 + 2*u), 0.7*v], cells: [2, 1]}\n"
                       "material: {young: 5, poisson: 0}\nmethod: {degree: 1}\n"
                       "initial: {position: [x*(1 + 0.1*x), y]}\n%s"
                       "probes: {e: {at: {u: 0.5}, quantity: strain}, s: {at: {v: 0.3}, quantity: "
                       "stress}}\n",
                       INSTANT),
             "run", "");
    ASSERT_NEAR(probe_cell("e.xx", 0), (0.105 + 0.48) / 2, 1e-13);
    ASSERT_NEAR(probe_cell("s.xx", 0), (1 * 0.5 + 2 * 2.0) / 3, 1e-13);
    const double *stress = frame_array(0, "stress", 9).each, exact[] = {0.5, 1.25, 2};
    for (size_t node = 0; node < 6; node++)
        ASSERT_NEAR(stress[9 * node], exact[node % 3], 1e-13);
}
