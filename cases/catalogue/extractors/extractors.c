#include "cases/catalogue/extractors/rotations.h"
#include "cases/harness/harness.h"
#include "reference/rivals.h"
#include "reference/sweep.h"

/* A few hundred roundings. */
static const double EXACT_ENOUGH = 1e-13;

/* tr(RᵀF) is the same for every R if F is zero, or in 2D if its signed stretches sum to zero. */
static bool all_rotations_tie(const family *of, int dim) {
    return dim == 2 ? of->unique_up_to < 2 : of->range[0][1] == 0;
}

static void families(case_run *t, json_t *table, const extraction *how) {
    const char *who = how->extractor->name;
    for (const family *of = FAMILIES; of->name; of++) {
        for (int dim = 2; dim <= 3; dim++) {
            const score worst = extractor_score(t, how, of, dim);
            const phrase name = phrase_of("%s.%s.%dd", who, of->name, dim);
            table_row(table, "%s %s %d %.1e %.1e %.1e", who, of->name, dim, worst.defect,
                      worst.shortfall, worst.error);
            check_below(t, TEXT("proper.%s", name.text), worst.defect, EXACT_ENOUGH,
                        "R is orthogonal, and its determinant is 1");
            if (how->extractor->remembers)
                continue;
            if (!all_rotations_tie(of, dim))
                check_below(t, TEXT("best.%s", name.text), worst.shortfall, EXACT_ENOUGH,
                            "the largest tr(RᵀF) is the sum of the signed stretches");
            if (dim <= of->unique_up_to)
                check_below(t, TEXT("known.%s", name.text), worst.error, EXACT_ENOUGH,
                            "it is the R that F was made from");
        }
    }
}

static void cost(case_run *t) {
    const char *caption = "Error beside cost, at stretches from 0.7 to 1.3. curl and quaternion "
                          "start 0.1 rad off, and take 1 to 64 sweeps.";
    json_t *table = table_new(t->result, "cost", caption,
                              "extractor:Extractor|dim:Dim.|sweeps:Sweeps|error:Error of R|"
                              "seconds:Seconds");
    json_t *figure = figure_new(t->result, "cost-plot", caption, 2);
    for (int dim = 2; dim <= 3; dim++) {
        json_t *panel = figure_plot(figure, TEXT("%dD", dim), (axis){"Nanoseconds", LOG10},
                                    (axis){"Largest error of R", LOG10});
        for (const flexy_extractor *const *each = flexy_extractors(); *each; each++) {
            const bool sweeps = (*each)->remembers;
            json_t *series =
                panel_series(panel, extractor_pen((*each)->name), sweeps ? MARKED_LINE : MARKERS);
            score found = {0};
            for (extraction how = {*each, 1}; how.sweeps <= (sweeps ? 64 : 1); how.sweeps *= 2) {
                found = extractor_score(t, &how, &MILD_FAMILY, dim);
                table_row(table, "%s %d %d %.1e %.1e", (*each)->name, dim, sweeps ? how.sweeps : 0,
                          found.error, found.seconds);
                series_point(series, 1e9 * found.seconds, found.error);
            }
            if (sweeps)
                check_below(t, TEXT("sweeps.%s.%dd", (*each)->name, dim), found.error, EXACT_ENOUGH,
                            "each of 64 sweeps leaves at most half of the error");
        }
    }
}

