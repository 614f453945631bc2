#include "tests/support/test.h"

#include "flexy/internal.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_rng.h>
#include <libgen.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* Only a guard against hanging: no test asserts a time. */
enum { TIMEOUT_SECONDS = 900, MOST_SUITES = 500 };

static Suite *suites[MOST_SUITES];
static int suite_count;
static gsl_rng *generator;
static char program[PATH_MAX], source[PATH_MAX];

/* The suite is the file's folder and name, and each test is a case: see tests/README.md. */
void enrol_test(const TTest *test, int repeats) {
    static const char *suite_file = "";
    if (strcmp(suite_file, test->file) != 0) {
        suite_file = test->file;
        if (suite_count == MOST_SUITES)
            abort();
        suites[suite_count++] = suite_create(test->file);
    }
    TCase *one = tcase_create(test->name);
    tcase_set_timeout(one, TIMEOUT_SECONDS);
    tcase_add_loop_test(one, test, 0, repeats);
    suite_add_tcase(suites[suite_count - 1], one);
}

void assert_contains(const char *text, const char *part, const char *file, int line) {
    ck_assert_msg(strstr(text, part) != NULL, "%s:%d: '%s' is not in: %.1500s", file, line, part,
                  text);
}

void seed_random(int seed) {
    gsl_rng_set(generator, (unsigned long)seed + 1);
}

double random_between(double low, double high) {
    return low + (high - low) * gsl_rng_uniform(generator);
}

int random_below(int limit) {
    return (int)gsl_rng_uniform_int(generator, (unsigned long)limit);
}

const char *build_folder(void) {
    return program;
}

const char *source_folder(void) {
    return source;
}

/* Shared among the processes that run the suites. */
typedef struct {
    atomic_int next, run, failed;
} progress;

static void run_suites(progress *all) {
    for (int s; (s = all->next++) < suite_count;) {
        SRunner *runner = srunner_create(suites[s]);
        suites[s] = NULL;
        srunner_run_all(runner, CK_SILENT);
        all->run += srunner_ntests_run(runner);
        all->failed += srunner_ntests_failed(runner);
        if (srunner_ntests_failed(runner) > 0)
            srunner_print(runner, CK_NORMAL);
        fflush(stdout);
        srunner_free(runner);
    }
}

/* One process a processor, unless some tests were chosen. False if one of them dies. */
static bool run_side_by_side(progress *all) {
    const bool is_chosen = getenv("CK_RUN_SUITE") || getenv("CK_RUN_CASE") || getenv("CK_FORK");
    for (long job = is_chosen ? 1 : sysconf(_SC_NPROCESSORS_ONLN); job > 1; job--) {
        if (fork() == 0) {
            run_suites(all);
            _exit(0);
        }
    }
    run_suites(all);
    bool is_whole = true;
    for (int status; wait(&status) > 0;)
        is_whole &= status == 0;
    return is_whole;
}

int main(int argc, char **argv) {
    if (argc != 1 || !realpath(dirname(argv[0]), program) || !realpath(".", source)) {
        fputs("usage, from the root of the source: [CK_RUN_SUITE=FILE] build/flexy-tests\n",
              stderr);
        return 2;
    }
    gsl_set_error_handler_off();
    flexy_set_threads(1);
    generator = gsl_rng_alloc(gsl_rng_mt19937);
    seed_random(0);
    progress *all =
        mmap(NULL, sizeof *all, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (all == MAP_FAILED)
        return 2;
    const bool is_whole = run_side_by_side(all);
    const int run = all->run, failed = all->failed + !is_whole;
    gsl_rng_free(generator);
    printf("%d passed, %d failed\n", run - failed, failed);
    return run > 0 && failed == 0 ? 0 : 1; /* a mistyped selection runs nothing */
}

void mutate(const char *original, char *text, size_t size) {
    static const char *const scraps[] = {"[",  "]", "{", "}",    ",",  ":",   " ", "\n", "\t", "\"",
                                         "'",  "-", "#", "&a ",  "*a", "(",   ")", "^",  ";",  "0",
                                         "e9", ".", "?", "\xFF", "\r", "nan", "t", "é"};
    snprintf(text, size, "%s", original);
    for (int edits = 1 + random_below(3); edits > 0; edits--) {
        const size_t length = strlen(text), at = (size_t)random_below((int)length);
        const size_t cut = (size_t)fmin(random_below(4), (double)(length - at));
        const char *scrap = random_below(4) ? scraps[random_below(LENGTH(scraps))] : "";
        const size_t added = strlen(scrap);
        memmove(text + at + added, text + at + cut, length - at - cut + 1);
        for (size_t i = 0; i < added; i++)
            text[at + i] = scrap[i];
    }
}
