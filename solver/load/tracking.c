#include "load/tracking.h"

/* The period is cut into bins. Each keeps the point and the time at which the field was farthest
 * from its first value; full integrations at a few times add their largest values. Some of those
 * times lie around the first change, so that a brief load is seen to move. */
enum { BINS = 32, SCATTERED = 5, INTEGRATIONS = SCATTERED + 6, FEW_POINTS = 1021 };
_Static_assert(BINS + INTEGRATIONS <= FX_MOST_TRACKED, "each may be tracked");

typedef struct {
    const flexy_field *field;
    int point_count, peak_count;
    fx_search_point *points;
    flexy_point peaks[BINS + INTEGRATIONS];
} search;

/* Multiples of these irrationals fill the box evenly. */
static double scattered(int number, int axis) {
    static const double STRIDE[3] = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    return fmod(0.5 + number * STRIDE[axis], 1);
}

static void take_nodes(search *in, const fx_place *place) {
    const bool takes_all = place->node_count <= FEW_POINTS;
    for (size_t k = 0; k < place->node_count && k < FEW_POINTS; k++) {
        const size_t chosen =
            takes_all ? k : (size_t)(scattered((int)k, 0) * (double)place->node_count);
        in->points[in->point_count++].point =
            fx_node_point(place->mesh, fx_place_node(place, chosen), 0);
    }
}

static void take_points(search *in, const fx_place *place, int count) {
    for (int k = 0; k < count; k++)
        in->points[in->point_count++].point = fx_place_point(
            place, (const double[3]){scattered(k, 0), scattered(k, 1), scattered(k, 2)});
}

static vector value_at(const search *in, flexy_point point, double time) {
    point.time = time;
    return fx_field_at(in->field, &point);
}

/* Each instant looks at the next few points. */
static void find_peaks(search *in, fx_period period, int at_once) {
    for (int p = 0; p < in->point_count; p++)
        in->points[p].first = value_at(in, in->points[p].point, period.start);
    at_once = at_once < in->point_count ? at_once : in->point_count;
    for (int bin = 0, k = 1, p = 0; bin < BINS; bin++) {
        double farthest = 0;
        for (; k <= (bin + 1) * (period.instants / BINS); k++) {
            const double time = period.start + period.span * k / period.instants;
            for (int look = 0; look < at_once; look++, p = (p + 1) % in->point_count) {
                const vector change =
                    vector_sub(value_at(in, in->points[p].point, time), in->points[p].first);
                const double square = vector_dot(change, change);
                if (square > farthest && isfinite(square)) {
                    farthest = square;
                    in->peaks[in->peak_count] = in->points[p].point;
                    in->peaks[in->peak_count].time = time;
                }
            }
        }
        in->peak_count += farthest > 0;
    }
}

/* The points and the times on which separability is judged: the peaks, then a few others. */
enum { OTHERS = 24 };

static flexy_point trial_point(const search *in, int number, fx_period period) {
    if (number < in->peak_count)
        return in->peaks[number];
    const int other = number - in->peak_count;
    flexy_point point = in->points[other * in->point_count / OTHERS].point;
    point.time = period.start + (other ? period.span * scattered(other, 0) : 0);
    return point;
}

static bool is_separable(const search *in, fx_period period, int i, flexy_point *reference) {
    const int trials = in->peak_count + OTHERS;
    double peak = 0;
    *reference = trial_point(in, 0, period);
    for (int pair = 0; pair < trials * trials; pair++) {
        flexy_point point = trial_point(in, pair / trials, period);
        point.time = trial_point(in, pair % trials, period).time;
        const double value = value_at(in, point, point.time).v[i];
        if (fabs(value) > fabs(peak)) {
            peak = value;
            *reference = point;
        }
    }
    for (int pair = 0; peak != 0 && pair < trials * trials; pair++) {
        const flexy_point point = trial_point(in, pair / trials, period);
        const double time = trial_point(in, pair % trials, period).time;
        const double product = value_at(in, point, reference->time).v[i] *
                               (value_at(in, *reference, time).v[i] / peak);
        if (!(fabs(value_at(in, point, time).v[i] - product) <= 1e-10 * fabs(peak)))
            return false;
    }
    return true;
}

static bool changes_at_peaks(const search *in, fx_period period) {
    bool changes = false;
    for (const flexy_point *peaks = in->peaks; peaks < in->peaks + in->peak_count; peaks++)
        changes |= vector_norm(vector_sub(value_at(in, *peaks, peaks->time),
                                          value_at(in, *peaks, period.start))) > 0;
    return changes;
}

static void track(fx_tracked_points *seen, const flexy_point *point) {
    for (int w = 0; w < seen->count; w++)
        if (seen->point[w].box[0] == point->box[0] && seen->point[w].box[1] == point->box[1] &&
            seen->point[w].box[2] == point->box[2])
            return;
    seen->point[seen->count++] = *point;
}

static fx_tracked_points choose(const search *in, fx_period period) {
    fx_tracked_points seen = {.is_separable = true};
    for (int i = 0; i < 3 && seen.is_separable; i++)
        seen.is_separable = is_separable(in, period, i, &seen.reference[i]);
    for (int i = 0; i < 3 && seen.is_separable; i++)
        if (fx_field_at(in->field, &seen.reference[i]).v[i] != 0)
            track(&seen, &seen.reference[i]);
    for (int h = 0; h < in->peak_count && !seen.is_separable; h++)
        track(&seen, &in->peaks[h]);
    return seen;
}

fx_tracked_points fx_track_nodes(const fx_place *place, const flexy_field *field,
                                 fx_period period) {
    search in = {field, .points = period.search_points};
    take_nodes(&in, place);
    find_peaks(&in, period, 3);
    return choose(&in, period);
}

static double time_of_integration(const search *in, fx_period period, int k) {
    if (k < SCATTERED)
        return period.start + period.span * scattered(k, 1);
    const int decade = (k - SCATTERED) / 2;
    const double offset = (k % 2 ? 0.6 : -0.6) * pow(10, decade) * period.span / period.instants;
    return fmin(fmax(in->peaks[0].time + offset, period.start), period.start + period.span);
}

fx_tracked_points fx_track_load(const fx_term *term, fx_integrals *integrals, fx_period period) {
    const flexy_field *field = &term->load->value;
    if (!integrals->at_point)
        return fx_track_nodes(&term->place, field, period);
    search in = {field, .points = period.search_points};
    take_points(&in, &term->place, term->resolution > 0 ? FX_SEARCH_POINTS : FEW_POINTS);
    find_peaks(&in, period, term->resolution > 0 ? 32 : 3);
    const bool changes = in.peak_count > 0;
    for (int k = 0; k < (changes ? INTEGRATIONS : SCATTERED); k++) {
        integrals->greatest.time = NAN;
        fx_integrals_update(integrals, term, time_of_integration(&in, period, k));
        if (!isnan(integrals->greatest.time))
            in.peaks[in.peak_count++] = integrals->greatest;
    }
    fx_tracked_points seen = choose(&in, period);
    seen.is_unseen = !changes && term->resolution > 0 && !changes_at_peaks(&in, period);
    double times[BINS + INTEGRATIONS];
    int count = 0;
    for (int h = in.peak_count - 1; h >= 0; h -= 1 + in.peak_count / 8)
        times[count++] = in.peaks[h].time;
    if (seen.is_unseen && period.expects_pulses)
        fx_integrals_reset(integrals, term);
    else if (seen.is_separable && seen.count > 0)
        fx_integrals_separate(integrals, term, seen.reference);
    else
        fx_integrals_coarsen(integrals, term, count, times);
    return seen;
}
