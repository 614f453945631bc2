#include "cases/output/estimate.h"

#include <math.h>

/* Roache's and Eça and Hoekstra's factor, where the order is assumed and not confirmed. */
static const double CAUTIOUS_FACTOR = 3;

/* Where three levels agree with the formal order, which they may do by chance. */
static const double UNCONFIRMED_FACTOR = 2;

/* How far an order may lie from the formal one, and from that of the levels before. */
static const double ORDER_MATCH = 0.1, ORDER_DRIFT = 0.25;

/* Levels closer than the first differ by little but noise. Celik et al. ask for the second. */
static const double CLOSE_RATIO = 1.1, AMPLE_RATIO = 1.3;

static const formal_order ASSUMED_ORDER = {2, 3};

enum { WINDOW = 4 }; /* no more levels bear on an estimate */

static double ratio_at(const refinement *of, size_t level) {
    return of->h[level - 1] / of->h[level];
}

static double change_at(const refinement *of, size_t level) {
    return of->value[level] - of->value[level - 1];
}

static convergence converge(const refinement *of, size_t count) {
    return of->is_error ? converge_to_zero(count, of->h, of->value, of->noise)
                        : converge_to_limit(count, of->h, of->value, of->noise);
}

/* The order with the finest level left out, if those levels are monotone; otherwise NaN. */
static double earlier_order(const refinement *of) {
    if (of->count <= (of->is_error ? 2 : 3))
        return NAN;
    const convergence before = converge(of, of->count - 1);
    return before.behaviour == MONOTONE ? before.order : NAN;
}

static bool is_near(double order, double other, double share) {
    return fabs(order - other) <= share * other;
}

static bool is_steady(const refinement *of, double order) {
    return is_near(earlier_order(of), order, ORDER_MATCH);
}

/* The order holds from one level to the next, as it does at a singularity too; or it is the formal
 * one, and the levels before do not contradict it. */
static bool is_asymptotic(const refinement *of, convergence found) {
    if (found.behaviour != MONOTONE || of->count < 3 || ratio_at(of, of->count - 1) < CLOSE_RATIO)
        return false;
    const double p = found.order;
    const bool is_formal =
        isnan(of->formal.least)
            ? is_near(p, 1, ORDER_MATCH) || is_near(p, 2, ORDER_MATCH)
            : p >= (1 - ORDER_MATCH) * of->formal.least && p <= (1 + ORDER_MATCH) * of->formal.most;
    const bool has_earlier = of->count > (of->is_error ? 2 : 3);
    return is_steady(of, p) ||
           (is_formal && (!has_earlier || is_near(earlier_order(of), p, ORDER_DRIFT)));
}

/* The sum of the changes that would follow this one, if they fell at that order. */
static double remainder_after(double change, double ratio, double order) {
    return change / (pow(ratio, order) - 1);
}

/* A change as it would be between levels amply far apart. */
static double widened(double change, double ratio) {
    return change / fmin(1, (ratio - 1) / (AMPLE_RATIO - 1));
}

static double band_of_two(const refinement *of) {
    if (fabs(of->value[1]) > 2 * fabs(of->value[0])) /* as when a grid locks */
        return INFINITY;
    return CAUTIOUS_FACTOR * remainder_after(fabs(change_at(of, 1)) + 2 * of->rounding,
                                             ratio_at(of, 1), fmin(of->formal.least, 1));
}

/* Changes that do not fall bound nothing, unless an earlier one dwarfs them. */
static double band_of_range(const refinement *of) {
    const size_t last = of->count - 1;
    if (last < 3 || fabs(change_at(of, last)) >= 0.5 * fabs(change_at(of, last - 2)))
        return INFINITY;
    double low = INFINITY, high = -INFINITY;
    for (size_t level = last - 3; level <= last; level++) {
        low = fmin(low, of->value[level]);
        high = fmax(high, of->value[level]);
    }
    return CAUTIOUS_FACTOR * widened(high - low, ratio_at(of, last));
}

static double band(const refinement *of, const estimate *judged) {
    const size_t last = of->count - 1;
    const formal_order formal = isnan(of->formal.least) ? ASSUMED_ORDER : of->formal;
    const double p = judged->found.order, ratio = ratio_at(of, last),
                 seen = fabs(change_at(of, last)) + 2 * of->rounding;
    if (judged->is_asymptotic) {
        const double order = fmin(fmin(p, earlier_order(of)), is_steady(of, p) ? p : formal.least);
        return (of->count > 3 ? SAFETY_FACTOR : UNCONFIRMED_FACTOR) *
               remainder_after(seen, ratio, order);
    }
    if (judged->found.behaviour == STALLED || judged->found.behaviour == DIVERGING)
        return band_of_range(of);
    /* The last change may be small by chance, so it is at least what the one before predicts. */
    const double predicted =
        remainder_after(fabs(change_at(of, last - 1)), ratio_at(of, last - 1), formal.least) *
        (1 - pow(ratio, -formal.least));
    const double change = fmax(seen, predicted);
    if (judged->found.behaviour == OSCILLATING)
        return CAUTIOUS_FACTOR * widened(change, ratio);
    /* An order far above the formal one is two errors that cancel. */
    const double order = p > formal.most + 1 ? 1 : fmin(fmin(p, formal.least), 2);
    return CAUTIOUS_FACTOR * remainder_after(change, ratio, order);
}

