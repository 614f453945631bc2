#include "cases/plugin/python_process.h"

#include "cases/plugin/watchdog.h"
#include "reports/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHANNEL = 3, NOT_FOUND = 127, MOST_PARTS = 8 };

static const unsigned char HOST[] = {
#include "host.inc"
    0};

/* So that a file in the working folder cannot stand in for a module that the host needs. */
static const char LAUNCHER[] = "import sys; sys.path[:] = filter(None, sys.path); "
                               "exec(compile(sys.argv.pop(), '<flexy>', 'exec'))";

/* What it prints goes to standard error, since standard output holds the results. Ctrl-C is the
 * job's to handle. */
static _Noreturn void become_python(const python_process *python, int channel) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != python->owner)
        _exit(1);
    signal(SIGINT, SIG_IGN);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    dup2(channel, CHANNEL);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    execlp(python->program, python->program, "-uBc", LAUNCHER, python->file, (const char *)HOST,
           (char *)NULL);
    _exit(NOT_FOUND);
}

static void launch(python_process *python) {
    int ends[2];
    setenv("OPENBLAS_NUM_THREADS", "1", false); /* jobs run side by side */
    python->owner = getpid();
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0 || (python->process = fork()) < 0)
        watchdog_fail(TEXT("could not be called: %s", strerror(errno)));
    if (python->process == 0) {
        close(ends[0]);
        become_python(python, ends[1]);
    }
    close(ends[1]);
    python->channel = ends[0];
}

/* Returns its status. */
static int await_end(python_process *python) {
    enum { MOST_MILLISECONDS = 3000 };
    int status = 0;
    close(python->channel);
    for (int waited = 0; waitpid(python->process, &status, WNOHANG) == 0; waited++) {
        if (waited == MOST_MILLISECONDS)
            kill(python->process, SIGKILL);
        poll(NULL, 0, 1);
    }
    python->owner = 0;
    return status;
}

void python_end(python_process *python) {
    if (python->owner == getpid())
        await_end(python);
    free(python->inbox);
    python->inbox = NULL;
}

static bool send_all(int channel, struct iovec *parts, size_t count) {
    while (count > 0) {
        const ssize_t sent =
            sendmsg(channel, &(struct msghdr){.msg_iov = parts, .msg_iovlen = count}, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        size_t left = sent < 0 ? 0 : (size_t)sent;
        for (; count > 0 && left >= parts->iov_len; parts++, count--)
            left -= parts->iov_len;
        if (count > 0)
            *parts = (struct iovec){(char *)parts->iov_base + left, parts->iov_len - left};
    }
    return true;
}

static bool receive_all(int channel, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t got = read(channel, (char *)bytes + done, size - done);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += got < 0 ? 0 : (size_t)got;
    }
    return true;
}

static bool receive(python_process *python, message *reply) {
    uint64_t header[3];
    if (!receive_all(python->channel, header, sizeof header))
        return false;
    if (header[0] > EXCEPTION || header[2] > PTRDIFF_MAX / 2)
        watchdog_fail("wrote to descriptor 3, which is Flexy's");
    free(python->inbox);
    python->inbox = malloc(header[2] + 1);
    if (!python->inbox)
        watchdog_fail("gave an answer for which there is not enough memory");
    python->inbox[header[2]] = '\0';
    *reply = (message){(message_kind)header[0], python->inbox, header[2]};
    return receive_all(python->channel, python->inbox, header[2]);
}

/* Cuts it off after its first line. Each case would show the same one. */
static void show_traceback(const python_process *python, char *text) {
    char *rest = text + strcspn(text, "\n");
    if (*rest && rest[1] &&
        !(python->has_shown_traceback && atomic_exchange(python->has_shown_traceback, true))) {
        progress_clear();
        fputs(rest + 1, stderr);
    }
    *rest = '\0';
}

message python_exchange(python_process *python, message_kind kind, size_t instance,
                        const message_part *parts) {
    if (python->owner != getpid())
        launch(python);
    uint64_t header[3] = {kind, instance, 0};
    struct iovec all[MOST_PARTS + 1] = {{header, sizeof header}};
    size_t count = 1;
    for (; parts && parts->bytes && count <= MOST_PARTS; parts++) {
        all[count++] = (struct iovec){(void *)parts->bytes, parts->size};
        header[2] += parts->size;
    }
    message reply;
    if (send_all(python->channel, all, count) && receive(python, &reply)) {
        if (reply.kind == EXCEPTION)
            show_traceback(python, reply.bytes);
        return reply;
    }
    const int status = await_end(python);
    if (WIFSIGNALED(status))
        watchdog_fail(TEXT("crashed: Python was ended by signal %d (%s)", WTERMSIG(status),
                           strsignal(WTERMSIG(status))));
    if (kind != ASK_DESCRIBE || WEXITSTATUS(status) != NOT_FOUND)
        watchdog_fail(TEXT("crashed: Python exited with status %d", WEXITSTATUS(status)));
    return (message){NO_PYTHON};
}
