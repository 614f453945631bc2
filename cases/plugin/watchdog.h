/* Keeps watch on plug-ins. A job notes each call to one in memory that it shares with its parent,
 * which can so tell a hang, and name the culprit after a crash. */
#ifndef CASES_WATCHDOG_H
#define CASES_WATCHDOG_H

#include "cases/plugin/plugin.h"
#include "reports/text.h"

/* Has the library report every call to a plug-in. */
void watchdog_monitor_plugins(void);

/* In seconds: for one call, and for all the calls of one job. */
void watchdog_set_limits(double each, double in_all);

/* The parent's side. */
typedef struct {
    struct call_log *log;
    unsigned long calls;
    double looked, this_call, all_calls;
} watchdog;

bool watchdog_begin(watchdog *watch);
void watchdog_end(watchdog *watch);

/* Look often. True once the job has passed a limit. */
bool watchdog_expired(watchdog *watch);

/* Why a job ended without an answer: `ending` says how, and this adds what a plug-in was doing. */
phrase watchdog_explain(const watchdog *watch, const char *ending);

/* The job's side. */
void watchdog_report_to(const watchdog *watch);

/* From now to the job's end, a plug-in's own code may run at any time. */
void watchdog_loading(void);

/* Ends the job. `why` follows the name of the function at fault, as in "raised an error". */
_Noreturn void watchdog_fail(const char *why);

/* A NaN for an ordinary input ends the job. One for a wild input is only noted, since the solver
 * can step round it. This returns that note, or NULL, and forgets it. */
const char *watchdog_take_note(void);

#endif
