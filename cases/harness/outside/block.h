/* The bodies and fields of the built-in problems. All last as long as the run. */
#ifndef CASES_OUTSIDE_BLOCK_H
#define CASES_OUTSIDE_BLOCK_H

#include "cases/harness/outside/test.h"
#include "cases/output/manufacture.h"

/* A box from the origin, whose faces stay flat, in the run's type of cell and law. */
typedef struct {
    double size[3];
    int cells[3];
    double jitter;  /* how far the cells' corners move, as a share of a cell */
    double grading; /* leaves the cells rectangular, as serendipity cells need for their order */
} block_plan;

cell_mesh *block_new(outside_run *t, block_plan plan);

/* Of square cells, n through its depth of 1. In 3D it is one cell thick: see hold_everywhere. */
cell_mesh *strip_new(outside_run *t, int length, int n);

/* Gives it to one cell in every `stride`. */
void set_material(outside_run *t, const cell_mesh *mesh, size_t first, size_t stride,
                  flexy_material material);

/* 1e-4, or more for a solver whose positions would not hold the digits of that. */
double small_strain(const outside_run *t);

/* A list of three formulas, in which `small` is that strain, and `solid` 1 in 3D and 0 in 2D. */
const exact_field *field_new(outside_run *t, const char *formulas, bool is_static);

/* Formulas for the displacement to the position (X, Y, Z), turned by an angle about a skew axis. */
#define TURNED(angle, X, Y, Z)                                                                     \
    "[cos(" angle ")*(" X ") - sin(" angle ")*(" Y ") - x,"                                        \
    "cos(0.6*solid*" angle ")*(sin(" angle ")*(" X ") + cos(" angle ")*(" Y "))"                   \
    "- sin(0.6*solid*" angle ")*(" Z ") - y,"                                                      \
    "sin(0.6*solid*" angle ")*(sin(" angle ")*(" X ") + cos(" angle ")*(" Y "))"                   \
    "+ cos(0.6*solid*" angle ")*(" Z ") - z]"

/* With no supports and no loads yet. */
outside_problem problem_on(outside_run *t, const cell_mesh *mesh, size_t steps, double step);

/* The field's values as the supports' motion and the initial state. The second adds its forces. */
void prescribe(outside_problem *problem, const exact_field *field);
manufactured manufacture(outside_problem *problem, const exact_field *field);

enum { ALL_COMPONENTS = -1, LOW_SIDE = 0, HIGH_SIDE = 1 };

bool is_on_side(const cell_mesh *mesh, size_t node, int axis, int side);
bool is_face_on_side(const cell_mesh *mesh, size_t cell, int face, int axis, int side);
void hold_side(outside_problem *problem, int axis, int side, int component);

/* Holds one component of every node, if the body has it. Holding z makes a strip plane. */
void hold_everywhere(outside_problem *problem, int component);

/* Relative to the field, at the end of a step. */
void errors_at(const outside_problem *problem, const exact_field *field, size_t step,
               double errors[NORMS]);

/* The speed of pressure waves. */
double wave_speed(const cell_mesh *mesh);

#endif
