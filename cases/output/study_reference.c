/* The finer solution that a study's errors are taken against, where the scene gives no reference.
 */
#include "cases/output/study_errors.h"
#include "cases/output/words.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double value, band; /* the band is NaN if it is not known */
    const json_t *run;  /* the finest of the curve that gave it */
    const curve *from;
    bool is_extrapolated;
    double doubt;   /* of the value itself: the band, or less if it is extrapolated */
    double largest; /* of that curve's values */
} reference;

/* Its change from that of the levels before. Without one, an order that is 10% off, which still
 * counts as asymptotic, moves it by about a fifth of its correction. */
static double extrapolation_doubt(const curve_trend *trend) {
    const refinement *levels = &trend->levels;
    const double limit = trend->judged.found.extrapolated;
    const double before =
        converge_to_limit(levels->count - 1, levels->h, levels->value, 0).extrapolated;
    const double correction = fabs(limit - levels->value[levels->count - 1]);
    return isnan(before) ? 0.2 * correction : fmin(fabs(limit - before), correction);
}

/* Its run is NULL if the curve has too few. */
static reference reference_from(const study_view *study, const curve *one, const char *quantity) {
    curve_trend trend;
    find_trend(study, one, quantity, &trend);
    if (trend.levels.count < FEWEST_LEVELS)
        return (reference){0};
    reference made = {value_of(trend.finest, quantity),
                      trend.is_judged ? trend.judged.uncertainty : NAN, trend.finest, one};
    for (size_t level = 0; level < trend.levels.count; level++)
        made.largest = fmax(made.largest, fabs(trend.value[level]));
    made.is_extrapolated = trend.is_judged && trend.judged.is_asymptotic &&
                           trend.judged.found.behaviour == MONOTONE &&
                           trend.judged.found.extrapolated != made.value;
    made.value = made.is_extrapolated ? trend.judged.found.extrapolated : made.value;
    made.doubt = made.is_extrapolated ? extrapolation_doubt(&trend) : made.band;
    return made;
}

/* A band does not see the error of a method's model, nor in space that of an adaptive step. */
static bool is_better(const reference *a, const reference *b, course by) {
    if (!a->run || !b->run)
        return a->run != NULL;
    const double leads[] = {
        number_at(a->run, "trust") - number_at(b->run, "trust"),
        is_in_time(by) ? 0 : number_at(b->run, "tolerance") - number_at(a->run, "tolerance"),
        b->band - a->band, number_at(a->run, "unknowns") - number_at(b->run, "unknowns")};
    for (size_t k = 0; k < sizeof leads / sizeof *leads; k++)
        if (fabs(leads[k]) > 0)
            return leads[k] > 0;
    return false;
}

/* A less trusted method serves where the trusted one vouches for it, and it is the sharper. */
static bool sharpens(const reference *a, const reference *trusted) {
    return a->run && trusted->run &&
           number_at(a->run, "trust") < number_at(trusted->run, "trust") &&
           isfinite(trusted->doubt) && a->band < trusted->doubt &&
           fabs(a->value - trusted->value) <= trusted->doubt;
}

/* Runs share a reference if they pose one problem; under refinement in time, on one discretisation
 * in space. Returns the place of each curve's group, among so many. */
static size_t find_groups(const study_view *study, size_t *group) {
    const curve_set *set = &study->curves;
    bool parts[MOST_STUDY_KEYS];
    for (size_t k = 0; k < MOST_STUDY_KEYS; k++) {
        const setting_role role = results_role(study->results, k);
        parts[k] = role == SETS_PROBLEM || role == SETS_LAW ||
                   (is_in_time(set->by) && role >= SETS_METHOD && role <= SETS_GRID);
    }
    json_t *places = json_object();
    for (size_t c = 0; c < set->count; c++) {
        char *key = settings_key(set->each[c].first, parts);
        if (!json_object_get(places, key))
            json_object_set_new(places, key, json_integer((json_int_t)json_object_size(places)));
        group[c] = (size_t)json_integer_value(json_object_get(places, key));
        free(key);
    }
    const size_t count = json_object_size(places);
    json_decref(places);
    return count;
}

