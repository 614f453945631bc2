/* Lengths are measured as on a figure that just holds the path so far, so they depend on no unit,
 * nor on the size of the load. */
#include "analysis/path_step.h"

#include "analysis/path_loading.h"
#include "base/fail.h"
#include "math/array.h"

/* In radians, of the tangent over one step. */
static const double USUAL_TURN = 0.2, MOST_TURN = 0.45;

static const double LONGEST = 2, SHORTEST = 1e-7, MOST_GROWTH = 2.5;

/* A step this short may turn by any angle: over a corner; where it changes the contacts; and where
 * that changes the stability. */
static const double CORNER = 1e-5, CONTACT_CORNER = 0.02, CRITICAL_CORNER = 2e-4;

/* An eigenvalue that nears zero shortens the steps, but only to this. */
static const double CAUTIOUS = 0.02;

/* Of the factor: the step on which flutter begins is shortened to this. */
static const double ONSET = 2e-3;

enum { MOST_FAILURES = 40, MOST_FIRST_FAILURES = 16, MOST_ONSET_FAILURES = 10 };

static double least_stiffness(const fx_eigenvalues *stiffness) {
    return fabs(fx_least_eigenvalue(stiffness));
}

flexy_status fx_stepper_begin(fx_stepper *stepper, flexy_error *error) {
    fx_continuation *path = stepper->arc.path;
    fx_path_point *start = &stepper->arc.from;
    const flexy_path_options *options = path->options;
    /* A thin body is linear until it moves by about its thickness, which the least strain that
     * could buckle it tells. */
    const double strain = stepper->buckling_strain =
        least_stiffness(&start->stiffness) / fx_softest_modulus(path->state->model);
    path->displacement_scale =
        0.1 * sqrt(fmin(fmax(strain, 1e-14), 0.01)) * fx_state_mesh(path->state)->size;
    const double rate = array_largest(path->dofs, start->tangent);
    if (rate == 0 && !path->is_timed)
        return FX_FAIL(error, FLEXY_NOT_CONVERGED, "no load or move strains the body as t grows");
    path->factor_scale = fmin(rate > 0 ? 0.5 * path->displacement_scale / rate : INFINITY,
                              options->factor > 0 ? options->factor / options->steps : INFINITY);
    if (path->is_timed && rate < 1e-3 * path->displacement_scale)
        path->factor_scale = fmin(path->factor_scale, 1.0 / options->steps);
    stepper->length = path->factor_scale * fx_path_norm(path, start->tangent);
    fx_orient(path, start, start->tangent);
    fx_path_copy(path, stepper->start, start->x);
    stepper->whole_way = stepper->gaps = fx_gaps_at(path, start->x);
    stepper->departure = FX_FROM_START;
    return FLEXY_OK;
}

static void widen_scales(fx_stepper *stepper) {
    fx_arc *arc = &stepper->arc;
    fx_continuation *path = arc->path;
    fx_path_subtract(path, arc->guess, arc->to.x, stepper->start);
    path->displacement_scale =
        fmax(path->displacement_scale, fx_root_mean_square(path, arc->guess));
    path->factor_scale = fmax(path->factor_scale, fabs(arc->to.x[path->dofs]));
}

static bool leaves_bifurcation(const fx_stepper *stepper) {
    return stepper->departure >= FX_ON_TO_BRANCH;
}

static double turn_of(const fx_arc *arc) {
    return 2 * fmax(fx_arc_angle(arc, arc->from.tangent), fx_arc_angle(arc, arc->to.tangent));
}

static flexy_status too_long(flexy_error *error) {
    return FX_FAIL(error, FLEXY_NOT_CONVERGED,
                   "it breaks off, as where a load jumps, or turns too sharply to be followed");
}

/* Past a corner the path may point any way, but the factor turns back only with the determinant. */
static void orient_past_corner(fx_arc *arc) {
    const bool is_odd = (arc->to.stiffness.negative - arc->from.stiffness.negative) % 2 != 0;
    if (fx_arc_turns_back(arc) != is_odd)
        array_scale(arc->path->dofs + 1, arc->to.tangent, -1);
}

static flexy_status examine_far_point(fx_arc *arc, flexy_error *error) {
    FX_TRY(fx_examine(arc->path, &arc->to, error));
    fx_orient(arc->path, &arc->to, arc->chord);
    if (arc->has_corner &&
        2 * fx_arc_angle(arc, arc->to.tangent) + fx_arc_angle(arc, arc->from.tangent) > MOST_TURN)
        orient_past_corner(arc);
    return FLEXY_OK;
}

/* A corner of over a right angle never meets the plane across the old tangent. So the far point is
 * sought along the tangent that the new contacts give. */
static flexy_status round_corner(fx_arc *arc, double length, flexy_error *error) {
    fx_continuation *path = arc->path;
    FX_TRY(fx_examine(path, &arc->to, error));
    fx_orient(path, &arc->to, arc->to.tangent);
    orient_past_corner(arc);
    const bool is_sharp = fx_path_dot(path, arc->from.tangent, arc->to.tangent) < 0.5;
    array_axpy(path->dofs + 1, arc->to.x, is_sharp ? 2 * length : 0, arc->to.tangent);
    return fx_correct(path, arc->from.x, (is_sharp ? &arc->to : &arc->from)->tangent, arc->to.x,
                      error);
}

