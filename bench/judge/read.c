/* Reads a result file, and trusts nothing in it. */
#include "bench/judge/record.h"
#include "reports/file.h"
#include "reports/result.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_BYTES = 64 << 20, LONGEST_NAME = 200 };

typedef struct {
    char text[200];
} fault;

/* Describes the fault, and is false. */
#define REFUSE(why, ...) (snprintf((why)->text, sizeof(why)->text, __VA_ARGS__), false)

static double nanoseconds_in(const char *unit) {
    static const char *const units[] = {"ns", "us", "ms", "s"};
    for (int u = 0; u < 4; u++)
        if (strcmp(unit, units[u]) == 0)
            return pow(1000, u);
    return NAN;
}

static bool is_within(const json_t *row, const char *key, double least, double most, fault *why) {
    const json_t *value = json_object_get(row, key);
    if (!value)
        return REFUSE(why, "it has no %s", key);
    return (json_is_number(value) && number_value(value) >= least && number_value(value) <= most) ||
           REFUSE(why, "its %s is not a number from %g to %g", key, least, most);
}

static bool is_count(const json_t *row, const char *key, double least, fault *why) {
    return is_within(row, key, least, 1e18, why) &&
           (number_at(row, key) == floor(number_at(row, key)) ||
            REFUSE(why, "its %s is not a whole number", key));
}

static bool has(const json_t *row, const char *key) {
    return json_object_get(row, key) != NULL;
}

/* Leaves the CPU time in nanoseconds. */
static bool read_times(json_t *row, fault *why) {
    const double unit = nanoseconds_in(text_at(row, "time_unit"));
    if (isnan(unit))
        return REFUSE(why, "its time_unit is not ns, us, ms or s");
    if (!is_within(row, "cpu_time", 1e-12, 1e18, why) ||
        !is_within(row, "real_time", 1e-12, 1e18, why) ||
        (has(row, "yardstick_time") && !is_within(row, "yardstick_time", 1e-12, 1e18, why)))
        return false;
    return json_object_set_new(row, "cpu_time", json_real(unit * number_at(row, "cpu_time"))) == 0;
}

static bool has_sound_turns(const json_t *row, fault *why) {
    static const char *const keys[] = {"best_turn", "clock", "contention"};
    for (int k = 0; k < 3; k++)
        if (has(row, keys[k]) && !is_within(row, keys[k], 1e-12, 1e12, why))
            return false;
    return !has(row, "longest_wait") || is_within(row, "longest_wait", 0, 1e18, why);
}

static bool has_sound_lists(const json_t *row, fault *why) {
    json_t *speedups = json_object_get(row, "speedups"),
           *functions = json_object_get(row, "functions");
    bool sound = !speedups || json_is_array(speedups);
    for (size_t k = 0; k < json_array_size(speedups); k++)
        sound &= json_number_value(json_array_get(speedups, k)) > 0;
    if (!sound)
        return REFUSE(why, "its speedups are not a list of positive numbers");
    sound = !functions || json_is_object(functions);
    const char *name;
    const json_t *count;
    json_object_foreach(functions, name, count) {
        sound &= json_number_value(count) > 0;
    }
    return sound || REFUSE(why, "its functions do not map names to positive counts");
}

static bool read_signals(json_t *row, fault *why) {
    for (int c = 0; c < COUNTERS; c++)
        if ((c < REQUIRED_COUNTERS || has(row, COUNTER_NAMES[c])) &&
            !is_count(row, COUNTER_NAMES[c], 0, why))
            return false;
    const bool is_timed = has(row, "cpu_time") || has(row, "real_time") || has(row, "time_unit");
    return is_within(row, "work_band", 0, 0.5, why) && (!is_timed || read_times(row, why)) &&
           has_sound_turns(row, why) && has_sound_lists(row, why) &&
           (!has(row, "instructions") || is_count(row, "instructions", 1, why)) &&
           (!has(row, "max_bytes_used") || is_count(row, "max_bytes_used", 0, why)) &&
           (!has(row, "answer_error") || (is_within(row, "answer_error", 0, INFINITY, why) &&
                                          is_within(row, "answer_tolerance", 0, 1e18, why)));
}

static bool agrees(const json_t *row, const json_t *first, const char *key, fault *why) {
    return (has(row, key) == has(first, key) &&
            (!has(row, key) || number_at(row, key) == number_at(first, key))) ||
           REFUSE(why, "its %s differs from that of the first repetition", key);
}

/* Work and instructions are exact, and so are the same in every repetition. */
static bool agrees_with(const json_t *row, const json_t *first, fault *why) {
    for (int c = 0; c < COUNTERS; c++)
        if (!agrees(row, first, COUNTER_NAMES[c], why))
            return false;
    return agrees(row, first, "instructions", why) && agrees(row, first, "work_band", why) &&
           (has(row, "cpu_time") == has(first, "cpu_time") ||
            REFUSE(why, "only some of its repetitions have times"));
}

static bool is_name(const char *name) {
    for (const char *c = name; *c; c++)
        if (iscntrl((unsigned char)*c))
            return false;
    return *name && strlen(name) <= LONGEST_NAME;
}

