#include "model/plugin_law.h"

#include "align/align.h"
#include "math/array.h"

#include <stdlib.h>

static bool is_finite(const double *A) {
    return isfinite(array_largest(9, A));
}

/* Returns the moduli as the law itself is handed them. */
static flexy_moduli enter(const flexy_moduli *moduli, flexy_callback callback) {
    const fx_law_wrapper *wrapper = moduli->state;
    flexy_moduli own = *moduli;
    own.parameters = wrapper->started.parameters;
    own.state = wrapper->started.state;
    fx_enter_plugin(wrapper->own->name, callback);
    return own;
}

static void leave(const double *H, size_t count, const double *answer) {
    fx_leave_plugin(isfinite(array_largest(count, answer))
                        ? FLEXY_FINITE
                        : fx_nan_at(tensor_shift(tensor_load(H), 1)));
}

/* A variation is linear, so a table holds it along each entry of H, and then along each spin. */
static size_t entries_in(int dim) {
    return dim == 2 ? 4 : 9;
}

static size_t directions_in(int dim) {
    return dim == 2 ? 5 : 12;
}

static tensor unit_entry(int dim, size_t d) {
    return tensor_outer(vector_unit((int)d / dim), vector_unit((int)d % dim));
}

static tensor unit_spin(int dim, size_t d, tensor R) {
    return tensor_mul(R, tensor_spin(vector_unit(2 - (int)(d - entries_in(dim)))));
}

static void stresses(const flexy_moduli *moduli, const tensor *H, const tensor *R, double *P) {
    const fx_law_wrapper *wrapper = moduli->state;
    const flexy_moduli own = enter(moduli, FLEXY_CALL_STRESS);
    wrapper->own->traits.arrays->stress(&own, wrapper->batch.count, (const double *)H,
                                        (const double *)R, P);
    fx_leave_plugin(FLEXY_FINITE); /* each point is judged as it is asked for */
}

/* At all the batch's points, along direction d. */
static void vary_stresses(const flexy_moduli *moduli, size_t d, double *dP) {
    const fx_law_wrapper *wrapper = moduli->state;
    const fx_batch *all = &wrapper->batch;
    const size_t count = all->count;
    const bool spins = d >= entries_in(moduli->dim);
    tensor *change = all->spare, *zero = change + count, *moved = zero + count;
    for (size_t p = 0; p < count; p++) {
        change[p] = spins ? unit_spin(moduli->dim, d, all->R[p]) : unit_entry(moduli->dim, d);
        zero[p] = ZERO_TENSOR;
    }
    if (wrapper->own->variation) {
        const flexy_moduli own = enter(moduli, FLEXY_CALL_VARIATION);
        wrapper->own->traits.arrays->variation(
            &own, count, (const double *)all->H, (const double *)all->R,
            (const double *)(spins ? zero : change), (const double *)(spins ? change : zero), dP);
        fx_leave_plugin(FLEXY_FINITE);
        return;
    }
    const double h = fx_difference_step(wrapper->own->traits.accuracy);
    double *behind = (double *)(moved + count);
    for (int side = -1; side <= 1; side += 2) {
        for (size_t p = 0; p < count; p++)
            moved[p] = tensor_axpy((spins ? all->R : all->H)[p], side * h, change[p]);
        stresses(moduli, spins ? all->H : moved, spins ? moved : all->R, side < 0 ? behind : dP);
    }
    array_axpy(9 * count, dP, -1, behind);
    array_scale(9 * count, dP, 0.5 / h);
}

/* The same for the rotation: fx_differenced_turn, on arrays. */
static void vary_rotations(const flexy_moduli *moduli, size_t d, tensor *dR) {
    const fx_law_wrapper *wrapper = moduli->state;
    const flexy_method *method = wrapper->turning;
    const fx_batch *all = &wrapper->batch;
    const size_t count = all->count;
    const double h = fx_difference_step(method->rotation->traits.accuracy);
    tensor *F = all->spare, *R = F + 2 * count;
    for (size_t p = 0; p < 2 * count; p++) {
        F[p] =
            tensor_axpy(tensor_shift(all->H[p / 2], 1), p % 2 ? -h : h, unit_entry(moduli->dim, d));
        R[p] = all->R[p / 2];
    }
    method->rotation->extract(moduli->dim, 2 * count, (const double *)F, (double *)R, method);
    for (size_t p = 0; p < count; p++) {
        const tensor spin = tensor_tmul(all->R[p], tensor_sub(R[2 * p], R[2 * p + 1]));
        dR[p] = tensor_scale(0.5 / h, tensor_mul(all->R[p], tensor_sub(spin, tensor_sym(spin))));
    }
}

static double *tabulate(const flexy_moduli *moduli, fx_table kind) {
    const fx_law_wrapper *wrapper = moduli->state;
    const fx_batch *all = &wrapper->batch;
    const size_t directions = kind == FX_VARIATIONS ? directions_in(moduli->dim)
                              : kind == FX_TURNS    ? entries_in(moduli->dim)
                                                    : 1;
    double *table = calloc(9 * directions * all->count, sizeof *table);
    for (size_t d = 0; table && d < directions; d++) {
        double *values = table + 9 * d * all->count;
        if (kind == FX_VARIATIONS) {
            vary_stresses(moduli, d, values);
        } else if (kind == FX_TURNS) {
            vary_rotations(moduli, d, (tensor *)values);
        } else if (kind == FX_STRESSES) {
            stresses(moduli, all->H, all->R, values);
        } else {
            const flexy_moduli own = enter(moduli, FLEXY_CALL_ENERGY);
            wrapper->own->traits.arrays->energy(&own, all->count, (const double *)all->H,
                                                (const double *)all->R, values);
            fx_leave_plugin(FLEXY_FINITE);
        }
    }
    return table;
}

