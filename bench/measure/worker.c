#include "bench/measure/worker.h"

#include "bench/judge/record.h"
#include "bench/measure/child.h"
#include "reports/file.h"
#include "reports/progress.h"
#include "reports/result.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* Seconds. A list of workloads, or a small workload, takes well under one. */
enum { SHORT_PATIENCE = 60, LONG_PATIENCE = 3600 };

int side_patience(const side *whose, const char *name) {
    const char *tier = text_at(whose->tiers, name);
    const bool is_short = strcmp(tier, "standard") == 0 || strcmp(tier, "small") == 0;
    return whose->timeout ? whose->timeout : is_short ? SHORT_PATIENCE : LONG_PATIENCE;
}

static const char *program_of(const side *whose) {
    static char own[PATH_MAX];
    if (!whose->program && !*own && !realpath("/proc/self/exe", own))
        return program_name;
    return whose->program ? whose->program : own;
}

static void fail(worker *self, const char *cause) {
    snprintf(self->failure, sizeof self->failure, "%s", cause);
}

worker worker_start(const side *whose, const char *const *wrapper, int patience) {
    const char *words[2 * MOST_SCENES + 24] = {0}, **next = words;
    while (wrapper && *wrapper)
        *next++ = *wrapper++;
    *next++ = program_of(whose);
    *next++ = "worker";
    if (whose->plugin) {
        *next++ = "--plugin";
        *next++ = whose->plugin;
    }
    for (int s = 0; s < whose->scene_count; s++) {
        *next++ = "--scene";
        *next++ = whose->scenes[s];
    }
    worker self = {.process = -1, .patience = patience};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0) {
        self.process = child_start((launch){words, NULL, ends[1], whose->two_threads ? 2 : 1});
        self.channel = fdopen(ends[0], "r");
        close(ends[1]);
        setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 1},
                   sizeof(struct timeval));
    }
    if (self.process < 0 || !self.channel)
        fail(&self, strerror(errno));
    return self;
}

/* Silence is counted a second at a time, so that a spell under Ctrl-Z does not count. */
static size_t next_byte(void *buffer, size_t size, void *context) {
    (void)size;
    worker *self = context;
    for (int silent = 0; silent < self->patience; silent += errno != EINTR) {
        clearerr(self->channel);
        const size_t count = fread(buffer, 1, 1, self->channel);
        if (count > 0 || feof(self->channel) || (errno != EAGAIN && errno != EINTR))
            return count;
    }
    self->timed_out = true;
    return 0;
}

/* Returns the wait status. A worker leaves when its input ends; one that has failed may not. */
static int reap(worker *self, bool by_force) {
    int status = 0;
    if (self->channel)
        fclose(self->channel);
    if (self->process > 0 && by_force)
        kill(self->process, SIGKILL);
    if (self->process > 0)
        waitpid(self->process, &status, 0);
    self->channel = NULL;
    self->process = -1;
    return status;
}

void worker_stop(worker *self) {
    if (!*self->failure && self->channel) {
        shutdown(fileno(self->channel), SHUT_WR);
        for (char byte = ' '; isspace((unsigned char)byte) && next_byte(&byte, 1, self) > 0;) {
        }
    }
    reap(self, *self->failure || self->timed_out);
}

void worker_send(worker *self, json_t *request) {
    char *line = json_dumps(request, JSON_COMPACT);
    if (line && !*self->failure)
        dprintf(fileno(self->channel), "%s\n", line);
    free(line);
    json_decref(request);
}

static void explain_silence(worker *self) {
    const bool hung_up = feof(self->channel) || (ferror(self->channel) && errno == ECONNRESET);
    const int status = reap(self, !hung_up);
    if (self->timed_out)
        snprintf(self->failure, sizeof self->failure,
                 "it did not end within %d s; --timeout sets that limit", self->patience);
    else if (!hung_up)
        fail(self, "it did not answer as flexy-bench does");
    else if (WIFSIGNALED(status))
        snprintf(self->failure, sizeof self->failure, "it was ended by signal %d (%s)",
                 WTERMSIG(status), strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status) == CANNOT_START)
        fail(self, "it could not be started");
    else
        snprintf(self->failure, sizeof self->failure, "it exited with status %d and no answer",
                 WEXITSTATUS(status));
}

json_t *worker_receive(worker *self) {
    if (*self->failure)
        return NULL;
    const double started = seconds_now();
    json_t *reply = json_load_callback(next_byte, self, JSON_DISABLE_EOF_CHECK, NULL);
    self->longest_wait = fmax(self->longest_wait, seconds_now() - started);
    if (!json_is_object(reply))
        explain_silence(self);
    else if (json_object_get(reply, "failure"))
        fail(self, *text_at(reply, "failure") ? text_at(reply, "failure") : "it gave no cause");
    else
        return reply;
    json_decref(reply);
    return NULL;
}

json_t *worker_ask(worker *self, json_t *request) {
    worker_send(self, request);
    return worker_receive(self);
}

json_t *worker_finish(worker *self) {
    json_t *row = worker_ask(self, json_pack("{sb}", "report", true));
    if (row)
        json_object_set_new(row, "longest_wait", json_real(self->longest_wait));
    else
        row =
            json_pack("{sb so}", "error_occurred", true, "error_message", text_new(self->failure));
    if (self->timed_out)
        json_object_set_new(row, "timeout", json_integer(self->patience));
    worker_stop(self);
    return row;
}

json_t *side_workloads(const side *whose) {
    worker lister = worker_start(whose, NULL,
                                 whose->timeout > SHORT_PATIENCE ? whose->timeout : SHORT_PATIENCE);
    json_t *reply = worker_ask(&lister, json_pack("{sb}", "list", true));
    json_t *workloads = json_object_get(reply, "workloads");
    if (reply && (number_at(reply, "flexy_format") != BENCH_FORMAT || !json_is_object(workloads)))
        fail(&lister, "it is not a flexy-bench that speaks this release's format");
    worker_stop(&lister);
    if (*lister.failure)
        complain("%s gave no list of workloads: %s",
                 whose->plugin ? whose->plugin : program_of(whose), lister.failure);
    workloads = *lister.failure ? NULL : json_incref(workloads);
    json_decref(reply);
    return workloads;
}
