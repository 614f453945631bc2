#include "audit/drift.h"

#include "math/array.h"

/* A sample costs two forces, and stands for the steps since the last. */
enum { STEPS_A_SAMPLE = 47 };

/* The largest of the supports' resultants of a nodal force. */
static double largest_resultant(const flexy_state *state, const bool *constrained,
                                const double *f) {
    const fx_supports *supports = &state->model->supports;
    const fx_mesh *mesh = supports->mesh;
    double largest = 0;
    for (size_t s = 0; s < supports->count; s++) {
        vector sum = {{0}};
        for (size_t k = 0; k < supports->place[s].node_count; k++) {
            const size_t node = fx_place_node(&supports->place[s], k);
            sum = vector_add(sum, fx_held_part(supports, state->instant.epoch, constrained, node,
                                               vector_at(f, mesh->dim, node)));
        }
        largest = fmax(largest, vector_norm(sum));
    }
    return largest;
}

/* The rate at which damping takes away an error of that squared frequency. */
static double decay_rate(const flexy_state *state, double square) {
    double relaxation = INFINITY;
    FX_EACH_MATERIAL(own, state->model) {
        relaxation = fmin(relaxation, own->damping / fx_wave_modulus(own));
    }
    return relaxation > 0 ? fmin(relaxation * square / 2, 1 / relaxation) : 0;
}

void fx_drift_follow(fx_drift *drift, flexy_state *state, const bool *constrained, double step,
                     const double *error) {
    if (++drift->steps < STEPS_A_SAMPLE)
        return;
    const fx_mesh *mesh = fx_state_mesh(state);
    const size_t dofs = mesh->dofs;
    double *force = drift->space, *u = force + dofs, *change = u + dofs;
    flexy_internal_force(state, force);
    memcpy(u, state->u, dofs * sizeof *u);
    array_axpy(dofs, state->u, 1, error);
    flexy_internal_force(state, change);
    memcpy(state->u, u, dofs * sizeof *u);
    array_axpy(dofs, change, -1, force);

    const double stiffness = fabs(array_dot(dofs, change, error));
    double inertia = 0;
    for (size_t node = 0; node < mesh->nodes; node++) {
        const vector e = vector_at(error, mesh->dim, node);
        inertia += mesh->mass[node] * vector_dot(e, e);
    }
    /* An energy is a square, so its relative error is twice that of the stress. */
    const double made[FX_RESULTS] = {array_largest(dofs, error), sqrt(stiffness),
                                     largest_resultant(state, constrained, change),
                                     2 * sqrt(stiffness)};
    const double stress = sqrt(2 * fabs(fx_measure_strain(state).energy));
    const double size[FX_RESULTS] = {array_largest(dofs, u), stress,
                                     largest_resultant(state, constrained, force), stress};
    const double time = state->instant.time;
    /* A sample within a brief pulse does not stand for the long steps before it. */
    const double weight = fmin(time - drift->time, 2 * drift->steps * step);
    const double left =
        exp(-decay_rate(state, inertia > 0 ? stiffness / inertia : 0) * (time - drift->time));
    for (int r = 0; r < FX_RESULTS; r++) {
        /* Each of those steps' errors has had, on average, half of the time to decay. */
        drift->sum[r] = left * drift->sum[r] + sqrt(left) * drift->steps * made[r];
        drift->size[r] += size[r] * weight;
        fx_note_worst(&drift->worst[r], drift->sum[r], time);
    }
    drift->steps = 0;
    drift->span += weight;
    drift->time = time;
}

void fx_drift_judge(const fx_drift *drift, flexy_state *state) {
    const flexy_model *model = state->model;
    /* A body that falls freely has no stress, but that is no error beside its load. */
    const double slight = 0.01 * state->audit.strain_scale *
                          sqrt(fx_stiffest_modulus(model) * model->discrete.mesh.total_volume);
    const double least[FX_RESULTS] = {[FX_STRESSES] = slight, [FX_ENERGIES] = slight};
    state->audit.is_read[FX_MOTIONS] = true;
    for (int r = 0; r < FX_RESULTS; r++) {
        const fx_worst worst = drift->worst[r];
        /* The amplitude of a sine of that mean size, and not the peak, which a brief pulse may put
         * far above all that is seen.
         */
        const double scale = FX_PI / 2 * drift->size[r] / drift->span;
        state->audit.drift[r] = (fx_worst){worst.size / fmax(scale, least[r]), worst.time};
        if (state->audit.is_read[r])
            fx_note_reading(state, (fx_result)r);
    }
}
