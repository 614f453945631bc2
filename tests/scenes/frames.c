/* Every point, cell and field of a VTK frame. */
#include "tests/support/outputs.h"
#include "tests/support/uneven.h"

#include <string.h>

typedef struct {
    uneven_body body;
    size_t shape[3], points, cells;
} lattice;

static lattice write_frames(uneven_body body, const char *options) {
    flexy_on(formatted("%s%sanalysis: {type: dynamic, end: 1e-6, step: 1e-6, frames: 1}\n",
                       uneven_scene(body), uneven_start(body, true)),
             "run", options);
    lattice grid = {body, {1, 1, 1}, 1, 1};
    for (int a = 0; a < body.dim; a++) {
        grid.shape[a] += (size_t)UNEVEN_CELLS[a] * UNEVEN_DEGREE;
        grid.points *= grid.shape[a];
        grid.cells *= grid.shape[a] - 1;
    }
    return grid;
}

static size_t index_along(const lattice *grid, size_t node, int axis) {
    for (int a = 0; a < axis; a++)
        node /= grid->shape[a];
    return node % grid->shape[axis];
}

/* Nodes lie at Lobatto's points of each cell, and are numbered with u fastest. */
static uneven_point exact_node(const lattice *grid, size_t node) {
    const double lobatto[UNEVEN_DEGREE] = {0, (1 - sqrt(3.0 / 7)) / 2, 0.5,
                                           (1 + sqrt(3.0 / 7)) / 2};
    box_place point;
    for (int a = 0; a < 3; a++) {
        const size_t i = index_along(grid, node, a), cell = i / UNEVEN_DEGREE;
        point.at[a] = ((double)cell + lobatto[i % UNEVEN_DEGREE]) / UNEVEN_CELLS[a];
    }
    return uneven_at(grid->body, point, point);
}

static components exact_rotation(const uneven_point *p) {
    const matrix R = rotation_of(p->body.dim, p->F);
    components rows;
    memcpy(rows.of, R.m, sizeof rows.of);
    return rows;
}

static const struct {
    const char *name;
    int width;
    uneven_field *exact;
} FIELDS[] = {{"Points", 3, uneven_position},
              {"displacement", 3, uneven_displacement},
              {"velocity", 3, uneven_velocity},
              {"stress", 9, uneven_stress},
              {"rotation", 9, exact_rotation}};

TEST_EACH(every_field_is_exact_at_every_point, UNEVEN_BODIES) {
    const lattice grid = write_frames(UNEVEN[_i], "");
    for (int f = 0; f < LENGTH(FIELDS); f++) {
        const size_t width = (size_t)FIELDS[f].width;
        const number_list found = frame_array(0, FIELDS[f].name, FIELDS[f].width);
        ck_assert_uint_eq(found.count, width * grid.points);
        for (size_t node = 0; node < grid.points; node++) {
            const uneven_point p = exact_node(&grid, node);
            const components exact = FIELDS[f].exact(&p);
            for (size_t c = 0; c < width; c++)
                if (!(fabs(found.each[width * node + c] - exact.of[c]) < 1e-11))
                    ck_abort_msg("component %zu of %s at node %zu is %.17g, not %.17g", c,
                                 FIELDS[f].name, node, found.each[width * node + c], exact.of[c]);
        }
    }
}

static components weighted_gradient(const uneven_point *p) {
    components sum;
    for (int c = 0; c < 9; c++)
        sum.of[c] = p->density * p->F.m[c / 3][c % 3];
    return sum;
}

TEST_EACH(under_global_alignment_each_point_has_the_rotation_of_the_mean_by_mass, 2) {
    const lattice grid =
        write_frames(UNEVEN[_i], "--set material.law=hooke --set method.alignment=global");
    const box_place all = {{ANY, ANY, ANY}};
    uneven_point mean = {.body = grid.body};
    const components sum = uneven_integral(grid.body, all, weighted_gradient);
    const double mass = uneven_integral(grid.body, all, uneven_density).of[0];
    for (int c = 0; c < 9; c++)
        mean.F.m[c / 3][c % 3] = sum.of[c] / mass;
    const components exact = exact_rotation(&mean);
    const number_list found = frame_array(0, "rotation", 9);
    double gap = 0;
    for (size_t c = 0; c < found.count; c++)
        gap += fabs(found.each[c] - exact.of[c % 9]);
    ASSERT_BELOW(gap / (double)grid.points, 1e-9);
}

