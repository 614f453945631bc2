#include "analysis/diagnosis.h"

#include "align/align.h"
#include "math/array.h"
#include "scheme/stress.h"
#include "scheme/variational/volumetric.h"

#include <lapacke.h>

double fx_tangent_error(flexy_state *state, const double *direction, double *space) {
    const fx_mesh *mesh = fx_state_mesh(state);
    const size_t dofs = mesh->dofs;
    const double size = array_largest(dofs, direction);
    double *u = space, *change = u + dofs, *force = change + dofs;
    if (!(size > 0 && isfinite(size)) ||
        flexy_force_variation(state, direction, 1, 0, change, NULL) != FLEXY_OK)
        return 0;
    const double scale = sqrt(array_dot(dofs, change, change));
    const double step = fx_difference_step(state->model->noise), h = step * mesh->spacing / size;
    memcpy(u, state->u, dofs * sizeof *u);
    for (int side = -1; side <= 1; side += 2) {
        array_axpy(dofs, state->u, side * h, direction);
        flexy_state_set(state, NULL, NULL);
        fx_net_force(state, force);
        array_axpy(dofs, change, -side / (2 * h), force);
        flexy_state_set(state, u, NULL);
    }
    const double error = sqrt(array_dot(dofs, change, change)) / scale;
    return error > 1e-3 + 1e3 * step * step ? error : 0;
}

/* The tangent's error acts as a false stress would, and stiffens the body. */
double fx_noise_in_critical_load(const flexy_model *model, double strain) {
    return model->plugins ? 2 * pow(fx_difference_step(model->noise), 2) / strain : 0;
}

void fx_warn_of_noise(flexy_state *state, double strain) {
    const double share = fx_noise_in_critical_load(state->model, strain);
    if (share > FX_WARNING_LEVEL)
        flexy_warn(state, "round-off", state->instant.time,
                   "the body is so slender that a plug-in's noise may change its critical loads by "
                   "about %.2g%%; use a thicker body, or a more accurate method",
                   100 * fmin(share, 1));
}

/* Replaces the symmetric tensor's rows by its eigenvectors, and returns the least eigenvalue. */
static double diagonalise(int dim, tensor *A) {
    double values[3], work[32];
    const int failed =
        LAPACKE_dsyev_work(LAPACK_COL_MAJOR, 'V', 'L', dim, (double *)A, 3, values, work, 32);
    return failed ? 0 : values[0];
}

/* By the acoustic tensor along each principal direction: it is singular where the law collapses. */
fx_weakest fx_find_weakest(flexy_state *state) {
    const fx_discretisation *discrete = &state->model->discrete;
    const fx_kinematics *now = &state->scratch.now;
    const int dim = discrete->mesh.dim;
    fx_weakest weakest = {.stiffness = INFINITY};
    if (!discrete->method.scheme->kernels->integrates_stress)
        return weakest;
    fx_update_kinematics(state);
    for (size_t p = 0; p < discrete->points.count; p++) {
        const tensor F = tensor_shift(now->H[p], 1);
        tensor axes = tensor_tmul(F, F), change[3][3];
        const double stretch = sqrt(fmax(0, diagonalise(dim, &axes)));
        fx_point_tangent(discrete, now, p, (fx_coefficients){.displacement = 1}, axes, change);
        for (int b = 0; b < dim; b++) {
            tensor acoustic = ZERO_TENSOR;
            for (int k = 0; k < dim; k++)
                vector_store(acoustic.m[k], 3, 0, tensor_apply(change[k][b], tensor_row(axes, b)));
            acoustic = tensor_sym(acoustic);
            const size_t m = fx_point_material(discrete, p);
            if (now->pressure) { /* the law's stiffness in lambda, which the change leaves out */
                const vector normal =
                    tensor_apply(fx_pressure_direction(discrete, now, p), tensor_row(axes, b));
                acoustic = tensor_axpy(acoustic, fx_projected_lambda(discrete, now, m),
                                       tensor_outer(normal, normal));
            }
            const double left = diagonalise(dim, &acoustic) /
                                (now->young_factors[m] * discrete->materials[m].moduli.mu);
            /* A point that has all but vanished has collapsed, however stiff it is. */
            const double stiffness = tensor_det(F) < 0.01 ? fmin(left, 0) : left;
            if (stiffness < weakest.stiffness)
                weakest = (fx_weakest){stiffness, stretch, p};
        }
    }
    return weakest;
}
