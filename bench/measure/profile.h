/* Callgrind's profiles, written with --compress-strings=no. */
#ifndef BENCH_PROFILE_H
#define BENCH_PROFILE_H

#include <jansson.h>
#include <stdio.h>

/* Reads the next one, and maps each function to its own instructions, without those of its callees.
 * Those with under 0.01% of the total are left out. NULL if nothing was counted. */
json_t *profile_read(FILE *log, json_int_t *total);

#endif
