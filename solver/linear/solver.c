#include "linear/solver.h"

#include "base/fail.h"
#include "base/threads.h"
#include "math/array.h"

/* What the sparse solvers cost beside the band's, in its flops: for each of their own, and for each
 * entry of the matrix. */
static const double SPARSE_FLOP = 1.5, SPARSE_ENTRY = 1000;

/* Raising the diagonal by this share keeps round-off from making a preconditioner indefinite. */
static const double BOOST = 1e-14;

/* What a cycle of multigrid and its product cost, for each unknown, in a factorisation's flops. */
static const double CYCLE_FLOPS = 3000;
enum { FEWEST_CYCLES = 100, FEWEST_WHEN_ASKED_FOR = 500, MOST_CYCLES = 2000 };

/* Over this, for each unknown, a shorter step of the analysis is a better way out than factors. */
static const double AFFORDABLE_FLOPS = 3e6;

/* A lower bound for each unknown, from a solid's thickness in nodes, fitted to bars and cubes. It
 * spares a thick mesh its ordering, which would take as long as multigrid's whole solve. */
static double least_flops(const fx_mesh *mesh) {
    const double degree = mesh->blocks->degree;
    const double surface = (double)mesh->facet_count * degree * degree /
                           (flexy_is_simplex(mesh->blocks->shape) ? 2 : 1);
    return mesh->dim == 3 ? 7000 * pow((double)mesh->nodes / surface, 3) : 0;
}

/* Every node has at least its own element's nodes for neighbours, which spares a narrow band the
 * graph and the ordering. */
static bool prefers_sparse(fx_solver *solver, fx_ordering *ordering) {
    const fx_mesh *mesh = solver->equations.mesh;
    const double band = fx_band_flops(&solver->band), block = SPARSE_ENTRY * mesh->dim * mesh->dim;
    if (band <= block * (double)(mesh->nodes * mesh->blocks->nodes))
        return false;
    *ordering = fx_order_for_sparse(&solver->equations, &solver->pool);
    const double saved = band - SPARSE_FLOP * ordering->flops;
    const fx_adjacency *graph =
        saved > 0 ? fx_equations_graph(&solver->equations, &solver->pool) : NULL;
    return graph && !solver->pool.failed && saved > block * (double)graph->start[mesh->nodes];
}

static bool prefers_multigrid(const fx_solver *solver) {
    return solver->work && solver->flops >= solver->dear_flops;
}

/* It may take as many cycles as cost one factorisation. */
static flexy_status prepare_multigrid(fx_solver *solver, flexy_error *error) {
    solver->solution = FX_TAKE(&solver->pool, solver->equations.mesh->dofs, double);
    solver->iterative = FX_TAKE(&solver->pool, 1, fx_iterative);
    if (solver->pool.failed)
        return FX_NO_MEMORY(error, "the equations");
    const double fewest = solver->dear_flops > 0 ? FEWEST_CYCLES : FEWEST_WHEN_ASKED_FOR;
    *solver->iterative = (fx_iterative){
        (int)fmin(fmax(solver->flops / CYCLE_FLOPS, fewest), MOST_CYCLES), &solver->work->cycles};
    return FLEXY_OK;
}

static flexy_status prepare_factors(fx_solver *solver, flexy_error *error) {
    fx_pool *pool = &solver->pool;
    if (!pool->failed)
        fx_number_for_band(&solver->equations, pool);
    if (!pool->failed)
        solver->band = fx_band_make(pool, &solver->equations, solver->band.cholesky);
    fx_ordering ordering;
    const bool is_sparse = !pool->failed && prefers_sparse(solver, &ordering);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the equations");
    solver->flops = (is_sparse ? ordering.flops : fx_band_flops(&solver->band)) /
                    (double)solver->equations.mesh->dofs;
    if (prefers_multigrid(solver))
        return prepare_multigrid(solver, error);
    if (!is_sparse)
        return fx_band_reserve(&solver->band, pool, error);
    fx_number_for_sparse(&solver->equations, ordering);
    solver->sparse = fx_sparse_new(&solver->equations);
    return solver->sparse ? FLEXY_OK : FX_NO_MEMORY(error, "the sparse equations");
}

flexy_status fx_solver_prepare(fx_solver *solver, const fx_mesh *mesh, int reach,
                               const bool *constrained, fx_cholesky *cholesky, flexy_error *error) {
    fx_pool *pool = &solver->pool;
    solver->right_side = FX_TAKE(pool, mesh->dofs, double);
    solver->lifted = FX_TAKE(pool, mesh->dofs, double);
    solver->diagonal = FX_TAKE(pool, mesh->dofs, double);
    solver->equations = fx_equations_make(pool, mesh, reach, constrained);
    solver->band.cholesky = cholesky;
    solver->flops = solver->work ? least_flops(mesh) : 0;
    return (prefers_multigrid(solver) ? prepare_multigrid : prepare_factors)(solver, error);
}