static phrase reference_words(const curve_set *set, const reference *best) {
    const double size = size_along(set, best->run);
    const char *label = best->from->label.text;
    const phrase finest = set->by == BY_STEP ? phrase_of("Δt = %.3g", size)
                          : set->by == BY_TOLERANCE
                              ? phrase_of("tolerance %s", numeral_rounded(size, 'g', 3).text)
                          : set->by == BY_DEGREE ? phrase_of("degree %.0f", size)
                                                 : size_words(size);
    if (best->is_extrapolated)
        return *label ? phrase_of("%.200s, extrapolated", label)
                      : phrase_of("the extrapolated value");
    return phrase_of("%.200s%s%s", label, *label ? ", " : "", finest.text);
}

static phrase reference_account(const curve_set *set, const reference *best) {
    const char *label = best->from->label.text;
    const numeral value =
        numeral_within(best->value, isnan(best->band) ? 1e-5 * fabs(best->value) : best->band);
    if (best->is_extrapolated)
        return phrase_of("Richardson's extrapolation%s%s, %s", *label ? " of " : "", label,
                         value.text);
    return phrase_of("the run with %s, which gives %s%s", reference_words(set, best).text,
                     value.text,
                     isinf(best->band)   ? " and has not converged"
                     : isnan(best->band) ? ""
                                         : TEXT(" ± %s", numeral_rounded(best->band, 'g', 2).text));
}

static void describe_finer(const study_view *study, error_measure *measure, const reference *best,
                           size_t groups) {
    enum { MOST_NAMED = 3 };
    const curve_set *set = &study->curves;
    phrase list = {""};
    for (size_t g = 0; g < groups && g < MOST_NAMED; g++)
        if (best[g].run)
            list = phrase_of("%s%s%s", list.text, *list.text ? "; " : "",
                             reference_account(set, &best[g]).text);
    measure->account = groups == 1 ? list
                                   : phrase_of("a finer solution of each case (%.440s%s)",
                                               list.text, groups > MOST_NAMED ? "; and so on" : "");
    measure->against = groups == 1 && best->run ? reference_words(set, best)
                                                : phrase_of("a finer solution of each case");
}

/* A value that tends to zero is no scale for its own error. */
static bool is_scale(const reference *best, const char *quantity) {
    return fabs(best->value) > fmax(100 * noise_in(best->run, quantity), 0.1 * best->largest);
}

static void note_finer_errors(const study_view *study, error_measure *measure, const size_t *group,
                              const reference *best) {
    for (size_t c = 0; c < study->curves.count; c++) {
        const reference *own = &best[group[c]];
        if (!own->run)
            continue;
        const double floor = own->doubt / (measure->is_relative ? fabs(own->value) : 1);
        size_t r;
        json_t *entry;
        json_array_foreach(study->curves.each[c].runs, r, entry) {
            note_difference(entry, measure, own->value);
            note_in_run(entry, "floors", measure->quantity, floor);
        }
        measure->floor = fmax(measure->floor, floor);
    }
}

/* For each group; its run is NULL if no curve there gives one. */
static reference *choose_references(const study_view *study, const char *quantity,
                                    const size_t *group, size_t groups, document *store) {
    const curve_set *set = &study->curves;
    reference *offered = document_take(store, set->count, sizeof *offered),
              *trusted = document_take(store, groups + 1, sizeof *trusted),
              *best = document_take(store, groups + 1, sizeof *best);
    for (size_t c = 0; c < set->count; c++) {
        offered[c] = reference_from(study, &set->each[c], quantity);
        if (is_better(&offered[c], &trusted[group[c]], set->by))
            best[group[c]] = trusted[group[c]] = offered[c];
    }
    for (size_t c = 0; c < set->count; c++)
        if (sharpens(&offered[c], &trusted[group[c]]) && offered[c].band < best[group[c]].band)
            best[group[c]] = offered[c];
    return best;
}

void against_finer(const study_view *study, error_measure *measure) {
    document store = {0};
    size_t *group = document_take(&store, study->curves.count, sizeof *group);
    const size_t groups = find_groups(study, group);
    const reference *best = choose_references(study, measure->quantity, group, groups, &store);
    measure->is_relative = true;
    for (size_t g = 0; g < groups; g++)
        measure->is_relative &= !best[g].run || is_scale(&best[g], measure->quantity);
    note_finer_errors(study, measure, group, best);
    describe_finer(study, measure, best, groups);
    document_free(&store);
}
