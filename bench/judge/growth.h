/* Where a rise in instructions lies. */
#ifndef BENCH_GROWTH_H
#define BENCH_GROWTH_H

#include <jansson.h>

json_t *growth_table(json_t *result);

/* Adds the functions that grew most between two first rows, or a finding if either has no profile.
 */
void growth_add(json_t *result, json_t *table, const char *workload, const json_t *old_row,
                const json_t *new_row);

#endif
