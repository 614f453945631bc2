#include "analysis/condensed.h"

#include "analysis/neutral.h"
#include "base/fail.h"
#include "math/array.h"

#include <cblas.h>
#include <lapacke.h>

/* Of the stiffness that the loads would give a pendulum. */
static const double LEAST_STIFFNESS = 1e-3;

flexy_status fx_condense(fx_condensed *condensed, const fx_prestress *prestress, fx_pool *pool,
                         flexy_error *error) {
    const fx_mesh *mesh = prestress->base.mesh;
    const int count = prestress->free_modes, n = (int)mesh->dofs;
    const size_t all = (size_t)count * mesh->dofs;
    *condensed = (fx_condensed){prestress, count};
    if (count == 0)
        return FLEXY_OK;
    double *R = condensed->R = FX_TAKE(pool, all, double),
           *GR = condensed->GR = FX_TAKE(pool, all, double),
           *S = FX_TAKE(pool, (size_t)count * (size_t)count, double);
    condensed->stiffness = FX_TAKE(pool, (size_t)count, double);
    condensed->work = FX_TAKE(pool, mesh->dofs, double);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the rigid motions");
    fx_list_free_modes(&prestress->newton, GR);
    for (size_t at = 0; at < all; at += mesh->dofs)
        fx_prestress_product(prestress, GR + at, R + at);
    cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, count, count, n, 1, GR, n, R, n, 0, S,
                count);
    if (LAPACKE_dsyev(LAPACK_COL_MAJOR, 'V', 'L', count, S, count, condensed->stiffness) != 0)
        return FX_FAIL(error, FLEXY_NOT_FINITE, "the stiffness of the loads is not finite");
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, count, count, 1, GR, n, S, count, 0,
                R, n);
    const double least = LEAST_STIFFNESS * prestress->load / (mesh->total_mass * mesh->size);
    for (int j = 0; j < count; j++) {
        fx_prestress_product(prestress, R + (size_t)j * mesh->dofs, GR + (size_t)j * mesh->dofs);
        if (fabs(condensed->stiffness[j]) <= least)
            condensed->stiffness[j] = 0;
        condensed->topples |= condensed->stiffness[j] > 0;
    }
    return FLEXY_OK;
}

/* Adds the rigid part to x, unless that is NULL, and its force to y = G x. */
static void balance(const fx_condensed *condensed, double *x, double *y) {
    const size_t n = condensed->prestress->base.mesh->dofs;
    for (size_t j = 0; j < (size_t)condensed->count; j++) {
        if (condensed->stiffness[j] == 0)
            continue;
        const double amount = -array_dot(n, condensed->R + j * n, y) / condensed->stiffness[j];
        array_axpy(n, y, amount, condensed->GR + j * n);
        if (x)
            array_axpy(n, x, amount, condensed->R + j * n);
    }
}

void fx_condensed_product(const fx_condensed *condensed, const double *x, double *y) {
    fx_prestress_product(condensed->prestress, x, y);
    balance(condensed, NULL, y);
}

bool fx_complete_mode(const fx_condensed *condensed, double *x) {
    const fx_mesh *mesh = condensed->prestress->base.mesh;
    if (condensed->count == 0)
        return true;
    double *y = condensed->work, inertia = 0;
    fx_prestress_product(condensed->prestress, x, y);
    balance(condensed, x, y);
    for (size_t dof = 0; dof < mesh->dofs; dof++)
        inertia += mesh->mass[dof / (size_t)mesh->dim] * x[dof] * x[dof];
    bool is_balanced = true;
    for (size_t j = 0; j < (size_t)condensed->count; j++)
        is_balanced &=
            fabs(array_dot(mesh->dofs, condensed->R + j * mesh->dofs, y)) * sqrt(inertia) <=
            0.01 * fabs(array_dot(mesh->dofs, x, y));
    return is_balanced;
}
