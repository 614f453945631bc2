#include "analysis/path_loading.h"

#include "math/array.h"

/* Of the greatest load so far: twice the height of a peak that a step may cut off. */
static const double MOST_PEAK = 2e-3;

bool fx_depends_on_time(const flexy_model *model) {
    bool any = model->has_timed_modulus || model->supports.moving;
    for (size_t l = 0; l < model->problem.load_count; l++)
        any |= model->problem.loads[l].value.timed;
    return any;
}

/* What the factor drives, at the state's displacement. */
static void find_drive(const fx_continuation *path, fx_drive kind, double factor, double *values) {
    flexy_state *state = path->state;
    fx_set_factor(state, factor);
    if (kind == FX_MOVES)
        fx_supports_displace(&state->model->supports, state->instant,
                             memset(values, 0, path->dofs * sizeof *values));
    else if (state->model->has_timed_modulus)
        fx_net_force(state, values);
    else
        flexy_load_force(state, values);
}

static double distance(size_t count, const double *a, const double *b) {
    double square = 0;
    for (size_t i = 0; i < count; i++)
        square += (a[i] - b[i]) * (a[i] - b[i]);
    return sqrt(square);
}

/* By the length of the way through each sample, beyond that of the straight one. */
bool fx_passes_peak(fx_continuation *path, const double *from, const double *to) {
    enum { SAMPLES = 64 };
    const size_t dofs = path->dofs;
    double *first = path->ends, *last = first + dofs;
    bool passes = false;
    fx_path_visit(path, from);
    for (fx_drive kind = 0; kind < FX_DRIVES && !passes; kind++) {
        find_drive(path, kind, from[dofs], first);
        find_drive(path, kind, to[dofs], last);
        const double straight = distance(dofs, first, last);
        double longest = straight, *greatest = &path->greatest_drive[kind];
        *greatest = fmax(*greatest, sqrt(array_dot(dofs, first, first)));
        for (int k = 1; k < SAMPLES; k++) {
            find_drive(path, kind, from[dofs] + (to[dofs] - from[dofs]) * k / SAMPLES, path->work);
            longest =
                fmax(longest, distance(dofs, first, path->work) + distance(dofs, path->work, last));
        }
        passes = longest - straight > MOST_PEAK * fmax(*greatest, straight);
    }
    fx_path_visit(path, to);
    return passes;
}

/* By a difference, which is exact over any interval unless something depends on time. */
void fx_find_rates(fx_continuation *path) {
    flexy_state *state = path->state;
    const size_t dofs = path->dofs;
    const double factor = state->instant.load_factor,
                 h = (path->is_timed ? 1e-6 : 1) * fmax(fabs(factor), path->factor_scale);
    memset(path->load_rate, 0, dofs * sizeof(double));
    memset(path->move_rate, 0, dofs * sizeof(double));
    for (int side = -1; side <= 1; side += 2) {
        find_drive(path, FX_FORCES, side > 0 ? factor + h : factor, path->work);
        array_axpy(dofs, path->load_rate, side, path->work);
        find_drive(path, FX_MOVES, side > 0 ? factor + h : factor, path->work);
        array_axpy(dofs, path->move_rate, side, path->work);
    }
    fx_set_factor(state, factor);
    array_scale(dofs, path->load_rate, 1 / h);
    array_scale(dofs, path->move_rate, 1 / h);
}
