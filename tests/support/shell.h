/* Runs the programs as a user would, in a scratch folder that goes when the test ends. */
#ifndef TESTS_SHELL_H
#define TESTS_SHELL_H

#include "tests/support/test.h"

#include <stdbool.h>

/* All strings here last until the test ends. */
typedef struct {
    int status;
    const char *out, *err;
} outcome;

/* A command for sh. The programs under test are on its PATH, and $SOURCE is the source's root. */
__attribute__((format(printf, 1, 2))) outcome shell(const char *format, ...);

#define ASSERT_STATUS(run, expected)                                                               \
    do {                                                                                           \
        const outcome ran = (run);                                                                 \
        ck_assert_msg(ran.status == (expected), "status %d, not %d: %.1500s", ran.status,          \
                      expected, ran.err);                                                          \
    } while (0)

__attribute__((format(printf, 1, 2))) const char *formatted(const char *format, ...);

/* Names are relative to the scratch folder, which these make the working one. */
void write_text(const char *name, const char *text);
const char *read_text(const char *name);
bool file_exists(const char *name);

/* A cell of a CSV file, by its column's name. Rows count from 0, or back from -1 for the last. */
const char *csv_text(const char *name, const char *column, int row);
double csv_number(const char *name, const char *column, int row);
int csv_rows(const char *name);

/* Every row's cell, for a long table. */
const char *const *csv_column(const char *name, const char *column);

/* Zeroed, and freed when the test ends. */
void *kept_memory(size_t size);

/* Whether the programs were built with ASan, which cannot start under a cap on address space. */
bool is_sanitized(void);

#endif
