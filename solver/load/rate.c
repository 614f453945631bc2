#include "load/rate.h"

#include <float.h>

/* A field's derivative from one side, by differences of second order. */
typedef struct {
    vector value;
    double error;
} estimate;

static estimate difference(const flexy_field *field, flexy_point point, vector here, int derivative,
                           double h) {
    const double time = point.time;
    /* In place, the values to that side become their first, second and further differences. */
    const int count = 2 * derivative;
    vector d[5] = {here};
    for (int k = 1; k <= count; k++) {
        point.time = time + k * h;
        d[k] = fx_field_at(field, &point);
    }
    for (int order = 1; order <= count; order++)
        for (int k = count; k >= order; k--)
            d[k] = vector_sub(d[k], d[k - 1]);
    const double noise = 8 * DBL_EPSILON * (vector_norm(here) + fabs(time / h) * vector_norm(d[1]));
    const double power = derivative == 1 ? h : h * h;
    return (estimate){
        vector_scale(1 / power, vector_axpy(d[derivative], -0.5 * derivative, d[derivative + 1])),
        (vector_norm(d[count]) + noise) / fabs(power)};
}

/* At a kink, the body has felt only what came before. So the future counts only where
 * the past holds a kink, or would reach before time 0. */
vector fx_field_rate(const flexy_field *field, const flexy_point *point, int derivative,
                     double interval) {
    const vector here = fx_field_at(field, point);
    const estimate none = {{{NAN, NAN, NAN}}, INFINITY};
    estimate past = none, future = none;
    for (int tried = 0; tried < (derivative == 1 ? 1 : 9); tried++) {
        const double h = interval * pow(0.1, tried / 2.0);
        for (int side = point->time >= 2 * derivative * h ? -1 : 1; side <= 1; side += 2) {
            const estimate found = difference(field, *point, here, derivative, side * h);
            estimate *best = side < 0 ? &past : &future;
            *best = found.error < best->error ? found : *best;
        }
    }
    const bool is_smooth = past.error <= fmax(10 * future.error, 1e-4 * vector_norm(past.value));
    return is_smooth ? past.value : future.value;
}
