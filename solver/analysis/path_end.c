#include "analysis/path_end.h"

#include "base/fail.h"
#include "math/array.h"

enum { SAMPLES = 8, MOST_TRIALS = 50 };

fx_gaps fx_gaps_at(const fx_continuation *path, const double *x) {
    const flexy_path_options *options = path->options;
    fx_path_visit(path, x);
    return (fx_gaps){{isfinite(options->factor) ? x[path->dofs] - options->factor : NAN,
                      options->until ? options->until(path->state, options->context) : NAN}};
}

/* A path that starts at an end must leave it first. */
static bool passes(double from, double to) {
    return (from < 0 && to >= 0) || (from > 0 && to <= 0);
}

/* By false position. It leaves the equilibrium in the trial point. */
static flexy_status find_end(fx_arc *arc, int end, double from, double to, flexy_error *error) {
    fx_continuation *path = arc->path;
    const double tolerance = 1e-10 * fabs(to - from);
    double older = 0, newer = 1;
    fx_path_copy(path, arc->trial.x, arc->to.x);
    for (int trial = 0; trial < MOST_TRIALS && fabs(to) > tolerance && fabs(newer - older) > 1e-9;
         trial++) {
        const double share = newer - to * (newer - older) / (to - from);
        fx_arc_interpolate(arc, share, arc->trial.x);
        FX_TRY(fx_correct(path, NULL, arc->chord, arc->trial.x, error));
        const double gap = fx_gaps_at(path, arc->trial.x).to[end];
        if (!isfinite(gap))
            return FX_FAIL(error, FLEXY_NOT_FINITE, "what is to end it is not finite");
        if ((gap > 0) != (to > 0)) {
            older = newer;
            from = to;
        } else { /* Anderson and Bjorck's share, which keeps the far end from standing still */
            from *= gap / to < 1 ? 1 - gap / to : 0.5;
        }
        newer = share;
        to = gap;
    }
    if (end == 0) { /* what is left is within Newton's tolerance */
        array_axpy(path->dofs + 1, arc->trial.x,
                   fabs(to) <= tolerance ? -to / arc->chord[path->dofs] : 0, arc->chord);
        arc->trial.x[path->dofs] = path->options->factor;
    }
    return FLEXY_OK;
}

flexy_status fx_stop_at_end(fx_arc *arc, fx_gaps from, bool *has_ended, flexy_error *error) {
    const fx_continuation *path = arc->path;
    fx_gaps to = fx_gaps_at(path, arc->to.x);
    *has_ended = false;
    for (int k = 1; k < SAMPLES && !arc->has_corner; k++) {
        fx_arc_interpolate(arc, (double)k / SAMPLES, arc->guess);
        const fx_gaps between = fx_gaps_at(path, arc->guess);
        for (int end = 0; end < FX_ENDS; end++)
            if (passes(from.to[end], between.to[end]) && !passes(from.to[end], to.to[end]))
                return FX_FAIL(error, FLEXY_NOT_CONVERGED, "it only grazes its end");
    }
    for (int end = 0; end < FX_ENDS; end++) {
        if (!passes(from.to[end], to.to[end]))
            continue;
        FX_TRY(find_end(arc, end, from.to[end], to.to[end], error));
        fx_path_copy(path, arc->to.x, arc->trial.x);
        fx_arc_measure(arc);
        to = fx_gaps_at(path, arc->to.x);
        *has_ended = true;
    }
    return FLEXY_OK;
}
