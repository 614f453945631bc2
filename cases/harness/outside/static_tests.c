/* Statics. Nothing here asks for more than linear triangles can give: they lock in bending, so the
 * beams are judged by their limit, their order, or their own bending stiffness. */
#include "cases/harness/case_run.h"
#include "cases/harness/outside/block.h"
#include "reference/column.h"

#include <math.h>
#include <string.h>

/* A stretch and shear that leaves the body in tension, and so stable under dead loads. */
#define STRETCH_X "(0.2*x + 0.05*y - 0.03*z)"
#define STRETCH_Y "(0.05*x + 0.08*y + 0.04*z)"
#define STRETCH_Z "(-0.03*x + 0.04*y + 0.12*z)"
#define STRETCH(factor)                                                                            \
    "[" factor "*" STRETCH_X "," factor "*" STRETCH_Y "," factor "*" STRETCH_Z "]"

/* At a small strain all laws agree to within this, so only the moduli count. */
static double small_tolerance(const outside_run *t) {
    return 10 * small_strain(t);
}

enum { LEVELS = 3, MOST_LEVELS = LEVELS + MOST_OUTSIDE_REFINEMENTS };

static outside_problem patch_problem(outside_run *t, size_t steps) {
    return problem_on(t, block_new(t, (block_plan){{1.3, 1, 0.8}, {3, 2, 2}, 0.2}), steps, 0);
}

/* Every cell holds a linear field exactly. */
static void judge_exactness(outside_run *t, outside_problem *problem, const exact_field *field,
                            double least_tolerance) {
    problem->is_exact = true;
    outside_run_solve(t, problem);
    double errors[NORMS];
    errors_at(problem, field, problem->steps, errors);
    judge_within(t, 0, errors[NORM_MAX], 0, fmax(least_tolerance, 10 * t->solver->accuracy));
}

static void hold_boundary(outside_problem *problem) {
    for (int face = 0; face < 6; face++)
        hold_side(problem, face / 2, face % 2, ALL_COMPONENTS);
}

static void held_patch(outside_run *t) {
    outside_problem problem = patch_problem(t, 1);
    const exact_field *field = field_new(t, STRETCH("0.1"), true);
    prescribe(&problem, field);
    hold_boundary(&problem);
    judge_exactness(t, &problem, field, 0);
}

static void pull_patch(outside_run *t, outside_problem *problem, const char *formulas,
                       double least_tolerance) {
    const exact_field *field = field_new(t, formulas, true);
    manufacture(problem, field);
    hold_side(problem, 0, LOW_SIDE, ALL_COMPONENTS);
    judge_exactness(t, problem, field, least_tolerance);
}

static void small_patch(outside_run *t) {
    outside_problem problem = patch_problem(t, 1);
    pull_patch(t, &problem, STRETCH("5*small"), small_tolerance(t));
}

/* A third of the force on each held component is applied, so the support must bear the rest. */
static void rollers(outside_run *t) {
    outside_problem problem = patch_problem(t, 1);
    const exact_field *field = field_new(t, STRETCH("5*small"), true);
    manufacture(&problem, field);
    for (int axis = 0; axis < 3; axis++)
        hold_side(&problem, axis, LOW_SIDE, axis);
    double *force = at_step(&problem, problem.forces, 1), error = 0, largest = 0;
    condense_centres(problem.mesh, t->type, force);
    for (size_t dof = 0; dof < dof_count(problem.mesh); dof++)
        force[dof] /= 1 + 2 * problem.held[dof];
    judge_exactness(t, &problem, field, small_tolerance(t));
    if (!problem.reactions) {
        leave_untested(t, 1, "it wrote no reactions.txt");
        return;
    }
    for (size_t dof = 0; dof < dof_count(problem.mesh); dof++) {
        const double reaction = at_step(&problem, problem.reactions, 1)[dof];
        error = larger(error, problem.held[dof] * fabs(reaction - 2 * force[dof]));
        largest = larger(largest, problem.held[dof] * fabs(2 * force[dof]));
    }
    judge_within(t, 1, error / largest, 0, small_tolerance(t));
}

static void stretched_patch(outside_run *t) {
    for (const char *const *law = t->solver->laws; *law; law++) {
        t->law = *law;
        outside_problem problem = patch_problem(t, 3);
        pull_patch(t, &problem, STRETCH("1"), 0);
    }
}

static void mixed_patch(outside_run *t) {
    outside_problem problem = patch_problem(t, 1);
    flexy_material other = *problem.mesh->cells->material;
    other.young *= 2.7;
    other.poisson = 0.18;
    set_material(t, problem.mesh, 1, 3, other);
    pull_patch(t, &problem, STRETCH("5*small"), small_tolerance(t));
}

