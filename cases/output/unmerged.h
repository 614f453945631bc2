#ifndef CASES_UNMERGED_H
#define CASES_UNMERGED_H

#include "cases/output/simulation.h"

/* Warns if the mesh is in pieces, and some of its nodes lie on others. */
void warn_of_unmerged(simulation *run);

#endif
