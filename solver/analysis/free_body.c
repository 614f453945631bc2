#include "analysis/free_body.h"

#include "base/fail.h"
#include "math/array.h"

#include <stdio.h>

enum { MOST_SWINGS = 400 };

/* The directions along which some node of a piece is held, as orthonormal rows. Returns their
 * number. */
static int held_directions(const fx_newton *newton, const fx_piece *piece, tensor *axes) {
    const flexy_state *state = newton->state;
    const int dim = fx_state_mesh(state)->dim;
    int count = 0;
    for (size_t node = piece->first; node < piece->end && count < dim; node++) {
        const fx_rolling_node *rolling = fx_rolling_at(&state->model->supports.rollers, node);
        for (int k = rolling ? fx_held_axes(rolling, state->instant.epoch) : 0; k-- > 0;)
            count += fx_extend_axes(axes, count, tensor_row(rolling->axes, k));
        for (int i = 0; i < dim; i++)
            count += newton->constrained[node * (size_t)dim + (size_t)i] &&
                     fx_extend_axes(axes, count, vector_unit(i));
    }
    return count;
}

static double loads_on(const fx_mesh *mesh, const fx_piece *piece, const double *f, vector *net) {
    double total = 0;
    *net = (vector){{0}};
    for (size_t node = piece->first; node < piece->end; node++) {
        *net = vector_add(*net, vector_at(f, mesh->dim, node));
        total += vector_norm(vector_at(f, mesh->dim, node));
    }
    return total;
}

static flexy_status refuse_drift(const flexy_state *state, const fx_piece *piece, vector direction,
                                 double net, flexy_error *error) {
    const fx_mesh *mesh = fx_state_mesh(state);
    char body[160] = "the body", along[48];
    if (mesh->piece_count > 1)
        snprintf(body, sizeof body, "the mesh is in %zu pieces that share no nodes, and that at %s",
                 mesh->piece_count, fx_name_node(mesh, piece->first).text);
    const size_t axis = array_largest_at(3, direction.v);
    if (fabs(direction.v[axis]) > 1 - 1e-12)
        snprintf(along, sizeof along, "%c", "xyz"[axis]);
    else
        snprintf(along, sizeof along, "(%.3g, %.3g, %.3g)", direction.v[0], direction.v[1],
                 direction.v[2]);
    return FX_FAIL(
        error, FLEXY_NOT_CONVERGED,
        "%s is free to drift at t = %g: the loads sum to %.3g along %s, and no support holds %s",
        body, state->instant.time, net, along, along);
}

flexy_status fx_require_anchored(fx_newton *newton, flexy_error *error) {
    const flexy_state *state = newton->state;
    const fx_mesh *mesh = fx_state_mesh(state);
    fx_applied_loads(state, state->scratch.load_force);
    FX_EACH_PIECE(piece, mesh) {
        tensor axes = ZERO_TENSOR;
        vector net;
        const double total = loads_on(mesh, piece, state->scratch.load_force, &net);
        int count = held_directions(newton, piece, &axes);
        if (state->model->loads.has_contact && net.v[mesh->dim - 1] < 0)
            count += fx_extend_axes(&axes, count, vector_unit(mesh->dim - 1));
        for (int i = 0; i < mesh->dim; i++) {
            if (!fx_extend_axes(&axes, count, vector_unit(i)))
                continue;
            const vector free = tensor_row(axes, count++);
            if (fabs(vector_dot(net, free)) > 1e-10 * total)
                return refuse_drift(state, piece, free, vector_dot(net, free), error);
        }
    }
    return FLEXY_OK;
}

/* A piece that only a floor can hold up is first lowered on to it. */
static void lower_to_floor(const fx_newton *newton, const fx_piece *piece) {
    flexy_state *state = newton->state;
    const size_t dim = (size_t)fx_state_mesh(state)->dim;
    const double depth = fx_loads_contacts(&state->model->loads, fx_state_configuration(state),
                                           piece, state->scratch.constrained);
    tensor axes = ZERO_TENSOR;
    held_directions(newton, piece, &axes);
    if (depth > 0 || !isfinite(depth) || vector_norm(tensor_column(axes, (int)dim - 1)) > 1e-9)
        return;
    for (size_t node = piece->first; node < piece->end; node++)
        state->u[(node + 1) * dim - 1] +=
            depth - 1e-12 * piece->size; /* so that round-off leaves no gap */
}