void fx_solver_free(fx_solver *solver) {
    if (solver->iterative)
        fx_iterative_free(solver->iterative);
    fx_sparse_free(solver->sparse);
    fx_pool_free(&solver->pool);
    *solver = (fx_solver){0};
}

static bool is_out_of_memory(const fx_solver *solver) {
    return solver->pool.failed || (solver->sparse && fx_sparse_is_out_of_memory(solver->sparse));
}

static bool assemble(fx_solver *solver, bool is_cholesky) {
    if (is_out_of_memory(solver))
        return false;
    fx_matrix matrix = solver->sparse ? fx_sparse_matrix(solver->sparse, is_cholesky)
                                      : fx_band_matrix(&solver->band, is_cholesky);
    if (!matrix.value)
        return false;
    const fx_operator *A = solver->A;
    matrix.axes = solver->axes;
    matrix.x = solver->prescribed;
    matrix.lifted = matrix.x ? memset(solver->lifted, 0, A->mesh->dofs * sizeof(double)) : NULL;
    A->assemble(A, &matrix);
    if (matrix.x && A->remainder)
        A->remainder(A, matrix.x, matrix.lifted);
    for (int i = 0; i < solver->equations.count; i++)
        solver->diagonal[i] = *fx_matrix_entry(&matrix, i, i) *= solver->is_refined ? 1 + BOOST : 1;
    return true;
}

static bool factor(fx_solver *solver) {
    fx_sparse *sparse = solver->sparse;
    const fx_operator *A = solver->A;
    solver->indefinite = false;
    if ((A->remainder || solver->is_refined) && !solver->gmres.size)
        solver->gmres = fx_gmres_make(&solver->pool, A->mesh->dofs);
    if (A->is_symmetric && assemble(solver, true) &&
        (sparse ? fx_sparse_cholesky(sparse) : fx_band_cholesky(&solver->band)))
        return true;
    if ((A->is_symmetric && solver->wants_definite) || !assemble(solver, false))
        return false;
    bool negative = false;
    const bool regular =
        sparse ? fx_sparse_lu(sparse, &negative) : fx_band_lu(&solver->band, &negative);
    solver->indefinite = A->is_symmetric || negative;
    return regular;
}

bool fx_solver_turn_to_factors(fx_solver *solver) {
    FX_HOLD_BLAS;
    fx_iterative_free(solver->iterative);
    solver->iterative = NULL;
    solver->work->stalls++;
    solver->dear_flops = INFINITY;
    if (prepare_factors(solver, NULL) != FLEXY_OK)
        solver->pool.failed = true;
    return factor(solver);
}

/* Returns whether multigrid has succeeded, or else factors have been made in its place. */
static bool recover(fx_solver *solver, fx_iterative_status status) {
    solver->pool.failed |= status == FX_LACKS_MEMORY;
    solver->has_refused = solver->may_refuse
                              ? status == FX_TOO_INDEFINITE ||
                                    (status == FX_STALLS && solver->iterative->is_indefinite)
                              : status == FX_TOO_INDEFINITE && solver->flops > AFFORDABLE_FLOPS;
    return status == FX_CONVERGES ||
           (!solver->pool.failed && !solver->has_refused && fx_solver_turn_to_factors(solver));
}

void fx_solver_test(fx_solver *solver) {
    FX_HOLD_BLAS;
    if (!solver->iterative)
        return;
    const bool is_solved =
        !solver->has_refused && !is_out_of_memory(solver) &&
        recover(solver, fx_iterative_test(solver->iterative, solver->right_side, solver->solution));
    solver->indefinite |= !is_solved || (solver->iterative && solver->iterative->is_indefinite);
}

bool fx_solver_factor(fx_solver *solver, const fx_operator *A) {
    FX_HOLD_BLAS;
    solver->A = A;
    if (!solver->iterative)
        return factor(solver);
    if (solver->is_refined)
        return fx_solver_turn_to_factors(solver);
    solver->indefinite = false;
    if (is_out_of_memory(solver) ||
        !recover(solver, fx_iterative_build(solver->iterative, A, solver->equations.reach,
                                            solver->equations.constrained, solver->axes)))
        return false;
    if (solver->iterative && solver->prescribed)
        fx_iterative_lift(solver->iterative, solver->prescribed, solver->lifted);
    if (!A->is_symmetric || !solver->wants_definite)
        return true;
    fx_solver_test(solver);
    return !solver->indefinite;
}

