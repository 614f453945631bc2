/* runs.jsonl: the runs of a study that is under way, a line of JSON each, written as each ends. Its
 * first line says whose they are. */
#ifndef CASES_JOURNAL_H
#define CASES_JOURNAL_H

#include "reports/stream.h"

#define JOURNAL_NAME "runs.jsonl"

/* Each explains its failure. `result` is the study's, with its plan and its run. */
bool journal_open(stream *journal, const char *folder, const json_t *result);
bool journal_add(stream *journal, const json_t *entry);

/* Adds the folder's journal to a result's runs, if it has one and the journal is its own. */
void journal_read(const char *folder, json_t *result);

/* Whether two results are of one plan, by one build, on one SIMD back end, with the same plug-ins.
 */
bool is_same_study(const json_t *one, const json_t *other);

#endif
