/* Motion. The steps are short enough for an explicit method, and nothing depends on how the solver
 * lumps its mass. */
#include "cases/harness/case_run.h"
#include "cases/harness/outside/block.h"

#include <math.h>
#include <string.h>

/* The share of the distance between nodes that a pressure wave covers in a step. */
static const double COURANT = 0.125;

enum { LEVELS = 3, MOST_LEVELS = LEVELS + MOST_OUTSIDE_REFINEMENTS };

static double stable_step(const outside_run *t, const cell_mesh *mesh, double cell_size) {
    return COURANT * cell_size / t->type->degree / wave_speed(mesh);
}

/* Two uneven cells, or their simplices. */
static const cell_mesh *small_block(outside_run *t) {
    return block_new(t, (block_plan){{2.2, 1, 1.1}, {2, 1, 1}, 0.1});
}

/* The mass matrices in use: the consistent one, its row sums, and its diagonal scaled. */
typedef enum { CONSISTENT, ROW_SUMS, SCALED_DIAGONAL, MASS_KINDS } mass_kind;

static void add_lumps(const cell_mesh *mesh, size_t cell, bool is_scaled, double *lumps) {
    const mesh_cell *own = &mesh->cells[cell];
    double share[MOST_CELL_NODES] = {0}, total = 0, mass = 0;
    for (size_t q = 0; q < own->reference->point_count; q++) {
        const cell_point point = cell_point_at(mesh, cell, &own->reference->points[q]);
        mass += point.volume * density_at(&point);
        for (int n = 0; n < own->reference->nodes; n++) {
            const double part = point.volume * pow(point.basis->value[n], 1 + is_scaled);
            share[n] += part;
            total += part;
        }
    }
    for (int n = 0; n < own->reference->nodes; n++)
        for (size_t i = 0; i < (size_t)mesh->dim; i++)
            lumps[own->nodes[n] * (size_t)mesh->dim + i] += mass * share[n] / total;
}

/* The mass matrix times a nodal vector. */
static double *times_mass(outside_run *t, const cell_mesh *mesh, mass_kind kind, const double *v) {
    double *product = document_take(&t->store, dof_count(mesh), sizeof *product);
    if (kind == CONSISTENT) {
        EACH_CELL_POINT(point, mesh) {
            double value[3];
            interpolate_at(mesh, &point, v, value);
            for (int i = 0; i < 3; i++)
                value[i] *= point.volume * density_at(&point);
            spread_from(mesh, &point, value, product);
        }
        return product;
    }
    for (size_t cell = 0; cell < mesh->cell_count; cell++)
        add_lumps(mesh, cell, kind == SCALED_DIAGONAL, product);
    condense_centres(mesh, t->type, product);
    for (size_t dof = 0; dof < dof_count(mesh); dof++)
        product[dof] *= v[dof];
    return product;
}

/* Pushed for long enough, the body moves as a whole however its mass is shared out. */
static void fly(outside_run *t, const cell_mesh *mesh) {
    enum { STEPS = 300 };
    const double step = stable_step(t, mesh, 1), a = 1 / pow(STEPS * step, 2);
    outside_problem problem = problem_on(t, mesh, STEPS, step);
    const exact_field *field =
        field_new(t, TEXT("[0.08*%.17g*t^2, -0.05*%.17g*t^2, 0.03*%.17g*t^2]", a, a, a), false);
    manufacture(&problem, field);
    outside_run_solve(t, &problem);
    double errors[NORMS];
    errors_at(&problem, field, STEPS, errors);
    /* A method of first order is out by one step in the whole. */
    judge_within(t, 0, errors[NORM_L2], 0, 0.01);
}

static void free_flight(outside_run *t) {
    fly(t, small_block(t));
}

static void mixed_flight(outside_run *t) {
    const cell_mesh *mesh = small_block(t);
    flexy_material heavier = *mesh->cells->material;
    heavier.density *= 1.6;
    set_material(t, mesh, 1, 2, heavier);
    fly(t, mesh);
}

