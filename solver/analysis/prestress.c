#include "analysis/prestress.h"

#include "base/fail.h"
#include "math/array.h"
#include "scheme/stress.h"

/* Round-off may change the softest mode's stiffness by this share before the solves are refined. */
static const double MOST_ROUND_OFF = 1e-6;

/* That multiple of -G. */
static fx_tangent stiffening(const fx_prestress *prestress, double multiple) {
    fx_tangent K = prestress->newton.tangent;
    K.by.displacement = multiple;
    K.prestress = prestress->stress;
    K.omits_loads = false;
    return K;
}

static void assemble(const fx_operator *A, const fx_matrix *into) {
    const fx_prestress *prestress = (const fx_prestress *)A;
    const fx_operator *K = &prestress->newton.tangent.base;
    const fx_tangent shifted = stiffening(prestress, prestress->shift);
    K->assemble(K, into);
    K->assemble(&shifted.base, into);
}

void fx_rest_product(const fx_prestress *prestress, const double *x, double *y) {
    const fx_operator *K = &prestress->newton.tangent.base;
    K->precise_product(K, x, memset(y, 0, K->mesh->dofs * sizeof *y));
}

void fx_prestress_product(const fx_prestress *prestress, const double *x, double *y) {
    const fx_tangent G = stiffening(prestress, -1);
    G.base.precise_product(&G.base, x, memset(y, 0, G.base.mesh->dofs * sizeof *y));
}

static void find_stress(fx_prestress *prestress, double *u, double *residual) {
    flexy_state *state = prestress->newton.state;
    const flexy_model *model = state->model;
    const fx_discretisation *discrete = &model->discrete;
    const size_t dofs = discrete->mesh.dofs;
    fx_supports_displace(&model->supports, state->instant, u);
    for (int pass = 0; pass < 3; pass++) { /* the later ones mend round-off */
        fx_rest_product(prestress, u, residual);
        array_scale(dofs, residual, -1);
        fx_loads_add(&model->loads, FX_APPLIED, fx_state_configuration(state), residual);
        fx_solver_solve(&prestress->newton.solver, residual);
        array_axpy(dofs, u, 1, residual);
    }
    state->passes.gradient(discrete, u, prestress->stress);
    for (size_t p = 0; p < discrete->points.count; p++) {
        const tensor strain = tensor_sym(prestress->stress[p]);
        prestress->stress[p] =
            fx_elastic_variation(discrete, &state->scratch.now, p, strain, ZERO_TENSOR);
        const size_t m = fx_point_material(discrete, p);
        const double mu = discrete->materials[m].moduli.mu * state->scratch.now.young_factors[m];
        const double sizes[] = {prestress->greatest_strain,
                                array_largest(9, (const double *)&strain),
                                array_largest(9, (const double *)&prestress->stress[p]) / (2 * mu)};
        prestress->greatest_strain = array_largest(3, sizes);
    }
}

flexy_status fx_prestress_prepare(fx_prestress *prestress, flexy_state *state, flexy_error *error) {
    const fx_mesh *mesh = fx_state_mesh(state);
    fx_newton *newton = &prestress->newton;
    FX_TRY(fx_newton_prepare(newton, state, error));
    prestress->stress = FX_TAKE(&prestress->pool, state->model->discrete.points.count, tensor);
    double *u = FX_TAKE(&prestress->pool, mesh->dofs, double);
    if (prestress->pool.failed)
        return FX_NO_MEMORY(error, "the prestress");
    fx_update_kinematics(state);
    fx_newton_linearise(newton, (fx_coefficients){.displacement = 1});
    newton->tangent.omits_loads = true;
    prestress->base = (fx_operator){mesh, newton->tangent.base.is_symmetric, assemble};
    if (!fx_newton_factor_with_care(newton, 0, MOST_ROUND_OFF)) {
        FX_TRY(fx_solver_check_memory(&newton->solver, error));
        return FX_FAIL(error, FLEXY_NOT_CONVERGED, "the tangent at rest is singular");
    }
    find_stress(prestress, u, newton->residual);
    return isfinite(prestress->greatest_strain)
               ? FLEXY_OK
               : FX_FAIL(error, FLEXY_NOT_FINITE, "the strain under the loads is not finite");
}

void fx_prestress_free(fx_prestress *prestress) {
    fx_newton_free(&prestress->newton);
    fx_pool_free(&prestress->pool);
}

bool fx_prestress_factor(fx_prestress *prestress, double shift) {
    fx_solver *solver = &prestress->newton.solver;
    prestress->shift = shift;
    prestress->newton.state->work.factorisations++;
    solver->wants_definite = shift > 0;
    return fx_solver_factor(solver, &prestress->base) && !(shift > 0 && solver->indefinite);
}
