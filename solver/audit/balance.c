#include "audit/balance.h"

#include "audit/cuts.h"
#include "math/array.h"
#include "model/fields.h"

void fx_balance_begin(flexy_state *state) {
    fx_record *audit = &state->audit;
    audit->has_balance = false;
    audit->balance = (flexy_balance){
        .initial = NAN, .work = NAN, .kinetic = NAN, .dissipated = NAN, .energy_error = NAN};
    audit->force_scale = audit->load_scale = audit->strain_scale = audit->displacement_scale = 0;
    audit->force = audit->moment = audit->strain_noise = (fx_worst){0};
    memset(audit->drift, 0, sizeof audit->drift);
}

/* The force of a unit strain on the body's mean section. */
static double section_stiffness(const flexy_state *state) {
    const fx_mesh *mesh = fx_state_mesh(state);
    return fx_stiffest_modulus(state->model) * mesh->total_volume / mesh->size;
}

typedef struct {
    vector sum;
    double size; /* the sum of the nodes' lengths */
} resultant;

static void add_to(resultant *total, vector f) {
    total->sum = vector_add(total->sum, f);
    total->size += vector_norm(f);
}

static vector held_part(const flexy_state *state, size_t node, vector a) {
    return fx_held_part(&state->model->supports, state->instant.epoch, state->scratch.constrained,
                        node, a);
}

static void take_forces(flexy_state *state) {
    const flexy_model *model = state->model;
    const fx_mesh *mesh = fx_state_mesh(state);
    const fx_scratch *scratch = &state->scratch;
    const int dim = mesh->dim;
    resultant load = {{{0}}}, reaction = load, inertia = load;
    vector moment = {{0}};
    const vector origin = vector_at(mesh->rest, dim, 0), shift = vector_at(state->u, dim, 0);
    const double turns = model->discrete.method.alignment->turns;
    double *net = scratch->net_force, *loads = scratch->load_force;
    flexy_internal_force(state, net);
    flexy_load_force(state, loads);
    for (size_t node = 0; node < mesh->nodes; node++)
        add_to(&load, vector_at(loads, dim, node));
    array_axpy(mesh->dofs, net, 1, loads);
    fx_supports_mask(&model->supports, state->instant.epoch, scratch->constrained);
    bool is_moved = false;
    for (size_t node = 0; node < mesh->nodes; node++) {
        const vector f = vector_at(net, dim, node);
        /* What a node's net force does not owe to a support or to its inertia is left over. */
        const vector unbalanced = vector_sub(
            vector_at(loads, dim, node), state->instant.is_static ? held_part(state, node, f) : f);
        const vector u = vector_at(state->u, dim, node), moved = held_part(state, node, u);
        is_moved |= vector_dot(moved, moved) > 1e-24 * vector_dot(u, u);
        const vector arm = vector_axpy(vector_sub(vector_at(mesh->rest, dim, node), origin), turns,
                                       vector_sub(vector_at(state->u, dim, node), shift));
        moment = vector_add(moment, vector_cross(arm, unbalanced));
    }
    fx_periodic_sum(&model->discrete.mesh, dim, net);
    double *acceleration = scratch->load_force;
    fx_support_acceleration(state, acceleration);
    for (size_t node = 0; node < mesh->nodes; node++) {
        if (fx_master(&model->discrete.mesh, node) != node)
            continue;
        const vector f = vector_at(net, dim, node), taken = held_part(state, node, f);
        const vector driven = vector_scale(
            model->inertia[node], held_part(state, node, vector_at(acceleration, dim, node)));
        const vector constrained = vector_sub(driven, taken),
                     ma = state->instant.is_static ? driven : vector_add(constrained, f);
        add_to(&reaction, constrained);
        add_to(&inertia, ma);
    }

    fx_record *audit = &state->audit;
    vector_store(audit->balance.load, 3, 0, load.sum);
    vector_store(audit->balance.reaction, 3, 0, reaction.sum);
    vector_store(audit->balance.inertia, 3, 0, inertia.sum);
    /* A clamp's couple is many times its load, so reactions set the scale only if they drive. */
    audit->force_scale =
        fmax(audit->force_scale, load.size + inertia.size + is_moved * reaction.size);
    audit->load_scale = fmax(audit->load_scale, load.size);
    audit->displacement_scale =
        fmax(audit->displacement_scale, array_largest(mesh->dofs, state->u));
    /* Where nothing loads it, a body that is moved rigidly has only Newton's error for forces, and
     * keeps that error when it is moved back. */
    const double noise = section_stiffness(state) *
                         (10 * fx_strain_noise(state) +
                          (load.size > 0 ? 0 : 1e-9 * audit->displacement_scale / mesh->size));
    const double force = vector_norm(vector_sub(vector_add(load.sum, reaction.sum), inertia.sum));
    const double couple = mesh->master ? 0 : vector_norm(moment) / mesh->size;
    fx_note_worst(&audit->force, force > noise ? force : 0, state->instant.time);
    fx_note_worst(&audit->moment, couple > noise ? couple : 0, state->instant.time);
}

