/* A model with one state, for a case to work on. A call that fails ends the case. */
#ifndef CASES_TEST_BODY_H
#define CASES_TEST_BODY_H

#include "cases/harness/case_run.h"
#include "flexy/flexy.h"

typedef struct {
    case_run *run;
    flexy_model *model;
    flexy_state *state;
    int dim;
    size_t nodes, dofs;
    double *spare; /* a nodal vector for the case's own use */
} test_body;

test_body test_body_new(case_run *t, const flexy_problem *problem);
void test_body_free(test_body *body);

/* Made, and brought to equilibrium in that many load steps. A plug-in may have none, and
 * then all that is measured is NaN. */
test_body test_body_solved(case_run *t, const flexy_problem *problem, int steps);

/* These two return false where the solver diverges; they are for cases that predict it. */
bool test_body_try_solve(test_body *body, int steps);
bool test_body_try_move(test_body *body, const flexy_dynamic_options *options);
void test_body_move(test_body *body, const flexy_dynamic_options *options);

/* Puts every node at the position that the function gives. */
void test_body_place(test_body *body, flexy_function *position, const void *context);

/* The internal force, in body->spare. */
const double *test_body_force(test_body *body);

typedef struct {
    double v[9];
} probe_value;

probe_value test_body_probe(const test_body *body, flexy_quantity quantity, flexy_place place);

static const flexy_place WHOLE_BODY = {{false}};

double test_body_mass(const test_body *body);

/* Kinetic and elastic, and that of gravity g along minus y. */
double test_body_energy(const test_body *body, double g);

/* Against exact positions at the state's time: the largest error over nodes and components, and
 * the L2 error over the box, relative to the exact displacement's norm. */
double largest_error(const test_body *body, flexy_function *position, const void *context);
double l2_error(const test_body *body, flexy_function *position, const void *context);

/* The largest size of a - b, or of a if b is NULL. NaN if any entry is. */
double largest_difference(size_t count, const double *a, const double *b);

#endif
