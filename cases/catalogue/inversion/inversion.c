#include "cases/catalogue/inversion/recovery.h"
#include "cases/harness/harness.h"
#include "cases/harness/method_list.h"
#include "cases/harness/plugin_law.h"
#include "cases/plugin/watchdog.h"

#include <string.h>

enum { FLATTENED, INVERTED, NEARLY_MIRRORED, SHRUNK, MIRRORED, POINT, SCRAMBLED, STARTS };

static const crushing START[STARTS] = {{"flattened", 1, 0},          {"inverted", 1, -0.5},
                                       {"nearly-mirrored", 1, -0.9}, {"shrunk", 1e-6, 1e-6},
                                       {"mirrored", 1, -1},          {"point", 0, 0},
                                       {"scrambled", 0, 0, 0.5}};

/* What is left of the slowest vibration. */
static const double SETTLED = 1e-4;

/* How many of the starts, from the first, theory says that it recovers from. A law that works in
 * the frame of a proper rotation sees a stretch below 0, and pushes it back through 0. The stable
 * neo-Hookean law has no force at F = 0. */
static int sure_starts(const char *name) {
    static const char *const corotational[] = {"hooke", "fixed-corotated", "arap", "svd", "newton"};
    for (int k = 0; k < COUNT(corotational); k++)
        if (strcmp(name, corotational[k]) == 0)
            return SHRUNK + 1;
    return strcmp(name, "stable-neo-hookean") == 0 ? INVERTED + 1 : 0;
}

/* These depend on F only through F^T F, which a mirror does not change. */
static bool is_blind(const char *name) {
    return strcmp(name, "stvk") == 0 || strcmp(name, "metric") == 0;
}

static const char *outcome_of(recovery found, double settled) {
    return isnan(found.volume)             ? "no solution"
           : shape_error(found) <= settled ? "recovers"
           : found.distortion <= settled   ? "mirror image"
                                           : "deformed";
}

static json_t *outcomes(case_run *t) {
    json_t *table = table_named(t->result, "recovery");
    return table ? table
                 : table_new(t->result, "recovery",
                             "What becomes of the body, and the error of shape that is left: that "
                             "of any distance "
                             "between nodes, or of the signed volume.",
                             "method:Method|start:Start|dim:Dim.|outcome:Outcome|error:Error");
}

static json_t *volumes(case_run *t) {
    json_t *panel = panel_named(t, "volume", 0);
    return panel ? panel
                 : figure_plot(
                       figure_new(
                           t->result, "volume",
                           "The signed area of the square that is released "
                           "inside out, at half of its height. A mirror image has an area of −1.",
                           1),
                       NULL, (axis){"Time", LINEAR}, (axis){"Signed area", LINEAR});
}

static recovery release(case_run *t, const variant *method, int start, int dim, double settled) {
    const bool is_drawn =
        dim == 2 && start == INVERTED && !t->skipping && (method->law || t->plugin);
    const recovery found = let_recover(t, &START[start], dim, method, is_drawn ? volumes(t) : NULL);
    if (!t->skipping)
        table_row(outcomes(t), "%s %s %d %s %.1e", method->pen.label, START[start].name, dim,
                  outcome_of(found, settled), shape_error(found));
    return found;
}

/* In 3D it is released only from the starts for which something is predicted. */
static void examine(case_run *t, const variant *method) {
    const bool is_default = method->law == flexy_laws()[0];
    for (int dim = 2; dim <= 3; dim++) {
        for (int start = 0; start < STARTS; start++) {
            const bool is_sure = start < sure_starts(method->name),
                       stays = start == INVERTED && is_blind(method->name);
            if (dim == 3 && !is_sure && !stays)
                continue;
            case_part(t, (is_sure || stays) && (dim == 2 || is_default) ? ALWAYS : UNLESS_QUICK);
            const recovery found = release(t, method, start, dim, SETTLED);
            const phrase name = phrase_of("%s.%s.%dd", method->name, START[start].name, dim);
            if (is_sure)
                check_below(
                    t, TEXT("recovers.%s", name.text), shape_error(found), SETTLED,
                    "the force pushes a stretch below 0 back through it, at all points alike");
            if (stays)
                check_below(t, TEXT("mirror-image.%s", name.text),
                            larger(found.distortion, fabs(found.volume + 1)), SETTLED,
                            "a law of FᵀF takes a mirror image for the rest shape");
        }
    }
}