/* Plane stress only reduces lambda, which for some laws is exact at small strain alone. The laws
 * that the vector kernels hold are exact, and leave no tensors to look at. */
static void check_sheet(flexy_state *state) {
    enum { MOST_POINTS = 37 };
    const flexy_model *model = state->model;
    const fx_discretisation *discrete = &model->discrete;
    if (!model->problem.body.plane_stress)
        return;
    const fx_kinematics *now = &state->scratch.now;
    double whole = 0, missed = 0;
    fx_worst worst = {0};
    size_t where = 0;
    for (size_t p = 0; p < discrete->points.count; p += 1 + discrete->points.count / MOST_POINTS) {
        const fx_material *own = &discrete->materials[fx_point_material(discrete, p)];
        if (!fx_built_in_law(own->law) || own->formula == FX_HOOKE || own->formula == FX_STVK)
            continue;
        if (!state->scratch.has_kinematics)
            fx_update_kinematics(state);
        tensor P;
        own->law->stress(&own->moduli, (const double *)&now->H[p], (const double *)&now->R[p],
                         (double *)&P);
        P.m[2][2] = 0;
        const tensor gap = tensor_sub(P, fx_sheet_of(model, own, now->H[p], now->R[p]).P);
        whole += discrete->point_volume[p] * tensor_dot(P, P);
        missed += discrete->point_volume[p] * tensor_dot(gap, gap);
        where = tensor_dot(gap, gap) > worst.size ? p : where;
        fx_note_worst(&worst, tensor_dot(gap, gap), 0);
    }
    const double least = pow(1e-4 * fx_softest_modulus(model), 2); /* under which it is round-off */
    if (missed > FX_WARNING_LEVEL * FX_WARNING_LEVEL * whole && worst.size > least)
        flexy_warn(state, "plane-stress", state->instant.time,
                   "in plane stress the law %s is a 2D one, whose stress at t = %.6g is %.3g%% off "
                   "that of a thin sheet of the 3D material, most of all at %s; model the sheet in "
                   "3D, with one cell across it",
                   discrete->materials[fx_point_material(discrete, where)].law->name,
                   state->instant.time, 100 * sqrt(missed / whole),
                   fx_name_scheme_point(discrete, where).text);
}

void fx_balance_take(flexy_state *state, fx_strain strain) {
    const fx_discretisation *discrete = &state->model->discrete;
    const double time = state->instant.time;
    fx_record *audit = &state->audit;
    if (discrete->method.alignment->turns && strain.least_volume <= 0)
        flexy_warn(state, "inverted", time,
                   "the body is turned inside out at %s at t = %.6g, where its volume is %.3g "
                   "times that at rest; lower the load, or use the law neo-hookean, which resists "
                   "that",
                   fx_name_scheme_point(discrete, strain.least_point).text, time,
                   strain.least_volume);
    check_sheet(state);
    take_forces(state);
    audit->has_balance = true;
    audit->balance.time = time;
    audit->balance.stored = strain.energy + fx_loads_energy(&state->model->loads, FX_CONTACT,
                                                            fx_state_configuration(state));
    const double stiffness = section_stiffness(state);
    audit->strain_scale =
        fmax(audit->strain_scale,
             fmax(audit->load_scale / stiffness,
                  sqrt(2 * fabs(strain.energy) / (stiffness * discrete->mesh.size))));
    fx_note_worst(&audit->strain_noise, fx_strain_noise(state), time);
}

void fx_balance_judge(flexy_state *state) {
    fx_warn_of_cut_cells(state);
    fx_record *audit = &state->audit;
    flexy_balance *balance = &audit->balance;
    const bool is_driven = audit->force_scale > 0; /* or else it has only relaxed from a guess */
    balance->force_error = is_driven ? audit->force.size / audit->force_scale : 0;
    balance->moment_error = is_driven ? audit->moment.size / audit->force_scale : 0;
    const bool is_force = balance->force_error >= balance->moment_error;
    const double error = is_force ? balance->force_error : balance->moment_error;
    const double time = (is_force ? audit->force : audit->moment).time;
    if (error > FX_WARNING_LEVEL)
        flexy_warn(state, "balance", time,
                   "the %s of loads, reactions and inertia are out of balance by %.3g%% over the "
                   "whole body at t = %.6g; %s",
                   is_force ? "forces" : "moments", 100 * error, time,
                   fx_model_keeps_balances(state->model)
                       ? "tighten analysis.tolerance"
                       : "this method need not keep that balance: use variational with local "
                         "alignment, or refine the grid");
    const fx_worst noise = audit->strain_noise;
    if (audit->load_scale > 0 && noise.size > FX_WARNING_LEVEL * audit->strain_scale)
        flexy_warn(state, "round-off", noise.time,
                   "round-off in the displacement makes strains of %.1e throughout the body at "
                   "t = %.6g, beside true ones of about %.1e, so stresses and reactions are "
                   "unreliable; take out the rigid motion, or scale the loads up",
                   noise.size, noise.time, audit->strain_scale);
}
