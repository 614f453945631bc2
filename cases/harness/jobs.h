/* Runs pieces of work side by side, each in a process of its own, so that a crash stays there. */
#ifndef CASES_JOBS_H
#define CASES_JOBS_H

#include "cases/harness/case_run.h"

enum { MOST_JOBS = 4096 };

typedef struct {
    size_t count;
    int parallel;
    void *context;
    const char *(*name)(void *context, size_t job);
    /* In the child: returns the answer, or hands it to job_finish. */
    json_t *(*work)(void *context, size_t job);
    /* In the parent, as each ends: its answer, which becomes yours, or NULL and the cause. */
    void (*done)(void *context, size_t job, json_t *answer, const char *cause);
    bool winds_down; /* an interrupt is passed on to them, and they are waited for */
} job_list;

/* Call it before any work: a process that has started threads cannot safely fork. */
void jobs_expect(void);

/* Shows progress on a terminal. After an interrupt, the jobs that are left get no call. */
void jobs_run(const job_list *jobs);

/* Runs one job, from a job too, and shows no progress. Returns its answer, or NULL and the cause.
 */
json_t *job_apart(json_t *(*work)(void *context), void *context, bool winds_down, phrase *cause);

/* Ends a child from deep inside its work. */
_Noreturn void job_finish(const json_t *answer);

#endif
