#include "analysis/control.h"

#include "math/array.h"
#include "model/state.h"

#include <float.h>
#include <gsl/gsl_errno.h>

/* Steps are whole powers of this root of 2, times a frame. Round-off then seldom changes one, so a
 * run that is scaled or turned takes the very same steps. */
enum { STEPS_AN_OCTAVE = 8 };

/* Far under what the audit allows, since the estimate of a step's error is poor across a kink. */
static const double LEAST_WORK_TOLERANCE = 1e-6;

/* The greatest distance of a nodal vector's values from the origin, or from its first. */
static inline double longest_in(size_t dim, size_t dofs, const double *field, bool is_relative) {
    const double first[3] = {is_relative ? field[0] : 0, is_relative ? field[1] : 0,
                             is_relative && dim == 3 ? field[2] : 0};
    double most = 0;
    for (const double *at = field; at < field + dofs; at += dim) {
        const double x = at[0] - first[0], y = at[1] - first[1],
                     z = dim == 3 ? at[2] - first[2] : 0;
        const double square = x * x + y * y + z * z;
        most = square > most ? square : most;
    }
    return sqrt(most);
}

static fx_levels longest(const fx_mesh *mesh, const double *y, bool is_relative) {
    const size_t n = mesh->dofs;
    return mesh->dim == 2
               ? (fx_levels){longest_in(2, n, y, is_relative), longest_in(2, n, y + n, is_relative)}
               : (fx_levels){longest_in(3, n, y, is_relative),
                             longest_in(3, n, y + n, is_relative)};
}

static void set_levels(fx_control *control, const double *y) {
    const fx_mesh *mesh = control->mesh;
    const fx_levels now = longest(mesh, y, control->follows_waves);
    const fx_levels peak = control->reached =
        (fx_levels){fmax(control->peak.u, now.u), fmax(control->peak.v, now.v)};
    const double time = fmin(control->body_crossing, control->span);
    fx_levels scale = {fmax(peak.u, peak.v * time), peak.v};
    /* An error of velocity is a wave, whose force is that times the impedance. The body's own
     * forces are smaller than its speed would make them, by its frequency times a crossing. */
    if (control->follows_waves && scale.u > 0)
        scale.v *= fmax(1e-3, peak.v * time / scale.u);
    /* Nor can a step be judged below the displacement's last digits, and the waves that they make.
     */
    const double u = now.u + vector_norm(vector_at(y, mesh->dim, 0));
    const double v = now.v + vector_norm(vector_at(y + mesh->dofs, mesh->dim, 0));
    const double digits = 4 * DBL_EPSILON;
    control->allowed = (fx_levels){
        fmax(control->tolerance * scale.u, digits * u + control->noise * time + DBL_MIN),
        fmax(control->tolerance * scale.v,
             digits * (v + u / control->cell_crossing) + control->noise + DBL_MIN)};
}

void fx_control_start(fx_control *control, const flexy_model *model, const double *y,
                      double speed) {
    const fx_mesh *mesh = control->mesh = &model->discrete.mesh;
    control->body_crossing = fx_crossing_time(model, mesh->size);
    control->cell_crossing = control->body_crossing * mesh->spacing / mesh->size;
    /* A stress that is noisy by a share of E shakes the body by that share of the speed of sound.
     */
    control->noise = 0.01 * model->noise * mesh->size / control->body_crossing;
    control->peak = (fx_levels){0, speed};
    set_levels(control, y);
    fx_control_accept(control);
}

double fx_control_judge(fx_control *control, double h, const double *y, const double *error,
                        const double *slope) {
    set_levels(control, y);
    const fx_levels made = longest(control->mesh, error, false);
    fx_levels allowed = control->allowed;
    const bool is_shortest = h < 1e-10 * control->span;
    if (is_shortest) {
        /* A jump that nothing foresaw must be passed, even from rest: time has its last digits. */
        const fx_levels rate = longest(control->mesh, slope, false);
        allowed.u += 1e-12 * control->span * rate.u;
        allowed.v += 1e-12 * control->span * rate.v;
    }
    double excess = fmax(made.u / allowed.u, made.v / allowed.v);
    if (control->follows_work && !is_shortest) {
        const size_t work = 2 * control->mesh->dofs + FX_EXTERNAL;
        const double kinetic = control->mesh->total_mass * pow(control->reached.v, 2);
        const double tolerance = fmax(control->tolerance, LEAST_WORK_TOLERANCE);
        excess = fmax(excess, fabs(error[work]) / (tolerance * (fabs(y[work]) + 1e-3 * kinetic)));
    }
    return isfinite(made.u + made.v + allowed.u + allowed.v) ? excess : INFINITY;
}

/* GSL's rule: a step is repeated above 1.1 times the allowed error, and lengthened below half. */
static int adjust(void *state, size_t size, unsigned order, const double y[], const double yerr[],
                  const double yp[], double *h) {
    (void)size;
    fx_control *control = state;
    const double excess = fx_control_judge(control, *h, y, yerr, yp);
    if (excess >= 0.5 && excess <= 1.1)
        return GSL_ODEIV_HADJ_NIL;
    const double factor = excess > 1 ? fmax(0.2, 0.9 * pow(excess, -1.0 / order))
                                     : fmax(1, fmin(5, 0.9 * pow(excess, -1.0 / (order + 1))));
    const double power = round(STEPS_AN_OCTAVE * log2(factor * *h / control->frame));
    const double next = control->frame * exp2(power / STEPS_AN_OCTAVE);
    *h = excess > 1 ? next : fmax(next, *h);
    return excess > 1 ? GSL_ODEIV_HADJ_DEC : GSL_ODEIV_HADJ_INC;
}

/* For the steps that iterate or choose their order, by the state alone. */
static int error_level(void *state, double y, double dydt, double h, size_t index, double *level) {
    (void)y, (void)dydt, (void)h;
    const fx_control *control = state;
    const size_t dofs = control->mesh->dofs;
    *level = index < dofs ? control->allowed.u : index < 2 * dofs ? control->allowed.v : DBL_MAX;
    return GSL_SUCCESS;
}

const gsl_odeiv2_control_type fx_control_type = {
    .name = "motion", .hadjust = adjust, .errlevel = error_level};
