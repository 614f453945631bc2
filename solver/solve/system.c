#include "solve/system.h"

#include "base/fail.h"

/* What the sparse solvers cost beside the band's, in its flops: for each of their own, and for each
 * entry of the matrix. */
static const double SPARSE_FLOP = 1.5, SPARSE_ENTRY = 1000;

static bool is_too_wide(const fx_system *system) {
    const fx_grid *grid = system->grid;
    const double entries =
        (double)system->equations.pattern->start[grid->nodes] * grid->dim * grid->dim;
    const double saved = fx_band_flops(&system->band) - SPARSE_ENTRY * entries;
    return saved > 0 && saved > SPARSE_FLOP * fx_dissection_flops(grid);
}

flexy_status fx_system_prepare(fx_system *system, const fx_supports *supports,
                               const fx_matrix *pattern, double time, fx_cholesky *cholesky,
                               flexy_error *error) {
    fx_system_free(system);
    const fx_grid *grid = system->grid = supports->grid;
    fx_pool *pool = &system->pool;
    system->held = FX_TAKE(pool, grid->dofs, bool);
    system->right_side = FX_TAKE(pool, grid->dofs, double);
    system->equations = fx_equations_make(pool, supports, system->held, pattern);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the equations");
    fx_supports_mask(supports, time, system->held);
    fx_number_for_band(&system->equations);
    system->band = fx_band_make(pool, &system->equations, cholesky);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the equations");
    if (!is_too_wide(system))
        return fx_band_reserve(&system->band, pool, error);
    fx_number_for_sparse(&system->equations);
    system->sparse = fx_sparse_new(&system->equations);
    return system->sparse ? FLEXY_OK : FX_NO_MEMORY(error, "the sparse equations");
}

void fx_system_free(fx_system *system) {
    fx_sparse_free(system->sparse);
    fx_pool_free(&system->pool);
    *system = (fx_system){0};
}

static bool is_starved(const fx_system *system) {
    return system->sparse && fx_sparse_is_starved(system->sparse);
}

bool fx_system_factor(fx_system *system, const fx_matrix *K, double shift, bool symmetric) {
    fx_sparse *sparse = system->sparse;
    system->indefinite = false;
    if (symmetric &&
        (sparse ? fx_sparse_cholesky(sparse, K, shift) : fx_band_cholesky(&system->band, K, shift)))
        return true;
    if (is_starved(system) || (symmetric && system->wants_definite))
        return false;
    bool negative = false;
    const bool regular = sparse ? fx_sparse_lu(sparse, K, shift, &negative)
                                : fx_band_lu(&system->band, K, shift, &negative);
    system->indefinite = symmetric || negative;
    return regular;
}

flexy_status fx_system_check_memory(const fx_system *system, flexy_error *error) {
    if (!is_starved(system))
        return FLEXY_OK;
    return FX_FAIL(error, FLEXY_NO_MEMORY, "not enough memory for the factors of %d equations",
                   system->equations.count);
}

void fx_system_solve(fx_system *system, const double *b, double *x) {
    const int *number = system->equations.number;
    double *side = system->right_side;
    memset(side, 0, (size_t)system->equations.count * sizeof *side);
    for (size_t dof = 0; dof < system->grid->dofs; dof++)
        if (number[dof] >= 0)
            side[number[dof]] += b[dof];
    if (system->sparse)
        fx_sparse_solve(system->sparse, side);
    else if (system->equations.count > 0)
        fx_band_solve(&system->band, side);
    for (size_t dof = 0; dof < system->grid->dofs; dof++)
        x[dof] = number[dof] >= 0 ? side[number[dof]] : 0;
}
