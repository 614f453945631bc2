#include "cases/catalogue/gallery/measures.h"
#include "cases/harness/harness.h"

static const char *const THESIS[] = {"method.scheme=original", "method.rotation=curl",
                                     "analysis.control=original", NULL};

typedef struct {
    int number;
    json_t *table;
    gallery_measures ours, theirs;
} example;

/* Variational is held to the bounds, and the thesis's method is shown beside it. */
static void compare(case_run *t, const example *e, const char *name, double ours, double theirs,
                    double low, double high, const char *reason) {
    check_within(t, TEXT("%d.%s", e->number, name), ours, low, high, reason);
    case_measure(t, TEXT("thesis.%d.%s", e->number, name), theirs);
    if (!t->skipping)
        table_row(e->table, "%s %s %.4g %.4g %.4g %.4g", TEXT("%d", e->number), name, low, high,
                  ours, e->theirs.finished ? theirs : NAN);
}

/* The same, where mechanics says what happens but not by how much. */
static void compare_behaviour(case_run *t, const example *e, const char *name, double ours,
                              double theirs, double low, double high, const char *reason) {
    compare(t, e, name, ours, theirs, low, high, reason);
    result_mark_behaviour(t->result);
}

static void mechanics(case_run *t, const example *e, const scene *case_scene) {
    for (size_t x = 0; x < case_scene->expectation_count; x++) {
        const expectation *wanted = &case_scene->expectations[x];
        compare(t, e, wanted->name, e->ours.last[wanted->column], e->theirs.last[wanted->column],
                wanted->value - wanted->margin, wanted->value + wanted->margin, wanted->source);
    }
    compare(t, e, "energy-rise", e->ours.energy_rise, e->theirs.energy_rise, -INFINITY, 1e-5,
            "damping and friction only take energy, to within the integrator's tolerance");
    if (e->number >= 5) {
        compare_behaviour(t, e, "penetration", e->ours.penetration, e->theirs.penetration, 0,
                          0.125 / 2, "the floor gives way by less than half a cell");
        compare(t, e, "unbalanced", e->ours.unbalanced, e->theirs.unbalanced, -0.01, 0.01,
                "at rest the floor carries the weight");
    }
}

static void arch(case_run *t, const example *e) {
    enum { BASE_Y = 1, MIDDLE_Y = 3 };
    const gallery_measures mended =
        measure_example(t, "gallery-3", (const char *[]){"method.scheme=nodal", NULL}, NODAL.pen);
    json_decref(mended.history);
    const double ours = e->ours.last[MIDDLE_Y], theirs = e->theirs.last[MIDDLE_Y];
    const char *reason = "a pull along the bottom edge does no work on a rise of that edge, and "
                         "the weight opposes it";
    compare_behaviour(t, e, "arch.variational", ours, theirs, -1, 0, reason);
    check_behaviour(t, "3.arch.nodal", mended.last[MIDDLE_Y], -1, 0, reason);
    case_measure(t, "nodal.3.base.y", mended.last[BASE_Y]);
    check_behaviour(t, "3.arch.original", theirs, 0, 1, "the thesis's figure 6.8");
    FINDING(t,
            "Pulled by its bottom corners, the square arches upward by %.2f under the thesis's "
            "method, as the thesis reports; but its supports carry %.2f of its weight in the last "
            "frame, and that share does not settle. It sags, by %.2f under nodal and %.2f under "
            "variational.",
            theirs, e->theirs.last[BASE_Y], -mended.last[MIDDLE_Y], -ours);
}

static void story(case_run *t, const example *e) {
    const gallery_measures *ours = &e->ours, *theirs = &e->theirs;
    if (e->number == 1)
        compare_behaviour(t, e, "least-area", ours->least_area, theirs->least_area, -INFINITY, 0,
                          "the cells over the pin cannot carry the weight, and fold");
    if (e->number == 3)
        arch(t, e);
    if (e->number == 5) {
        compare_behaviour(t, e, "lowest-height", ours->lowest_height, theirs->lowest_height, 0,
                          0.25, "with E a fiftieth of its weight it collapses");
        compare(t, e, "distortion.variational", ours->distortion, theirs->distortion, 0, 0.05,
                "only its weight strains it, by 1/E at the most");
        check_behaviour(t, "5.distortion.original", theirs->finished ? theirs->distortion : NAN, 0,
                        0.2, "the thesis's figure 6.10");
    }
    if (e->number == 6) {
        compare_behaviour(t, e, "bulge", ours->bulge, theirs->bulge, 1e-3, 0.1,
                          "it widens by ν times its compression");
        compare_behaviour(t, e, "lift-off", ours->lift_off, theirs->lift_off, 1e-3, 1,
                          "it rebounds, to less than the height it fell from");
    }
    if (e->number == 8)
        FINDING(t,
                "The thesis's method brings the nearly rigid square to rest on its side, but on "
                "the way it gains %.2f of weight × side in energy between two frames.",
                theirs->energy_rise);
}

static void show(case_run *t, int number, json_t *table) {
    const phrase name = phrase_of("gallery-%d", number);
    scene *case_scene = scene_case_open(t, name.text, NULL);
    const example e = {
        number, table,
        measure_example(t, name.text, NULL, pen_like(DEGREE[1].pen, "variational", 0)),
        measure_example(t, name.text, THESIS, pen_like(ORIGINAL.pen, "the thesis's method", 0))};
    if (!t->skipping && !e.ours.finished)
        case_abandon(t, TEXT("example %d does not reach its end under variational", number));
    mechanics(t, &e, case_scene);
    story(t, &e);
    case_measure(t, TEXT("thesis.%d.time", number), e.theirs.time);
    if (!e.theirs.finished)
        FINDING(t, "The thesis's method blows up in example %d, at t = %.3g.", number,
                e.theirs.time);
    json_t *histories = json_pack("[oo]", e.theirs.history, e.ours.history);
    history_strip(t->result, TEXT("example-%d", number),
                  TEXT("Example %d. %s.", number, case_scene->title), histories);
    json_decref(histories);
    scene_free(case_scene);
}

static void run(case_run *t) {
    json_t *table = table_new(
        t->result, "measures",
        "What mechanics demands of each example, and what each method gives. Lengths are in sides, "
        "forces in weights, and energy in their product. A dash marks a run that blew up.",
        "example:Example|measure:Measure|low:Low|high:High|variational:variational|thesis:The "
        "thesis's");
    for (int number = 1; number <= 8; number++) {
        case_part(t, number == 6 ? ALWAYS : UNLESS_QUICK);
        show(t, number, table);
    }
}

const verification_case gallery_case = {
    .name = "gallery",
    .question =
        "Do the thesis's eight examples come out as it shows them, and as mechanics demands?",
    .setup = "A damped unit square of 8 × 8 cells, with ν = 0.1, under unit gravity. The thesis "
             "gives no numbers, so "
             "these are ours; they are in the scenes gallery-1 to gallery-8. Each is run with the "
             "thesis's whole method "
             "(original, with the curl extractor and its own step control) and with variational of "
             "degree 1 on the same nodes.",
    .run = run,
};
