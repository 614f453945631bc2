/* The parts of the case, and what they share. */
#ifndef CASES_MESHES_PARTS_H
#define CASES_MESHES_PARTS_H

#include "cases/catalogue/meshes/irregular.h"
#include "cases/harness/harness.h"
#include "cases/harness/imposed_motion.h"

typedef struct {
    const cell_family *family;
    int degree;
} element_choice;

#define EACH_ELEMENT(e)                                                                            \
    for (element_choice e = {FAMILY, 1}; (e).family < FAMILY + FAMILIES;                           \
         (e) = (e).degree < (e).family->highest_degree                                             \
                   ? (element_choice){(e).family, (e).degree + 1}                                  \
                   : (element_choice){(e).family + 1, 1})

/* With Flexy's default material, in plane strain. The store holds its mesh. */
flexy_problem mesh_problem(document *store, int degree, mesh_plan plan);

/* The bar of imposed_motion.h on 2n x n (x n) cells, held to a motion on the faces u, v, w = 0. */
test_body imposed_on_mesh(case_run *t, document *store, imposed *task, int degree, mesh_plan plan);
mesh_plan bar_plan(const cell_family *family, int n);

/* Relative to the motion's own displacement. */
error_norms error_on_mesh(const test_body *body, motion *exact);

/* The errors of one element on finer and finer meshes. */
typedef struct {
    element_choice element;
    int first, levels; /* along n = 2, 4, 6, 8, 12, 16... */
    error_norms (*measure)(case_run *t, element_choice element, int n);
} mesh_study;

/* A table, and a figure of its L2 errors with a panel for each family that comes. */
typedef struct {
    json_t *table, *figure, *panel[FAMILIES];
    const char *label;
} mesh_report;

mesh_report mesh_report_new(case_run *t, const char *name, const char *caption, const char *label,
                            bool has_slopes, int columns);

/* Gives the trends of both norms, which are NaN in a skipped part. */
void run_mesh_study(case_run *t, mesh_report *on, mesh_study study, refinement_result found[2]);

void exact_states(case_run *t);
void manufactured_orders(case_run *t);
void curved_boundaries(case_run *t);
void lumped_frequencies(case_run *t);

#endif
