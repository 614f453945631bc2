#include "model/tangent.h"

#include "base/fail.h"
#include "math/array.h"
#include "scheme/variational/element.h"
#include "scheme/variational/element_rotation.h"
#include "simd/stored_moduli.h"

flexy_status fx_reserve_tangent(flexy_state *state, flexy_error *error) {
    const fx_discretisation *discrete = &state->model->discrete;
    const bool integrates_stress = discrete->method.scheme->kernels->integrates_stress;
    fx_scratch *scratch = &state->scratch;
    if (!scratch->element) {
        scratch->element = FX_TAKE(&state->pool, discrete->scratch_size, double);
        if (integrates_stress)
            scratch->dH = FX_TAKE(&state->pool, discrete->points.count, tensor);
        if (integrates_stress || discrete->method.alignment->blend)
            scratch->dR = FX_TAKE(&state->pool, discrete->points.count, tensor);
    }
    return state->pool.failed ? FX_NO_MEMORY(error, "the tangent") : FLEXY_OK;
}

static void add_loads_and_mass(const fx_tangent *K, const fx_matrix *into) {
    const fx_mesh *mesh = K->base.mesh;
    fx_configuration body = fx_state_configuration(K->state);
    if (K->omits_loads) /* but not those of earlier stages */
        body.instant = (fx_instant){.is_static = true};
    if (!K->omits_loads || K->state->model->stage.start)
        fx_loads_tangent(&K->state->model->loads, body, K->by, into);
    for (size_t node = 0, dof = 0; K->by_mass != 0 && node < mesh->nodes; node++)
        for (int i = 0; i < mesh->dim; i++)
            fx_matrix_add_diagonal(into, dof++, K->by_mass * mesh->mass[node]);
}

/* A rotation that follows one element's nodes couples only neighbours, and so is assembled. */
static bool assembles_rotations(const fx_discretisation *discrete, fx_coefficients by) {
    return discrete->method.alignment == &fx_by_element && discrete->follows_polar && !by.is_warped;
}

static fx_kinematics kinematics_of(const fx_tangent *K) {
    fx_kinematics now = K->state->scratch.now;
    now.is_warped = K->by.is_warped;
    now.prestress = K->prestress;
    return now;
}

static fx_passes passes_of(const fx_tangent *K) {
    const struct flexy_scheme_kernels *own = K->state->model->discrete.method.scheme->kernels;
    return K->prestress ? (fx_passes){own->gradient, own->force, own->tangent} : K->state->passes;
}

static void assemble(const fx_operator *A, const fx_matrix *into) {
    const fx_tangent *K = (const fx_tangent *)A;
    const fx_discretisation *discrete = &K->state->model->discrete;
    const fx_kinematics now = kinematics_of(K);
    passes_of(K).tangent(discrete, &now, K->by, K->state->scratch.element, into);
    if (assembles_rotations(discrete, K->by))
        fx_add_element_rotations(discrete, &now, K->by.displacement, into);
    add_loads_and_mass(K, into);
}

static fx_stored_moduli *reserve_moduli(const flexy_state *state, fx_pool *pool) {
    const fx_discretisation *discrete = &state->model->discrete;
    size_t count = 0;
    FX_EACH_BLOCK(all, discrete) {
        count += lanes_size(all->total, all->count * fx_stored_entries(all->dim));
    }
    const fx_stored_moduli moduli = {discrete,
                                     state->backend->moduli,
                                     fx_stiffest_modulus(state->model) *
                                         pow(discrete->mesh.size, discrete->mesh.dim - 2),
                                     .leading = fx_pool_take_aligned(pool, count, sizeof(float)),
                                     .trailing = fx_pool_take_aligned(pool, count, sizeof(int16_t)),
                                     .skew = fx_pool_take_aligned(pool, count, sizeof(float))};
    return fx_pool_copy(pool, &moduli, 1, sizeof moduli);
}

static void *store(const fx_operator *A, void *stored, fx_pool *pool, const fx_matrix *others) {
    const fx_tangent *K = (const fx_tangent *)A;
    fx_stored_moduli *moduli = stored ? stored : reserve_moduli(K->state, pool);
    if (pool->failed)
        return NULL;
    const fx_kinematics now = kinematics_of(K);
    moduli->is_symmetric = A->is_symmetric;
    moduli->kernels->store(moduli, &now, K->by);
    add_loads_and_mass(K, others);
    return moduli;
}

static void apply_stored(const void *stored, bool is_precise, double s, const double *x,
                         double *y) {
    const fx_stored_moduli *moduli = stored;
    moduli->kernels->apply(moduli, is_precise, s, x, y);
}

