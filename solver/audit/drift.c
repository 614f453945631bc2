#include "audit/drift.h"

#include "math/array.h"

/* A sample costs two forces, and stands for the steps since the last. */
enum { STEPS_A_SAMPLE = 47 };

/* The largest of the supports' resultants of a nodal force. */
static double largest_resultant(const flexy_state *state, const bool *held, const double *f) {
    const fx_supports *supports = &state->model->supports;
    const fx_grid *grid = supports->grid;
    double largest = 0;
    for (size_t s = 0; s < supports->count; s++) {
        vector sum = {{0}};
        FX_EACH_INDEX(at, supports->span[s].low, supports->span[s].high) {
            const size_t first = fx_grid_node(grid, at) * (size_t)grid->dim;
            for (int i = 0; i < grid->dim; i++)
                sum.v[i] += held[first + (size_t)i] ? f[first + (size_t)i] : 0;
        }
        largest = fmax(largest, vector_norm(sum));
    }
    return largest;
}

/* The rate at which damping takes away an error of that squared frequency. */
static double decay_rate(const flexy_state *state, double square) {
    const double relaxation = state->model->medium.damping / fx_stiffest_modulus(state->model);
    return relaxation > 0 ? fmin(relaxation * square / 2, 1 / relaxation) : 0;
}

void fx_drift_follow(fx_drift *drift, flexy_state *state, const bool *held, const double *error) {
    if (++drift->steps < STEPS_A_SAMPLE)
        return;
    const fx_grid *grid = fx_state_grid(state);
    const size_t dofs = grid->dofs;
    double *force = drift->space, *u = force + dofs, *change = state->scratch.force;
    flexy_internal_force(state, force);
    memcpy(u, state->u, dofs * sizeof *u);
    array_step(dofs, state->u, 1, error);
    flexy_internal_force(state, change);
    memcpy(state->u, u, dofs * sizeof *u);
    array_step(dofs, change, -1, force);

    const double stiffness = fabs(array_dot(dofs, change, error));
    double inertia = 0;
    for (size_t node = 0; node < grid->nodes; node++) {
        const vector e = vector_at(error, grid->dim, node);
        inertia += grid->mass[node] * vector_dot(e, e);
    }
    const double made[FX_RESULTS] = {array_largest(dofs, error), sqrt(stiffness),
                                     largest_resultant(state, held, change)};
    const double size[FX_RESULTS] = {array_largest(dofs, u),
                                     sqrt(2 * fabs(fx_measure_strain(state).energy)),
                                     largest_resultant(state, held, force)};
    const double time = state->clock.time;
    const double left =
        exp(-decay_rate(state, inertia > 0 ? stiffness / inertia : 0) * (time - drift->time));
    for (int r = 0; r < FX_RESULTS; r++) {
        /* Each of those steps' errors has had, on average, half of the time to decay. */
        drift->sum[r] = left * drift->sum[r] + sqrt(left) * drift->steps * made[r];
        drift->square[r] += size[r] * size[r] * (time - drift->time);
        fx_note_worst(&drift->worst[r], drift->sum[r], time);
    }
    drift->steps = 0;
    drift->span += time - drift->time;
    drift->time = time;
}

void fx_drift_judge(const fx_drift *drift, flexy_state *state) {
    const flexy_model *model = state->model;
    /* A body that falls freely has no stress, but that is no error beside its load. */
    const double least[FX_RESULTS] = {
        [FX_STRESSES] = 0.01 * state->audit.strain_scale *
                        sqrt(fx_stiffest_modulus(model) * model->medium.grid.total_volume)};
    state->audit.is_read[FX_MOTIONS] = true;
    for (int r = 0; r < FX_RESULTS; r++) {
        const fx_worst worst = drift->worst[r];
        /* An amplitude, and not the peak, which a brief pulse may put far above all that is seen.
         */
        const double scale = sqrt(2 * drift->square[r] / drift->span);
        state->audit.drift[r] = (fx_worst){worst.size / fmax(scale, least[r]), worst.time};
        if (state->audit.is_read[r])
            fx_drift_read(state, (fx_result)r);
    }
}

void fx_drift_read(flexy_state *state, fx_result result) {
    static const char *const NAMES[] = {"displacements", "stresses", "reactions"};
    const fx_worst drift = state->audit.drift[result];
    state->audit.is_read[result] = true;
    if (drift.size > FX_DOUBT)
        flexy_warn(state, "step", drift.time,
                   "the errors of this integrator's many steps add up: by t = %.6g the body's %s "
                   "may be off by %.3g%%; use rk45, or tighten analysis.tolerance",
                   drift.time, NAMES[result], 100 * fmin(drift.size, 1));
}
