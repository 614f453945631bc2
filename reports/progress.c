#include "progress.h"

#include "file.h"

#include <math.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* In seconds. A log's lines come ever less often, up to the longest pause. */
static const double TERMINAL_PAUSE = 0.1, FIRST_PAUSE = 3, LONGEST_PAUSE = 60;

static double started, due;

bool progress_is_due(void) {
    const double now = seconds_now();
    if (started == 0) {
        started = now;
        due = isatty(STDERR_FILENO) ? now : now + FIRST_PAUSE;
    }
    return now >= due;
}

void progress_show(double fraction, const char *doing) {
    if (!progress_is_due())
        return;
    const double now = seconds_now(), spent = now - started;
    if (!isatty(STDERR_FILENO)) {
        due = now + fmin(spent, LONGEST_PAUSE);
        complain("%.3g%% done after %.0f s: %s", 100 * fraction, spent, doing);
        return;
    }
    due = now + TERMINAL_PAUSE;
    char line[256];
    snprintf(line, sizeof line, "[%-20.*s] %3.0f s  %s", (int)(20 * fraction),
             "####################", spent, doing);
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    fflush(stdout);
    fprintf(stderr, "\r%.*s\033[K", window.ws_col > 0 ? window.ws_col - 1 : 79, line);
}

void progress_clear(void) {
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}
