/* A bar under just the loads that should hold it in a chosen motion. The faces u, v, w = 0 are
 * held there; the others carry its traction, unless all are held.
 * A 2D bar is in plane strain. */
#ifndef CASES_IMPOSED_MOTION_H
#define CASES_IMPOSED_MOTION_H

#include "cases/harness/bodies.h"
#include "cases/harness/test_body.h"
#include "reference/materials.h"
#include "reference/motions.h"

/* The equation that the body force is to balance; see reference/motions.h. */
typedef enum { MECHANICS, FROZEN_NAVIER, SIMPLIFIED_NAVIER } field_equation;

/* Fill in the first four. It must outlive the test body. */
typedef struct {
    motion *move;
    field_equation equation;
    bool even_grid, all_held;
    flexy_problem problem;
    exact_solid solid;
    struct point_list
        *wanted; /* unless NULL, a plug-in's law is not called, and its points go here */
} imposed;

extern const box_shape IMPOSED_BAR;

/* The task's problem with its supports and its loads: the body force, then each axis's traction. */
flexy_problem imposed_problem(imposed *task, flexy_support held[6], flexy_load loads[4]);

/* Not yet settled: it starts near the motion, but not on it. */
test_body imposed_test_body(case_run *t, imposed *task, cells grid, const variant *method);

/* A flexy_function, whose context is the task. */
void imposed_position(const flexy_point *point, const void *context, double x[3]);

/* The first Piola-Kirchhoff stress that the problem's material should have, by the references.
 * A law that has none stands for itself, so that it is checked only for consistency. The
 * context is the task. */
matrix imposed_stress(const void *context, matrix F);

/* The problem's material, as the references take it. */
exact_solid solid_of(const flexy_problem *problem);

/* Relative to the same norms of the exact displacement; H1 is the seminorm. */
typedef struct {
    double l2, h1;
} error_norms;

error_norms imposed_error(const test_body *body, const imposed *task);

#endif
