#include "analysis/prestress.h"

#include "analysis/free_body.h"
#include "analysis/neutral.h"
#include "analysis/stability.h"
#include "base/fail.h"
#include "math/array.h"
#include "scheme/stress.h"
#include "scheme/variational/volumetric.h"

/* Round-off may change the softest mode's stiffness by this share before the solves are refined. */
static const double MOST_ROUND_OFF = 1e-6;

/* Of the forces that a turn would leave out of balance, if the preload did not follow it. */
static const double INDIFFERENT = 1e-4;

/* That multiple of -G. */
static fx_tangent stiffening(const fx_prestress *prestress, double multiple) {
    fx_tangent K = prestress->newton.tangent;
    K.by.displacement = multiple;
    K.by_mass = 0;
    K.prestress = prestress->stress;
    K.omits_loads = false;
    return K;
}

/* The same, without a stress. */
static void add_stiffening(const fx_prestress *prestress, double multiple, const fx_matrix *into) {
    const flexy_state *state = prestress->newton.state;
    fx_add_stress_stiffness(&prestress->copies, multiple, into);
    fx_loads_tangent(&state->model->loads, fx_state_configuration(state),
                     (fx_coefficients){.displacement = multiple}, into);
}

static void assemble(const fx_operator *A, const fx_matrix *into) {
    const fx_prestress *prestress = (const fx_prestress *)A;
    const fx_operator *K = &prestress->newton.tangent.base;
    const fx_tangent shifted = stiffening(prestress, prestress->shift);
    K->assemble(K, into);
    if (prestress->stress)
        K->assemble(&shifted.base, into);
    else
        add_stiffening(prestress, prestress->shift, into);
}

void fx_rest_product(const fx_prestress *prestress, const double *x, double *y) {
    const fx_operator *K = &prestress->newton.tangent.base;
    (K->precise_product ? K->precise_product
                        : fx_operator_apply)(K, x, memset(y, 0, K->mesh->dofs * sizeof *y));
}

void fx_prestress_product(const fx_prestress *prestress, const double *x, double *y) {
    const fx_tangent G = stiffening(prestress, -1);
    memset(y, 0, G.base.mesh->dofs * sizeof *y);
    if (prestress->stress)
        G.base.precise_product(&G.base, x, y);
    else
        add_stiffening(prestress, -1, &(fx_matrix){FX_PRODUCT, G.base.mesh->dim, y, x});
}

static flexy_status require_balance(const fx_newton *newton, double *f, flexy_error *error) {
    const fx_mesh *mesh = fx_state_mesh(newton->state);
    const double load = fx_applied_loads(newton->state, f);
    for (size_t k = 0; k < mesh->piece_count; k++)
        if (fx_is_pushed(newton->state, &newton->rigid[k], f, load))
            return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                           "the loads are out of balance, and the supports leave the body at %s "
                           "free to move under them; hold it",
                           fx_name_node(mesh, mesh->pieces[k].first).text);
    return FLEXY_OK;
}

static double sum_of_sizes(const fx_mesh *mesh, const double *f) {
    double sum = 0;
    for (size_t node = 0; node < mesh->nodes; node++)
        sum += vector_norm(vector_at(f, mesh->dim, node));
    return sum;
}

static void solve_linear(fx_prestress *prestress, double *u, double *residual) {
    flexy_state *state = prestress->newton.state;
    const flexy_model *model = state->model;
    const fx_mesh *mesh = fx_state_mesh(state);
    const size_t dofs = mesh->dofs;
    fx_supports_displace(&model->supports, state->instant, u);
    for (int pass = 0; pass < 3; pass++) { /* the later ones mend round-off */
        fx_rest_product(prestress, u, residual);
        array_scale(dofs, residual, -1);
        fx_loads_add(&model->loads, FX_APPLIED, fx_state_configuration(state), residual);
        fx_solve_elastic(&prestress->newton, residual);
        array_axpy(dofs, u, 1, residual);
    }
    fx_rest_product(prestress, u, residual);
    prestress->load = sum_of_sizes(mesh, residual);
}

/* The turn, which in a slender body is far larger than the strain, is taken out as a rigid motion
 * of the preloaded point. Anything else would change its volume, and lambda magnifies that. The
 * stress is in each point's own frame. */