/* The mesh stays and the step is halved, so the differences between runs are errors in time. */
static void refine_in_time(outside_run *t, bool is_driven) {
    enum { STEPS = 16 };
    const cell_mesh *mesh = small_block(t);
    /* An order shows only while the highest modes are resolved. Quadratic cells have higher ones,
     * and backward Euler damps them. */
    const bool is_demanding = t->solver->time_order < 2 || t->type->degree > 1;
    const double step = stable_step(t, mesh, 1) / (is_demanding ? 4 : 1), rate = 2 / (STEPS * step);
    const char *clock = is_driven ? "sin" : "";
    const exact_field *field = field_new(
        t,
        TEXT("['0.02*sin(x + 0.6*y + 0.4)*%s(%.17g*t)', '0.03*cos(0.8*x - y + z)*%s(%.17g*t)',"
             " '0.02*sin(x - z)*%s(%.17g*t)']",
             clock, rate, clock, rate, clock, rate),
        false);
    const int levels = LEVELS + t->refine;
    double changes[MOST_LEVELS] = {0};
    outside_problem coarser = {0};
    for (int level = 0; level < levels; level++) {
        outside_problem problem = problem_on(t, mesh, (size_t)STEPS << level, ldexp(step, -level));
        prescribe(&problem, field);
        if (is_driven) {
            manufacture(&problem, field);
            hold_side(&problem, 0, LOW_SIDE, ALL_COMPONENTS);
        }
        outside_run_solve(t, &problem);
        double squares = 0, size = 0;
        for (size_t k = 1; k <= STEPS && level > 0; k++) {
            const double *u = at_step(&problem, problem.displacements, k << level),
                         *before = at_step(&coarser, coarser.displacements, k << (level - 1));
            for (size_t dof = 0; dof < dof_count(mesh); dof++) {
                squares += pow(u[dof] - before[dof], 2);
                size += pow(at_step(&problem, problem.prescribed, k << level)[dof], 2);
            }
        }
        changes[level] = level > 0 ? sqrt(squares / size) : 0;
        coarser = problem;
    }
    /* Between the ends of a step, loads and supports are known to second order only. */
    judge_order(t, 0, levels - 1, changes + 1,
                is_driven ? fmin(t->solver->time_order, 2) : t->solver->time_order);
}

static void free_time_order(outside_run *t) {
    refine_in_time(t, false);
}

static void driven_time_order(outside_run *t) {
    refine_in_time(t, true);
}

/* A standing pressure wave in a bar with one end held, refined in space and time together. It
 * starts both displaced and moving. The forces only make up for the law's nonlinearity. */
static void standing_wave(outside_run *t) {
    const int levels = LEVELS + t->refine;
    double l2[MOST_LEVELS] = {0};
    for (int level = 0; level < levels; level++) {
        const int n = (8 << level) / t->type->degree;
        const cell_mesh *mesh = block_new(t, (block_plan){{1, 1.0 / n, 1.0 / n}, {n, 1, 1}});
        const exact_field *field = field_new(
            t, TEXT("[0.003*sin(1.5*pi*x)*sin(1.5*pi*%.17g*t + 0.6), 0, 0]", wave_speed(mesh)),
            false);
        outside_problem problem =
            problem_on(t, mesh, (size_t)32 << level, stable_step(t, mesh, 1.0 / n));
        manufacture(&problem, field);
        hold_side(&problem, 0, LOW_SIDE, 0);
        hold_everywhere(&problem, 1);
        hold_everywhere(&problem, 2);
        outside_run_solve(t, &problem);
        double squares = 0, size = 0;
        for (size_t step = problem.steps; step > 0; step -= problem.steps / 8) {
            const error_sums sums = measure_error(mesh, field, (double)step * problem.step,
                                                  at_step(&problem, problem.displacements, step));
            squares += sums.error[NORM_L2];
            size += sums.field[NORM_L2];
        }
        l2[level] = sqrt(squares / size);
    }
    judge_order(t, 0, levels, l2, fmin(t->solver->time_order, 2));
}

/* The angular momentum is about the origin. */
typedef struct {
    double momentum[3], angular[3], energy;
} invariants;

static double strain_energy(const cell_mesh *mesh, const double *u) {
    const exact_solid solid = reference_solid(mesh, mesh->cells->material);
    double energy = 0, unused[3];
    EACH_CELL_POINT(point, mesh) {
        matrix F = interpolate_at(mesh, &point, u, unused);
        for (int i = 0; i < 3; i++)
            F.m[i][i] += 1;
        const principal_axes axes = principal_axes_of(mesh->dim, F);
        energy += point.volume * (solid.law->energy(&solid, axes.stretch) -
                                  solid.law->energy(&solid, (double[]){1, 1, 1}));
    }
    return energy;
}

static invariants invariants_of(outside_run *t, const cell_mesh *mesh, mass_kind kind,
                                const double *u, const double *v) {
    const size_t dim = (size_t)mesh->dim;
    const double *p = times_mass(t, mesh, kind, v);
    invariants sum = {.energy = strain_energy(mesh, u)};
    for (size_t node = 0; node < mesh->node_count; node++) {
        double x[3] = {0}, own[3] = {0};
        for (size_t i = 0; i < dim; i++) {
            x[i] = mesh->nodes[node].rest[i] + u[node * dim + i];
            own[i] = p[node * dim + i];
            sum.momentum[i] += own[i];
            sum.energy += own[i] * v[node * dim + i] / 2;
        }
        for (int i = 0; i < 3; i++)
            sum.angular[i] += x[(i + 1) % 3] * own[(i + 2) % 3] - x[(i + 2) % 3] * own[(i + 1) % 3];
    }
    return sum;
}

