/* Runs a user's command so that nothing it starts can outlast it, or us. */
#ifndef CASES_OUTSIDE_PROCESS_H
#define CASES_OUTSIDE_PROCESS_H

#include "reports/text.h"

typedef struct {
    int status;       /* -1 unless it exited by itself */
    phrase failure;   /* empty after a status of 0 */
    double wall, cpu; /* in seconds */
} process_outcome;

/* `line` is for sh. Its standard output and error go to those files, which may be the same. */
process_outcome process_run(const char *line, FILE *out, FILE *err, double time_limit);

/* The last line of a file that holds anything, cut short if it is long. */
phrase last_line(FILE *file);

/* As one word for sh. */
void put_shell_word(FILE *out, const char *text);

#endif