static void one_sweep(case_run *t, const extraction *curl, const extraction *polar) {
    const char *caption = "The angle that is found in one call, for a body turned rigidly by θ.";
    json_t *table = table_new(t->result, "half-curl", caption,
                              "angle:θ (degrees)|curl:½ curl U (degrees)|polar:polar (degrees)");
    json_t *panel =
        figure_plot(figure_new(t->result, "half-curl-plot", caption, 1), NULL,
                    (axis){"θ (degrees)", LINEAR}, (axis){"Angle found (degrees)", LINEAR});
    json_t *sine = panel_series(panel, pen_like(EXACT, "sin θ", 0), LINE);
    json_t *by_curl = panel_series(panel, extractor_pen("curl"), MARKERS);
    json_t *by_polar = panel_series(panel, extractor_pen("polar"), MARKED_LINE);
    for (int dim = 2; dim <= 3; dim++) {
        double from_theory = 0, from_angle = 0, mended = 0;
        for (int degrees = 0; degrees <= 180; degrees += 3) {
            const double angle = degrees / DEGREES, lag = frame_lag(curl, dim, 1, angle, 1);
            const double polar_lag = frame_lag(polar, dim, 1, angle, 1);
            for (int half = 1; half <= 5; half++) {
                const double gap = frame_lag(curl, dim, half / 2.0, angle, 1) -
                                   error_after_sweep(angle, half / 2.0);
                from_theory = larger(from_theory, fabs(remainder(gap, 2 * M_PI)));
            }
            from_angle = larger(from_angle, fabs(lag));
            mended = larger(mended, fabs(polar_lag));
            if (dim == 2)
                series_point(sine, degrees, (angle - error_after_sweep(angle, 1)) * DEGREES);
            if (dim == 3 || degrees % 15 != 0)
                continue;
            const double found = remainder(angle - lag, 2 * M_PI) * DEGREES;
            table_row(table, "%d %.2f %.2f", degrees, found, degrees - polar_lag * DEGREES);
            series_point(by_curl, degrees, found);
            series_point(by_polar, degrees, degrees - polar_lag * DEGREES);
        }
        check_below(t, TEXT("half-curl.sine.%dd", dim), from_theory, EXACT_ENOUGH,
                    "at stretch s a sweep takes an error e to e − s sin e");
        check_near(t, TEXT("half-curl.angle.%dd", dim), from_angle, M_PI, EXACT_ENOUGH,
                   "so it misses a half turn altogether");
        check_below(t, TEXT("half-curl.polar.%dd", dim), mended, EXACT_ENOUGH,
                    "the angle follows from its sine and its cosine together");
    }
    FINDING(
        t,
        "½ curl U is the sine of the angle, not the angle: it is %.1f%% short at 15°, and finds "
        "%.0f° in a quarter turn. Taking the arc tangent of the curl over the trace of F mends "
        "it, and in 2D that is all that polar does.",
        100 * frame_lag(curl, 2, 1, M_PI / 12, 1) / (M_PI / 12),
        90 - frame_lag(curl, 2, 1, M_PI_2, 1) * DEGREES);
}

/* It divides by the trace, so that the scale of F does not matter. The angles keep clear of that
 * at which the trace vanishes. */
static void quaternion_sweep(case_run *t) {
    const extraction once = {flexy_extractor_named("quaternion"), 1};
    for (int dim = 2; dim <= 3; dim++) {
        double miss = 0;
        for (int degrees = 5; degrees < 180; degrees += 20) {
            for (int digits = -6; digits <= 6; digits += 3) {
                const double gap = frame_lag(&once, dim, pow(10, digits), degrees / DEGREES, 1) -
                                   error_after_quaternion_sweep(dim, degrees / DEGREES);
                miss = larger(miss, fabs(remainder(gap, 2 * M_PI)));
            }
        }
        check_below(
            t, TEXT("sweep.quaternion.%dd", dim), miss, 1e-6,
            "a sweep turns by 2 sin e / |dim − 2 + 2 cos e|, but for ε = 1e-9 over that square");
    }
}

/* The thesis's sweep, on F over the root of its mean square stretch. */
static void extract_scaled(int dim, size_t count, const double *F, double *R,
                           const flexy_method *method) {
    for (size_t p = 0; p < count; p++, F += 9, R += 9) {
        double square = dim - 3, scaled[9];
        for (int k = 0; k < 9; k++)
            square += F[k] * F[k];
        for (int k = 0; k < 9; k++)
            scaled[k] = k < 8 || dim == 3 ? F[k] / sqrt(square / dim) : 1;
        flexy_extractor_named("curl")->extract(dim, 1, scaled, R, method);
    }
}

static double predicted_lag(double turn, double stretch, int steps) {
    double lag = 0;
    for (int step = 0; step < steps; step++)
        lag = error_after_sweep(lag + turn, stretch);
    return lag;
}

