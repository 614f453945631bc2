/* Runs the scene s.yaml into the folder o. */
#ifndef TESTS_AUDIT_SCENE_H
#define TESTS_AUDIT_SCENE_H

#include "tests/support/shell.h"

#include <string.h>

#define RUN "flexy run s.yaml --no-figures --no-frames --out o "

static inline double last(const char *column) {
    return csv_number("o/probes.csv", column, -1);
}

static inline double frequency(int mode) {
    return csv_number("o/modes.csv", "frequency", mode - 1);
}

/* The message of the warning of that kind, or "". */
static inline const char *warning_of(const char *kind) {
    for (int row = 0; file_exists("o/warnings.csv") && row < csv_rows("o/warnings.csv"); row++)
        if (strcmp(csv_text("o/warnings.csv", "kind", row), kind) == 0)
            return csv_text("o/warnings.csv", "message", row);
    return "";
}

#define ASSERT_SOUND(...) ASSERT_STATUS(shell(RUN "--strict " __VA_ARGS__), 0)
#define ASSERT_CLOSE(value, expected, share) ASSERT_NEAR(value, expected, (share)*fabs(expected))

#endif
