#include "cases/input/options.h"

#include "cases/input/suggest.h"
#include "reports/file.h"

#include <omp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int next_option(const invocation *call, const char *letters, const struct option *options) {
    char quiet[16];
    snprintf(quiet, sizeof quiet, ":%s", letters);
    const int option = getopt_long(call->argc, call->argv, quiet, options, NULL);
    if (option != ':' && option != BAD_OPTION)
        return option;
    const char *word = call->argv[optind - 1];
    suggestion best = {.typed = word + strspn(word, "-")};
    for (; options->name; options++)
        suggest(&best, options->name);
    if (option == ':')
        complain("%s needs a value", word);
    else if (strncmp(word, "--", 2) != 0)
        complain("%s has no option -%c; see `%s %s --help`", call->argv[0], optopt, program_name,
                 call->argv[0]);
    else if (optopt)
        complain("%.*s takes no value", (int)strcspn(word, "="), word);
    else
        complain("%s has no option %s; the nearest is --%s", call->argv[0], word, best.nearest);
    return BAD_OPTION;
}

bool read_count(const char *option, const char *text, int least, int most, int *count) {
    char *end;
    const long value = strtol(text, &end, 10);
    if (end == text || *end || value < least || value > most)
        return complain("%s takes a whole number from %d to %d, not '%s'", option, least, most,
                        text);
    *count = (int)value;
    return true;
}

bool read_number(const char *option, const char *text, double least, double most, double *number) {
    char *end;
    *number = strtod(text, &end);
    return (end != text && !*end && *number >= least && *number <= most) ||
           complain("%s takes a number from %g to %g, not '%s'", option, least, most, text);
}

bool read_folder(const char *text, const char **folder) {
    *folder = text;
    return *text || complain("--out needs the name of a folder");
}

int processor_count(void) {
    static int count; /* read before we first set it ourselves */
    if (count == 0)
        count = omp_get_max_threads();
    return count;
}

static volatile sig_atomic_t interrupted;

/* A second signal kills, unless it comes with the first: `timeout` sends each of its signals twice.
 */
static void note_interrupt(int signal_number) {
    static double first;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const double seconds = (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
    if (!interrupted) {
        first = seconds;
    } else if (signal_number != SIGHUP && seconds > first + 0.1) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
    interrupted = 1;
}

void catch_interrupts(void) {
    const struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* A closing terminal sends two, and under nohup it is ignored. */
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

bool was_interrupted(void) {
    return interrupted;
}

const volatile sig_atomic_t *interrupt_flag(void) {
    return &interrupted;
}
