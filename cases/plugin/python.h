/* Plug-ins in Python. */
#ifndef CASES_PYTHON_H
#define CASES_PYTHON_H

#include <jansson.h>
#include <stdbool.h>

bool is_python_file(const char *file);

/* Runs the file, so call it in a job. Returns what it defines, or NULL after explaining. */
json_t *python_describe(const char *file);

/* Makes a plug-in of that, and runs no Python. False after explaining. */
bool python_load(const char *file, json_t *description);

#endif
