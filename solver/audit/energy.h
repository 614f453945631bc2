/* The balance of energy over a motion. */
#ifndef FX_ENERGY_H
#define FX_ENERGY_H

#include "audit/balance.h"
#include "flexy/solve.h"

typedef struct {
    flexy_state *state;
    const bool *constrained;
    const double *work; /* the integrals of fx_power, in the integrator's own vector */
    double initial, first_elastic;
    double offset;                 /* of the work, from the start and from jumps */
    double unstored;               /* by jumps, of the internal force's work */
    double most_dissipated, scale; /* so far */
    fx_worst error, jump_energy;
    bool is_gain; /* that error */
    uint64_t due; /* the count of forces at which to look again */
} fx_energy_audit;

/* Takes the state as the initial one. Fill in the first three members. */
void fx_energy_begin(fx_energy_audit *audit);

/* Call it after each step, and with `is_last` at the end. Fails if the energy is not finite. */
flexy_status fx_energy_follow(fx_energy_audit *audit, bool is_last, flexy_error *error);

/* Around a sudden change of the supports or the modulus, whose work is the change of energy. */
typedef struct {
    double energy, elastic, known_work;
} fx_energy_mark;

fx_energy_mark fx_energy_before_jump(fx_energy_audit *audit);
void fx_energy_after_jump(fx_energy_audit *audit, fx_energy_mark before, bool has_moved);

/* Warns of what the whole motion showed. */
void fx_energy_judge(const fx_energy_audit *audit, const flexy_dynamic_options *options);

#endif
