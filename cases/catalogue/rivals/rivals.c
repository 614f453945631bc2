#include "cases/catalogue/rivals/rivals.h"

static const char SOLVE_WORK[] = "Unknowns × Newton iterations", STEP_WORK[] = "Force evaluations";

static const struct {
    const char *name, *title, *work, *error;
} PANELS[] = {
    [ALIGNMENTS] = {"alignments", "Alignments", SOLVE_WORK, "Error of the tip"},
    [LAWS] = {"laws", "Laws", SOLVE_WORK, "Error of the tip"},
    [EXTRACTORS] = {"extractors", "Extractors", "Nanoseconds", "Error of R"},
    [TANGENTS] = {"tangents", "Tangents", "Newton iterations", "Error left"},
    [SOFT_SWING] = {"soft-swing", "Integrators, E = 10²", STEP_WORK, "Error of position"},
    [STIFF_SWING] = {"stiff-swing", "Integrators, E = 10⁵", STEP_WORK, "Error of position"}};

work_curve work_curve_new(case_run *t, comparison in, pen with) {
    json_t *panel = t->skipping ? NULL : panel_named(t, "work-plot", (int)in);
    return (work_curve){t, in, with.label, panel ? panel_series(panel, with, MARKED_LINE) : NULL};
}

void record_outcome(const work_curve *one, const char *setting, outcome found) {
    if (one->run->skipping)
        return;
    table_row(table_named(one->run->result, "work"), "%s %s %s %.1e %.0f %.1e",
              PANELS[one->in].name, one->method, setting, found.error, found.work, found.seconds);
    series_point(one->series, found.work, found.error);
}

static void run(case_run *t) {
    const char *caption =
        "Error against work. The work of a solve is its unknowns times its Newton iterations, that "
        "of an extractor nanoseconds, and that of a motion force evaluations, with 18 for a "
        "tangent.";
    table_new(
        t->result, "work", caption,
        "problem:Problem|method:Method|setting:Setting|error:Error|work:Work|seconds:Seconds");
    json_t *figure = figure_new(t->result, "work-plot", caption, 2);
    for (int p = 0; p < COUNT(PANELS); p++)
        figure_plot(figure, PANELS[p].title, (axis){PANELS[p].work, LOG10},
                    (axis){PANELS[p].error, LOG10});
    compare_alignments(t);
    compare_laws(t);
    compare_extractors(t);
    check_warping(t);
    check_particles(t);
    check_spectral_radii(t);
    check_inclusion(t);
    compare_integrators(t);
}

const verification_case rivals_case = {
    .name = "rivals",
    .question =
        "Which alignment, extractor, law and integrator gives the least error for its work?",
    .setup =
        "Alignments and laws bend a cantilever, 100 times as long as deep, to PL²/EI = 2. It "
        "has ν = 0, where every law has the same moduli. Extractors find known rotations in 3D, "
        "at stretches from 0.7 to 1.3. Integrators swing a damped bar from one corner, with a "
        "tolerance if they are of high order and with a fixed step if not. Each rival is then "
        "held to its own theory.",
    .run = run,
};
