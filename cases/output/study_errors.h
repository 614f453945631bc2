/* A study's errors: what each is measured against, their table and their figures. */
#ifndef CASES_STUDY_ERRORS_H
#define CASES_STUDY_ERRORS_H

#include "cases/output/study_curves.h"

typedef enum { AGAINST_EXACT, AGAINST_EXPECTED, AGAINST_FINER } reference_kind;

typedef struct {
    const char *quantity;
    reference_kind kind;
    bool is_relative;
    phrase against; /* for a title: "the expected value" */
    phrase account; /* for a caption: the same, with its value and where that is from */
    double floor;   /* the reference's own uncertainty, as an error; NaN if it has none */
} error_measure;

typedef struct {
    size_t count;
    error_measure each[MOST_PANELS];
} error_list;

/* Chooses the quantities, and notes their errors in the study's runs. */
error_list study_find_errors(const study_view *study);

/* For the above: one fills in a measure against a finer solution, and one notes a run's error. */
void against_finer(const study_view *study, error_measure *measure);
void note_difference(json_t *entry, const error_measure *measure, double from);

/* NaN for the reference itself, and for a difference that is only round-off. */
static inline double error_of(const json_t *entry, const error_measure *measure) {
    return noted_in_run(entry, "errors", measure->quantity);
}

/* "Relative L² error" */
phrase error_label(const study_view *study, const error_measure *measure);

/* Sets a table's or a figure's caption: the lead, and then each quantity's reference. */
void caption_errors(json_t *item, const char *lead, const study_view *study,
                    const error_list *errors);

void study_tabulate_errors(const study_view *study, const error_list *errors);
void study_draw_errors(const study_view *study, const error_list *errors);

#endif