static void find_stress(fx_prestress *prestress, const double *u) {
    const flexy_state *state = prestress->newton.state;
    const fx_discretisation *discrete = &state->model->discrete;
    fx_kinematics now = state->scratch.now;
    tensor *change = prestress->stress;
    state->passes.gradient(discrete, u, change);
    for (size_t p = 0; p < discrete->points.count; p++) {
        const tensor slope = tensor_tmul(now.R[p], change[p]),
                     turn = tensor_sub(slope, tensor_sym(slope)),
                     stretch = tensor_tmul(now.R[p], tensor_shift(now.H[p], 1));
        change[p] = tensor_mul(now.R[p], tensor_sub(slope, tensor_mul(turn, stretch)));
        state->scratch.dR[p] = ZERO_TENSOR;
    }
    now.gap = change; /* so a projected pressure is the linear one */
    fx_find_pressure(discrete, &now, state->scratch.dR, now.pressure);
    for (size_t p = 0; p < discrete->points.count; p++) {
        const tensor strain = tensor_sym(tensor_tmul(now.R[p], change[p]));
        prestress->stress[p] = tensor_sym(
            tensor_tmul(now.R[p], fx_elastic_variation(discrete, &now, p, change[p], ZERO_TENSOR)));
        if (now.pressure)
            prestress->stress[p] = tensor_shift(prestress->stress[p], now.pressure[p]);
        const size_t m = fx_point_material(discrete, p);
        const double mu = discrete->materials[m].moduli.mu * state->scratch.now.young_factors[m];
        const double sizes[] = {prestress->greatest_strain,
                                array_largest(9, (const double *)&strain),
                                array_largest(9, (const double *)&prestress->stress[p]) / (2 * mu)};
        prestress->greatest_strain = array_largest(3, sizes);
    }
}

/* The stress turns with the body, so this much of the preload is left out of balance by a rigid
 * motion R. The tangent's own product would bury it in round-off, at a large lambda. */
static double imbalance(const fx_newton *newton, vector turn, const double *R) {
    const flexy_state *state = newton->state;
    const fx_mesh *mesh = fx_state_mesh(state);
    fx_configuration body = fx_state_configuration(state);
    body.instant = (fx_instant){.is_static = true};
    double *f = memset(newton->residual, 0, mesh->dofs * sizeof *f);
    fx_loads_add(&state->model->loads, FX_ALL_TERMS, body, f);
    for (size_t node = 0; node < mesh->nodes; node++)
        vector_store(f, mesh->dim, node, vector_cross(turn, vector_at(f, mesh->dim, node)));
    fx_loads_tangent(&state->model->loads, body, (fx_coefficients){.displacement = 1},
                     &(fx_matrix){FX_PRODUCT, mesh->dim, f, R});
    return sum_of_sizes(mesh, f);
}

/* A turn that the preload resists or drives cannot be condensed out. A following pressure does
 * neither. Reactions do not follow a turn, so only a body without supports is tried. */
static flexy_status require_indifference(fx_prestress *prestress, double preload,
                                         flexy_error *error) {
    const fx_newton *newton = &prestress->newton;
    const fx_mesh *mesh = fx_state_mesh(newton->state);
    double *R = FX_TAKE(&prestress->pool, (size_t)prestress->free_modes * mesh->dofs, double);
    if (prestress->pool.failed)
        return FX_NO_MEMORY(error, "the rigid motions");
    fx_list_free_modes(newton, R);
    const bool is_one_free_piece =
        mesh->piece_count == 1 && prestress->free_modes == 3 * (mesh->dim - 1);
    for (const fx_rigid_modes *rigid = newton->rigid; rigid < newton->rigid + mesh->piece_count;
         rigid++) {
        for (int j = 0; j < rigid->count; j++, R += mesh->dofs) {
            const vector turn = rigid->mode[j].turn;
            if (vector_norm(turn) * mesh->size > 1e-6 * vector_norm(rigid->mode[j].shift) &&
                !(is_one_free_piece &&
                  imbalance(newton, turn, R) <= INDIFFERENT * vector_norm(turn) * preload))
                return FX_FAIL(
                    error, FLEXY_NOT_CONVERGED,
                    "the supports leave the body free to turn, and the preload or a "
                    "reaction may act on that motion, which linear buckling cannot take; hold it");
        }
    }
    return FLEXY_OK;
}