static double relative_change(const double now[3], const double start[3]) {
    return hypot(hypot(now[0] - start[0], now[1] - start[1]), now[2] - start[2]) /
           hypot(hypot(start[0], start[1]), start[2]);
}

/* The greatest changes of momentum, angular momentum and energy. Velocities are the displacements'
 * central differences, which are off by a part of the square of the angle turned in a step. */
static void find_drifts(outside_run *t, const outside_problem *problem, mass_kind kind,
                        double drifts[3]) {
    const cell_mesh *mesh = problem->mesh;
    const invariants start =
        invariants_of(t, mesh, kind, problem->displacements, problem->initial_velocity);
    double *v = document_take(&t->store, dof_count(mesh), sizeof *v);
    for (size_t step = 9; step < problem->steps; step += 10) {
        const double *u = at_step(problem, problem->displacements, step);
        for (size_t dof = 0; dof < dof_count(mesh); dof++)
            v[dof] =
                ((u + dof_count(mesh))[dof] - (u - dof_count(mesh))[dof]) / (2 * problem->step);
        const invariants now = invariants_of(t, mesh, kind, u, v);
        drifts[1] = larger(drifts[1], relative_change(now.angular, start.angular));
        drifts[2] = larger(drifts[2], fabs(now.energy / start.energy - 1));
        /* The mean since the start serves for momentum, and does not magnify noise. */
        for (size_t dof = 0; dof < dof_count(mesh); dof++)
            v[dof] = (u[dof] - problem->displacements[dof]) / ((double)step * problem->step);
        drifts[0] = larger(drifts[0], relative_change(invariants_of(t, mesh, kind, u, v).momentum,
                                                      start.momentum));
    }
}

/* A free block, thrown with a spin, for about a turn. Each balance is taken with the mass matrix
 * that keeps it best. */
static void tumble(outside_run *t) {
    const cell_mesh *mesh = small_block(t);
    const double step = stable_step(t, mesh, 1), spin = 0.12 * wave_speed(mesh);
    outside_problem problem = problem_on(t, mesh, 400, step);
    prescribe(&problem, field_new(t,
                                  TEXT("[%.17g*t*(0.6 - y + 0.3*solid*(z - 0.5)),"
                                       " %.17g*t*(x - 1.3 - 0.4*solid*(z - 0.5)),"
                                       " %.17g*t*(0.4*y - 0.3*x + 0.2)]",
                                       spin, spin, spin),
                                  false));
    outside_run_solve(t, &problem);
    double least[3] = {INFINITY, INFINITY, INFINITY};
    for (int kind = 0; kind < MASS_KINDS; kind++) {
        double drifts[3] = {0};
        find_drifts(t, &problem, (mass_kind)kind, drifts);
        for (int k = 0; k < 3; k++)
            least[k] = fmin(least[k], drifts[k]);
    }
    judge_within(t, 0, least[0], 0, 100 * t->solver->accuracy);
    /* Differencing magnifies the noise of a displacement by the number of steps. */
    const double noise = (double)problem.steps * t->solver->accuracy;
    for (int k = 1; k < 3; k++)
        if (strcmp(t->law, LINEAR_LAW) == 0)
            leave_untested(t, k, "linear elasticity does not hold in a spin");
        else
            judge_within(t, k, least[k], 0, 2e-3 + noise);
}

const outside_test MOTION_TESTS[] = {
    {"loads",
     DOES_DYNAMICS,
     false,
     free_flight,
     {{"mass", "error of a free flight", "the total mass, the length of a step, or drag"}}},
    {"loads",
     DOES_DYNAMICS | TAKES_MATERIALS,
     false,
     mixed_flight,
     {{"densities", "error of a free flight", "which density each cell is given"}}},
    {"integrators",
     DOES_DYNAMICS,
     false,
     free_time_order,
     {{"order-time", "order, when free", "the integrator's coefficients, or its first step"}}},
    {"integrators",
     DOES_DYNAMICS,
     false,
     driven_time_order,
     {{"order-driven", "order, when driven",
       "the instant at which loads or moving supports are taken"}}},
    {"waves",
     DOES_DYNAMICS,
     false,
     standing_wave,
     {{"wave", "order in L2", "the initial state, or how the mass is shared among the nodes"}}},
    {"conservation",
     DOES_DYNAMICS,
     false,
     tumble,
     {{"momentum", "drift",
       "internal forces that do not sum to zero, drag, or an unusual mass matrix", KEEPS_MOMENTUM},
      {"angular-momentum", "drift", "a stress that is not symmetric, or damping that slows a spin",
       KEEPS_ANGULAR_MOMENTUM},
      {"energy", "drift", "numerical damping, or a force that is not the energy's gradient",
       KEEPS_ENERGY}}},
    {0}};