/* In VTK's quadrilateral and hexahedron, the corners at the far ends of each corner's edges, in an
 * order that makes a right-handed triple. */
static const int EDGES[8][3] = {{1, 3, 4}, {2, 0, 5}, {3, 1, 6}, {0, 2, 7},
                                {7, 5, 0}, {4, 6, 1}, {5, 7, 2}, {6, 4, 3}};

/* Each edge joins neighbouring nodes, and together they span a positive volume. */
static bool is_sound_corner(const lattice *grid, const double *cell, int corner) {
    const size_t from = (size_t)cell[corner];
    const uneven_point origin = exact_node(grid, from);
    matrix edges = {{{0}, {0}, {0, 0, 1}}};
    for (int e = 0; e < grid->body.dim; e++) {
        const size_t to = (size_t)cell[EDGES[corner][e]];
        const uneven_point end = exact_node(grid, to);
        double steps = 0;
        for (int a = 0; a < 3; a++) {
            steps += fabs((double)index_along(grid, to, a) - (double)index_along(grid, from, a));
            edges.m[e][a] = end.position[a] - origin.position[a];
        }
        if (steps != 1 || to >= grid->points)
            return false;
    }
    return matrix_determinant(edges) > 0;
}

TEST_EACH(the_cells_fill_the_body_once_and_none_is_crossed_or_inside_out, UNEVEN_BODIES) {
    const lattice grid = write_frames(UNEVEN[_i], "");
    const int corners = 1 << grid.body.dim, type = grid.body.dim == 2 ? 9 : 12;
    ASSERT_CONTAINS(
        read_text("o/frames/frame-00000.vtu"),
        formatted("NumberOfPoints=\"%zu\" NumberOfCells=\"%zu\"", grid.points, grid.cells));
    const number_list nodes = frame_array(0, "connectivity", 0),
                      offsets = frame_array(0, "offsets", 0), types = frame_array(0, "types", 0);
    ck_assert_uint_eq(nodes.count, (size_t)corners * grid.cells);
    ck_assert(offsets.count == grid.cells && types.count == grid.cells);
    bool *is_filled = kept_memory(grid.points * sizeof *is_filled);
    for (size_t c = 0; c < grid.cells; c++) {
        const double *cell = nodes.each + c * (size_t)corners;
        bool sound = types.each[c] == type && offsets.each[c] == (double)(c + 1) * corners;
        double least = cell[0];
        for (int corner = 0; corner < corners; corner++) {
            sound &= is_sound_corner(&grid, cell, corner);
            least = fmin(least, cell[corner]);
        }
        if (!sound || is_filled[(size_t)least])
            ck_abort_msg("cell %zu is unsound, or a repeat", c);
        is_filled[(size_t)least] = true;
    }
}

static void assert_listed(int frame, double time) {
    ASSERT_CONTAINS(read_text("o/frames.pvd"),
                    formatted("timestep=\"%g\" file=\"frames/frame-%05d.vtu\"", time, frame));
}

TEST(each_frame_holds_the_state_at_its_own_time) {
    flexy_on("body: {map: [0.3 + 2*u, 0.7*v - 0.1], cells: [1, 1]}\n"
             "material: {young: 3, poisson: 0.2, density: 1.7}\nmethod: {degree: 1}\n"
             "loads: [{gravity: [0.4, -1.3]}]\ninitial: {velocity: [-0.6, 0.9]}\n"
             "analysis: {type: dynamic, end: 1.5, frames: 3}\n",
             "run", "");
    const double g[] = {0.4, -1.3, 0}, start[] = {-0.6, 0.9, 0};
    const double rest[] = {0.3, -0.1, 0, 2.3, -0.1, 0, 0.3, 0.6, 0, 2.3, 0.6, 0};
    for (int frame = 0; frame <= 3; frame++) {
        const double t = 0.5 * frame, *x = frame_array(frame, "Points", 3).each;
        const double *u = frame_array(frame, "displacement", 3).each;
        const double *v = frame_array(frame, "velocity", 3).each;
        assert_listed(frame, t);
        for (int c = 0; c < LENGTH(rest); c++) {
            const double fallen = start[c % 3] * t + g[c % 3] * t * t / 2;
            ASSERT_NEAR(x[c], rest[c] + fallen, 1e-6);
            ASSERT_NEAR(u[c], fallen, 1e-6);
            ASSERT_NEAR(v[c], start[c % 3] + g[c % 3] * t, 1e-6);
        }
    }
}

