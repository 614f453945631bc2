/* The command line, as both programs read it. */
#ifndef CASES_OPTIONS_H
#define CASES_OPTIONS_H

#include "reports/lock.h"

#include <getopt.h>
#include <jansson.h>
#include <signal.h>
#include <stdbool.h>

/* A higher status outranks a lower one. */
typedef enum { ALL_WELL, CHECK_FAILED, BAD_INPUT, UNFINISHED } exit_status;

static inline exit_status worse(exit_status a, exit_status b) {
    return a > b ? a : b;
}

static inline exit_status status_of_folder(folder_state state) {
    return state == FOLDER_READY ? ALL_WELL : state == FOLDER_REFUSED ? BAD_INPUT : UNFINISHED;
}

typedef struct {
    int argc; /* from the subcommand's name on */
    char **argv;
    json_t *run; /* what run.json says */
} invocation;

typedef struct {
    const char *name;
    const char *synopsis, *summary, *options;
    exit_status (*run)(const invocation *call);
} command;

typedef struct {
    const char *name, *summary;
    const char *statuses;           /* what each exit status means */
    const command *const *commands; /* ends with NULL */
} program;

/* All of main(): sets the libraries up, answers --help and --version, and runs a subcommand. */
int program_main(const program *self, int argc, char **argv);

/* Those that this process may run on, as a scheduler or OMP_NUM_THREADS allows. */
int processor_count(void);

enum { NO_MORE_OPTIONS = -1, BAD_OPTION = '?' };

/* getopt_long, with our own messages. */
int next_option(const invocation *call, const char *letters, const struct option *options);

/* Each explains a value that will not do. */
bool read_count(const char *option, const char *text, int least, int most, int *count);
bool read_number(const char *option, const char *text, double least, double most, double *number);
bool read_folder(const char *text, const char **folder);

/* Whether Ctrl-C, a termination signal or a hang-up has arrived since catch_interrupts(). */
void catch_interrupts(void);
bool was_interrupted(void);
const volatile sig_atomic_t *interrupt_flag(void);

#endif
