#include "analysis/arc.h"

#include "base/fail.h"
#include "math/array.h"

/* Equilibria are found this far to each side of a critical point, which is then interpolated. Any
 * nearer, round-off would pass for an imperfection. */
static const double MARGIN = 2e-4;

/* Of the arc's length: how far from the cubic an equilibrium on the same branch can lie. */
static const double MOST_DEVIATION = 0.03;

/* Of the factor: a smaller fall is the cubic's own error, on a path that is level. */
static const double LEAST_SNAP = 1e-7;

enum { MOST_TRIALS = 40 };

fx_arc fx_arc_make(fx_continuation *path) {
    fx_arc arc = {path,
                  fx_path_point_make(path),
                  fx_path_point_make(path),
                  fx_path_vector(path),
                  .across = fx_path_vector(path),
                  .low = fx_path_point_make(path),
                  .high = fx_path_point_make(path),
                  .trial = fx_path_point_make(path),
                  .guess = fx_path_vector(path)};
    for (int k = 0; k < FX_MOST_CRITICAL; k++)
        arc.critical[k].x = fx_path_vector(path);
    return arc;
}

void fx_arc_measure(fx_arc *arc) {
    const fx_continuation *path = arc->path;
    fx_path_subtract(path, arc->chord, arc->to.x, arc->from.x);
    arc->length = fx_path_norm(path, arc->chord);
    fx_orient(path, &arc->from, arc->from.tangent);
    fx_orient(path, &arc->to, arc->to.tangent);
}

double fx_arc_angle(const fx_arc *arc, const double *direction) {
    const double cosine = fx_path_dot(arc->path, arc->chord, direction) /
                          (arc->length * fx_path_norm(arc->path, direction));
    return acos(fmax(-1, fmin(1, cosine)));
}

void fx_arc_interpolate(const fx_arc *arc, double share, double *x) {
    const double s = share, bend = arc->has_corner ? 0 : s * (1 - s);
    for (size_t i = 0; i <= arc->path->dofs; i++)
        x[i] = arc->from.x[i] + s * arc->chord[i] +
               bend * ((1 - s) * (arc->length * arc->from.tangent[i] - arc->chord[i]) -
                       s * (arc->length * arc->to.tangent[i] - arc->chord[i]));
}

/* The cubic's derivative, in one component. */
static double slope_at(const fx_arc *arc, double s, size_t i) {
    return 6 * s * (1 - s) * arc->chord[i] +
           arc->length * ((1 - s) * (1 - 3 * s) * arc->from.tangent[i] +
                          s * (3 * s - 2) * arc->to.tangent[i]);
}

static bool rises(const fx_arc *arc, const fx_path_point *point) {
    return point->tangent[arc->path->dofs] > 0;
}

bool fx_arc_turns_back(const fx_arc *arc) {
    return rises(arc, &arc->from) != rises(arc, &arc->to);
}

bool fx_arc_hides_limits(const fx_arc *arc) {
    const double sign = rises(arc, &arc->from) ? 1 : -1;
    bool is_reversed = false;
    for (int k = 1; k < 32; k++)
        is_reversed |=
            sign * slope_at(arc, k / 32.0, arc->path->dofs) < -LEAST_SNAP * arc->path->factor_scale;
    return is_reversed && !fx_arc_turns_back(arc);
}

bool fx_is_unstable_point(const fx_path_point *point) {
    bool any = false;
    for (int k = 0; k < point->stiffness.negative; k++)
        any |= fx_is_nearly_real(point->stiffness.value[k]);
    return any;
}

static bool differ(const fx_arc *arc, const fx_path_point *a, const fx_path_point *b) {
    return a->stiffness.negative != b->stiffness.negative || rises(arc, a) != rises(arc, b);
}

/* The number of the first eigenvalue to change sign; -1 if only the factor's rate does. */
static int first_to_cross(const fx_arc *arc) {
    const int before = arc->low.stiffness.negative, after = arc->high.stiffness.negative;
    return after > before ? before : after < before ? before - 1 : -1;
}

static double indicator(const fx_arc *arc, const fx_path_point *point, int k) {
    return k < 0                        ? point->tangent[arc->path->dofs]
           : k < point->stiffness.count ? creal(point->stiffness.value[k])
                                        : NAN;
}

