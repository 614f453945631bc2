/* Beams. Linear triangles lock in bending, so these are judged by their limit, their order, or the
 * mesh's own bending stiffness. */
#include "cases/harness/outside/block.h"
#include "reference/column.h"

#include <math.h>

/* The nodal forces of a unit load along y, spread evenly over the strip's far end. */
static const double *tip_shares(outside_run *t, const cell_mesh *mesh) {
    double *shares = document_take(&t->store, dof_count(mesh), sizeof *shares), total = 0;
    for (size_t cell = 0; cell < mesh->cell_count; cell++) {
        for (int f = 0; f < mesh->cells[cell].reference->face_count; f++) {
            const reference_face *face = &mesh->cells[cell].reference->faces[f];
            for (size_t q = 0;
                 q < face->point_count && is_face_on_side(mesh, cell, f, 0, HIGH_SIDE); q++) {
                const cell_point point = cell_point_at(mesh, cell, &face->points[q]);
                double area[3];
                face_area(mesh, cell, f, &point, area);
                spread_from(mesh, &point, (double[3]){0, area[0]}, shares);
                total += area[0];
            }
        }
    }
    for (size_t dof = 0; dof < dof_count(mesh); dof++)
        shares[dof] /= total;
    return shares;
}

static double tip_deflection(const outside_problem *problem, const double *shares, size_t step) {
    double mean = 0;
    for (size_t dof = 0; dof < dof_count(problem->mesh); dof++)
        mean += shares[dof] * at_step(problem, problem->displacements, step)[dof];
    return mean;
}

static outside_problem clamped_strip(outside_run *t, int length, int n, size_t steps) {
    outside_problem problem = problem_on(t, strip_new(t, length, n), steps, 0);
    hold_side(&problem, 0, LOW_SIDE, ALL_COMPONENTS);
    hold_everywhere(&problem, 2);
    return problem;
}

/* The plane stress that is the same as the strip's plane strain, under a load per thickness. */
static end_loaded_strip strip_of(const cell_mesh *mesh, int length, double deflection) {
    const double E = mesh->cells->material->young, nu = mesh->cells->material->poisson;
    end_loaded_strip strip = {length, 1, E / (1 - nu * nu), nu / (1 - nu), 1};
    strip.load = deflection / bernoulli_deflection(&strip);
    return strip;
}

/* Timoshenko and Goodier's solution, with its own displacement at the root. A cell's excess of
 * stiffness goes as h^2 even while it is large, so it is the stiffness that is extrapolated. */
static void cantilever(outside_run *t) {
    enum { LENGTH = 5 };
    double stiffness[2];
    for (int level = 0; level < 2; level++) {
        const int n = (4 << (level + t->refine)) / t->type->degree;
        outside_problem problem = clamped_strip(t, LENGTH, n, 1);
        const cell_mesh *mesh = problem.mesh;
        const end_loaded_strip strip = strip_of(mesh, LENGTH, 1e-3 * LENGTH);
        const size_t dim = (size_t)mesh->dim;
        double exact = 0, *force = at_step(&problem, problem.forces, 1);
        for (size_t node = 0; node < mesh->node_count; node++) {
            const double *X = mesh->nodes[node].rest;
            strip_displacement(&strip, (double[]){X[0], X[1] - 0.5},
                               at_step(&problem, problem.prescribed, 1) + node * dim);
        }
        /* At the tip's section the exact deflection is uniform. An even shear in place of the
         * parabola differs by a load in balance, which by reciprocity does no work on it. */
        const double *shares = tip_shares(t, mesh);
        for (size_t dof = 0; dof < dof_count(mesh); dof++) {
            force[dof] = -strip.load * (dim == 3 ? 1.0 / n : 1) * shares[dof];
            exact += shares[dof] * at_step(&problem, problem.prescribed, 1)[dof];
        }
        outside_run_solve(t, &problem);
        stiffness[level] = exact / tip_deflection(&problem, shares, 1);
    }
    judge_within(t, 0, fabs((4 * stiffness[1] - stiffness[0]) / 3 - 1), 0, 0.01);
}

