/* A study's runs, as JSON, and the tables and figures that are made from them. A part of a study
 * keeps its runs in its result, so that parts can be merged. */
#ifndef CASES_STUDY_RESULTS_H
#define CASES_STUDY_RESULTS_H

#include "cases/output/simulation.h"
#include "reports/figure.h"
#include "reports/text.h"

/* A study has `variants` combinations of the varied keys, each at `levels` levels. Runs are
 * numbered with the level fastest. */
json_t *results_new(const json_t *keys, size_t variants, int levels);

/* A run that has not been made: its settings, which are an array of texts, and its grid. */
json_t *results_entry(size_t index, const json_t *settings, const scene *of);

/* Makes it, and fills it in. */
void results_measure(const json_t *results, json_t *entry, const scene *of);
void results_fail(json_t *entry, const char *cause);

/* Keeps the runs in order. */
void results_add(json_t *results, json_t *entry);

size_t results_size(const json_t *results);

/* Replaces the result's tables, figures and findings by those of its "survey"; and drops the survey
 * if it is whole. Returns how many runs failed. */
size_t results_present(json_t *result);

/* The set of the files that it may come to write: see reports/owner.h. */
json_t *results_file_names(const json_t *results);

/* For the above: how one variant is named and drawn, and the figures. */
typedef struct {
    char text[256];
} variant_label;

pen results_pen(const json_t *results, const json_t *entry, variant_label *label);
phrase results_run_name(const json_t *results, const json_t *entry); /* its settings and its h */
int results_levels(const json_t *results);
size_t results_variant(const json_t *results, const json_t *entry);
void results_draw(json_t *result, const json_t *results, json_t *columns);

#endif
