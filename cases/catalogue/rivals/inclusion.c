/* Whether local alignment includes Terzopoulos's two formulations (section 6.4): the hybrid one for
 * nearly rigid bodies, and the primary one, which is the law `metric`, for floppy ones. */
#include "cases/catalogue/laws/material_test.h"
#include "cases/catalogue/rivals/rivals.h"

static double gap_from_local(case_run *t, cantilever beam) {
    const bending other = bend(t, beam);
    beam.method = &LOCAL;
    return relative_distance(other.move, bend(t, beam).move);
}

static double stiffened(case_run *t, refinement_level at) {
    return gap_from_local(t, (cantilever){at.method, 8, 0.5 / at.n, 10});
}

static double thinned(case_run *t, refinement_level at) {
    return gap_from_local(t, (cantilever){at.method, 16, 2, 5.0 * at.n});
}

void check_inclusion(case_run *t) {
    const variant metric = variant_with_law(&DEGREE[3], flexy_law_named("metric"));
    const refinement_report gaps = refinement_report_new(
        t, "inclusion",
        "How far a cantilever's tip is from that under local. For hybrid the beam is n times as "
        "stiff, from PL²/EI = 0.5. For metric it is 5n times as long as deep, at PL²/EI = 2.",
        "n", "Relative distance");
    const refinement_result rigid =
        run_refinement(t, gaps, (refinement){&HYBRID, 2, 1, 4, stiffened});
    check_order(
        t, "inclusion.hybrid", rigid, 1, 1.2,
        "both are linear elasticity to first order, so they differ at second order in the load");
    const refinement_result floppy =
        run_refinement(t, gaps, (refinement){&metric, 2, 1, 4, thinned});
    check_order(
        t, "inclusion.primary", floppy, 2, 2.2,
        "the laws differ in the strain's square, whose bending moment cancels across the depth");
    const double stretch = 1.5;
    const double ratio = pull(t, (refinement_level){&metric, 2, 1}, 0, stretch).force /
                         pull(t, (refinement_level){&DEGREE[1], 2, 1}, 0, stretch).force;
    check_near(t, "inclusion.stretched", ratio, stretch * (stretch + 1) / 2, 1e-10,
               "at a stretch s the forces are s (s² − 1)/2 and s − 1");
}
