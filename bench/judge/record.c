#include "bench/judge/record.h"

#include "flexy/internal.h"
#include "reports/file.h"
#include "reports/result.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

const char *const COUNTER_NAMES[COUNTERS] = {
    "forces", "tangents",       "factorisations",  "newton_iterations",
    "steps",  "rejected_steps", "multigrid_cycles"};

bool row_is_wrong(const json_t *row) {
    return json_object_get(row, "answer_error") &&
           !(number_at(row, "answer_error") <= number_at(row, "answer_tolerance"));
}

void row_check_answer(json_t *row) {
    if (row_is_wrong(row)) {
        json_object_set_new(row, "error_occurred", json_true());
        json_object_set_new(row, "error_message",
                            json_sprintf("its answer is off by %.3g, and %.3g is allowed",
                                         number_at(row, "answer_error"),
                                         number_at(row, "answer_tolerance")));
    }
}

void records_hold_to(json_t *records, const json_t *earlier) {
    const char *name;
    json_t *rows;
    json_object_foreach(records, name, rows) {
        const double old = rows_median(json_object_get(earlier, name), "answer_tolerance");
        json_t *row = json_array_get(rows, 0);
        if (strstr(name, "plugin/") != name || !(number_at(row, "answer_error") > old))
            continue;
        json_object_set_new(row, "answer_tolerance", json_real(old));
        row_check_answer(row);
    }
}

void records_add(json_t *records, const char *name, json_t *row) {
    row_check_answer(row);
    if (!json_object_get(records, name))
        json_object_set_new(records, name, json_array());
    append_to(records, name, row);
}

const char *rows_fault(const json_t *rows) {
    for (size_t r = 0; r < json_array_size(rows); r++)
        if (flag_at(json_array_get(rows, r), "error_occurred"))
            return text_at(json_array_get(rows, r), "error_message");
    return NULL;
}

bool rows_are_wrong(const json_t *rows) {
    for (size_t r = 0; r < json_array_size(rows); r++)
        if (row_is_wrong(json_array_get(rows, r)))
            return true;
    return false;
}

exit_status explain_faults(const json_t *records) {
    exit_status status = ALL_WELL;
    const char *name;
    const json_t *rows;
    json_object_foreach((json_t *)records, name, rows) {
        if (!rows_fault(rows))
            continue;
        complain("%s: %s", name, rows_fault(rows));
        status = worse(status, rows_are_wrong(rows) ? CHECK_FAILED : UNFINISHED);
    }
    return status;
}

double rows_median(const json_t *rows, const char *key) {
    double *values = calloc(json_array_size(rows) + 1, sizeof *values);
    size_t count = 0;
    for (size_t r = 0; values && r < json_array_size(rows); r++) {
        values[count] = number_at(json_array_get(rows, r), key);
        if (!isnan(values[count]))
            count++;
    }
    const double median = count > 0 ? gsl_stats_median(values, 1, count) : NAN;
    free(values);
    return median;
}

/* A virtual machine may give one name to several generations of processor. */
static json_t *processor_type(void) {
    static const char *const keys[] = {"cpu family\t", "model\t", "CPU implementer\t",
                                       "CPU part\t"};
    char line[256], type[128] = "";
    FILE *in = fopen("/proc/cpuinfo", "r");
    while (in && fgets(line, sizeof line, in) && *line != '\n') {
        const char *value = strchr(line, ':');
        for (size_t k = 0; value && k < sizeof keys / sizeof *keys; k++) {
            const size_t used = strlen(type);
            if (strncmp(line, keys[k], strlen(keys[k])) == 0)
                snprintf(type + used, sizeof type - used, "%s%ld", used ? "/" : "",
                         strtol(value + 1, NULL, 0));
        }
    }
    if (in)
        fclose(in);
    return json_string(type);
}

const char *processor_difference(const json_t *a, const json_t *b) {
    const char *types[] = {text_at(a, "cpu_type"), text_at(b, "cpu_type")};
    if (strcmp(text_at(a, "cpu_model"), text_at(b, "cpu_model")) != 0)
        return "the files differ in cpu_model";
    return *types[0] && *types[1] && strcmp(types[0], types[1]) != 0
               ? "the files differ in cpu_type"
               : NULL;
}

json_t *context_new(const json_t *run) {
    char date[32];
    const time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%S+00:00", gmtime(&now));
    struct utsname system = {0};
    uname(&system);
    return json_pack("{ss so ss si ss so ss? s[] si si sO}", "date", date, "host_name",
                     text_new(system.nodename), "executable", program_name, "num_cpus",
                     (int)sysconf(_SC_NPROCESSORS_ONLN), "cpu_model", text_at(run, "cpu"),
                     "cpu_type", processor_type(), "vector_path", flexy_backend(), "caches",
                     "json_schema_version", 1, "flexy_format", BENCH_FORMAT, "flexy", run);
}

bool write_path(const char *file, json_writer *writer, const json_t *subject) {
    path whole;
    snprintf(whole.text, sizeof whole.text, "%s", file);
    return write_file(whole, writer, subject);
}

bool records_write(const char *file, const json_t *context, const json_t *records) {
    json_t *document = json_pack("{sO s[]}", "context", context, "benchmarks");
    const char *name;
    json_t *rows, *row;
    int family = 0;
    json_object_foreach((json_t *)records, name, rows) {
        size_t r;
        json_array_foreach(rows, r, row) {
            json_t *heading =
                json_pack("{ss si si ss ss si si si}", "name", name, "family_index", family,
                          "per_family_instance_index", 0, "run_name", name, "run_type", "iteration",
                          "repetitions", (int)json_array_size(rows), "repetition_index", (int)r,
                          "threads", 1);
            json_object_update_missing(append_to(document, "benchmarks", heading), row);
        }
        family++;
    }
    const bool written = write_path(file, write_json, document);
    json_decref(document);
    return written;
}
