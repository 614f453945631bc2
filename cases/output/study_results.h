/* A study's runs, as JSON. A part of a study keeps its runs in its result, under "survey", so that
 * parts can be merged. */
#ifndef CASES_STUDY_RESULTS_H
#define CASES_STUDY_RESULTS_H

#include "cases/input/quantity.h"
#include "cases/output/simulation.h"
#include "reports/figure.h"

enum { MOST_PANELS = 6 };

/* A study has `variants` combinations of the varied keys, each at `levels` levels. Runs are
 * numbered with the level fastest. */
json_t *results_new(const json_t *keys, size_t variants, int levels);

/* Set it first for each key in turn. */
void results_set_role(const json_t *results, size_t key, setting_role role);
setting_role results_role(const json_t *results, size_t key);

/* The names of the quantities to draw, as an array, which is empty for the usual ones; and whether
 * a finer solution is the reference even where the scene has another. */
void results_choose(json_t *results, json_t *quantities, bool prefers_finer);

/* A run that has not been made: its settings, which are an array of texts, its grid, and what it
 * is to measure. NULL after explaining that the scene lacks one of the chosen quantities. */
json_t *results_entry(const json_t *results, size_t index, const json_t *settings, scene *of);

/* Marks the run as one of the user's own method; or of an outside solver, whose order in time is 0
 * if it states none. */
void results_mark_own(json_t *entry);
void results_mark_outside(json_t *entry, double time_order);

/* Takes simulation_run's place. */
typedef struct {
    flexy_status (*solve)(void *self, simulation *run, simulation_watcher *watcher, void *context);
    void *self;
} other_solver;

/* Makes the run, and fills in its entry. `other` is NULL for Flexy itself. */
void results_measure(const json_t *results, json_t *entry, scene *of, const other_solver *other);

/* Solves a run that has succeeded once more, and keeps the lesser time. */
void results_time_again(json_t *entry, const scene *of, const other_solver *other);

void results_fail(json_t *entry, const char *cause);

/* Keeps the runs in order. */
void results_add(json_t *results, json_t *entry);

size_t results_size(const json_t *results);
int results_levels(const json_t *results);
size_t results_variants(const json_t *results);

/* Its settings in words, less that of one key; SIZE_MAX leaves out none. */
phrase results_label(const json_t *results, const json_t *entry, size_t left_out);
phrase results_run_name(const json_t *results, const json_t *entry); /* those, and its h */

/* Replaces the result's tables, figures and findings by those of its "survey"; and drops the survey
 * if it is whole. Returns how many runs failed. */
size_t results_present(json_t *result);

/* The set of the files that it may come to write: see reports/owner.h. */
json_t *results_file_names(const json_t *results);

#endif