static bool turns(const fx_piece *piece, fx_twist mode) {
    return vector_norm(mode.turn) * piece->size >= 1e-6 * vector_norm(mode.shift);
}

/* A piece that can swing is first turned, rigidly, downhill until its loads balance. Newton alone
 * could as well settle upside down. */
static void swing_into_balance(const fx_newton *newton, const fx_piece *piece, const double *f) {
    flexy_state *state = newton->state;
    const double total = loads_on(fx_state_mesh(state), piece, f, &(vector){{0}});
    for (int swing = 0; total > 0 && swing < MOST_SWINGS; swing++) {
        fx_rigid_modes rigid = fx_find_rigid_modes(state, piece, newton->constrained);
        double torque = 0;
        for (int j = 0; j < rigid.count; j++) {
            /* No load has an arm longer than the piece, so this step cannot overshoot. */
            const double turn = vector_norm(rigid.mode[j].turn);
            const double power = fx_rigid_power(state, &rigid, j, f);
            if (!turns(piece, rigid.mode[j]))
                continue;
            rigid.amount[j] = power / (turn * turn * total * piece->size * rigid.count);
            torque = fmax(torque, fabs(power) / turn);
        }
        if (torque <= 1e-9 * total * piece->size)
            return;
        fx_rigid_move(state, &rigid);
    }
}

bool fx_place_free_pieces(fx_newton *newton, bool *is_damped) {
    flexy_state *state = newton->state;
    const fx_loads *loads = &state->model->loads;
    const bool swings =
        !loads->has_contact && !loads->follows && state->model->discrete.method.alignment->turns;
    bool any = false;
    FX_EACH_PIECE(piece, fx_state_mesh(state)) {
        const fx_rigid_modes rigid = fx_find_rigid_modes(state, piece, newton->constrained);
        if (rigid.count == 0)
            continue;
        if (swings && !any)
            fx_applied_loads(state, state->scratch.load_force);
        any = true;
        for (int j = 0; j < rigid.count; j++)
            *is_damped |= loads->has_contact || turns(piece, rigid.mode[j]);
        if (loads->has_contact)
            lower_to_floor(newton, piece);
        else if (swings)
            swing_into_balance(newton, piece, state->scratch.load_force);
    }
    if (any && swings)
        flexy_state_set(state, NULL, NULL);
    return any;
}

int fx_find_free_modes(const fx_newton *newton) {
    const flexy_state *state = newton->state;
    const fx_mesh *mesh = fx_state_mesh(state);
    bool *constrained =
        memcpy(state->scratch.constrained, newton->constrained, mesh->dofs * sizeof(bool));
    fx_loads_contacts(&state->model->loads, fx_state_configuration(state),
                      &(fx_piece){0, mesh->nodes}, constrained);
    int count = 0;
    for (size_t k = 0; k < mesh->piece_count; k++)
        count +=
            (newton->rigid[k] = fx_find_rigid_modes(state, &mesh->pieces[k], constrained)).count;
    return count;
}

void fx_find_pushed_modes(const fx_newton *newton, const double *residual, double load) {
    for (fx_rigid_modes *rigid = newton->rigid;
         rigid < newton->rigid + fx_state_mesh(newton->state)->piece_count; rigid++)
        for (int j = 0; j < rigid->count; j++)
            rigid->is_pushed[j] =
                load > 0 && fabs(fx_rigid_power(newton->state, rigid, j, residual)) >
                                1e-11 * load / sqrt(rigid->piece->mass);
}

double fx_split_free_modes(const fx_newton *newton, double *update) {
    double farthest = 0;
    for (fx_rigid_modes *rigid = newton->rigid;
         rigid < newton->rigid + fx_state_mesh(newton->state)->piece_count; rigid++) {
        fx_rigid_split(newton->state, rigid, update);
        for (int j = 0; j < rigid->count; j++)
            rigid->amount[j] = rigid->is_pushed[j] ? rigid->amount[j] : 0;
        const double own = array_largest(6, rigid->amount) / sqrt(rigid->piece->mass);
        farthest = own <= farthest ? farthest : own;
    }
    return farthest;
}
