/* Progress on standard error: one changing line on a terminal, and in a log a line now and then. */
#ifndef REPORTS_PROGRESS_H
#define REPORTS_PROGRESS_H

#include <stdbool.h>

/* Whether progress_show would print now. It is cheap enough for an inner loop. */
bool progress_is_due(void);

void progress_show(double fraction, const char *doing);
void progress_clear(void);

/* On a clock that only runs forward. */
double seconds_now(void);

#endif
