#include "cases/harness/plugin_law.h"

#include "cases/harness/harness.h"
#include "cases/plugin/watchdog.h"
#include "flexy/internal.h"
#include "reference/aligned.h"
#include "reference/matrix.h"

enum { SAMPLES = 6 };

typedef struct {
    test_body body; /* which starts the law, and wraps its calls */
    const flexy_law *law;
    flexy_moduli moduli;
} material;

static material material_new(case_run *t, int dim) {
    const variant own = plugin_with_own_tangent(t, 1);
    flexy_problem problem =
        box_problem(&(box_shape){{0, 0, 0}, {1, 1, 1}}, (cells){dim, {1, 1, 1}}, &own);
    material made = {test_body_new(t, &problem)};
    made.law = flexy_model_law(made.body.model, &made.moduli);
    return made;
}

/* Stretches along skew axes, of which the last is given, and then a turn. */
static matrix sample(int dim, int k, double last) {
    const double stretch[3] = {1.35 - 0.04 * k, dim == 2 ? last : 0.85 + 0.05 * k,
                               dim == 2 ? 1 : last};
    const double axes[3] = {(dim - 2) * (k - 2.5), dim - 2, 2},
                 about[3] = {dim - 2, (dim - 2) * (3 - k), 1};
    matrix columns = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int j = 0; j < 3; j++) {
        double *x = columns.m[j];
        turn_about(axes, 0.4 + 0.9 * k, x, x);
        for (int i = 0; i < 3; i++)
            x[i] *= stretch[i];
        turn_about(axes, -0.4 - 0.9 * k, x, x);
        turn_about(about, 0.3 + 1.7 * k, x, x);
    }
    return matrix_transposed(columns);
}

/* What the law is handed at some F, and what it answers. */
typedef struct {
    double H[9], R[9], P[9], W;
} point;

static point point_at(const material *of, matrix F) {
    point at = {{0}};
    for (int k = 0; k < 9; k++)
        at.H[k] = F.m[k / 3][k % 3] - (k % 4 == 0);
    flexy_extractor_named("svd")->extract(of->body.dim, 1, (const double *)&F, at.R,
                                          flexy_model_method(of->body.model));
    of->law->stress(&of->moduli, at.H, at.R, at.P);
    at.W = of->law->energy(&of->moduli, at.H, at.R);
    return at;
}

/* The derivatives along one entry of F, by central differences of fourth order. */
static point differences(const material *of, matrix F, int entry, double step) {
    point slope = {{0}};
    slope.H[entry] = 1;
    for (int side = -2; side <= 2; side += side == -1 ? 2 : 1) {
        const double weight = (side * side == 1 ? 8.0 : -0.5) * side / (12 * step);
        matrix moved = F;
        moved.m[entry / 3][entry % 3] += side * step;
        const point near = point_at(of, moved);
        slope.W += weight * near.W;
        for (int k = 0; k < 9; k++) {
            slope.R[k] += weight * near.R[k];
            slope.P[k] += weight * near.P[k];
        }
    }
    return slope;
}

typedef struct {
    deviation gradient, tangent;
} gaps;

/* Both are relative to the largest of the stress's derivatives. */
static gaps gaps_at(const material *of, matrix F, double step) {
    const int dim = of->body.dim;
    const point at = point_at(of, F);
    gaps found = {{0}};
    double gradient[9] = {0}, stiffness = 0;
    for (int entry = 0; entry < 9; entry++) {
        if (entry / 3 >= dim || entry % 3 >= dim)
            continue;
        const point slope = differences(of, F, entry, step);
        double dP[9];
        of->law->variation(&of->moduli, at.H, at.R, slope.H, slope.R, dP);
        gradient[entry] = slope.W;
        stiffness = larger(stiffness, largest_difference(9, slope.P, NULL));
        const phrase what =
            phrase_of("the variation along F's entry %c%c", "xyz"[entry / 3], "xyz"[entry % 3]);
        found.tangent =
            worse_deviation(found.tangent, tensor_deviation(dim, what.text, dP, slope.P));
    }
    const phrase when =
        phrase_of("against differences at F = %.160s", tensor_words(dim, (const double *)&F).text);
    return (gaps){
        deviation_when(
            relative_deviation(tensor_deviation(dim, "the stress", at.P, gradient), stiffness),
            when.text),
        deviation_when(relative_deviation(found.tangent, stiffness), when.text)};
}

void check_law_derivatives(case_run *t, int dim, bool inverted) {
    material own = material_new(t, dim);
    const double step = plugin_difference_step(t);
    gaps worst = {{-1}, {-1}};
    for (int k = 0; k < SAMPLES; k++) {
        const gaps found =
            gaps_at(&own, sample(dim, k, inverted ? -0.2 - 0.06 * k : 0.65 + 0.03 * k), step);
        if (!inverted || isfinite(found.gradient.size))
            worst.gradient = worse_deviation(worst.gradient, found.gradient);
        if (!inverted || isfinite(found.tangent.size))
            worst.tangent = worse_deviation(worst.tangent, found.tangent);
    }
    test_body_free(&own.body);
    if (inverted)
        watchdog_take_note();
    const char *points = inverted ? "inverted" : "points";
    const double most = 10 * plugin_accuracy(t) / step;
    if (worst.gradient.size != -1)
        promise_below(t, FLEXY_KEEPS_ENERGY, TEXT("gradient.%s.%dd", points, dim), worst.gradient,
                      most, "the stress is the energy's derivative, as differences find it");
    if (worst.tangent.size != -1)
        promise_below(t, FLEXY_EXACT_TANGENT, TEXT("tangent.%s.%dd", points, dim), worst.tangent,
                      most, "the variation is the stress's derivative, as differences find it");
}

void check_law_continuity(case_run *t, int dim) {
    const double gap = 1e-7;
    material own = material_new(t, dim);
    const matrix flat = sample(dim, 1, 0);
    const point above = point_at(&own, sample(dim, 1, gap)),
                below = point_at(&own, sample(dim, 1, -gap)),
                clear = point_at(&own, sample(dim, 1, 100 * gap));
    test_body_free(&own.body);
    watchdog_take_note();
    /* A law that bars inversion is steep there, or is NaN, and has no jump to measure. */
    const double most = 1e-3 + 100 * plugin_accuracy(t);
    if (!(tensor_deviation(dim, "", above.P, clear.P).size < most) ||
        !isfinite(largest_difference(9, below.P, NULL)))
        return;
    promise_below(
        t, FLEXY_EXACT_TANGENT, TEXT("tangent.flat.%dd", dim),
        deviation_when(
            tensor_deviation(dim, "the stress just past it", below.P, above.P),
            TEXT("the stress jumps as det F changes sign, as it would under |det F|: at F = %.120s",
                 tensor_words(dim, (const double *)&flat).text)),
        most, "a stress that has a derivative does not jump");
}