/* Both ends turn, each through half a turn. With no Poisson effect the field needs only slight
 * forces: large dead ones would act as springs, and magnify the error of a coarse mesh. */
static void roll_up(outside_run *t) {
    enum { LENGTH = 12 };
    const exact_field *field = field_new(
        t,
        "['t > 0 ? 6 + (6/(pi*t) + y - 0.5)*sin(pi*t*(x - 6)/6) - x : 0',"
        " 't > 0 ? 0.5 + (6/(pi*t) + y - 0.5)*cos(pi*t*(x - 6)/6) - 6/(pi*t) - y : 0', 0]",
        true);
    const int levels = 2 + t->refine, first = t->type->degree == 1 ? 3 : 1;
    double l2[2 + MOST_OUTSIDE_REFINEMENTS];
    for (int level = 0; level < levels; level++) {
        outside_problem problem = clamped_strip(t, LENGTH, first << level, 24);
        flexy_material material = *problem.mesh->cells->material;
        material.poisson = 0;
        set_material(t, problem.mesh, 0, 1, material);
        hold_side(&problem, 0, HIGH_SIDE, ALL_COMPONENTS);
        manufacture(&problem, field);
        outside_run_solve(t, &problem);
        double errors[NORMS];
        errors_at(&problem, field, problem.steps, errors);
        l2[level] = errors[NORM_L2];
    }
    judge_order(t, 0, levels, l2, 2);
}

/* A side load alone measures the mesh's own bending stiffness, and so its Euler load. A thrust must
 * then magnify the deflection as beam theory says, to within the square of depth over length. The
 * side load ends reversed, to cancel what an unsymmetric mesh bends under the thrust alone. */
static void buckling(outside_run *t) {
    enum { LENGTH = 20, STEPS = 4 };
    static const double THRUST[STEPS + 1] = {0, 0, 0.3, 0.6, 0.6},
                                       SIDE[STEPS + 1] = {0, 1, 1, 1, -1};
    const int n = (4 << t->refine) / t->type->degree;
    outside_problem problem = clamped_strip(t, LENGTH, n, STEPS);
    const end_loaded_strip strip = strip_of(problem.mesh, LENGTH, 2e-3 * LENGTH);
    const double *shares = tip_shares(t, problem.mesh), thickness = t->type->dim == 3 ? 1.0 / n : 1;
    const double euler = euler_load(strip.young / 12, LENGTH);
    for (size_t step = 1; step <= STEPS; step++) {
        double *force = at_step(&problem, problem.forces, step);
        for (size_t dof = 1; dof < dof_count(problem.mesh); dof += (size_t)t->type->dim) {
            force[dof - 1] = -thickness * THRUST[step] * euler * shares[dof];
            force[dof] = thickness * SIDE[step] * strip.load * shares[dof];
        }
    }
    outside_run_solve(t, &problem);
    const double alone = tip_deflection(&problem, shares, 1),
                 magnified =
                     (tip_deflection(&problem, shares, 3) - tip_deflection(&problem, shares, 4)) /
                     2;
    const double due =
        column_amplification(THRUST[STEPS] * alone / bernoulli_deflection(&strip), 1);
    /* One less the magnification's reciprocal is, nearly, the thrust over the buckling load. */
    judge_within(t, 0, fabs((1 - alone / magnified) / (1 - 1 / due) - 1), 0, 0.02);
}

const outside_test BEAM_TESTS[] = {
    {"cantilever",
     DOES_STATICS,
     false,
     cantilever,
     {{"cantilever", "error of the limit", "stiffness in bending that refinement does not cure"}}},
    {"roll-up",
     DOES_STATICS,
     true,
     roll_up,
     {{"roll-up", "order in L2",
       "rotations that vary from cell to cell, or that reach 180 degrees"}}},
    {"buckling",
     DOES_STATICS,
     true,
     buckling,
     {{"buckling", "error of the load", "the geometric stiffness: how stress acts as it turns"}}},
    {0}};