static void assemble_diagonal(const void *stored, const fx_matrix *into) {
    const fx_stored_moduli *moduli = stored;
    moduli->kernels->assemble_diagonal(moduli, into);
}

static void assemble_corners(const void *stored, const fx_matrix *into) {
    const fx_stored_moduli *moduli = stored;
    moduli->kernels->assemble_corners(moduli, into);
}

static const fx_matrix_free STORED_MODULI = {store, apply_stored, assemble_diagonal,
                                             assemble_corners};

/* Each point's stress must follow its own gradient alone. At degree 1 a node's entries are fewer
 * than its points' moduli. */
static bool can_store_moduli(const flexy_state *state) {
    const flexy_method *method = &state->model->discrete.method;
    return state->backend->moduli && method->scheme->kernels->simd == FX_SIMD_ELEMENTS &&
           method->degree > 1 && method->alignment != &fx_by_element &&
           method->volumetric == FLEXY_VOLUMETRIC_FULL;
}

/* Writes the gradient of the displacement whose change of force is K x. */
static void find_gradient(const fx_tangent *K, const double *x, tensor *dH) {
    const fx_discretisation *discrete = &K->state->model->discrete;
    K->state->passes.gradient(discrete, x, dH);
    array_scale(9 * discrete->points.count, (double *)dH, -K->by.displacement);
}

/* Turns the gradients in scratch.dR into the changes of rotation that they make. */
static void turn(const fx_tangent *K, const double *x) {
    const flexy_state *state = K->state;
    const fx_discretisation *discrete = &state->model->discrete;
    const fx_kinematics *now = &state->scratch.now;
    fx_align_variation((fx_nodal_motion){&discrete->mesh, state->u, x, -K->by.displacement},
                       &discrete->method, discrete->follows_polar, &discrete->points, now->blend,
                       now->R, state->scratch.dR);
}

static void add_blended_rotation(const fx_operator *A, const double *x, double *y) {
    const fx_tangent *K = (const fx_tangent *)A;
    const flexy_state *state = K->state;
    find_gradient(K, x, state->scratch.dR);
    turn(K, x);
    state->passes.force(&state->model->discrete, &state->scratch.now, state->scratch.dR, y);
}

/* Point by point, as a force is found. In a thin body this keeps the digits of bending, which the
 * assembled entries lose beside the stiffness across the body. */
static void add_pointwise_product(const fx_operator *A, const double *x, double *y) {
    const fx_tangent *K = (const fx_tangent *)A;
    const fx_scratch *scratch = &K->state->scratch;
    const fx_discretisation *discrete = &K->state->model->discrete;
    find_gradient(K, x, scratch->dH);
    if (discrete->method.alignment->turns && !K->by.is_warped) {
        memcpy(scratch->dR, scratch->dH, discrete->points.count * sizeof(tensor));
        turn(K, x);
    }
    fx_kinematics now = kinematics_of(K);
    now.gap = scratch->dH;
    passes_of(K).force(discrete, &now, scratch->dR, y);
    add_loads_and_mass(K, &(fx_matrix){FX_PRODUCT, A->mesh->dim, y, x});
}

fx_tangent fx_linearise(flexy_state *state, fx_coefficients by) {
    const flexy_model *model = state->model;
    const flexy_method *method = &model->discrete.method;
    if (!state->scratch.has_kinematics)
        fx_update_kinematics(state);
    state->work.tangents++;
    const bool is_viscous = state->scratch.now.v;
    const bool is_assembled = assembles_rotations(&model->discrete, by);
    const bool is_symmetric = method->scheme->kernels->has_energy && !model->unsymmetric &&
                              !is_assembled && !(is_viscous && method->alignment->turns) &&
                              fx_loads_are_symmetric(&model->loads, fx_state_configuration(state));
    return (fx_tangent){
        {fx_state_mesh(state), is_symmetric, assemble,
         method->alignment->blend && !is_assembled && !by.is_warped ? add_blended_rotation : NULL,
         method->scheme->kernels->integrates_stress && !is_viscous ? add_pointwise_product : NULL,
         can_store_moduli(state) ? &STORED_MODULI : NULL,
         method->alignment->turns ? state->u : NULL},
        state,
        by};
}

flexy_status flexy_force_variation(flexy_state *state, const double *direction,
                                   double by_displacement, double by_velocity, double *change,
                                   flexy_error *error) {
    FX_TRY(fx_reserve_tangent(state, error));
    fx_update_kinematics(state);
    const fx_tangent K = fx_linearise(state, (fx_coefficients){by_displacement, by_velocity});
    memset(change, 0, K.base.mesh->dofs * sizeof *change);
    fx_operator_apply(&K.base, direction, change);
    array_scale(K.base.mesh->dofs, change, -1);
    return FLEXY_OK;
}