/* The branch may cross at a slant, so its tangent there is taken from a parabola. */
static flexy_status judge_departure(fx_arc *arc, flexy_error *error) {
    const fx_continuation *path = arc->path;
    const int change = arc->to.stiffness.negative - arc->from.stiffness.negative;
    if (fx_arc_angle(arc, arc->from.tangent) > 1.4 || change < -1 || change > 1 ||
        2 * fx_arc_angle(arc, arc->to.tangent) > USUAL_TURN)
        return FX_FAIL(error, FLEXY_NOT_CONVERGED, "no other branch was found there");
    for (size_t i = 0; i <= path->dofs; i++)
        arc->from.tangent[i] = 2 * arc->chord[i] / arc->length - arc->to.tangent[i];
    return FLEXY_OK;
}

static flexy_status judge(const fx_stepper *stepper, int failures, flexy_error *error) {
    const fx_arc *arc = &stepper->arc;
    const fx_eigenvalues *from = &arc->from.stiffness, *to = &arc->to.stiffness;
    if (arc->has_corner)
        return arc->length > 20 * stepper->length ||
                       (to->negative != from->negative && stepper->length > CRITICAL_CORNER)
                   ? too_long(error)
                   : FLEXY_OK;
    if (turn_of(arc) > MOST_TURN || (arc->length > CAUTIOUS / 20 && fx_arc_hides_limits(arc)))
        return too_long(error);
    /* Nothing is yet known of how fast the body softens. */
    if (stepper->departure == FX_FROM_START && failures < MOST_FIRST_FAILURES &&
        arc->from.contacts == arc->to.contacts &&
        (to->negative != from->negative || least_stiffness(to) < 0.5 * least_stiffness(from)))
        return too_long(error);
    return FLEXY_OK;
}

static flexy_status find_far_point(fx_stepper *stepper, int failures, flexy_error *error) {
    fx_arc *arc = &stepper->arc;
    fx_continuation *path = arc->path;
    fx_orient(path, &arc->from, arc->from.tangent);
    fx_path_copy(path, arc->to.x, arc->from.x);
    array_axpy(path->dofs + 1, arc->to.x, stepper->length, arc->from.tangent);
    fx_path_copy(path, arc->to.tangent, arc->from.tangent);
    const bool may_be_corner =
        !leaves_bifurcation(stepper) &&
        stepper->length <= (path->state->model->loads.has_contact ? CONTACT_CORNER : CORNER);
    FX_TRY(may_be_corner && fx_contacts_at(path, arc->to.x) != arc->from.contacts
               ? round_corner(arc, stepper->length, error)
               : fx_correct(path, arc->from.x, arc->from.tangent, arc->to.x, error));
    widen_scales(stepper);
    fx_arc_measure(arc);
    arc->has_corner = may_be_corner && (stepper->length <= CORNER ||
                                        fx_contacts_at(path, arc->to.x) != arc->from.contacts);
    if (!arc->has_corner && !leaves_bifurcation(stepper) &&
        2 * fx_arc_angle(arc, arc->from.tangent) > MOST_TURN)
        return too_long(error); /* which spares the eigenvalues */
    if (!arc->has_corner && path->is_timed && fx_passes_peak(path, arc->from.x, arc->to.x))
        return too_long(error);
    FX_TRY(examine_far_point(arc, error));
    return leaves_bifurcation(stepper) ? judge_departure(arc, error)
                                       : judge(stepper, failures, error);
}

static flexy_status try_step(fx_stepper *stepper, int failures, flexy_error *error) {
    fx_arc *arc = &stepper->arc;
    fx_continuation *path = arc->path;
    FX_TRY(find_far_point(stepper, failures, error));
    stepper->stability = (fx_stability){FX_STABLE};
    if (!path->is_symmetric && path->free_modes == 0 && !path->state->audit.is_off)
        FX_TRY(fx_find_stability(&path->newton, &stepper->stability, error));
    FX_TRY(fx_stop_at_end(arc, stepper->gaps, &stepper->has_ended, error));
    if (stepper->has_ended) {
        FX_TRY(examine_far_point(arc, error));
        if (stepper->stability.growth != FX_STABLE)
            FX_TRY(fx_find_stability(&path->newton, &stepper->stability, error));
    }
    const double factor = arc->to.x[path->dofs];
    if (stepper->stability.growth == FX_FLUTTERS && !stepper->has_fluttered &&
        failures < MOST_ONSET_FAILURES &&
        fabs(factor - arc->from.x[path->dofs]) > ONSET * fabs(factor))
        return too_long(error);
    arc->critical_count = 0;
    stepper->meets_junction = stepper->is_on_branch && !leaves_bifurcation(stepper) &&
                              !arc->has_corner && fx_arc_turns_back(arc) &&
                              arc->from.stiffness.negative == arc->to.stiffness.negative;
    if (stepper->meets_junction && arc->length > 2 * CAUTIOUS)
        return too_long(error);
    if (stepper->meets_junction)
        fx_locate_junction(arc);
    else if (!leaves_bifurcation(stepper))
        FX_TRY(fx_locate_critical_points(arc, stepper->bifurcations_left, error));
    return FLEXY_OK;
}