/* Between rollers, a box of 1.9 by 1.1 with nu = 0 has three slowest modes: a pressure half wave
 * along x, a shear cell, and a pressure half wave along y. */
TEST(modes_have_their_frequencies_and_their_shapes) {
    flexy_on("body: {map: [1.9*u*(0.7 + 0.3*u), 1.1*v*(1.2 - 0.2*v)], cells: [3, 2]}\n"
             "material: {young: 7, poisson: 0, density: 2.3}\nmethod: {degree: 6}\n"
             "supports: [{at: {u: 0}, fix: x}, {at: {u: 1}, fix: x}, {at: {v: 0}, fix: y}, "
             "{at: {v: 1}, fix: y}]\nanalysis: {type: modes, count: 3}\n",
             "run", "");
    const double a = 1.9, b = 1.1, speed = sqrt(7 / 2.3);
    const double frequency[] = {speed / (2 * a), speed * hypot(1 / a, 1 / b) / sqrt(8),
                                speed / (2 * b)};
    ck_assert_int_eq(csv_rows("o/modes.csv"), 3);
    for (int mode = 0; mode < 3; mode++) {
        ASSERT_NEAR(csv_number("o/modes.csv", "mode", mode), mode + 1, 0);
        ASSERT_NEAR(csv_number("o/modes.csv", "frequency", mode), frequency[mode], 1e-7);
        assert_listed(mode, mode + 1);
        const number_list points = frame_array(mode, "Points", 3);
        const double *shape = frame_array(mode, "displacement", 3).each;
        double *exact = kept_memory(points.count * sizeof *exact);
        size_t peak = 0;
        for (size_t c = 0; c < points.count; c += 3) {
            const double x = M_PI * points.each[c] / a, y = M_PI * points.each[c + 1] / b;
            exact[c] = mode == 0 ? sin(x) : mode == 1 ? a * sin(x) * cos(y) : 0;
            exact[c + 1] = mode == 2 ? sin(y) : mode == 1 ? -b * cos(x) * sin(y) : 0;
        }
        for (size_t c = 0; c < points.count; c++)
            peak = fabs(shape[c]) > fabs(shape[peak]) ? c : peak;
        ASSERT_NEAR(fabs(shape[peak]), 1, 1e-12);
        for (size_t c = 0; c < points.count; c++)
            ASSERT_NEAR(shape[c] / shape[peak], exact[c] / exact[peak], 1e-4);
    }
}

/* The map is linear, so the volume is its determinant, of either sign. */
TEST_EACH(simplices_are_exported_as_such_and_fill_the_body, 4) {
    const size_t dim = 2 + (size_t)_i % 2, corners = dim + 1, cells = dim == 2 ? 2 * 6 : 6 * 12;
    flexy_on(formatted("body: {map: [%s1.9*u + 0.3*v, 0.7*v%s], cells: [3, 2%s]}\n"
                       "material: {young: 3, poisson: 0.2}\nmethod: {scheme: simplex}\n"
                       "supports: [{at: {u: 0}}]\n",
                       _i / 2 ? "-" : "", dim == 3 ? ", 1.3*w + 0.2*u" : "", dim == 3 ? ", 2" : ""),
             "run", "");
    const number_list nodes = frame_array(0, "connectivity", 0), types = frame_array(0, "types", 0);
    const double *x = frame_array(0, "Points", 3).each;
    ck_assert(types.count == cells && nodes.count == corners * cells);
    for (size_t c = 0; c < cells; c++) {
        const double *cell = nodes.each + c * corners;
        matrix edges = {{{0}, {0}, {0, 0, 1}}};
        for (size_t e = 0; e < dim * dim; e++)
            edges.m[e / dim][e % dim] =
                x[3 * (size_t)cell[e / dim + 1] + e % dim] - x[3 * (size_t)cell[0] + e % dim];
        ck_assert(types.each[c] == (dim == 2 ? 5 : 10));
        ASSERT_NEAR(matrix_determinant(edges), 1.9 * 0.7 * (dim == 2 ? 1.0 / 6 : 1.3 / 12), 1e-13);
    }
}
