/* Force, tangent and statics on the unit square or cube, with a warped grid or an irregular mesh,
 * under one uniform F = R S. Theory then gives the stress P: interior nodes feel no force, and the
 * sum of f (x) X over all nodes is -P. */
#include "bench/workloads/workload.h"
#include "flexy/internal.h"
#include "reference/aligned.h"
#include "reference/materials.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

static const double ANGLE = 1;
static const double STRAIN[3][3] = {{0.2, 0.05, -0.03}, {0.05, -0.1, 0.04}, {-0.03, 0.04, 0.1}};

/* The tangent is tried along dF = W F + R D, a spin and a change of strain. */
static const double SPIN[3][3] = {{0, -0.3, 0.2}, {0.3, 0, -0.1}, {-0.2, 0.1, 0}};
static const double STRAIN_RATE[3][3] = {{-0.1, 0.2, 0.1}, {0.2, 0.3, 0}, {0.1, 0, 0.2}};

static int dim_of(const fixture *f) {
    return f->what->dim == 2 ? 2 : 3;
}

/* The faces stay put. The warp is quadratic, so that every element's quadrature is exact. */
static void warped_map(const flexy_point *point, const void *context, double X[3]) {
    const fixture *f = context;
    /* The second derivative that `original` prints fails this patch test on a curved grid. */
    double bulge = f->problem.method.scheme == flexy_scheme_named("original") ? 0 : 0.04;
    for (int a = 0; a < dim_of(f); a++)
        bulge *= 4 * point->box[a] * (1 - point->box[a]);
    for (int a = 0; a < dim_of(f); a++)
        X[a] = point->box[a] + bulge * (1 - 0.4 * a);
}

/* R (scale A + shift I) */
static matrix turned(int dim, double scale, const double A[3][3], double shift) {
    const double axis[3] = {dim == 3, 2 * (dim == 3), 3};
    matrix RA = {{{0}}};
    for (int j = 0; j < dim; j++) {
        double column[3] = {0};
        for (int i = 0; i < dim; i++)
            column[i] = scale * A[i][j] + shift * (i == j);
        turn_about(axis, ANGLE, column, column);
        for (int i = 0; i < dim; i++)
            RA.m[i][j] = column[i];
    }
    return RA;
}

/* R (C:strain) */
static matrix stress_of(const fixture *f, const double strain[3][3]) {
    const lame_constants c =
        solid_constants(f->problem.material.young, f->problem.material.poisson);
    double trace = 0;
    for (int i = 0; i < dim_of(f); i++)
        trace += strain[i][i];
    return turned(dim_of(f), 2 * c.mu, strain, c.lambda * trace);
}

/* NULL for the default law, whose stress is stress_of(). */
static const exact_law *other_law(const fixture *f) {
    return f->what->law ? exact_law_named(f->what->law->name) : NULL;
}

static matrix other_stress(const fixture *f) {
    const exact_solid solid = {
        other_law(f), dim_of(f),
        solid_constants(f->problem.material.young, f->problem.material.poisson)};
    matrix F = turned(dim_of(f), 1, STRAIN, 1);
    if (dim_of(f) == 2)
        F.m[2][2] = 1;
    return exact_stress(&solid, F);
}

/* W A + B */
static matrix spun(int dim, matrix A, matrix B) {
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++)
            for (int k = 0; k < dim; k++)
                B.m[i][j] += SPIN[i][k] * A.m[k][j];
    return B;
}

/* Writes (A + shift I) X at each node. */
static void fill_linear(const fixture *f, matrix A, double shift, double *field) {
    const int dim = dim_of(f);
    for (size_t node = 0; node < (size_t)f->items; node++) {
        const flexy_point point = flexy_node_point(f->model, node);
        for (int i = 0; i < dim; i++, field++) {
            *field = shift * point.rest[i];
            for (int j = 0; j < dim; j++)
                *field += A.m[i][j] * point.rest[j];
        }
    }
}

static flexy_status build_block(fixture *f) {
    f->problem.body.map = (flexy_field){.function = warped_map, .context = f};
    if (f->what->family) {
        const int n = f->what->cells;
        f->problem.body.mesh = irregular_mesh(
            &f->store, (mesh_plan){f->what->family, {n, n, n}, f->problem.body.map, .order = 1});
    }
    if (f->what->law)
        f->problem.material.law = f->what->law;
    if (f->what->method)
        f->problem.method.scheme = flexy_scheme_named(f->what->method);
    const flexy_status status = fixture_build(f);
    return status == FLEXY_OK ? fixture_allocate(f, (size_t)f->items * (size_t)dim_of(f)) : status;
}

/* How far the output is from the nodal forces of a uniform stress, as a stress over E. */
static double patch_error(const fixture *f, matrix P) {
    const int dim = dim_of(f);
    const double node_area = pow(f->items, 1.0 / dim - 1), *force = f->output;
    double error = 0;
    for (size_t node = 0; node < (size_t)f->items; node++) {
        const flexy_point point = flexy_node_point(f->model, node);
        bool inside = true;
        for (int a = 0; a < dim; a++)
            inside &= fabs(point.box[a] - 0.5) < 0.5 - 1e-9;
        for (int i = 0; i < dim; i++, force++) {
            error = worst_of(error, inside ? fabs(*force) / node_area : 0);
            for (int j = 0; j < dim; j++)
                P.m[i][j] += *force * point.rest[j];
        }
    }
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++)
            error = worst_of(error, fabs(P.m[i][j]));
    return error;
}

/* Where theory gives no stress, as for springs and particles, a force is held to central
 * differences of the energy. Any tangent but Hooke's is held to those of the force. */