static void traction_patch(outside_run *t) {
    outside_problem problem = patch_problem(t, 3);
    const cell_mesh *mesh = problem.mesh;
    const exact_field *field = field_new(t, STRETCH("1"), true);
    const cell_point anywhere = cell_point_at(mesh, 0, mesh->cells->reference->points);
    const exact_sample exact = exact_at(field, anywhere.at.rest, 1);
    const matrix P = manufactured_stress(
        &(manufactured){mesh, field, strcmp(t->law, LINEAR_LAW) == 0, true}, &anywhere, &exact, 1);
    problem.tractions = document_take(&t->store, 6 * mesh->cell_count, sizeof(loaded_face));
    for (size_t cell = 0; cell < mesh->cell_count; cell++) {
        for (int face = 0; face < mesh->cells[cell].reference->face_count; face++) {
            for (int side = 1; side < 2 * mesh->dim; side++) {
                const int a = side / 2, sign = side % 2 ? 1 : -1;
                if (is_face_on_side(mesh, cell, face, a, side % 2))
                    problem.tractions[problem.traction_count++] = (loaded_face){
                        cell, face, {sign * P.m[0][a], sign * P.m[1][a], sign * P.m[2][a]}};
            }
        }
    }
    prescribe(&problem, field);
    hold_side(&problem, 0, LOW_SIDE, ALL_COMPONENTS);
    judge_exactness(t, &problem, field, 0);
}

static void rigid_rotation(outside_run *t) {
    outside_problem problem = patch_problem(t, 20);
    const exact_field *field = field_new(t, TURNED("2.6*t", "x + 0.3*t", "y - 0.2*t", "z"), true);
    prescribe(&problem, field);
    hold_side(&problem, 0, LOW_SIDE, ALL_COMPONENTS);
    judge_exactness(t, &problem, field, 0);
}

static void turned_patch(outside_run *t) {
    outside_problem problem = patch_problem(t, 20);
    pull_patch(t, &problem,
               TURNED("2.3*t", "x + t*" STRETCH_X, "y + t*" STRETCH_Y, "z + t*" STRETCH_Z), 0);
}

/* The ripple rides on a stretch: in compression a free face comes near to wrinkling. */
static void manufactured_field(outside_run *t) {
    const exact_field *field = field_new(t,
                                         "[0.2*x + 0.09*sin(1.9*x + 1.2*y - 0.7*z + 0.3),"
                                         " 0.2*y + 0.08*sin(1.1*x - 1.6*y + 0.9*z + 1.1),"
                                         " 0.2*z + 0.07*sin(-0.8*x + 1.3*y + 1.5*z + 2)]",
                                         true);
    const int levels = LEVELS + t->refine, first = (t->type->dim == 2 ? 4 : 2) / t->type->degree;
    double l2[MOST_LEVELS], h1[MOST_LEVELS];
    for (int level = 0; level < levels; level++) {
        const int n = first << level;
        outside_problem problem = problem_on(
            t, block_new(t, (block_plan){{1.1, 1, 0.9}, {n, n, n}, .grading = 0.2}), 2, 0);
        manufacture(&problem, field);
        for (int face = 0; face < 6; face++)
            if (face != 1)
                hold_side(&problem, face / 2, face % 2, ALL_COMPONENTS);
        outside_run_solve(t, &problem);
        double errors[NORMS];
        errors_at(&problem, field, problem.steps, errors);
        l2[level] = errors[NORM_L2];
        h1[level] = errors[NORM_H1];
        append_to(t->answer, "points",
                  json_pack("[oo]", number_new(problem.cpu), number_new(errors[NORM_L2])));
    }
    judge_order(t, 0, levels, l2, t->type->degree + 1);
    judge_order(t, 1, levels, h1, t->type->degree);
}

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
    double l2[MOST_LEVELS];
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

#define ERROR_OF_FIELD "largest error"

const outside_test STATIC_TESTS[] = {
    {"patch",
     DOES_STATICS,
     false,
     held_patch,
     {{"patch-held", ERROR_OF_FIELD,
       "the shape functions, the order of nodes, assembly, or the motion of held nodes"}}},
    {"patch",
     DOES_STATICS,
     false,
     small_patch,
     {{"patch-loaded", ERROR_OF_FIELD,
       "the elastic constants, plane strain, the cells' volumes, or the nodal forces"}}},
    {"patch",
     DOES_STATICS,
     false,
     rollers,
     {{"rollers", ERROR_OF_FIELD, "supports that hold only some of a node's components"},
      {"reactions", ERROR_OF_FIELD,
       "the reactions' sign, or a force that is applied to a held component"}}},
    {"patch",
     DOES_STATICS | TAKES_MATERIALS,
     false,
     mixed_patch,
     {{"materials", ERROR_OF_FIELD, "which material each cell is given"}}},
    {"patch",
     DOES_STATICS,
     false,
     stretched_patch,
     {{"patch-stretched", ERROR_OF_FIELD,
       "the law at large strain, or iterations that stop too soon"}}},
    {"loads",
     DOES_STATICS | TAKES_TRACTIONS,
     false,
     traction_patch,
     {{"traction", ERROR_OF_FIELD,
       "a face's rest area, or how its load is shared among its nodes"}}},
    {"rigid-rotation",
     DOES_STATICS,
     true,
     rigid_rotation,
     {{"rigid-rotation", ERROR_OF_FIELD,
       "the rotation: whether it is transposed, lags, or has too few iterations"}}},
    {"patch",
     DOES_STATICS,
     true,
     turned_patch,
     {{"patch-turned", ERROR_OF_FIELD,
       "the rotation of a strained cell, or how its stress is turned back"}}},
    {"manufactured",
     DOES_STATICS,
     false,
     manufactured_field,
     {{"order-l2", "order in L2", "quadrature, hourglass modes, or a fault in some cells only"},
      {"order-h1", "order in H1", "quadrature, hourglass modes, or a fault in some cells only"}}},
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
