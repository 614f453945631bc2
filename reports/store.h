/* A folder of results. Each call explains its own failures, and does as much as it can. None
 * replaces or removes a file that Flexy did not write. */
#ifndef REPORTS_STORE_H
#define REPORTS_STORE_H

#include "lock.h"
#include "result.h"
#include "style.h"

typedef struct {
    const char *folder;
    bool draws;                /* turned off once gnuplot proves to be missing */
    const figure_style *style; /* NULL for the default */
    const json_t *claims;      /* for the summaries; may be NULL */
} store;

/* Call it before any work. It locks the folder, and refuses it if writing run.json, index.html or
 * one of a set of files, which it takes, would lose a user's file or an input of the run. */
folder_state store_claim(const store *shelf, const json_t *run, json_t *names);

/* Such a set, of the other summaries. */
json_t *summary_file_names(bool has_checks, bool has_claims);

/* Replaces the result of that name, with its tables and figures. */
bool store_save(store *shelf, const json_t *result);

/* Its two halves: case.json, and what is drawn from it. */
bool store_keep(const store *shelf, const json_t *result);
bool store_draw(store *shelf, const json_t *result);

/* Removes the folder's flat result, if it has one, with the files that it names. */
void store_clear(const store *shelf);

/* Appends the folder's results to an array, in catalogue order. False if one cannot be read. */
bool store_load(const char *folder, json_t *results);

/* Hands one result to such an array. */
void store_insert(json_t *results, json_t *result);

/* Writes run.json and index.html; and checks.csv, junit.xml and claims.csv where there are any. */
bool store_summarise(const store *shelf, const json_t *run, const json_t *results);

#endif
