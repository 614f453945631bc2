#include "bench/measure/instructions.h"

#include "bench/measure/child.h"
#include "bench/measure/profile.h"
#include "reports/file.h"
#include "reports/progress.h"
#include "reports/result.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Valgrind runs a program up to about this many times slower. */
enum { SLOWDOWN = 100 };

bool has_valgrind(void) {
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    const pid_t process =
        child_start((launch){(const char *[]){"valgrind", "--version", NULL}, NULL, nothing, 1});
    int status = -1;
    if (process > 0)
        waitpid(process, &status, 0);
    close(nothing);
    return status == 0;
}

/* It appends a profile to `log` each time that the worker has iterated. calloc is left out:
 * whether it must clear its block depends on the heap's history, and can move a count by 10%. */
static worker start_counted(const side *whose, FILE *log) {
    char destination[64];
    snprintf(destination, sizeof destination, "--callgrind-out-file=/dev/fd/%d", fileno(log));
    return worker_start(
        whose,
        (const char *[]){"valgrind", "--quiet", "--tool=callgrind", "--command-line-only=yes",
                         "--read-inline-info=no", "--toggle-collect=flexy_bench_iterate",
                         "--toggle-collect=calloc", "--zero-before=flexy_bench_iterate",
                         "--dump-after=flexy_bench_iterate", "--combine-dumps=yes",
                         "--compress-strings=no", "--separate-recs=1", destination, NULL},
        1);
}

static bool collect(worker *counted, FILE *log, const json_t *names, json_t *records) {
    worker_stop(counted);
    if (*counted->failure)
        return complain("no instructions were counted under valgrind: %s. `--signals work,time` "
                        "does without",
                        counted->failure);
    for (size_t n = 0; n < json_array_size(names); n++) {
        json_int_t total;
        json_t *functions = profile_read(log, &total);
        if (!functions)
            return complain("valgrind counted no instructions; has the program been stripped? "
                            "`--signals work,time` does without");
        const json_t *rows = json_object_get(records, json_string_value(json_array_get(names, n)));
        for (size_t r = 0; r < json_array_size(rows); r++)
            json_object_set_new(json_array_get(rows, r), "instructions", json_integer(total));
        json_object_set_new(json_array_get(rows, 0), "functions", functions);
    }
    return true;
}

static void ask_all(int count, worker *workers, json_t *request) {
    for (int s = 0; s < count; s++)
        worker_send(&workers[s], json_incref(request));
    for (int s = 0; s < count; s++)
        json_decref(worker_receive(&workers[s]));
    json_decref(request);
}

static bool count_into(FILE *const *logs, int side_count, const side *sides, const json_t *names,
                       json_t *const *records) {
    worker workers[2];
    for (int s = 0; s < side_count; s++)
        workers[s] = start_counted(&sides[s], logs[s]);
    size_t n;
    json_t *name;
    json_array_foreach(names, n, name) {
        progress_show((double)n / (double)json_array_size(names), "counting instructions");
        for (int s = 0; s < side_count; s++)
            workers[s].patience = SLOWDOWN * side_patience(&sides[s], json_string_value(name));
        ask_all(side_count, workers, json_pack("{sO}", "start", name));
        ask_all(side_count, workers, json_pack("{si}", "iterate", 1));
    }
    progress_clear();
    bool whole = true;
    for (int s = 0; s < side_count; s++)
        whole &= collect(&workers[s], logs[s], names, records[s]);
    return whole;
}

bool count_instructions(int side_count, const side *sides, const json_t *names,
                        json_t *const *records) {
    if (json_array_size(names) == 0)
        return true;
    FILE *logs[2] = {tmpfile(), tmpfile()};
    const bool whole = logs[0] && logs[1]
                           ? count_into(logs, side_count > 1 ? 2 : 1, sides, names, records)
                           : complain("cannot make a temporary file for valgrind");
    for (int s = 0; s < 2; s++)
        if (logs[s])
            fclose(logs[s]);
    return whole;
}
