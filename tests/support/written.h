/* Collects what a writer puts on a stream. */
#ifndef TESTS_WRITTEN_H
#define TESTS_WRITTEN_H

#include "tests/support/shell.h"

#include <stdio.h>

static inline FILE *begin_writing(void) {
    write_text("written", "");
    FILE *out = fopen("written", "w");
    ck_assert_ptr_nonnull(out);
    return out;
}

/* The text also stays in the file `written`, to be read as a table. */
static inline const char *end_writing(FILE *out) {
    ck_assert_int_eq(fclose(out), 0);
    return read_text("written");
}

#endif
