#include "analysis/rigid.h"

#include "math/array.h"
#include "math/rotation.h"

#include <lapacke.h>

static bool is_linear(const flexy_state *state) {
    return !state->model->discrete.method.alignment->turns;
}

static vector position(const flexy_state *state, size_t node) {
    const fx_mesh *mesh = fx_state_mesh(state);
    const vector X = vector_at(mesh->rest, mesh->dim, node);
    return is_linear(state) ? X : vector_add(X, vector_at(state->u, mesh->dim, node));
}

static vector velocity(const flexy_state *state, vector centre, fx_twist twist, size_t node) {
    return vector_add(twist.shift,
                      vector_cross(twist.turn, vector_sub(position(state, node), centre)));
}

static fx_twist twist_axpy(fx_twist a, double s, fx_twist b) {
    return (fx_twist){vector_axpy(a.shift, s, b.shift), vector_axpy(a.turn, s, b.turn)};
}

/* Adds the condition that a twist's shift and turn, dotted with these, sum to zero. */
static void add_condition(double gram[6][6], vector shift, vector turn) {
    const double row[6] = {shift.v[0], shift.v[1], shift.v[2], turn.v[0], turn.v[1], turn.v[2]};
    for (int i = 0; i < 6; i++)
        array_axpy(6, gram[i], row[i], row);
}

/* Turns are measured in radians times the piece's size. */
static void gather_conditions(const flexy_state *state, const bool *constrained,
                              const fx_rigid_modes *rigid, double gram[6][6]) {
    const fx_mesh *mesh = fx_state_mesh(state);
    const vector none = {{0}};
    for (size_t node = rigid->piece->first; node < rigid->piece->end; node++) {
        const vector arm =
            vector_scale(1 / rigid->piece->size, vector_sub(position(state, node), rigid->centre));
        for (int i = 0; i < mesh->dim; i++)
            if (constrained[node * (size_t)mesh->dim + (size_t)i])
                add_condition(gram, vector_unit(i), vector_cross(arm, vector_unit(i)));
        const fx_rolling_node *rolling = fx_rolling_at(&state->model->supports.rollers, node);
        for (int k = rolling ? fx_held_axes(rolling, state->instant.epoch) : 0; k-- > 0;)
            add_condition(gram, tensor_row(rolling->axes, k),
                          vector_cross(arm, tensor_row(rolling->axes, k)));
    }
    for (int a = 0; a < 3; a++) {
        const vector period = vector_scale(1 / mesh->size, mesh->period[a]);
        for (int i = 0; i < 3; i++)
            add_condition(gram, none, vector_cross(period, vector_unit(i)));
    }
    if (mesh->dim == 2) {
        add_condition(gram, vector_unit(2), none);
        add_condition(gram, none, vector_unit(0));
        add_condition(gram, none, vector_unit(1));
    }
}

static double mass_product(const flexy_state *state, const fx_rigid_modes *rigid, fx_twist a,
                           fx_twist b) {
    const fx_mesh *mesh = fx_state_mesh(state);
    double sum = 0;
    for (size_t node = rigid->piece->first; node < rigid->piece->end; node++)
        sum += mesh->mass[node] * vector_dot(velocity(state, rigid->centre, a, node),
                                             velocity(state, rigid->centre, b, node));
    return sum;
}

static void add_mode(const flexy_state *state, fx_rigid_modes *rigid, fx_twist mode) {
    for (int j = 0; j < rigid->count; j++)
        mode = twist_axpy(mode, -mass_product(state, rigid, mode, rigid->mode[j]), rigid->mode[j]);
    const double norm = sqrt(mass_product(state, rigid, mode, mode));
    if (norm > 0)
        rigid->mode[rigid->count++] = twist_axpy((fx_twist){0}, 1 / norm, mode);
}

