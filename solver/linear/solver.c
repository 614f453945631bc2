#include "linear/solver.h"

#include "base/fail.h"
#include "base/threads.h"
#include "math/array.h"

/* What the sparse solvers cost beside the band's, in its flops: for each of their own, and for each
 * entry of the matrix. */
static const double SPARSE_FLOP = 1.5, SPARSE_ENTRY = 1000;

/* Raising the diagonal by this share keeps round-off from making a preconditioner indefinite. */
static const double BOOST = 1e-14;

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

flexy_status fx_solver_prepare(fx_solver *solver, const fx_mesh *mesh, int reach,
                               const bool *constrained, fx_cholesky *cholesky, flexy_error *error) {
    fx_pool *pool = &solver->pool;
    solver->right_side = FX_TAKE(pool, mesh->dofs, double);
    solver->lifted = FX_TAKE(pool, mesh->dofs, double);
    solver->diagonal = FX_TAKE(pool, mesh->dofs, double);
    solver->equations = fx_equations_make(pool, mesh, reach, constrained);
    if (!pool->failed)
        fx_number_for_band(&solver->equations, pool);
    if (!pool->failed)
        solver->band = fx_band_make(pool, &solver->equations, cholesky);
    fx_ordering ordering;
    const bool is_sparse = !pool->failed && prefers_sparse(solver, &ordering);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the equations");
    if (!is_sparse)
        return fx_band_reserve(&solver->band, pool, error);
    fx_number_for_sparse(&solver->equations, ordering);
    solver->sparse = fx_sparse_new(&solver->equations);
    return solver->sparse ? FLEXY_OK : FX_NO_MEMORY(error, "the sparse equations");
}

void fx_solver_free(fx_solver *solver) {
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

bool fx_solver_factor(fx_solver *solver, const fx_operator *A) {
    FX_HOLD_BLAS;
    fx_sparse *sparse = solver->sparse;
    solver->A = A;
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

flexy_status fx_solver_check_memory(const fx_solver *solver, flexy_error *error) {
    if (!is_out_of_memory(solver))
        return FLEXY_OK;
    return FX_FAIL(error, FLEXY_NO_MEMORY, "not enough memory for the factors of %d equations",
                   solver->equations.count);
}

static void turn(const fx_solver *solver, bool is_back, double *x) {
    const fx_mesh *mesh = solver->equations.mesh;
    for (size_t node = 0; solver->axes && node < mesh->nodes; node++)
        if (solver->axes[node])
            vector_store(x, mesh->dim, node,
                         (is_back ? tensor_tapply : tensor_apply)(*solver->axes[node],
                                                                  vector_at(x, mesh->dim, node)));
}

void fx_solver_precondition(fx_solver *solver, double *x) {
    const int *number = solver->equations.number;
    const size_t dofs = solver->equations.mesh->dofs;
    double *side = solver->right_side;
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
    fx_solver_precondition(solver, x);
    if (solver->gmres.size)
        fx_gmres_solve(&solver->gmres, preconditioned_product, solver, x);
}

double fx_solver_diagonal_form(const fx_solver *solver, const double *x) {
    const fx_mesh *mesh = solver->equations.mesh;
    const size_t dim = (size_t)mesh->dim;
    double sum = 0;
    for (size_t node = 0; node < mesh->nodes; node++) {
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
