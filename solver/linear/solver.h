/* Solves an operator's equations for the free degrees of freedom. It owns the only matrix: a band,
 * or a sparse one where that takes less work. Where factors would be dear it uses multigrid, and
 * turns to them if that stalls. */
#ifndef FX_SOLVER_H
#define FX_SOLVER_H

#include "flexy/internal.h"
#include "linear/band.h"
#include "linear/iterative.h"
#include "linear/operator.h"
#include "linear/sparse.h"

typedef struct {
    fx_pool pool;
    fx_equations equations;
    fx_band band;
    fx_sparse *sparse;             /* NULL where the band serves */
    double *right_side, *diagonal; /* by equation */
    const fx_operator *A;          /* that was last factored; it must last as long as its factors */
    fx_gmres gmres;                /* only for a remainder, or once solves are refined */
    /* Set the first to a nodal vector that is zero where free, or to NULL. Assembly then leaves its
     * product in the second. */
    const double *prescribed;
    double *lifted;
    const tensor *const
        *axes;           /* set it as in fx_matrix, where the constraints lie along such axes */
    bool is_refined;     /* set it to make the factors only precondition the precise product */
    bool wants_definite; /* set it to leave unfactored a symmetric matrix that is not */
    /* Proved by the last factorisation to have a negative eigenvalue; or, under multigrid, by
     * fx_solver_test. */
    bool indefinite;

    /* Set these two before it is prepared, to let multigrid serve: where to count its work; and the
     * flops for each unknown, over which a factorisation is dearer. */
    flexy_multigrid_work *work;
    double dear_flops;
    double accuracy;         /* set it to the relative error that a solve may have; 0 for 1e-10 */
    fx_iterative *iterative; /* NULL where factors serve */
    double *solution;        /* a nodal vector, for that */
    double flops;            /* of a factorisation, for each unknown; at least */
    bool may_refuse;         /* set it where the caller has a cheaper way out than factors */
    bool has_refused;        /* the last operator, as too indefinite for multigrid */
} fx_solver;

/* Numbers the equations. Start from a zeroed solver, and do not move it afterwards. `constrained`
 * must outlive it. For `reach`, see incidence.h. */
flexy_status fx_solver_prepare(fx_solver *solver, const fx_mesh *mesh, int reach,
                               const bool *constrained, fx_cholesky *cholesky, flexy_error *error);
void fx_solver_free(fx_solver *solver);

/* Assembles and factors. Returns false if A is singular, or there is no memory for its factors. */
bool fx_solver_factor(fx_solver *solver, const fx_operator *A);

/* Fails if it was the memory. */
flexy_status fx_solver_check_memory(const fx_solver *solver, flexy_error *error);

/* Settles `indefinite`. Under multigrid that takes a solve. */
void fx_solver_test(fx_solver *solver);

/* Leaves multigrid for good, and factors the last operator as it now is. */
bool fx_solver_turn_to_factors(fx_solver *solver);

/* Each replaces a nodal right side by the solution, which is 0 where it is constrained. The first
 * uses the factors alone, or multigrid to a few digits; the second adds what they lack. */
void fx_solver_precondition(fx_solver *solver, double *x);
void fx_solver_solve(fx_solver *solver, double *x);

/* The sum of the factored matrix's diagonal, each entry times the square of x's. */
double fx_solver_diagonal_form(const fx_solver *solver, const double *x);

#endif
