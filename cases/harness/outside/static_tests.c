/* The patch tests, rigid rotation, and a manufactured solution. */
#include "cases/harness/case_run.h"
#include "cases/harness/outside/block.h"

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
    {0}};
