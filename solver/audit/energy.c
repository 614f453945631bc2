/* The integrator sums the power of all that varies; steady loads and a steady floor have
 * potentials. What damping takes is not measured apart: it is the internal force's work, less what
 * was stored, and it must never fall. */
#include "audit/energy.h"

#include "base/fail.h"
#include "math/array.h"

/* A look costs about as much as five forces. */
enum { FORCES_A_LOOK = 200 };

static double floor_energy(const flexy_state *state) {
    return fx_loads_energy(&state->model->loads, FX_CONTACT | FX_CONSERVATIVE,
                           fx_state_configuration(state));
}

/* But for the offset. The supports give the nodes that they hold all of their kinetic energy. */
static double known_work(const fx_energy_audit *audit) {
    const flexy_state *state = audit->state;
    const flexy_model *model = state->model;
    return audit->work[FX_EXTERNAL] -
           fx_loads_energy(&model->loads, FX_APPLIED | FX_CONSERVATIVE,
                           fx_state_configuration(state)) +
           (model->supports.moving ? fx_kinetic_energy(state, audit->constrained) : 0);
}

static fx_energy_mark mark(const fx_energy_audit *audit) {
    flexy_state *state = audit->state;
    const bool is_at_rest = array_largest(fx_state_mesh(state)->dofs, state->u) == 0;
    const double elastic = is_at_rest ? 0 : fx_measure_strain(state).energy;
    return (fx_energy_mark){fx_kinetic_energy(state, NULL) + floor_energy(state), elastic,
                            known_work(audit)};
}

/* A plug-in's law may have no energy. */
static double or_zero(double energy) {
    return isnan(energy) ? 0 : energy;
}

void fx_energy_begin(fx_energy_audit *audit) {
    fx_balance_begin(audit->state);
    const fx_energy_mark first = mark(audit);
    audit->first_elastic = first.elastic;
    audit->initial = first.energy + or_zero(first.elastic);
    audit->scale = audit->initial;
    audit->offset = -first.known_work;
    audit->due = audit->state->work.forces + FORCES_A_LOOK;
}

fx_energy_mark fx_energy_before_jump(fx_energy_audit *audit) {
    return mark(audit);
}

void fx_energy_after_jump(fx_energy_audit *audit, fx_energy_mark before, bool has_moved) {
    const fx_energy_mark after = mark(audit);
    const double strained = or_zero(after.elastic - before.elastic);
    audit->offset += after.energy - before.energy + strained + before.known_work - after.known_work;
    audit->unstored += strained;
    if (has_moved)
        fx_note_worst(&audit->jump_energy, strained, audit->state->instant.time);
}

static flexy_status look(fx_energy_audit *audit, double work, flexy_error *error) {
    flexy_state *state = audit->state;
    const flexy_model *model = state->model;
    const fx_strain strain = fx_measure_strain(state);
    const double kinetic = fx_kinetic_energy(state, NULL), elastic = or_zero(strain.energy);
    if (!isfinite(kinetic + elastic + work))
        return FX_FAIL(error, FLEXY_NOT_FINITE,
                       "the energy stops being finite by t = %.6g; a shorter step may help",
                       state->instant.time);
    fx_balance_take(state, strain);
    flexy_balance *balance = &state->audit.balance;
    balance->initial = audit->initial;
    balance->work = work;
    balance->kinetic = kinetic;
    balance->stored = elastic + floor_energy(state);
    balance->dissipated = !fx_model_dissipates(model)
                              ? 0
                              : audit->unstored - audit->work[FX_INTERNAL] -
                                    (elastic - or_zero(audit->first_elastic));
    const double total = kinetic + balance->stored;
    double gain = total + balance->dissipated - audit->initial - work;
    if (!model->has_timed_modulus && !isnan(strain.energy)) {
        audit->most_dissipated = fmax(audit->most_dissipated, balance->dissipated);
        const double returned = audit->most_dissipated - balance->dissipated;
        gain = returned > fabs(gain) ? returned : gain;
    }
    audit->scale = fmax(audit->scale, total);
    const double noise = fx_stiffest_modulus(model) * model->discrete.mesh.total_volume *
                         pow(100 * fx_strain_noise(state), 2);
    if (fabs(gain) > fmax(noise, audit->error.size)) {
        audit->error = (fx_worst){fabs(gain), state->instant.time};
        audit->is_gain = gain > 0;
    }
    return FLEXY_OK;
}

flexy_status fx_energy_follow(fx_energy_audit *audit, bool is_last, flexy_error *error) {
    const flexy_work *done = &audit->state->work;
    audit->scale = fmax(audit->scale, fabs(audit->work[FX_EXTERNAL]));
    if (done->forces < audit->due && !is_last)
        return FLEXY_OK;
    audit->due = done->forces + FORCES_A_LOOK;
    const double work = audit->offset + known_work(audit);
    audit->scale = fmax(audit->scale, fabs(work));
    return look(audit, work, error);
}

static const char *remedy(const fx_energy_audit *audit, const flexy_dynamic_options *options) {
    if (!fx_model_keeps_balances(audit->state->model))
        return "this method need not keep energy: use variational with local alignment";
    if (options->integrator->order == 1)
        return options->step > 0 ? "shorten the step, or use midpoint or rk45"
                                 : "tighten analysis.tolerance, or use midpoint or rk45";
    return options->step > 0 ? "shorten the step, or leave it to adapt"
                             : "tighten analysis.tolerance";
}

void fx_energy_judge(const fx_energy_audit *audit, const flexy_dynamic_options *options) {
    flexy_state *state = audit->state;
    const fx_worst error = audit->error, jump_energy = audit->jump_energy;
    state->audit.balance.energy_error = error.size > 0 ? error.size / audit->scale : 0;
    if (jump_energy.size > FX_WARNING_LEVEL * audit->scale)
        flexy_warn(state, "support", jump_energy.time,
                   "a support jumps at t = %.6g, and tears its nodes from their neighbours with an "
                   "energy of %.3g, which depends on the grid; ramp its move, or give an initial "
                   "position that agrees with it",
                   jump_energy.time, jump_energy.size);
    if (error.size > FX_WARNING_LEVEL * audit->scale)
        flexy_warn(state, "energy", error.time,
                   "energy was %s: by t = %.6g the body has %.3g %s than its loads and damping "
                   "account for, which is %.3g%% of the most that it had or was given; %s",
                   audit->is_gain ? "created" : "lost", error.time, error.size,
                   audit->is_gain ? "more" : "less", 100 * error.size / audit->scale,
                   remedy(audit, options));
    fx_balance_judge(state);
}
