/* Puts folders of results together, as one run would have left them. */
#ifndef CASES_MERGE_H
#define CASES_MERGE_H

#include <jansson.h>
#include <stdbool.h>

/* Adds a folder's results to an array. False, after explaining, if it has none that can be read. */
bool merge_folder(json_t *results, const char *folder);

/* Call it after the last folder. Names the parts that are missing, and is then false. */
bool merge_finish(json_t *results);

#endif