static bool read_row(json_t *row, json_t *records, fault *why) {
    const char *name = text_at(row, "name");
    if (!is_name(name))
        return REFUSE(why, "it has no name, of one line and at most %d bytes", LONGEST_NAME);
    if (strcmp(text_at(row, "run_type"), "aggregate") == 0)
        return true;
    if (has(row, "error_occurred") && !json_is_boolean(json_object_get(row, "error_occurred")))
        return REFUSE(why, "its error_occurred is not true or false");
    if (has(row, "timeout") && !is_count(row, "timeout", 1, why))
        return false;
    const json_t *earlier = json_object_get(records, name);
    if (!flag_at(row, "error_occurred") &&
        !(read_signals(row, why) &&
          (!earlier || rows_fault(earlier) || agrees_with(row, json_array_get(earlier, 0), why))))
        return false;
    records_add(records, name, json_incref(row));
    return true;
}

/* A row that was lost or repeated would bend the interval. */
static bool is_whole(const json_t *rows, fault *why) {
    json_t *seen = json_object();
    bool whole = true;
    for (size_t r = 0; r < json_array_size(rows) && whole; r++) {
        const json_t *row = json_array_get(rows, r);
        char index[32];
        snprintf(index, sizeof index, "%g", number_at(row, "repetition_index"));
        if (has(row, "repetitions") &&
            number_at(row, "repetitions") != (double)json_array_size(rows))
            whole = REFUSE(why, "its rows number %zu, but say that there are %g repetitions",
                           json_array_size(rows), number_at(row, "repetitions"));
        else if (has(row, "repetition_index") && has(seen, index))
            whole = REFUSE(why, "two of its rows have repetition_index %s", index);
        json_object_set_new(seen, index, json_true());
    }
    json_decref(seen);
    return whole;
}

static bool names_machine(const json_t *context) {
    return *text_at(context, "host_name") && *text_at(context, "cpu_model") &&
           number_at(context, "num_cpus") >= 1;
}

static bool read_document(const char *file, const json_t *document, json_t *records) {
    const json_t *context = json_object_get(document, "context");
    const json_t *format = json_object_get(context, "flexy_format");
    const json_t *list = json_object_get(document, "benchmarks");
    if (!json_is_number(format) || number_value(format) < 1)
        return complain("%s is not from `flexy-bench run`: it has no context.flexy_format", file);
    if (number_value(format) != BENCH_FORMAT)
        return complain("%s has format %g, from a later release; this one reads format %d", file,
                        number_value(format), BENCH_FORMAT);
    fault why;
    size_t r;
    json_t *row, *rows;
    json_array_foreach(list, r, row) {
        if (!read_row(row, records, &why))
            return complain("%s: row %zu of its benchmarks (%s) is damaged: %s", file, r + 1,
                            is_name(text_at(row, "name")) ? text_at(row, "name") : "?", why.text);
    }
    const char *name;
    json_object_foreach(records, name, rows) {
        if (!is_whole(rows, &why))
            return complain("%s: %s is damaged: %s", file, name, why.text);
        if (!isnan(rows_median(rows, "cpu_time")) && !names_machine(context))
            return complain("%s is damaged: it has times, but its context lacks host_name, "
                            "cpu_model or num_cpus",
                            file);
    }
    return json_object_size(records) > 0 || complain("%s holds no benchmarks", file);
}

static bool may_hold_results(const char *file) {
    struct stat info;
    if (stat(file, &info) != 0)
        return complain("cannot read %s: %s", file, strerror(errno));
    if (S_ISDIR(info.st_mode))
        return complain("%s is a folder, not a result file", file);
    if (S_ISREG(info.st_mode) && info.st_size == 0)
        return complain("%s is empty", file);
    return info.st_size <= MOST_BYTES ||
           complain("%s is over %d MB, the limit for a result file", file, MOST_BYTES >> 20);
}

/* Without seeking, since the file may be a pipe. */
static void skip_byte_order_mark(FILE *in) {
    for (const char *mark = "\xEF\xBB\xBF"; *mark; mark++) {
        const int byte = getc(in);
        if (byte != (unsigned char)*mark) {
            ungetc(byte, in);
            return;
        }
    }
}

bool records_read(const char *file, json_t **context, json_t **records) {
    *context = *records = NULL;
    if (!may_hold_results(file))
        return false;
    FILE *in = fopen(file, "rb");
    if (!in)
        return complain("cannot read %s: %s", file, strerror(errno));
    skip_byte_order_mark(in);
    json_error_t error;
    json_t *document = json_loadf(in, JSON_REJECT_DUPLICATES, &error);
    fclose(in);
    if (!document)
        return complain("%s:%d:%d: %s: %s", file, error.line, error.column,
                        json_error_code(&error) == json_error_premature_end_of_input
                            ? "it is cut short"
                            : "it is not JSON",
                        error.text);
    json_t *found = json_object();
    const bool whole = read_document(file, document, found);
    if (whole) {
        *context = json_incref(json_object_get(document, "context"));
        *records = json_incref(found);
    }
    json_decref(found);
    json_decref(document);
    return whole;
}
