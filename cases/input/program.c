#include "cases/input/options.h"
#include "cases/input/provenance.h"
#include "cases/input/suggest.h"
#include "flexy/internal.h"
#include "reports/file.h"

#include <gsl/gsl_errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void print_usage(const program *self, FILE *out) {
    fprintf(out, "%s\n\n", self->summary);
    for (const command *const *each = self->commands; *each; each++)
        fprintf(out, "  %s %-7s %s\n", self->name, (*each)->name, (*each)->summary);
    fprintf(out,
            "\n`%s COMMAND --help` gives a command's options, and `%s --version` the version.\n"
            "Exit status: %s.\n",
            self->name, self->name, self->statuses);
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static exit_status carry_out(const command *chosen, int argc, char **argv) {
    for (int i = 2; i < argc; i++) {
        if (asks_for_help(argv[i])) {
            printf("usage: %s %s %s\n\n%s.\n\n%s", program_name, chosen->name, chosen->synopsis,
                   chosen->summary, chosen->options);
            return ALL_WELL;
        }
    }
    if (!flexy_backend()) {
        complain("FLEXY_PATH names no back end that this processor offers; its fastest is %s",
                 flexy_backend_offered(0));
        return BAD_INPUT;
    }
    const invocation call = {argc - 1, argv + 1, provenance_new(argc, argv)};
    const exit_status status = chosen->run(&call);
    json_decref(call.run);
    return status;
}

static exit_status dispatch(const program *self, int argc, char **argv) {
    if (argc < 2) {
        print_usage(self, stderr);
        return BAD_INPUT;
    }
    if (asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0) {
        print_usage(self, stdout);
        return ALL_WELL;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("%s %s\n", self->name, FLEXY_VERSION);
        return ALL_WELL;
    }
    suggestion best = {.typed = argv[1]};
    for (const command *const *each = self->commands; *each; each++) {
        if (strcmp((*each)->name, argv[1]) == 0)
            return carry_out(*each, argc, argv);
        suggest(&best, (*each)->name);
    }
    complain("there is no command '%s'; the nearest is '%s'", argv[1], best.nearest);
    return BAD_INPUT;
}

int program_main(const program *self, int argc, char **argv) {
    program_name = self->name;
    gsl_set_error_handler_off();
    flexy_set_threads(processor_count());
    /* A write that fails is then an error that we report, after the results are stored. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    const exit_status status = dispatch(self, argc, argv);
    struct stat output; /* a reader that has had enough, such as `head`, is no failure */
    const bool is_pipe = fstat(STDOUT_FILENO, &output) == 0 && S_ISFIFO(output.st_mode);
    if ((fflush(stdout) != 0 || ferror(stdout)) && !is_pipe) {
        complain("cannot write to standard output");
        return UNFINISHED;
    }
    return (int)status;
}
