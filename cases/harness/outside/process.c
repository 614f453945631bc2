#include "cases/harness/outside/process.h"

#include "cases/input/options.h"
#include "reports/progress.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_OUTPUT_MB = 100, SHELL_SIGNAL_BASE = 128 };

/* It leads the process group, and ends it when the pipe closes, as that does however we end. */
static _Noreturn void guard_group(const int lifeline[2]) {
    char nothing;
    if (setpgid(0, 0) != 0 || dup2(lifeline[0], STDIN_FILENO) < 0)
        _exit(1);
    closefrom(STDIN_FILENO + 1);
    while (read(STDIN_FILENO, &nothing, 1) < 0 && errno == EINTR)
        continue;
    kill(0, SIGKILL);
    _exit(1);
}

static _Noreturn void become_command(const char *line, pid_t group, FILE *out, FILE *err) {
    /* Idle threads would spin, and count as its time. */
    setenv("OMP_NUM_THREADS", "1", 0);
    setenv("OPENBLAS_NUM_THREADS", "1", 0);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    if (setpgid(0, group) == 0 && dup2(open("/dev/null", O_RDONLY), STDIN_FILENO) >= 0 &&
        dup2(fileno(out), STDOUT_FILENO) >= 0 && dup2(fileno(err), STDERR_FILENO) >= 0) {
        closefrom(STDERR_FILENO + 1);
        execl("/bin/sh", "sh", "-c", line, (char *)NULL);
    }
    _exit(127);
}

static bool is_flooded(FILE *file) {
    struct stat about;
    return fstat(fileno(file), &about) == 0 && about.st_size > (off_t)MOST_OUTPUT_MB << 20;
}

static double in_seconds(struct timeval span) {
    return (double)span.tv_sec + 1e-6 * (double)span.tv_usec;
}

/* The shell reports a command's signal as a status. */
static void read_status(int status, process_outcome *outcome) {
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : SHELL_SIGNAL_BASE + WTERMSIG(status);
    const int signal_number = code - SHELL_SIGNAL_BASE;
    if (signal_number > 0 && signal_number < SIGRTMIN) {
        outcome->failure =
            phrase_of("it was ended by signal %d (%s)", signal_number, strsignal(signal_number));
        return;
    }
    outcome->status = code;
    if (code != 0)
        outcome->failure = phrase_of("it exited with status %d", code);
}

static process_outcome await(pid_t process, FILE *out, FILE *err, double time_limit) {
    process_outcome outcome = {.status = -1};
    const double start = seconds_now();
    struct rusage used = {0};
    int status = 0;
    while (wait4(process, &status, WNOHANG, &used) == 0) {
        if (seconds_now() - start > time_limit)
            outcome.failure =
                phrase_of("it did not end within the --time-limit of %g s", time_limit);
        else if (is_flooded(out) || is_flooded(err))
            outcome.failure = phrase_of("it printed more than %d MB", MOST_OUTPUT_MB);
        else if (was_interrupted())
            outcome.failure = phrase_of("it was interrupted");
        if (*outcome.failure.text)
            kill(process, SIGKILL);
        poll(NULL, 0, 2);
    }
    outcome.wall = seconds_now() - start;
    outcome.cpu = in_seconds(used.ru_utime) + in_seconds(used.ru_stime);
    if (!*outcome.failure.text)
        read_status(status, &outcome);
    return outcome;
}

static process_outcome not_started(void) {
    return (process_outcome){-1, phrase_of("it could not be started: %s", strerror(errno))};
}

process_outcome process_run(const char *line, FILE *out, FILE *err, double time_limit) {
    int lifeline[2];
    if (pipe(lifeline) != 0)
        return not_started();
    fflush(NULL);
    const pid_t group = fork();
    if (group == 0)
        guard_group(lifeline);
    const pid_t process = group > 0 && setpgid(group, group) == 0 ? fork() : -1;
    if (process == 0)
        become_command(line, group, out, err);
    const process_outcome outcome =
        process > 0 ? await(process, out, err, time_limit) : not_started();
    close(lifeline[0]);
    close(lifeline[1]);
    if (group > 0)
        waitpid(group, NULL, 0);
    return outcome;
}

phrase last_line(FILE *file) {
    enum { LONGEST = 200 };
    char tail[LONGEST + 1];
    if (fseek(file, -LONGEST, SEEK_END) != 0)
        rewind(file);
    size_t end = fread(tail, 1, LONGEST, file);
    while (end > 0 && isspace((unsigned char)tail[end - 1]))
        end--;
    tail[end] = '\0';
    const char *start = strrchr(tail, '\n') ? strrchr(tail, '\n') : tail;
    return phrase_of("%s", start + strspn(start, " \t\n"));
}

void put_shell_word(FILE *out, const char *text) {
    fputc('\'', out);
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\'", out);
        fputc(*text, out);
    }
    fputc('\'', out);
}