static void extrapolate_swings(const refinement *of, convergence *found) {
    const size_t last = of->count - 1;
    found->order = swing_order(of->h + last - 2, of->value + last - 2);
    if (found->order <= STALLED_ORDER)
        return;
    const double correction =
        remainder_after(change_at(of, last), ratio_at(of, last), found->order);
    found->extrapolated = of->value[last] + correction;
    found->gci = SAFETY_FACTOR * fabs(correction / of->value[last]);
}

/* For a value whose last change is above the noise. */
static estimate estimate_moving(const refinement *of) {
    if (of->count == 2)
        return (estimate){{UNDETERMINED, NAN, NAN, NAN},
                          band_of_two(of),
                          .doubt = "two levels of a value give no order"};
    const size_t last = of->count - 1;
    refinement finest = *of; /* an earlier change may be zero, which is no sign of round-off */
    finest.noise = 0;
    estimate judged = {converge(&finest, of->count)};
    if (judged.found.behaviour == OSCILLATING)
        extrapolate_swings(of, &judged.found);
    judged.is_asymptotic = is_asymptotic(&finest, judged.found);
    judged.uncertainty = band(&finest, &judged);
    if (judged.found.behaviour == MONOTONE && last >= 3) {
        const convergence before = converge(&finest, last);
        if (before.behaviour == DIVERGING || before.behaviour == STALLED)
            judged.doubt = "its changes have fallen on the last step only";
    }
    return judged;
}

static estimate estimate_value(const refinement *of) {
    refinement moving = *of;
    while (moving.count > 1 && fabs(change_at(of, moving.count - 1)) <= of->noise)
        moving.count--;
    const size_t still = of->count - moving.count;
    const double floor = of->noise + of->rounding, finest = of->value[of->count - 1];
    estimate settled = {{ROUND_OFF, NAN, finest, 0}, floor, .is_asymptotic = of->count > 2};
    if (moving.count == 1) {
        settled.doubt = of->count == 2 ? "two levels of a value give no order" : NULL;
        return settled;
    }
    estimate judged = estimate_moving(&moving);
    judged.uncertainty += floor;
    if (still == 0)
        return judged;

    /* Equal values at the end are convergence only if those before them lead there. */
    const behaviour before = judged.found.behaviour;
    const double change = fabs(change_at(of, moving.count - 1));
    if (before == MONOTONE) {
        judged.found = (convergence){MONOTONE, judged.found.order, finest, 0};
        judged.uncertainty = still > 1 ? floor : judged.uncertainty;
        return judged;
    }
    if (change <= 1000 * of->noise + (before == UNDETERMINED ? 32 : 4) * of->rounding) {
        settled.uncertainty += change;
        return settled;
    }
    if (still > 1 && (before == UNDETERMINED || judged.found.order > STALLED_ORDER))
        return settled;
    judged.doubt = "only its last values agree";
    return judged;
}

static estimate estimate_error(const refinement *of) {
    refinement above = *of;
    while (above.count > 0 && fabs(of->value[above.count - 1]) <= of->noise)
        above.count--;
    estimate judged = {converge(of, of->count), NAN};
    judged.is_asymptotic =
        judged.found.behaviour == ROUND_OFF || is_asymptotic(&above, judged.found);
    if (of->count == 2)
        judged.doubt = "two levels cannot show that an error goes on falling";
    else if (judged.found.behaviour == MONOTONE && above.count == of->count &&
             fabs(of->value[of->count - 3]) <= fabs(of->value[of->count - 2]))
        judged.doubt = "it has fallen on the last step only";
    else if (judged.found.behaviour == MONOTONE && fabs(of->value[0]) > of->noise &&
             fabs(of->value[of->count - 1]) >= fabs(of->value[0]))
        judged.doubt = "it is no smaller than on the coarsest level";
    return judged;
}

estimate estimate_of(const refinement *levels) {
    double h[WINDOW], value[WINDOW];
    size_t first = WINDOW;
    for (size_t level = levels->count; level-- > 0 && first > 0;) {
        if (first == WINDOW || levels->h[level] >= AMPLE_RATIO * h[first]) {
            h[--first] = levels->h[level];
            value[first] = levels->value[level];
        }
    }
    refinement used = *levels;
    if (ratio_at(levels, levels->count - 1) < CLOSE_RATIO && WINDOW - first >= 3) {
        used.count = WINDOW - first;
        used.h = h + first;
        used.value = value + first;
    }
    return used.is_error ? estimate_error(&used) : estimate_value(&used);
}