/* The next length over the last. An eigenvalue that nears zero is overshot by only a half, so that
 * it cannot dip under zero and come back unseen. */
static double growth_after(const fx_stepper *stepper, fx_gaps gaps) {
    const fx_arc *arc = &stepper->arc;
    const fx_eigenvalues *from = &arc->from.stiffness, *to = &arc->to.stiffness;
    double growth = arc->has_corner ? 2 : fmin(USUAL_TURN / turn_of(arc), MOST_GROWTH);
    for (int k = to->negative > 0 ? to->negative - 1 : 0;
         k <= to->negative && k < to->count && k < from->count; k++) {
        const double ahead = creal(to->value[k]) / creal(from->value[k] - to->value[k]);
        if (ahead > 0 && !leaves_bifurcation(stepper))
            growth = fmin(growth, fmax(1.5 * ahead, CAUTIOUS / arc->length));
    }
    for (int end = 0; end < FX_ENDS; end++) {
        const double most = fabs(stepper->whole_way.to[end]) / arc->path->options->steps,
                     gained = fabs(stepper->gaps.to[end]) - fabs(gaps.to[end]);
        if (most > 0 && gained > 0 && fabs(gaps.to[end]) <= fabs(stepper->whole_way.to[end]))
            growth = fmin(growth, fmax(most / gained, 0.1));
    }
    return growth;
}

flexy_status fx_take_step(fx_stepper *stepper, flexy_error *error) {
    fx_arc *arc = &stepper->arc;
    fx_continuation *path = arc->path;
    fx_path_copy(path, arc->across, arc->from.tangent);
    for (int failures = 0;; failures++) {
        const double displacement_scale = path->displacement_scale,
                     factor_scale = path->factor_scale;
        path->has_too_many_modes = false;
        const flexy_status status = try_step(stepper, failures, error);
        if (status == FLEXY_OK) {
            const double growth = growth_after(stepper, fx_gaps_at(path, arc->to.x));
            stepper->length =
                fmin(arc->length * (failures > 0 ? fmin(growth, 1) : growth), LONGEST);
            stepper->has_fluttered |= stepper->stability.growth == FX_FLUTTERS;
            path->state->work.steps++;
            return FLEXY_OK;
        }
        path->state->work.rejected_steps++;
        path->displacement_scale = displacement_scale;
        path->factor_scale = factor_scale;
        if (leaves_bifurcation(stepper))
            fx_path_copy(path, arc->from.tangent, arc->across);
        if (status == FLEXY_STOPPED || status == FLEXY_NO_MEMORY || failures == MOST_FAILURES ||
            stepper->length < SHORTEST ||
            (path->has_too_many_modes && arc->from.stiffness.negative > FX_MOST_NEGATIVE / 2))
            return status;
        if (stepper->departure == FX_FROM_START && failures < MOST_FIRST_FAILURES) {
            /* The factor's scale is only that of the first step. */
            fx_orient(path, &arc->from, arc->from.tangent);
            const double rise = stepper->length * arc->from.tangent[path->dofs] / 4;
            path->factor_scale /= 4;
            stepper->length =
                rise / arc->from.tangent[path->dofs] * fx_path_norm(path, arc->from.tangent);
        } else {
            stepper->length /= 2;
        }
    }
}

void fx_go_onward(fx_stepper *stepper) {
    fx_arc *arc = &stepper->arc;
    fx_path_point_copy(arc->path, &arc->from, &arc->to);
    stepper->gaps = fx_gaps_at(arc->path, arc->from.x);
    stepper->departure = FX_ONWARD;
}

/* The first step on a branch is long, since its stability shows only at the second order. */
void fx_go_across(fx_stepper *stepper, fx_departure departure) {
    fx_arc *arc = &stepper->arc;
    fx_continuation *path = arc->path;
    fx_path_copy(path, arc->from.x, arc->critical[arc->critical_count - 1].x);
    fx_path_copy(path, arc->from.tangent, arc->across);
    fx_orient(path, &arc->from, arc->from.tangent);
    stepper->is_on_branch = departure == FX_ON_TO_BRANCH;
    if (stepper->is_on_branch) {
        arc->from.stiffness = arc->low.stiffness;
        /* It is nearly neutral at first, so the stress that Newton's method leaves could decide. */
        const flexy_model *model = path->state->model;
        const double strain =
            stepper->buckling_strain * fx_softest_modulus(model) / fx_stiffest_modulus(model);
        path->tolerance = fmin(path->tolerance, fmax(1e-5 * strain, 1e-14));
    }
    stepper->length = stepper->is_on_branch ? 0.03 * fx_state_mesh(path->state)->size /
                                                  array_largest(path->dofs, arc->from.tangent)
                                            : 2 * CAUTIOUS;
    stepper->gaps = fx_gaps_at(path, arc->from.x);
    stepper->departure = departure;
}
