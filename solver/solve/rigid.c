#include "solve/rigid.h"

#include "math/array.h"
#include "math/rotation.h"

#include <lapacke.h>

static bool is_linear(const flexy_state *state) {
    return !state->model->medium.method.alignment->turns;
}

static vector position(const flexy_state *state, size_t node) {
    const fx_grid *grid = fx_state_grid(state);
    const vector X = vector_at(grid->rest, grid->dim, node);
    return is_linear(state) ? X : vector_add(X, vector_at(state->u, grid->dim, node));
}

static vector velocity(const flexy_state *state, vector centre, fx_twist twist, size_t node) {
    return vector_add(twist.shift,
                      vector_cross(twist.turn, vector_sub(position(state, node), centre)));
}

static fx_twist twist_step(fx_twist a, double s, fx_twist b) {
    return (fx_twist){vector_step(a.shift, s, b.shift), vector_step(a.turn, s, b.turn)};
}

/* Adds the condition that a twist's shift and turn, dotted with these, sum to zero. */
static void add_condition(double gram[6][6], vector shift, vector turn) {
    const double row[6] = {shift.v[0], shift.v[1], shift.v[2], turn.v[0], turn.v[1], turn.v[2]};
    for (int i = 0; i < 6; i++)
        array_step(6, gram[i], row[i], row);
}

/* Turns are measured in radians times the body's size. */
static void gather_conditions(const flexy_state *state, const bool *held, vector centre,
                              double gram[6][6]) {
    const fx_grid *grid = fx_state_grid(state);
    const vector none = {{0}};
    for (size_t node = 0; node < grid->nodes; node++) {
        const vector arm = vector_scale(1 / grid->size, vector_sub(position(state, node), centre));
        for (int i = 0; i < grid->dim; i++)
            if (*held++)
                add_condition(gram, vector_unit(i), vector_cross(arm, vector_unit(i)));
    }
    for (int a = 0; a < 3; a++) {
        const vector period = vector_scale(1 / grid->size, grid->period[a]);
        for (int i = 0; i < 3; i++)
            add_condition(gram, none, vector_cross(period, vector_unit(i)));
    }
    if (grid->dim == 2) {
        add_condition(gram, vector_unit(2), none);
        add_condition(gram, none, vector_unit(0));
        add_condition(gram, none, vector_unit(1));
    }
}

static double mass_product(const flexy_state *state, vector centre, fx_twist a, fx_twist b) {
    const fx_grid *grid = fx_state_grid(state);
    double sum = 0;
    for (size_t node = 0; node < grid->nodes; node++)
        sum += grid->mass[node] *
               vector_dot(velocity(state, centre, a, node), velocity(state, centre, b, node));
    return sum;
}

static void add_mode(const flexy_state *state, fx_freedom *freedom, fx_twist mode) {
    for (int j = 0; j < freedom->count; j++)
        mode = twist_step(mode, -mass_product(state, freedom->centre, mode, freedom->mode[j]),
                          freedom->mode[j]);
    const double norm = sqrt(mass_product(state, freedom->centre, mode, mode));
    if (norm > 0)
        freedom->mode[freedom->count++] = twist_step((fx_twist){0}, 1 / norm, mode);
}

fx_freedom fx_find_freedom(const flexy_state *state, const bool *held) {
    const fx_grid *grid = fx_state_grid(state);
    fx_freedom freedom = {0};
    for (size_t node = 0; node < grid->nodes; node++)
        freedom.centre =
            vector_step(freedom.centre, grid->mass[node] / grid->total_mass, position(state, node));
    double gram[6][6] = {{0}}, strength[6], work[64];
    gather_conditions(state, held, freedom.centre, gram);
    if (LAPACKE_dsyev_work(LAPACK_COL_MAJOR, 'V', 'L', 6, (double *)gram, 6, strength, work, 64))
        return freedom;
    for (int j = 0; j < 6 && strength[j] <= 1e-13 * strength[5]; j++)
        add_mode(state, &freedom,
                 (fx_twist){vector_at(gram[j], 3, 0),
                            vector_scale(1 / grid->size, vector_at(gram[j], 3, 1))});
    return freedom;
}

int flexy_rigid_motions(const flexy_state *state) {
    fx_supports_mask(&state->model->supports, state->clock.epoch, state->scratch.held);
    return fx_find_freedom(state, state->scratch.held).count;
}

double fx_freedom_power(const flexy_state *state, const fx_freedom *freedom, int mode,
                        const double *f) {
    const fx_grid *grid = fx_state_grid(state);
    double power = 0;
    for (size_t node = 0; node < grid->nodes; node++)
        power += vector_dot(vector_at(f, grid->dim, node),
                            velocity(state, freedom->centre, freedom->mode[mode], node));
    return power;
}

void fx_freedom_split(const flexy_state *state, const fx_freedom *freedom, double *update,
                      double amount[6]) {
    const fx_grid *grid = fx_state_grid(state);
    for (int j = 0; j < freedom->count; j++) {
        amount[j] = 0;
        for (size_t node = 0; node < grid->nodes; node++)
            amount[j] += grid->mass[node] *
                         vector_dot(vector_at(update, grid->dim, node),
                                    velocity(state, freedom->centre, freedom->mode[j], node));
        for (size_t node = 0; node < grid->nodes; node++)
            vector_deposit(
                update, grid->dim, node,
                vector_scale(-amount[j], velocity(state, freedom->centre, freedom->mode[j], node)));
    }
}

void fx_freedom_move(flexy_state *state, const fx_freedom *freedom, const double amount[6]) {
    const fx_grid *grid = fx_state_grid(state);
    fx_twist twist = {0};
    for (int j = 0; j < freedom->count; j++)
        twist = twist_step(twist, amount[j], freedom->mode[j]);
    /* Following a twist for unit time moves each point by `path` times its velocity. */
    const double angle = vector_norm(twist.turn);
    tensor path = IDENTITY;
    if (!is_linear(state) && angle > 0) {
        const tensor K = tensor_spin(vector_scale(1 / angle, twist.turn));
        path = tensor_step(tensor_step(path, 2 * pow(sin(angle / 2), 2) / angle, K),
                           1 - sin(angle) / angle, tensor_mul(K, K));
    }
    for (size_t node = 0; node < grid->nodes; node++)
        vector_deposit(state->u, grid->dim, node,
                       tensor_apply(path, velocity(state, freedom->centre, twist, node)));
}