flexy_status fx_solver_check_memory(const fx_solver *solver, flexy_error *error) {
    if (!is_out_of_memory(solver))
        return FLEXY_OK;
    if (solver->iterative)
        return FX_NO_MEMORY(error, "multigrid");
    return FX_FAIL(error, FLEXY_NO_MEMORY, "not enough memory for the factors of %d equations%s",
                   solver->equations.count,
                   solver->solution ? ", on which multigrid has stalled" : "");
}

static void turn(const fx_solver *solver, bool is_back, double *x) {
    const fx_mesh *mesh = solver->equations.mesh;
    for (size_t node = 0; solver->axes && node < mesh->nodes; node++)
        if (solver->axes[node])
            vector_store(x, mesh->dim, node,
                         (is_back ? tensor_tapply : tensor_apply)(*solver->axes[node],
                                                                  vector_at(x, mesh->dim, node)));
}

/* Returns false if it has left that to factors. */
static bool iterate(fx_solver *solver, bool has_remainder, double accuracy, double *x) {
    FX_HOLD_BLAS;
    const size_t dofs = solver->equations.mesh->dofs;
    const bool is_solved = !solver->has_refused && !is_out_of_memory(solver) &&
                           recover(solver, fx_iterative_solve(solver->iterative, has_remainder,
                                                              accuracy, x, solver->solution));
    if (is_solved && !solver->iterative)
        return false;
    for (size_t dof = 0; dof < dofs; dof++)
        x[dof] = is_solved ? solver->solution[dof] : NAN;
    return true;
}

void fx_solver_precondition(fx_solver *solver, double *x) {
    if (solver->iterative && iterate(solver, false, 1e-3, x))
        return;
    const int *number = solver->equations.number;
    const size_t dofs = solver->equations.mesh->dofs;
    double *side = solver->right_side;
    if (is_out_of_memory(solver)) {
        array_scale(dofs, x, NAN);
        return;
    }
    turn(solver, false, x);
    memset(side, 0, (size_t)solver->equations.count * sizeof *side);
    for (size_t dof = 0; dof < dofs; dof++)
        if (number[dof] >= 0)
            side[number[dof]] += x[dof];
    if (solver->sparse)
        fx_sparse_solve(solver->sparse, side);
    else if (solver->equations.count > 0)
        fx_band_solve(&solver->band, side);
    for (size_t dof = 0; dof < dofs; dof++)
        x[dof] = number[dof] >= 0 ? side[number[dof]] : 0;
    turn(solver, true, x);
}

static void preconditioned_product(void *context, const double *x, double *y) {
    fx_solver *solver = context;
    const fx_operator *A = solver->A;
    memset(y, 0, A->mesh->dofs * sizeof *y);
    (solver->is_refined ? A->precise_product : A->remainder)(A, x, y);
    fx_solver_precondition(solver, y);
    if (!solver->is_refined)
        array_axpy(A->mesh->dofs, y, 1, x);
}

/* A remainder of low rank takes GMRES as many steps as its rank, and one. */
void fx_solver_solve(fx_solver *solver, double *x) {
    FX_HOLD_BLAS;
    const double exact = 1e-10;
    if (solver->iterative && iterate(solver, true, fmax(solver->accuracy, exact), x))
        return;
    fx_solver_precondition(solver, x);
    if (solver->gmres.size)
        fx_gmres_solve(&solver->gmres, preconditioned_product, solver, exact, x);
}

double fx_solver_diagonal_form(const fx_solver *solver, const double *x) {
    const fx_mesh *mesh = solver->equations.mesh;
    const size_t dim = (size_t)mesh->dim;
    double sum = 0;
    for (size_t dof = 0; solver->iterative && dof < mesh->dofs; dof++)
        sum += solver->iterative->multigrid.diagonal[dof] * x[dof] * x[dof];
    for (size_t node = 0; !solver->iterative && node < mesh->nodes; node++) {
        const vector own = vector_at(x, mesh->dim, node),
                     along = solver->axes && solver->axes[node]
                                 ? tensor_apply(*solver->axes[node], own)
                                 : own;
        const int *number = solver->equations.number + node * dim;
        for (size_t i = 0; fx_master(mesh, node) == node && i < dim; i++)
            sum += number[i] >= 0 ? solver->diagonal[number[i]] * along.v[i] * along.v[i] : 0;
    }
    return sum;
}