/* Where it vanishes, as a share of the way from the low end to the high one. */
static double root_between(const fx_arc *arc, int k) {
    const double low = indicator(arc, &arc->low, k), high = indicator(arc, &arc->high, k),
                 root = low / (low - high);
    return root >= 0 && root <= 1 ? root : 0.5;
}

/* The same for a lone eigenvalue, whose round-off may have put it just outside. */
static double precise_root(const fx_arc *arc, int k) {
    const double low = arc->low.precise_stiffness, root = low / (low - arc->high.precise_stiffness);
    return k >= 0 && fabs(root - root_between(arc, k)) < 1 ? root : root_between(arc, k);
}

static flexy_status strayed(flexy_error *error) {
    return FX_FAIL(error, FLEXY_NOT_CONVERGED, "each step ends on another branch");
}

static flexy_status try_share(fx_arc *arc, double share, flexy_error *error) {
    fx_continuation *path = arc->path;
    fx_arc_interpolate(arc, share, arc->guess);
    fx_path_copy(path, arc->trial.x, arc->guess);
    FX_TRY(fx_correct(path, NULL, arc->chord, arc->trial.x, error));
    fx_path_subtract(path, arc->guess, arc->trial.x, arc->guess);
    if (fx_path_norm(path, arc->guess) > MOST_DEVIATION * arc->length)
        return strayed(error);
    FX_TRY(fx_examine(path, &arc->trial, error));
    fx_orient(path, &arc->trial, arc->chord);
    return FLEXY_OK;
}

typedef struct {
    double low, high; /* the shares of the way at which those points lie */
} bracket;

/* Closes it about the first change, by secants. Each trial is set off from the estimate, towards
 * the farther end. */
static flexy_status narrow(fx_arc *arc, bracket *at, flexy_error *error) {
    const double margin = fmin(MARGIN / arc->length, 0.01);
    double last = NAN, value = NAN, secant = NAN;
    int followed = first_to_cross(arc);
    for (int trial = 0; at->high - at->low > 4 * margin; trial++) {
        const int k = first_to_cross(arc);
        if (trial == MOST_TRIALS)
            return strayed(error);
        double share = trial >= 6 && trial % 2 == 0 ? (at->low + at->high) / 2
                       : k == followed && secant > at->low && secant < at->high
                           ? secant
                           : at->low + root_between(arc, k) * (at->high - at->low);
        share += share - at->low > at->high - share ? -margin : margin;
        FX_TRY(try_share(arc, share, error));
        const double now = indicator(arc, &arc->trial, k);
        secant = k == followed ? share - now * (share - last) / (now - value) : NAN;
        last = share;
        value = now;
        followed = k;
        const bool is_past = differ(arc, &arc->low, &arc->trial);
        fx_path_point_copy(arc->path, is_past ? &arc->high : &arc->low, &arc->trial);
        *(is_past ? &at->high : &at->low) = share;
    }
    return FLEXY_OK;
}

/* The softest mode, less its part along the path. */
static void find_way_across(fx_arc *arc, const double *mode, const double *along) {
    const fx_continuation *path = arc->path;
    fx_path_copy(path, arc->across, mode);
    array_axpy(path->dofs + 1, arc->across,
               -fx_path_dot(path, mode, along) / fx_path_dot(path, along, along), along);
}

/* A complex pair can cross without vanishing. One that round-off has split is small on the arc. */
static bool vanishes(const fx_arc *arc, int k, double range) {
    const fx_eigenvalues *negative =
        arc->low.stiffness.negative > k ? &arc->low.stiffness : &arc->high.stiffness;
    return k < 0 || fx_is_nearly_real(negative->value[k]) ||
           cabs(negative->value[k]) < 0.01 * range;
}