static flexy_status check_preload(fx_prestress *prestress, double preload, flexy_error *error) {
    fx_newton *newton = &prestress->newton;
    const double least = newton->tangent.by_mass;
    if (prestress->free_modes > 0) {
        FX_TRY(require_indifference(prestress, preload, error));
        fx_newton_factor(newton, fmax(least, fx_neutral_shift(newton->state->model, preload)));
    }
    fx_stability stability;
    FX_TRY(fx_find_stability(newton, &stability, error));
    if (prestress->free_modes > 0)
        fx_newton_factor(newton, least);
    return stability.growth == FX_DIVERGES
               ? FX_FAIL(error, FLEXY_NOT_CONVERGED,
                         "the body is unstable under the loads of earlier stages alone; lower them")
               : FLEXY_OK;
}

/* The theory is of the first order in this strain too. */
static void warn_of_prestrain(flexy_state *state) {
    const fx_kinematics *now = &state->scratch.now;
    double most = 0;
    for (size_t p = 0; p < state->model->discrete.points.count; p++) {
        const tensor twice =
            tensor_add(tensor_scale(2, tensor_sym(now->H[p])), tensor_tmul(now->H[p], now->H[p]));
        most = fmax(most, array_largest(9, (const double *)&twice) / 2);
    }
    if (most > 2 * FX_WARNING_LEVEL)
        flexy_warn(state, "strain", 0,
                   "the loads of earlier stages strain the body by up to %.2g%%, which is too much "
                   "for linear buckling to hold within 1%%; check it by a path",
                   100 * most);
}

flexy_status fx_prestress_prepare(fx_prestress *prestress, flexy_state *state, flexy_error *error) {
    const fx_mesh *mesh = fx_state_mesh(state);
    fx_newton *newton = &prestress->newton;
    FX_TRY(fx_newton_prepare(newton, state, error));
    if (state->model->discrete.method.scheme->kernels->integrates_stress)
        prestress->stress = FX_TAKE(&prestress->pool, state->model->discrete.points.count, tensor);
    double *u = prestress->linear = FX_TAKE(&prestress->pool, mesh->dofs, double);
    if (prestress->pool.failed)
        return FX_NO_MEMORY(error, "the prestress");
    flexy_internal_force(state, newton->residual);
    const double preload = sum_of_sizes(mesh, newton->residual);
    fx_update_kinematics(state);
    fx_newton_linearise(newton, (fx_coefficients){.displacement = 1});
    newton->tangent.omits_loads = true;
    prestress->base = (fx_operator){mesh, newton->tangent.base.is_symmetric, assemble};
    prestress->free_modes = fx_find_free_modes(newton);
    FX_TRY(require_balance(newton, newton->residual, error));
    if (!fx_newton_factor_with_care(newton, prestress->free_modes > 0 ? fx_least_shift(newton) : 0,
                                    MOST_ROUND_OFF)) {
        FX_TRY(fx_solver_check_memory(&newton->solver, error));
        return FX_FAIL(error, FLEXY_NOT_CONVERGED, "the tangent at rest is singular");
    }
    if (prestress->free_modes > 0 && newton->solver.is_refined) /* which allows a smaller shift */
        fx_newton_factor(newton, fx_least_shift(newton));
    if (array_largest(mesh->dofs, state->u) > 0) {
        FX_TRY(check_preload(prestress, preload, error));
        warn_of_prestrain(state);
    }
    solve_linear(prestress, u, newton->residual);
    if (prestress->stress) {
        find_stress(prestress, u);
    } else {
        FX_TRY(fx_stress_copies(&prestress->copies, state, u, error));
        prestress->greatest_strain = prestress->copies.greatest_strain;
    }
    return isfinite(prestress->greatest_strain)
               ? FLEXY_OK
               : FX_FAIL(error, FLEXY_NOT_FINITE, "the strain under the loads is not finite");
}

void fx_prestress_free(fx_prestress *prestress) {
    fx_newton_free(&prestress->newton);
    fx_stressed_copies_free(&prestress->copies);
    fx_pool_free(&prestress->pool);
}

bool fx_prestress_factor(fx_prestress *prestress, double shift) {
    fx_solver *solver = &prestress->newton.solver;
    prestress->shift = shift;
    prestress->newton.state->work.factorisations++;
    solver->wants_definite = shift > 0;
    return fx_solver_factor(solver, &prestress->base) && !(shift > 0 && solver->indefinite);
}