/* The point's first entry in that table. NULL if the point must be asked for by itself. */
static const double *look_up(const flexy_moduli *moduli, fx_table kind, const double *H,
                             const double *R) {
    fx_law_wrapper *wrapper = moduli->state;
    const flexy_traits *traits =
        kind == FX_TURNS ? &wrapper->turning->rotation->traits : &wrapper->own->traits;
    size_t point;
    if (!traits->arrays || !fx_batch_find(&wrapper->batch, H, R, &point))
        return NULL;
    double **table = &wrapper->batch.tables[kind];
    if (!*table)
        *table = tabulate(moduli, kind);
    return *table ? *table + (kind == FX_ENERGIES ? 1 : 9) * point : NULL;
}

static tensor combine(const flexy_moduli *moduli, const double *known, size_t directions,
                      const double *R, const double *dH, tensor dR) {
    const size_t stride = 9 * ((const fx_law_wrapper *)moduli->state)->batch.count;
    const int dim = moduli->dim;
    tensor sum = ZERO_TENSOR;
    for (size_t d = 0; d < directions; d++) {
        const double amount = d < entries_in(dim)
                                  ? dH[3 * ((int)d / dim) + (int)d % dim]
                                  : tensor_dot(unit_spin(dim, d, tensor_load(R)), dR) / 2;
        sum = tensor_axpy(sum, amount, tensor_load(known + d * stride));
    }
    return sum;
}

static double wrapped_energy(const flexy_moduli *moduli, const double *H, const double *R) {
    const flexy_law *law = ((const fx_law_wrapper *)moduli->state)->own;
    if (!law->energy || !is_finite(H) || !is_finite(R))
        return NAN;
    const double *known = look_up(moduli, FX_ENERGIES, H, R);
    const flexy_moduli own = enter(moduli, FLEXY_CALL_ENERGY);
    const double W = known ? *known : law->energy(&own, H, R);
    leave(H, 1, &W);
    return W;
}

static void wrapped_stress(const flexy_moduli *moduli, const double *H, const double *R,
                           double *P) {
    if (!is_finite(H) || !is_finite(R)) {
        tensor_store(P, tensor_scale(NAN, IDENTITY));
        return;
    }
    const double *known = look_up(moduli, FX_STRESSES, H, R);
    const flexy_moduli own = enter(moduli, FLEXY_CALL_STRESS);
    tensor_store(P, known ? tensor_load(known) : ZERO_TENSOR);
    if (!known)
        ((const fx_law_wrapper *)moduli->state)->own->stress(&own, H, R, P);
    leave(H, 9, P);
}

static tensor differenced_stress(const flexy_moduli *moduli, tensor H, tensor R, tensor dH,
                                 tensor dR) {
    const double size = sqrt(tensor_dot(dH, dH) + tensor_dot(dR, dR));
    if (size == 0)
        return ZERO_TENSOR;
    const double h =
        fx_difference_step(((const fx_law_wrapper *)moduli->state)->own->traits.accuracy) / size;
    tensor P[2];
    for (int side = 0; side < 2; side++) {
        const tensor moved = tensor_axpy(H, side ? h : -h, dH),
                     turned = tensor_axpy(R, side ? h : -h, dR);
        wrapped_stress(moduli, (const double *)&moved, (const double *)&turned, (double *)&P[side]);
    }
    return tensor_scale(0.5 / h, tensor_sub(P[1], P[0]));
}

static tensor differenced_turn(const flexy_moduli *moduli, const double *H, const double *R,
                               const double *dH) {
    const double *known = look_up(moduli, FX_TURNS, H, R);
    return known
               ? combine(moduli, known, entries_in(moduli->dim), R, dH, ZERO_TENSOR)
               : fx_differenced_turn(moduli->dim, ((const fx_law_wrapper *)moduli->state)->turning,
                                     tensor_shift(tensor_load(H), 1), tensor_load(R),
                                     tensor_load(dH));
}

static void wrapped_variation(const flexy_moduli *moduli, const double *H, const double *R,
                              const double *dH, const double *dR, double *dP) {
    const fx_law_wrapper *wrapper = moduli->state;
    const flexy_law *law = wrapper->own;
    const tensor turn = wrapper->turning ? differenced_turn(moduli, H, R, dH) : tensor_load(dR);
    if (!is_finite(H) || !is_finite(R) || !is_finite((const double *)&turn)) {
        tensor_store(dP, tensor_scale(NAN, IDENTITY));
        return;
    }
    const double *known = look_up(moduli, FX_VARIATIONS, H, R);
    if (!known && !law->variation) {
        tensor_store(
            dP, differenced_stress(moduli, tensor_load(H), tensor_load(R), tensor_load(dH), turn));
        return;
    }
    const flexy_moduli own =
        enter(moduli, law->variation ? FLEXY_CALL_VARIATION : FLEXY_CALL_STRESS);
    tensor_store(dP, known ? combine(moduli, known, directions_in(moduli->dim), R, dH, turn)
                           : ZERO_TENSOR);
    if (!known)
        law->variation(&own, H, R, dH, (const double *)&turn, dP);
    leave(H, 9, dP);
}

void fx_wrap_law(fx_law_wrapper *wrapper) {
    wrapper->law = *wrapper->own;
    wrapper->law.energy = wrapped_energy;
    wrapper->law.stress = wrapped_stress;
    wrapper->law.variation = wrapped_variation;
}

bool fx_wrapper_takes_arrays(const fx_law_wrapper *wrapper) {
    return wrapper->own && (wrapper->own->traits.arrays ||
                            (wrapper->turning && wrapper->turning->rotation->traits.arrays));
}
