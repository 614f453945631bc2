#include "tests/support/shell.h"

#include <csv.h>
#include <ftw.h>
#include <jansson.h>
#include <limits.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[PATH_MAX];
static json_t *kept; /* owns what is handed out */

static struct kept_block {
    struct kept_block *previous;
    max_align_t bytes[];
} * blocks;

static int remove_entry(const char *name, const struct stat *info, int kind, struct FTW *walk) {
    (void)info, (void)kind, (void)walk;
    return remove(name);
}

static void leave_scratch(void) {
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    json_decref(kept);
    while (blocks) {
        struct kept_block *previous = blocks->previous;
        free(blocks);
        blocks = previous;
    }
}

static const char *keep(json_t *text) {
    json_array_append_new(kept, text);
    return json_string_value(text);
}

static void enter_scratch(void) {
    if (kept)
        return;
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/flexy-test-XXXXXX", temporary ? temporary : "/tmp");
    ck_assert(mkdtemp(scratch) && chdir(scratch) == 0);
    kept = json_array();
    atexit(leave_scratch);
    setenv("PATH", keep(json_sprintf("%s:%s", build_folder(), getenv("PATH"))), 1);
    setenv("SOURCE", source_folder(), 1);
}

void *kept_memory(size_t size) {
    enter_scratch();
    struct kept_block *made = calloc(1, sizeof *made + size);
    if (!made)
        abort();
    made->previous = blocks;
    blocks = made;
    return made->bytes;
}

const char *formatted(const char *format, ...) {
    enter_scratch();
    va_list arguments;
    va_start(arguments, format);
    json_t *text = json_vsprintf(format, arguments);
    va_end(arguments);
    return keep(text);
}

void write_text(const char *name, const char *text) {
    enter_scratch();
    FILE *out = fopen(name, "w");
    ck_assert_msg(out && fputs(text, out) >= 0 && fclose(out) == 0, "cannot write %s", name);
}

const char *read_text(const char *name) {
    enter_scratch();
    FILE *in = fopen(name, "r");
    ck_assert_msg(in != NULL, "there is no file %s", name);
    char *bytes = NULL;
    size_t room = 0;
    const bool has_text = getdelim(&bytes, &room, '\0', in) > 0;
    fclose(in);
    const char *text = keep(json_string_nocheck(has_text ? bytes : ""));
    free(bytes);
    return text;
}

bool file_exists(const char *name) {
    enter_scratch();
    return access(name, F_OK) == 0;
}

outcome shell(const char *format, ...) {
    enter_scratch();
    char command[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    const pid_t child = fork();
    if (child == 0) {
        if (freopen(".out", "w", stdout) && freopen(".err", "w", stderr))
            execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    ck_assert(child > 0 && waitpid(child, &status, 0) == child);
    const outcome run = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                         read_text(".out"), read_text(".err")};
    ck_assert_msg(!strstr(run.err, "Sanitizer") && !strstr(run.err, "runtime error"),
                  "%.300s: %.1500s", command, run.err);
    return run;
}

static void add_cell(void *bytes, size_t size, void *rows) {
    json_array_append_new(json_array_get(rows, json_array_size(rows) - 1),
                          json_stringn_nocheck(size ? bytes : "", size));
}

static void end_row(int terminator, void *rows) {
    (void)terminator;
    json_array_append_new(rows, json_array());
}

/* The header, the rows, and an empty one. */
static const json_t *read_csv(const char *name) {
    const char *text = read_text(name);
    json_t *rows = json_pack("[[]]");
    json_array_append_new(kept, rows);
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    const bool whole =
        csv_parse(&parser, text, strlen(text), add_cell, end_row, rows) == strlen(text) &&
        csv_fini(&parser, add_cell, end_row, rows) == 0;
    csv_free(&parser);
    ck_assert_msg(whole, "%s is not CSV", name);
    return rows;
}

int csv_rows(const char *name) {
    return (int)json_array_size(read_csv(name)) - 2;
}

static size_t column_place(const char *name, const json_t *header, const char *column) {
    for (size_t c = 0; c < json_array_size(header); c++)
        if (strcmp(json_string_value(json_array_get(header, c)), column) == 0)
            return c;
    ck_abort_msg("%s has no column %s", name, column);
}

const char *csv_text(const char *name, const char *column, int row) {
    const json_t *rows = read_csv(name), *header = json_array_get(rows, 0);
    const int line = row < 0 ? (int)json_array_size(rows) - 1 + row : row + 1;
    const json_t *cells = json_array_get(rows, (size_t)line);
    ck_assert_msg(line > 0 && json_array_size(cells) == json_array_size(header),
                  "%s has no whole row %d", name, row);
    return json_string_value(json_array_get(cells, column_place(name, header, column)));
}

const char *const *csv_column(const char *name, const char *column) {
    const json_t *rows = read_csv(name);
    const size_t place = column_place(name, json_array_get(rows, 0), column);
    const char **cells = kept_memory(json_array_size(rows) * sizeof *cells);
    for (size_t line = 1; line < json_array_size(rows); line++)
        cells[line - 1] = json_string_value(json_array_get(json_array_get(rows, line), place));
    return cells;
}

double csv_number(const char *name, const char *column, int row) {
    const char *text = csv_text(name, column, row);
    return *text ? strtod(text, NULL) : NAN;
}

bool is_sanitized(void) {
    return shell("grep -q __asan_init '%s/flexy'", build_folder()).status == 0;
}
