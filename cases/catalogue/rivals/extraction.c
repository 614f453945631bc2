/* Extractors: error against time, and the tensors that each gets wrong. */
#include "cases/catalogue/extractors/rotations.h"
#include "cases/catalogue/rivals/rivals.h"

enum { MOST_SWEEPS = 64 };

static void limits_of(case_run *t, json_t *table, const extraction *settled) {
    phrase missed = {""};
    for (const family *of = FAMILIES; of->name; of++)
        if (!(extractor_score(t, settled, of, 3).shortfall < 1e-6))
            missed = phrase_of("%s%s%s", missed.text, *missed.text ? ", " : "", of->name);
    table_row(table, "%s %s", settled->extractor->name, missed.text);
}

void compare_extractors(case_run *t) {
    json_t *limits = table_new(
        t->result, "extractor-limits",
        "The kinds of F, as in the case extractors, for which tr(RᵀF) falls short of the best by "
        "1e-6 of the largest stretch. One that remembers takes 64 sweeps from 0.1 rad off.",
        "extractor:Extractor|misses:Misses");
    for (const flexy_extractor *const *each = flexy_extractors(); *each; each++) {
        const work_curve curve = work_curve_new(t, EXTRACTORS, extractor_pen((*each)->name));
        const int most = (*each)->remembers ? MOST_SWEEPS : 1;
        score found = {.error = INFINITY};
        for (int sweeps = 1; sweeps <= most && !(found.error < 1e-13); sweeps *= 2) {
            found = extractor_score(t, &(extraction){*each, sweeps}, &MILD_FAMILY, 3);
            record_outcome(&curve, most > 1 ? TEXT("sweeps: %d", sweeps) : "",
                           (outcome){found.error, 1e9 * found.seconds, found.seconds});
        }
        case_part(t, UNLESS_QUICK);
        if (!t->skipping)
            limits_of(t, limits, &(extraction){*each, most});
        case_part(t, ALWAYS);
    }
}