/* Lists those in a closed bracket, and returns how many are bifurcations. */
static int list_bracket(fx_arc *arc, double range) {
    const fx_continuation *path = arc->path;
    const int change = arc->high.stiffness.negative - arc->low.stiffness.negative,
              count = change > 0   ? change
                      : change < 0 ? -change
                                   : 1,
              start = arc->critical_count;
    const bool is_limit = change != 0 && rises(arc, &arc->low) != rises(arc, &arc->high);
    int bifurcations = 0;
    fx_path_subtract(path, arc->guess, arc->high.x, arc->low.x);
    for (int j = 0; j < count && arc->critical_count < FX_MOST_CRITICAL; j++) {
        const int k = first_to_cross(arc) + (change > 0 ? j : -j);
        if (!vanishes(arc, k, range))
            continue;
        const bool is_repeat = arc->critical_count > start;
        fx_critical_point *found = &arc->critical[arc->critical_count++];
        *found = (fx_critical_point){
            is_limit && !is_repeat ? FLEXY_LIMIT : FLEXY_BIFURCATION, found->x, count, is_repeat,
            fx_is_unstable_point(&arc->low) && fx_is_unstable_point(&arc->high)};
        fx_path_copy(path, found->x, arc->low.x);
        array_axpy(path->dofs + 1, found->x,
                   count == 1 ? precise_root(arc, k) : root_between(arc, k), arc->guess);
        bifurcations += found->kind == FLEXY_BIFURCATION;
    }
    return bifurcations;
}

static double change_over_bracket(const fx_arc *arc, int k) {
    return fabs(indicator(arc, &arc->high, k) - indicator(arc, &arc->low, k));
}

/* Such an arc is short, so they are put where the two tangents come nearest. */
static void list_corner(fx_arc *arc) {
    const fx_continuation *path = arc->path;
    const double *before = arc->from.tangent, *after = arc->to.tangent,
                 cosine = fx_path_dot(path, before, after);
    const double along =
        (fx_path_dot(path, arc->chord, before) - cosine * fx_path_dot(path, arc->chord, after)) /
        (1 - cosine * cosine);
    fx_path_point_copy(path, &arc->high, &arc->to);
    list_bracket(arc, 0);
    for (int k = 0; k < arc->critical_count; k++) {
        fx_path_copy(path, arc->critical[k].x, arc->from.x);
        array_axpy(path->dofs + 1, arc->critical[k].x, fmin(fmax(along, 0), arc->length), before);
    }
    find_way_across(arc, arc->from.mode, before);
}

flexy_status fx_locate_critical_points(fx_arc *arc, int most_bifurcations, flexy_error *error) {
    const fx_continuation *path = arc->path;
    arc->critical_count = 0;
    bracket at = {0, 1};
    fx_path_point_copy(path, &arc->low, &arc->from);
    if (arc->has_corner && differ(arc, &arc->from, &arc->to))
        list_corner(arc);
    while (!arc->has_corner && most_bifurcations > 0 && differ(arc, &arc->low, &arc->to)) {
        fx_path_point_copy(path, &arc->high, &arc->to);
        FX_TRY(narrow(arc, &at, error));
        const int k = first_to_cross(arc);
        const double range = fabs(indicator(arc, &arc->to, k) - indicator(arc, &arc->from, k));
        if (k >= 0 && vanishes(arc, k, range) && change_over_bracket(arc, k) > 0.5 * range)
            return strayed(error); /* it jumps, as between the two sides of a sharp turn */
        most_bifurcations -= list_bracket(arc, range);
        for (size_t i = 0; i <= path->dofs; i++)
            arc->guess[i] = slope_at(arc, at.low, i);
        find_way_across(arc, arc->low.mode, arc->guess);
        fx_path_point_copy(path, &arc->low, &arc->high);
        at = (bracket){at.high, 1};
    }
    return FLEXY_OK;
}

void fx_locate_junction(fx_arc *arc) {
    bracket at = {0, 1};
    for (int halving = 0; halving < 40; halving++) {
        const double middle = (at.low + at.high) / 2;
        const bool is_before =
            (slope_at(arc, middle, arc->path->dofs) > 0) == rises(arc, &arc->from);
        *(is_before ? &at.low : &at.high) = middle;
    }
    fx_critical_point *found = arc->critical;
    *found = (fx_critical_point){FLEXY_BIFURCATION, found->x, 1,
                                 .is_unstable = arc->from.stiffness.negative > 1};
    arc->critical_count = 1;
    fx_arc_interpolate(arc, at.low, found->x);
    const fx_path_point *farther = at.low < 0.5 ? &arc->to : &arc->from;
    find_way_across(arc, farther->mode, farther->tangent);
}
