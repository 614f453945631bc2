/* An outside solver, as it describes itself. cases/examples/solvers/README.md is the protocol. */
#ifndef CASES_OUTSIDE_SOLVER_H
#define CASES_OUTSIDE_SOLVER_H

#include "cases/harness/outside/cell_type.h"

enum { PROTOCOL_VERSION = 1, MOST_SOLVERS = 16, MOST_LAWS = 16, LONGEST_SOLVER_NAME = 40 };

/* What its `analyses`, `takes` and `promises` name. */
enum {
    DOES_STATICS = 1 << 0,
    DOES_DYNAMICS = 1 << 1,
    TAKES_TRACTIONS = 1 << 2,
    TAKES_MATERIALS = 1 << 3,
    KEEPS_MOMENTUM = 1 << 4,
    KEEPS_ANGULAR_MOMENTUM = 1 << 5,
    KEEPS_ENERGY = 1 << 6
};

/* Linear elasticity. Every other law of the protocol is one of Flexy's, under `local`. */
#define LINEAR_LAW "linear"

typedef struct {
    const char *command;
    double time_limit; /* for one problem; 0 for the default */
    char name[LONGEST_SOLVER_NAME + 8];
    const cell_type *cells[CELL_TYPE_COUNT + 1]; /* both lists end with NULL */
    const char *laws[MOST_LAWS + 1];
    unsigned abilities;
    double time_order, accuracy;
} outside_solver;

/* Asks each command to describe itself, and numbers those that share a name. It explains a failure.
 */
bool outside_open_all(outside_solver *solvers, int count, const char *const *commands,
                      double time_limit);

/* How it would say that it has the first of those abilities, such as "takes tractions". */
const char *ability_words(unsigned abilities);

#endif
