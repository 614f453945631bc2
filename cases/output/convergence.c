#include "cases/output/convergence.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_roots.h>
#include <math.h>
#include <stdbool.h>

static const double WILDEST_ORDER = 60;

const char *behaviour_name(behaviour kind) {
    static const char *const names[] = {"monotone", "oscillating", "diverging",
                                        "stalled",  "round-off",   "undetermined"};
    return names[kind];
}

static behaviour trend(double order) {
    return order > STALLED_ORDER ? MONOTONE : order >= -STALLED_ORDER ? STALLED : DIVERGING;
}

static bool all_finite(size_t levels, const double *value) {
    for (size_t level = 0; level < levels; level++)
        if (!isfinite(value[level]))
            return false;
    return true;
}

static double pair_order(const double *h, const double *error, size_t finer) {
    return log(fabs(error[finer - 1] / error[finer])) / log(h[finer - 1] / h[finer]);
}

convergence converge_to_zero(size_t levels, const double *h, const double *error,
                             double round_off) {
    if (!all_finite(levels, error))
        return (convergence){DIVERGING, NAN, NAN, NAN};
    while (levels > 0 && fabs(error[levels - 1]) <= round_off)
        levels--;
    if (levels < 2)
        return (convergence){ROUND_OFF, NAN, NAN, NAN};
    const size_t last = levels - 1;
    convergence found = {.order = pair_order(h, error, last), .extrapolated = NAN, .gci = NAN};
    found.behaviour = trend(found.order);
    const bool has_just_risen = last >= 2 && trend(pair_order(h, error, last - 1)) == DIVERGING;
    if (found.behaviour == MONOTONE && (has_just_risen || error[last] * error[last - 1] < 0))
        found.behaviour = OSCILLATING;
    return found;
}

typedef struct {
    double log_coarse_ratio, log_fine_ratio, log_change_ratio;
    bool swings;
} triple;

/* log |exp(x) - 1|, less log |x|, which neither overflows nor is singular at 0. */
static double log_growth(double x) {
    return x == 0 ? 0 : fmax(x, 0) + log(-expm1(-fabs(x)) / fabs(x));
}

/* Zero at the p for which value = limit + C h^p passes through all three levels; or, if they
 * swing, the same with C of alternating sign. */
static double mismatch(double p, void *context) {
    const triple *three = context;
    const double a = three->log_coarse_ratio, b = three->log_fine_ratio;
    if (three->swings)
        return log1p(exp(p * a)) - log1p(exp(-p * b)) - three->log_change_ratio;
    return log(a / b) + log_growth(p * a) - log_growth(-p * b) - three->log_change_ratio;
}

static double triple_order(triple three) {
    if (mismatch(WILDEST_ORDER, &three) <= 0)
        return WILDEST_ORDER;
    if (mismatch(-WILDEST_ORDER, &three) >= 0)
        return -WILDEST_ORDER;
    gsl_root_fsolver *solver = gsl_root_fsolver_alloc(gsl_root_fsolver_brent);
    if (!solver)
        return NAN;
    gsl_function function = {mismatch, &three};
    gsl_root_fsolver_set(solver, &function, -WILDEST_ORDER, WILDEST_ORDER);
    for (int i = 0; i < 200 && solver->x_upper - solver->x_lower > 1e-13; i++)
        gsl_root_fsolver_iterate(solver);
    const double order = gsl_root_fsolver_root(solver);
    gsl_root_fsolver_free(solver);
    return order;
}

double swing_order(const double *h, const double *value) {
    return triple_order((triple){log(h[0] / h[1]), log(h[1] / h[2]),
                                 log(fabs((value[1] - value[0]) / (value[2] - value[1]))), true});
}

convergence converge_to_limit(size_t levels, const double *h, const double *value,
                              double round_off) {
    if (levels < 3 || !all_finite(levels, value))
        return (convergence){DIVERGING, NAN, NAN, NAN};
    const double finest = value[levels - 1];
    size_t last = levels - 1;
    while (last > 0 && fabs(value[last] - value[last - 1]) <= round_off)
        last--;
    const bool has_settled = last < levels - 1;
    if (last < 2)
        return (convergence){ROUND_OFF, NAN, finest, 0};

    const double coarse = value[last - 1] - value[last - 2], fine = value[last] - value[last - 1];
    const double ratio = h[last - 1] / h[last];
    convergence found = {.extrapolated = has_settled ? finest : NAN, .gci = has_settled ? 0 : NAN};
    found.order = triple_order(
        (triple){log(h[last - 2] / h[last - 1]), log(ratio), log(fabs(coarse / fine))});
    found.behaviour = coarse * fine < 0 ? OSCILLATING : trend(found.order);
    if (has_settled && found.behaviour != MONOTONE)
        return (convergence){ROUND_OFF, NAN, finest, 0};
    if (found.behaviour == MONOTONE && !has_settled) {
        const double correction = fine / (pow(ratio, found.order) - 1);
        found.extrapolated = finest + correction;
        found.gci = SAFETY_FACTOR * fabs(correction / finest);
    }
    return found;
}
