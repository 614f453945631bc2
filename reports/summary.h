/* The checks of many results, for machines and for the terminal. */
#ifndef REPORTS_SUMMARY_H
#define REPORTS_SUMMARY_H

#include "result.h"

#include <stdio.h>

void summary_write_csv(FILE *out, const json_t *results);
void summary_write_junit(FILE *out, const json_t *results);

void summary_write_claims(FILE *out, const json_t *claims);

/* One result: its tables, its findings, and the checks that did not pass. */
void summary_print_result(FILE *out, const json_t *result);

/* Those checks alone. */
void summary_print_failures(FILE *out, const json_t *result);

/* The verdicts that the results hold, but for those that are untested. */
void summary_print_claims(FILE *out, const json_t *results);

/* The closing count. An error counts as a failure. */
void summary_print_tally(FILE *out, tally total);

#endif