static void step_by_step(case_run *t, const extraction *curl) {
    enum { STEPS = 361 }; /* odd: at a stretch of 2 every second sweep undoes the error */
    const double turn = 1 / DEGREES;
    const extraction scaled = {&(flexy_extractor){.name = "scaled", .extract = extract_scaled}, 1};
    const char *caption = "The frame's error after 361 steps of 1°, with one sweep each. The "
                          "scaled sweep first divides F by its mean stretch.";
    json_t *table = table_new(t->result, "tracking", caption,
                              "stretch:Stretch|curl:curl (degrees)|scaled:Scaled (degrees)");
    json_t *panel = figure_plot(figure_new(t->result, "tracking-plot", caption, 1), NULL,
                                (axis){"Mean stretch", LINEAR}, (axis){"Error (degrees)", LOG10});
    const pen printed = extractor_pen("curl");
    json_t *series[2] = {panel_series(panel, printed, MARKED_LINE),
                         panel_series(panel, (pen){"curl, scaled", ORANGE, 3}, MARKED_LINE)};
    for (int dim = 2; dim <= 3; dim++) {
        double within = 0, beyond = INFINITY, predicted = INFINITY, mended = 0;
        for (int tenths = 2; tenths <= 30; tenths++) {
            const double s = tenths / 10.0;
            const double lag[2] = {frame_lag(curl, dim, s, turn, STEPS),
                                   frame_lag(&scaled, dim, s, turn, STEPS)};
            if (tenths < 20)
                within = larger(within, fabs(lag[0] - steady_lag(turn, s)));
            if (tenths > 20) {
                beyond = -larger(-beyond, -fabs(lag[0]));
                predicted = fmin(predicted, fabs(predicted_lag(turn, s, STEPS)));
            }
            mended = larger(mended, fabs(lag[1] - steady_lag(turn, 1)));
            if (dim == 2)
                table_row(table, "%.1f %.2e %.2e", s, lag[0] * DEGREES, lag[1] * DEGREES);
            for (int k = 0; k < 2 && dim == 2; k++)
                series_point(series[k], s, fabs(lag[k]) * DEGREES);
        }
        check_below(t, TEXT("tracks.curl.%dd", dim), within, 1e-12,
                    "under a stretch of 2, a turn d a step leaves the lag asin(d/s) − d");
        check_near(
            t, TEXT("loses-track.curl.%dd", dim), beyond, predicted, 1e-10,
            "over a stretch of 2 the map e − s sin e overshoots, and settles in a cycle of two");
        check_below(t, TEXT("tracks.scaled.%dd", dim), mended, 1e-12,
                    "a scaled sweep lags as if there were no stretch");
    }
    FINDING(t,
            "Used step by step, the sweep does keep the frames aligned, up to a mean stretch of 2. "
            "At 1° a step it is %.0e° behind a rigid body, and %.2f° ahead at stretch 1.5; at 2.5 "
            "it swings by %.0f° either way. Dividing F by its mean stretch lifts the limit.",
            frame_lag(curl, 2, 1, turn, STEPS) * DEGREES,
            -frame_lag(curl, 2, 1.5, turn, STEPS) * DEGREES,
            fabs(frame_lag(curl, 2, 2.5, turn, STEPS)) * DEGREES);
}

static void run(case_run *t) {
    json_t *scores = table_new(
        t->result, "families",
        "The worst of 1,000 tensors of each kind: the distance from a proper rotation, the "
        "shortfall of tr(RᵀF) over the largest stretch, and the error where R is unique. curl and "
        "quaternion take one sweep, from 0.1 rad off.",
        "extractor:Extractor|family:F|dim:Dim.|defect:Defect|shortfall:Shortfall|error:Error of R");
    for (const flexy_extractor *const *each = flexy_extractors(); *each; each++)
        families(t, scores, &(extraction){*each, 1});
    cost(t);
    const extraction curl = {flexy_extractor_named("curl"), 1};
    one_sweep(t, &curl, &(extraction){flexy_extractor_named("polar"), 1});
    step_by_step(t, &curl);
    quaternion_sweep(t);
}

const verification_case extractors_case = {
    .name = "extractors",
    .question = "Is the rotation of any deformation found, and at what cost?",
    .setup = "Each F is made as RS, from a known rotation by any angle and a stretch along random "
             "axes: ordinary, scaled by 1e-12 and 1e12, inverted, and of each lower rank. The "
             "thesis's sweep is then followed through one large turn, and many small ones.",
    .run = run,
    .test_plugin = test_plugin_extractor,
    .skips = ANY_PLUGIN & ~PLUGIN_EXTRACTOR,
};
