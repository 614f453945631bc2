/* `flexy verify --solver`, which puts whole outside programs through the cases. */
#ifndef CASES_VERIFY_SOLVERS_H
#define CASES_VERIFY_SOLVERS_H

#include "cases/input/options.h"

#define SOLVER_HELP                                                                                \
    "  --solver COMMAND  test an outside program in Flexy's place; may be repeated. Then\n"        \
    "                    --quick tries only its first type of cell, and\n"                         \
    "                    --time-limit is for one problem (default: 60, or 600 for a scene)\n"

bool names_solver(const invocation *call);
exit_status verify_solvers(const invocation *call);

#endif
