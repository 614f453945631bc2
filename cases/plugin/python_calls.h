/* The functions of a method in Python, as the library calls them. An exception ends the job. */
#ifndef CASES_PYTHON_CALLS_H
#define CASES_PYTHON_CALLS_H

#include "cases/plugin/plugin.h"
#include "cases/plugin/python_process.h"
#include "flexy/internal.h"

#include <jansson.h>

/* The state that its traits start with. */
typedef struct {
    python_process python;
    json_t *description;
    flexy_parameter parameters[PLUGIN_PARAMETERS + 2];
} python_method;

const char *python_start(const double *parameters, const flexy_mesh *mesh, void **state);
void python_stop(void *state);

void python_extract(int dim, size_t count, const double *F, double *R, const flexy_method *method);
bool python_step(const flexy_motion *motion, double t, double h, double *u, double *v);

/* These hold only functions. */
extern const flexy_law PYTHON_LAW;
extern const struct flexy_array_calls PYTHON_ARRAYS;
extern const flexy_scheme PYTHON_SCHEME;

#endif
