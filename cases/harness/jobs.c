#include "cases/harness/jobs.h"

#include "cases/input/machine.h"
#include "cases/input/options.h"
#include "cases/plugin/watchdog.h"
#include "flexy/internal.h"
#include "reports/progress.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORKERS = 256 };

typedef struct {
    size_t job;
    pid_t process;
    int channel;
    watchdog watch;
} worker;

/* In a child, the pipe to its parent. */
static int answer_channel = -1;

void jobs_expect(void) {
    flexy_set_threads(1);
}

static bool send_answer(const json_t *answer) {
    FILE *out = fdopen(answer_channel, "w");
    if (!out)
        return false;
    const bool sent = json_dumpf(answer, out, JSON_COMPACT) == 0;
    return fclose(out) == 0 && sent;
}

_Noreturn void job_finish(const json_t *answer) {
    _exit(send_answer(answer) ? 0 : 1);
}

/* Ctrl-C has reached the child already, and a second would kill it. */
static void take_interrupt(int signal_number) {
    (void)signal_number;
    if (!was_interrupted()) /* NOLINT(bugprone-signal-handler,cert-sig30-c): it reads a flag */
        raise(SIGINT);
}

static _Noreturn void be_child(const job_list *jobs, size_t job, int channel) {
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    if (signal(SIGHUP, SIG_DFL) == SIG_IGN)
        signal(SIGHUP, SIG_IGN);
    if (jobs->winds_down)
        signal(SIGUSR1, take_interrupt);
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* or a plug-in that hangs would outlive its watch */
    /* Threads do not survive a fork, so a job's own job must do without. */
    const bool is_nested = answer_channel >= 0;
    if (is_nested)
        close(answer_channel);
    answer_channel = channel;
    const size_t at_once =
        jobs->count < (size_t)jobs->parallel ? jobs->count : (size_t)jobs->parallel;
    /* Jobs side by side would tie their threads to the same cores. */
    const bool would_clash = untie_from_core() && at_once > 1;
    flexy_set_threads(
        is_nested || would_clash ? 1 : (processor_count() + (int)at_once - 1) / (int)at_once);
    json_t *answer = jobs->work(jobs->context, job);
    const bool sent = send_answer(answer);
    json_decref(answer);
    exit(sent ? 0 : 1); /* not _exit, so that a leak checker has its say */
}

static bool start(const job_list *jobs, size_t job, worker *slot) {
    int channel[2];
    *slot = (worker){job};
    if (!watchdog_begin(&slot->watch))
        return false;
    if (pipe(channel) != 0) {
        watchdog_end(&slot->watch);
        return false;
    }
    fflush(NULL);
    slot->process = fork();
    if (slot->process == 0) {
        close(channel[0]);
        watchdog_report_to(&slot->watch);
        be_child(jobs, job, channel[1]);
    }
    close(channel[1]);
    slot->channel = channel[0];
    if (slot->process < 0) {
        close(channel[0]);
        watchdog_end(&slot->watch);
    }
    return slot->process > 0;
}

/* A plug-in can still hang as the child exits. */
static int await_exit(worker *slot) {
    int status = 0;
    for (int wait = 0; waitpid(slot->process, &status, WNOHANG) == 0; wait = 1) {
        if (watchdog_expired(&slot->watch))
            kill(slot->process, SIGKILL);
        poll(NULL, 0, wait);
    }
    return status;
}

/* A child writes only when it has finished, so this does not wait long. */
static void collect(const job_list *jobs, worker *slot) {
    FILE *in = fdopen(slot->channel, "r");
    json_t *answer = in ? json_loadf(in, 0, NULL) : NULL;
    if (in)
        fclose(in);
    const int status = await_exit(slot);
    if (answer && status == 0) {
        jobs->done(jobs->context, slot->job, answer, NULL);
        return;
    }
    json_decref(answer);
    char cause[128];
    if (WIFSIGNALED(status))
        snprintf(cause, sizeof cause, "it was ended by signal %d (%s)%s", WTERMSIG(status),
                 strsignal(WTERMSIG(status)),
                 WTERMSIG(status) == SIGKILL ? ", perhaps for lack of memory" : "");
    else
        snprintf(cause, sizeof cause, "it exited with status %d and no result",
                 WEXITSTATUS(status));
    if (!was_interrupted())
        jobs->done(jobs->context, slot->job, NULL, watchdog_explain(&slot->watch, cause).text);
}

/* Returns one that has finished, or -1 after a moment. */
static int wait_for_one(const job_list *jobs, worker *workers, int busy, size_t finished) {
    struct pollfd watch[MOST_WORKERS];
    char names[128] = "";
    for (int w = 0; w < busy; w++) {
        watch[w] = (struct pollfd){.fd = workers[w].channel, .events = POLLIN};
        if (watchdog_expired(&workers[w].watch))
            kill(workers[w].process, SIGKILL);
        else if (was_interrupted())
            kill(workers[w].process, SIGUSR1);
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", w ? ", " : "",
                 jobs->name ? jobs->name(jobs->context, workers[w].job) : "");
    }
    if (jobs->name)
        progress_show((double)finished / (double)jobs->count, names);
    if (poll(watch, (nfds_t)busy, 200) > 0)
        for (int w = 0; w < busy; w++)
            if (watch[w].revents)
                return w;
    return -1;
}

void jobs_run(const job_list *jobs) {
    worker workers[MOST_WORKERS];
    int busy = 0;
    for (size_t next = 0;
         (next < jobs->count || busy > 0) && (jobs->winds_down || !was_interrupted());) {
        if (next < jobs->count && busy < jobs->parallel && busy < MOST_WORKERS) {
            if (start(jobs, next, &workers[busy]))
                busy++;
            else
                jobs->done(jobs->context, next, NULL, strerror(errno));
            next++;
            continue;
        }
        const int ready = wait_for_one(jobs, workers, busy, next - (size_t)busy);
        if (ready < 0)
            continue;
        progress_clear();
        collect(jobs, &workers[ready]);
        watchdog_end(&workers[ready].watch);
        workers[ready] = workers[--busy];
    }
    progress_clear();
    while (busy-- > 0) {
        kill(workers[busy].process, SIGKILL);
        waitpid(workers[busy].process, NULL, 0);
        close(workers[busy].channel);
        watchdog_end(&workers[busy].watch);
    }
}

typedef struct {
    json_t *(*work)(void *context);
    void *context;
    json_t *answer;
    phrase *cause;
} errand;

static json_t *do_errand(void *context, size_t job) {
    (void)job;
    const errand *one = context;
    return one->work(one->context);
}

static void errand_done(void *context, size_t job, json_t *answer, const char *cause) {
    (void)job;
    errand *one = context;
    one->answer = answer;
    *one->cause = phrase_of("%s", cause ? cause : "");
}

json_t *job_apart(json_t *(*work)(void *context), void *context, bool winds_down, phrase *cause) {
    errand one = {work, context, NULL, cause};
    *cause = phrase_of("it was interrupted");
    jobs_run(&(job_list){1, 1, &one, NULL, do_errand, errand_done, winds_down});
    return one.answer;
}
