#include "cases/harness/harness.h"
#include "cases/harness/scene_case.h"

static const char SOURCE[] = "Turek and Hron (2006)";

static void hang(case_run *t, const char *part, const char *const *settings) {
    scene *flag = scene_case_open(t, "turek-hron-csm1", settings);
    scene_case_run(t, flag, part, NULL, NULL);
    scene_free(flag);
}

/* The point A over the last whole period: from one lowest point to the next. */
typedef struct {
    double y[2], frame; /* the two frames before this one, and the time between them */
    double low[2], high[2], began;
    double mean[2], amplitude[2], period;
} oscillation;

static bool follow(simulation *run, void *context) {
    oscillation *a = context;
    const double y = run->values[1], bend = a->y[0] - 2 * a->y[1] + y;
    /* Higher modes ripple the top of the swing, but leave one turn at its bottom. */
    const bool turns = a->y[1] < a->y[0] && a->y[1] <= y &&
                       flexy_time(run->state) > a->began + 0.5 && a->y[1] < 0.9 * a->low[1];
    for (int i = 0; i < 2; i++) {
        a->mean[i] = turns ? (a->high[i] + a->low[i]) / 2 : a->mean[i];
        a->amplitude[i] = turns ? (a->high[i] - a->low[i]) / 2 : a->amplitude[i];
        a->low[i] = turns ? run->values[i] : fmin(a->low[i], run->values[i]);
        a->high[i] = turns ? run->values[i] : fmax(a->high[i], run->values[i]);
    }
    if (turns) { /* at the vertex of the parabola through three frames */
        const double when = flexy_time(run->state) - a->frame * (1 + (y - a->y[0]) / (2 * bend));
        a->period = when - a->began;
        a->began = when;
    }
    a->y[0] = a->y[1];
    a->y[1] = y;
    return true;
}

static void expect(case_run *t, const char *name, double measured, double published, double rtol) {
    scene_case_expect(
        t, "csm3",
        &(expectation){name, SOURCE, .value = published, .margin = rtol * fabs(published)},
        measured);
}

static void release(case_run *t) {
    case_part(t, UNLESS_QUICK);
    scene *flag = scene_case_open(t, "turek-hron-csm3", NULL);
    oscillation a = {.frame = scene_time(flag, 1), .began = -1};
    scene_case_run(t, flag, "csm3", follow, &a);
    scene_free(flag);
    expect(t, "mean.x", a.mean[0], -14.305e-3, 0.03);
    expect(t, "amplitude.x", a.amplitude[0], 14.305e-3, 0.03);
    expect(t, "mean.y", a.mean[1], -63.607e-3, 0.02);
    expect(t, "amplitude.y", a.amplitude[1], 65.160e-3, 0.02);
    expect(t, "frequency", 1 / a.period, 1.0995, 0.007);
}

static void run(case_run *t) {
    hang(t, "csm1", NULL);
    hang(t, "csm1-hooke",
         (const char *[]){"material.law=hooke", "expect.A.x.rtol=3e-3", "expect.A.y.rtol=3e-3",
                          NULL});
    hang(t, "csm2",
         (const char *[]){"E=5.6e6", "expect.A.x.value=-0.4690e-3", "expect.A.y.value=-16.97e-3",
                          NULL});
    release(t);
}

const verification_case turek_hron_case = {
    .name = "turek-hron",
    .question = "Does Turek and Hron's flag hang and swing as published?",
    .setup = "The three solid tests of their benchmark: a flag of St Venant and Kirchhoff's "
             "material, clamped to a "
             "cylinder, under gravity. CSM1 is also run with Hooke's law, locally aligned, which "
             "differs at the order "
             "of the strain. CSM3's published row is not converged in time, and so is met more "
             "loosely. CalculiX 2.20 "
             "converges to (−7.1878, −66.103) mm, (−0.46901, −16.974) mm and 1.095 Hz.",
    .run = run,
};
