/* One problem for an outside solver: its folder, its run and its reply. */
#ifndef CASES_OUTSIDE_PROBLEM_H
#define CASES_OUTSIDE_PROBLEM_H

#include "cases/harness/outside/solver.h"
#include "reports/file.h"
#include "reports/text.h"

typedef struct {
    size_t cell;
    int face;
    double traction[3];
} loaded_face;

/* Its nodal vectors are over all of the mesh's nodes, a serendipity cell's centres included. A
 * history has one of them for the start, and one for the end of each step. */
typedef struct {
    document *owner;
    const cell_mesh *mesh;
    const cell_type *type;
    const char *law;
    size_t steps;
    double step;
    bool is_dynamic;
    double *held; /* 1 or 0 */
    double *initial_velocity;
    double *prescribed, *forces; /* histories */
    bool is_exact; /* `prescribed` is the exact solution, on the free components too */
    loaded_face *tractions;
    size_t traction_count;
    /* The reply. The first of the displacements is the initial one, which is yours to set. */
    double *displacements, *reactions; /* histories; no reactions are NULL */
    const size_t *numbers;             /* the solver's for each node */
    size_t unknowns;
    flexy_work work;
    double wall, cpu;
} outside_problem;

/* All zeros. `step` is 0 for statics. */
outside_problem outside_problem_new(document *owner, const cell_mesh *mesh, const cell_type *type,
                                    const char *law, size_t steps, double step);

static inline double *at_step(const outside_problem *problem, double *history, size_t step) {
    return history + step * dof_count(problem->mesh);
}

typedef enum { SOLVED, DECLINED, BROKEN } reply_kind;

typedef struct {
    reply_kind kind;
    phrase cause; /* unless it was solved */
    path folder;  /* empty if none could be made */
    bool is_kept;
} outside_reply;

/* Poses it in a new folder within `parent`, whose name begins with the label. The time limit is the
 * solver's own, or else the usual one. */
outside_reply outside_solve(const outside_solver *solver, outside_problem *problem,
                            const char *parent, const char *label, double usual_time_limit);

/* The command that solves it again. Free it. */
char *repeating_command(const outside_solver *solver, const outside_reply *reply);

/* Unless it is to be kept. */
void remove_problem(outside_reply *reply);

/* For the above: the files of the protocol. Each gives the cause of a failure. */
bool write_problem(const outside_problem *problem, const char *folder, phrase *cause);
bool read_reply(outside_problem *problem, const char *folder, phrase *cause);

/* The exact solution, laid out as the reply is. */
void write_expected(const outside_problem *problem, const char *folder);

/* In `numbers`, for a node that the solver does not see. */
static const size_t HIDDEN_NODE = (size_t)-1;

#endif
