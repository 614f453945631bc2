/* Measurements, and the file that holds them: Google Benchmark's JSON, a row a repetition.
 *
 * In memory they are "records": an object that maps each workload's name to its array of rows. */
#ifndef BENCH_RECORD_H
#define BENCH_RECORD_H

#include "cases/input/options.h"
#include "reports/file.h"

/* Every row has the first counters. The last is there only if multigrid ran. */
enum { BENCH_FORMAT = 1, REQUIRED_COUNTERS = 6, COUNTERS = 7 };

extern const char *const COUNTER_NAMES[COUNTERS];

/* Marks it as an error if its answer is wrong. */
void row_check_answer(json_t *row);

/* Each file allows its plug-in its own error, but that may be no worse than the earlier one's. */
void records_hold_to(json_t *records, const json_t *earlier);

/* Takes the row over. */
void records_add(json_t *records, const char *name, json_t *row);

/* Why a workload has no usable rows, or NULL: it could not be run, or its answer was wrong. */
const char *rows_fault(const json_t *rows);
bool row_is_wrong(const json_t *row);
bool rows_are_wrong(const json_t *rows);

/* Prints each workload's fault, and returns the status that they call for. */
exit_status explain_faults(const json_t *records);

/* Over the rows that have the key; NaN if none has. */
double rows_median(const json_t *rows, const char *key);

/* The file's "context": the machine, the date, and `run` as the program's provenance. */
json_t *context_new(const json_t *run);

/* How the processors of two contexts differ, as a clause; or NULL. */
const char *processor_difference(const json_t *a, const json_t *b);

bool write_path(const char *file, json_writer *writer, const json_t *subject);
bool records_write(const char *file, const json_t *context, const json_t *records);

/* Explains what is wrong with a file that cannot be used. Otherwise the caller owns both. */
bool records_read(const char *file, json_t **context, json_t **records);

#endif