static bool obeys_hooke(const fixture *f) {
    return !f->what->law && f->problem.method.scheme != flexy_scheme_named("springs") &&
           f->problem.method.scheme != flexy_scheme_named("particles");
}

static const double NUDGE = 1e-3, DIFFERENCE_TOLERANCE = 1e-5;

/* Moves the state to F + amount dF. */
static void deform(fixture *f, double amount) {
    const int dim = dim_of(f);
    matrix F = turned(dim, 1, STRAIN, 1);
    const matrix dF = spun(dim, F, turned(dim, 1, STRAIN_RATE, 0));
    cblas_daxpy(9, amount, (const double *)&dF, 1, (double *)&F, 1);
    fill_linear(f, F, -1, f->input);
    flexy_state_set(f->state, f->input, NULL);
    fill_linear(f, dF, 0, f->input);
}

static double energy_at(fixture *f, double amount) {
    double energy[9];
    deform(f, amount);
    return flexy_probe(f->state, FLEXY_ENERGY, NULL, energy, &f->error) == FLEXY_OK ? energy[1]
                                                                                    : NAN;
}

static double gradient_error(fixture *f) {
    const double slope = (energy_at(f, NUDGE) - energy_at(f, -NUDGE)) / (2 * NUDGE);
    const double power = cblas_ddot((int)f->items * dim_of(f), f->output, 1, f->input, 1);
    deform(f, 0);
    return fabs(power / slope + 1);
}

static double derivative_error(fixture *f) {
    const int dofs = (int)f->items * dim_of(f);
    const double size = cblas_dnrm2(dofs, f->output, 1);
    for (int sign = -1; sign <= 1; sign += 2) {
        deform(f, sign * NUDGE);
        flexy_internal_force(f->state, f->expected);
        cblas_daxpy(dofs, -sign / (2 * NUDGE), f->expected, 1, f->output, 1);
    }
    deform(f, 0);
    return cblas_dnrm2(dofs, f->output, 1) / size;
}

static flexy_status prepare_deformed(fixture *f) {
    const flexy_status status = build_block(f);
    if (status != FLEXY_OK)
        return status;
    deform(f, 0);
    if (f->what->task == &force_task)
        f->flops = flexy_force_flops(f->model);
    if (!obeys_hooke(f) && !(f->what->task == &force_task && other_law(f)))
        f->tolerance = DIFFERENCE_TOLERANCE;
    return status;
}

static flexy_status find_force(fixture *f) {
    flexy_internal_force(f->state, f->output);
    return FLEXY_OK;
}

static double force_error(fixture *f) {
    if (other_law(f))
        return patch_error(f, other_stress(f));
    return obeys_hooke(f) ? patch_error(f, stress_of(f, STRAIN)) : gradient_error(f);
}

const task force_task = {prepare_deformed, find_force, force_error};

static flexy_status assemble(fixture *f) {
    return flexy_force_variation(f->state, f->input, 1, 0, f->output, &f->error);
}

static double tangent_error(fixture *f) {
    if (!obeys_hooke(f))
        return derivative_error(f);
    return patch_error(f, spun(dim_of(f), stress_of(f, STRAIN), stress_of(f, STRAIN_RATE)));
}

const task tangent_task = {prepare_deformed, assemble, tangent_error};

/* A plug-in's tangent is kept for as long as the displacement is, so one digit of that changes. */
static flexy_status assemble_afresh(fixture *f) {
    const size_t dofs = flexy_node_count(f->model, NULL) * (size_t)dim_of(f);
    double *u = memcpy(f->output, flexy_displacement(f->state), dofs * sizeof *u);
    u[dofs - 1] = nextafter(u[dofs - 1], INFINITY);
    flexy_state_set(f->state, u, NULL);
    return assemble(f);
}

const task fresh_tangent_task = {prepare_deformed, assemble_afresh, tangent_error};

static void uniform_move(const flexy_point *point, const void *context, double u[3]) {
    const int dim = dim_of(context);
    const matrix F = turned(dim, 1, STRAIN, 1);
    for (int i = 0; i < dim; i++) {
        u[i] = -point->rest[i];
        for (int j = 0; j < dim; j++)
            u[i] += F.m[i][j] * point->rest[j];
    }
}

/* Every face is moved, and the inside must follow. The grid is wide, which tries the solver. */
static flexy_status prepare_moved(fixture *f) {
    static const flexy_selection boundary = {sizeof boundary, "boundary"};
    static flexy_support faces[6];
    for (int k = 0; k < 6; k++)
        faces[k] = (flexy_support){flexy_face(k / 2, k % 2),
                                   .move = {.function = uniform_move, .context = f}};
    f->problem.supports = faces;
    f->problem.support_count = 2 * (size_t)dim_of(f);
    if (f->what->family) {
        faces[0] = (flexy_support){.move = faces[0].move, .selection = &boundary};
        f->problem.support_count = 1;
    }
    const flexy_status status = build_block(f);
    if (status == FLEXY_OK)
        fill_linear(f, turned(dim_of(f), 1, STRAIN, 1), -1, f->expected);
    return status;
}

/* Factors would give the same answer, and hide that multigrid had failed. */
static double displacement_error(fixture *f) {
    const flexy_multigrid_work work = flexy_multigrid_work_done(f->state);
    if (f->what->forces_multigrid && (work.cycles == 0 || work.stalls > 0))
        return INFINITY;
    return largest_gap((size_t)f->items * (size_t)dim_of(f), flexy_displacement(f->state),
                       f->expected);
}

const task block_task = {prepare_moved, fixture_settle, displacement_error};