static void run(case_run *t) {
    const method_list laws = every_law(&DEGREE[1]);
    EACH_IN(law, laws) {
        examine(t, law);
    }
    for (const flexy_extractor *const *each = flexy_extractors(); *++each;) {
        variant method = DEGREE[1];
        method.name = (*each)->name;
        method.pen = extractor_pen(method.name);
        method.options.rotation = *each;
        examine(t, &method);
    }
    case_part(t, UNLESS_QUICK);
    for (int dim = 2; dim <= 3; dim++)
        for (int start = 0; start <= SHRUNK; start++)
            check_below(t, TEXT("recovers.degree-2.%s.%dd", START[start].name, dim),
                        shape_error(release(t, &DEGREE[2], start, dim, SETTLED)), SETTLED,
                        "all points take the same proper rotation, and so unfold together");
    case_part(t, ALWAYS);
    FINDING(t, "The corotational laws bring back a body that is flattened, inside out or shrunk. "
               "stvk and metric settle in its "
               "mirror image, and neo-hookean has no stress there. An exact mirror image, a point "
               "and scrambled nodes are shown but "
               "not checked: the points then take different rotations, and any method may settle "
               "in a tangle.");
}

/* NaN is no error here, since a method need not be defined for an inverted body. */
static void check_recovery(case_run *t, const variant *own, int start, int dim) {
    const double settled = SETTLED + 100 * plugin_accuracy(t);
    const recovery found = release(t, own, start, dim, settled);
    const char *note = watchdog_take_note();
    const phrase end =
        isnan(found.volume)
            ? phrase_of("its motion cannot be followed: %.300s",
                        note ? note : "the steps shrink to nothing")
            : phrase_of("it ends %s: its signed volume %.80s, and distances are up to %.2g off",
                        found.distortion <= settled ? "as a mirror image" : "deformed",
                        both_values(found.volume, 1).text, found.distortion);
    promise_below(t, FLEXY_RECOVERS, TEXT("recovers.%s.%dd", START[start].name, dim),
                  (deviation){isnan(found.volume) ? INFINITY : shape_error(found),
                              phrase_of("released from the stretches (%s1, %g), %.400s",
                                        dim == 3 ? "1, " : "", START[start].upright, end.text)},
                  settled, "a damped body returns to its rest shape");
}

static void test_plugin(case_run *t) {
    const variant own = plugin_variant(t, 1);
    EACH_PLUGIN_DIM(t, dim) {
        plugin_part(t, dim);
        check_recovery(t, &own, INVERTED, dim);
        check_recovery(t, &own, FLATTENED, dim);
        case_part(t, ALWAYS);
        if (t->plugin->kind == PLUGIN_LAW) {
            check_law_derivatives(t, dim, true);
            check_law_continuity(t, dim);
        }
    }
}

const verification_case inversion_case = {
    .name = "inversion",
    .question = "Which laws and extractors bring back a body that is flattened or inside out?",
    .setup = "A damped unit square or cube, with ν = 0.3 and two cells of degree 1 each way, is "
             "crushed, turned and let go. Its height "
             "is scaled by 0, −0.5, −0.9 or −1; or it is shrunk a million times, or to a point; or "
             "its nodes are scrambled. A law "
             "runs with the extractor polar, and an extractor with the law hooke.",
    .run = run,
    .test_plugin = test_plugin,
};