fx_rigid_modes fx_find_rigid_modes(const flexy_state *state, const fx_piece *piece,
                                   const bool *constrained) {
    const fx_mesh *mesh = fx_state_mesh(state);
    fx_rigid_modes rigid = {piece};
    for (size_t node = piece->first; node < piece->end; node++)
        rigid.centre =
            vector_axpy(rigid.centre, mesh->mass[node] / piece->mass, position(state, node));
    double gram[6][6] = {{0}}, strength[6], work[64];
    gather_conditions(state, constrained, &rigid, gram);
    if (LAPACKE_dsyev_work(LAPACK_COL_MAJOR, 'V', 'L', 6, (double *)gram, 6, strength, work, 64))
        return rigid;
    for (int j = 0; j < 6 && strength[j] <= 1e-13 * strength[5]; j++)
        add_mode(state, &rigid,
                 (fx_twist){vector_at(gram[j], 3, 0),
                            vector_scale(1 / piece->size, vector_at(gram[j], 3, 1))});
    return rigid;
}

int fx_count_rigid_modes(const flexy_state *state, const bool *constrained) {
    int count = 0;
    FX_EACH_PIECE(piece, fx_state_mesh(state)) {
        count += fx_find_rigid_modes(state, piece, constrained).count;
    }
    return count;
}

int flexy_rigid_motions(const flexy_state *state) {
    fx_supports_mask(&state->model->supports, state->instant.epoch, state->scratch.constrained);
    return fx_count_rigid_modes(state, state->scratch.constrained);
}

vector fx_rigid_velocity(const flexy_state *state, const fx_rigid_modes *rigid, int mode,
                         size_t node) {
    return velocity(state, rigid->centre, rigid->mode[mode], node);
}

double fx_rigid_power(const flexy_state *state, const fx_rigid_modes *rigid, int mode,
                      const double *f) {
    const fx_mesh *mesh = fx_state_mesh(state);
    double power = 0;
    for (size_t node = rigid->piece->first; node < rigid->piece->end; node++)
        power += vector_dot(vector_at(f, mesh->dim, node),
                            velocity(state, rigid->centre, rigid->mode[mode], node));
    return power;
}

void fx_rigid_split(const flexy_state *state, fx_rigid_modes *rigid, double *update) {
    const fx_mesh *mesh = fx_state_mesh(state);
    for (int j = 0; j < rigid->count; j++) {
        rigid->amount[j] = 0;
        for (size_t node = rigid->piece->first; node < rigid->piece->end; node++)
            rigid->amount[j] +=
                mesh->mass[node] * vector_dot(vector_at(update, mesh->dim, node),
                                              velocity(state, rigid->centre, rigid->mode[j], node));
        for (size_t node = rigid->piece->first; node < rigid->piece->end; node++)
            vector_deposit(update, mesh->dim, node,
                           vector_scale(-rigid->amount[j],
                                        velocity(state, rigid->centre, rigid->mode[j], node)));
    }
}

void fx_rigid_move(flexy_state *state, const fx_rigid_modes *rigid) {
    const fx_mesh *mesh = fx_state_mesh(state);
    fx_twist twist = {0};
    for (int j = 0; j < rigid->count; j++)
        twist = twist_axpy(twist, rigid->amount[j], rigid->mode[j]);
    /* Following a twist for unit time moves each point by `path` times its velocity. */
    const double angle = vector_norm(twist.turn);
    tensor path = IDENTITY;
    if (!is_linear(state) && angle > 0) {
        const tensor K = tensor_spin(vector_scale(1 / angle, twist.turn));
        path = tensor_axpy(tensor_axpy(path, 2 * pow(sin(angle / 2), 2) / angle, K),
                           1 - sin(angle) / angle, tensor_mul(K, K));
    }
    for (size_t node = rigid->piece->first; node < rigid->piece->end; node++)
        vector_deposit(state->u, mesh->dim, node,
                       tensor_apply(path, velocity(state, rigid->centre, twist, node)));
}
