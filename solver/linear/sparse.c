#include "linear/sparse.h"

#include "base/threads.h"

#include <stdlib.h>
#include <suitesparse/cholmod.h>
#include <suitesparse/umfpack.h>

typedef SuiteSparse_long integer;

/* By rows, which the libraries take for the columns of the transpose. */
typedef struct {
    integer *start, *column;
    double *value;
} compressed;

struct fx_sparse {
    const fx_equations *equations;
    fx_pool pool;
    integer count;
    compressed triangle, whole; /* each is made when it is first needed */
    size_t *node;               /* of each equation */
    bool is_cholesky, is_out_of_memory;
    cholmod_common common;
    cholmod_factor *factor;
    cholmod_dense *solution, *workspace[2];
    void *symbolic, *numeric; /* UMFPACK's */
    double control[UMFPACK_CONTROL], *work, *right_side;
    integer *integer_work;
};

/* Goes down the columns, and puts each at the front of its rows; or only counts them, if there is
 * no room yet. Either way start[i] moves by the length of row i. */
static void list_entries(const fx_sparse *sparse, bool is_triangle, const compressed *A) {
    const fx_equations *equations = sparse->equations;
    const fx_adjacency *graph = &equations->graph;
    const int dim = equations->mesh->dim;
    for (integer j = sparse->count; j-- > 0;) {
        for (size_t k = graph->start[sparse->node[j]]; k < graph->start[sparse->node[j] + 1]; k++) {
            const int *row = equations->number + (ptrdiff_t)graph->item[k] * dim;
            for (int i = 0; i < dim; i++) {
                if (row[i] < 0 || (is_triangle && row[i] > j))
                    continue;
                if (A->column)
                    A->column[--A->start[row[i]]] = j;
                else
                    A->start[row[i]]++;
            }
        }
    }
}

static compressed find_pattern(fx_sparse *sparse, bool is_triangle) {
    fx_pool *pool = &sparse->pool;
    compressed A = {FX_TAKE(pool, (size_t)sparse->count + 1, integer)};
    if (!A.start)
        return A;
    list_entries(sparse, is_triangle, &A);
    for (integer i = 0; i < sparse->count; i++)
        A.start[i + 1] += A.start[i];
    A.column = FX_TAKE(pool, (size_t)A.start[sparse->count], integer);
    if (!A.column)
        return A;
    A.value = FX_TAKE(pool, (size_t)A.start[sparse->count], double);
    list_entries(sparse, is_triangle, &A);
    return A;
}

fx_sparse *fx_sparse_new(const fx_equations *equations) {
    fx_sparse *sparse = calloc(1, sizeof *sparse);
    if (!sparse)
        return NULL;
    sparse->equations = equations;
    sparse->count = equations->count;

    /* Both keep the order that they are given. */
    cholmod_common *common = &sparse->common;
    cholmod_l_start(common);
    common->print = 0;
    common->nmethods = 1;
    common->method[0].ordering = CHOLMOD_NATURAL;
    common->postorder = false;
    common->supernodal = CHOLMOD_SUPERNODAL; /* the other kind would accept an indefinite matrix */
    common->quick_return_if_not_posdef = true;
    umfpack_dl_defaults(sparse->control);
    sparse->control[UMFPACK_STRATEGY] = UMFPACK_STRATEGY_SYMMETRIC;
    sparse->control[UMFPACK_ORDERING] = UMFPACK_ORDERING_NONE;
    sparse->control[UMFPACK_IRSTEP] = 0; /* Newton's method refines */

    const fx_mesh *mesh = equations->mesh;
    const size_t count = (size_t)sparse->count;
    sparse->node = FX_TAKE(&sparse->pool, count, size_t);
    sparse->work = FX_TAKE(&sparse->pool, count, double);
    sparse->right_side = FX_TAKE(&sparse->pool, count, double);
    sparse->integer_work = FX_TAKE(&sparse->pool, count, integer);
    if (sparse->pool.failed) {
        fx_sparse_free(sparse);
        return NULL;
    }
    for (size_t dof = 0; dof < mesh->dofs; dof++)
        if (equations->number[dof] >= 0)
            sparse->node[equations->number[dof]] = fx_master(mesh, dof / (size_t)mesh->dim);
    return sparse;
}

void fx_sparse_free(fx_sparse *sparse) {
    if (!sparse)
        return;
    cholmod_l_free_factor(&sparse->factor, &sparse->common);
    cholmod_l_free_dense(&sparse->solution, &sparse->common);
    cholmod_l_free_dense(&sparse->workspace[0], &sparse->common);
    cholmod_l_free_dense(&sparse->workspace[1], &sparse->common);
    cholmod_l_finish(&sparse->common);
    umfpack_dl_free_symbolic(&sparse->symbolic);
    umfpack_dl_free_numeric(&sparse->numeric);
    fx_pool_free(&sparse->pool);
    free(sparse);
}

fx_matrix fx_sparse_matrix(fx_sparse *sparse, bool is_cholesky) {
    compressed *A = is_cholesky ? &sparse->triangle : &sparse->whole;
    sparse->is_cholesky = is_cholesky;
    umfpack_dl_free_numeric(&sparse->numeric);
    if (A->value)
        memset(A->value, 0, (size_t)A->start[sparse->count] * sizeof(double));
    else
        *A = find_pattern(sparse, is_cholesky);
    sparse->is_out_of_memory |= !A->value;
    return (fx_matrix){FX_COMPRESSED,
                       sparse->equations->mesh->dim,
                       A->value,
                       .equation = sparse->equations->number,
                       .is_triangle = is_cholesky,
                       .start = A->start,
                       .column = A->column};
}

static void factor_lower_triangle(void *context) {
    fx_sparse *sparse = context;
    const size_t n = (size_t)sparse->count;
    cholmod_sparse A = {.nrow = n,
                        .ncol = n,
                        .nzmax = (size_t)sparse->triangle.start[n],
                        .p = sparse->triangle.start,
                        .i = sparse->triangle.column,
                        .x = sparse->triangle.value,
                        .stype = -1,
                        .itype = CHOLMOD_LONG,
                        .xtype = CHOLMOD_REAL,
                        .dtype = CHOLMOD_DOUBLE,
                        .sorted = true,
                        .packed = true};
    if (!sparse->factor)
        sparse->factor = cholmod_l_analyze(&A, &sparse->common);
    sparse->is_out_of_memory |=
        !sparse->factor || !cholmod_l_factorize(&A, sparse->factor, &sparse->common);
}

bool fx_sparse_cholesky(fx_sparse *sparse) {
    fx_run_alone(factor_lower_triangle, sparse);
    return !sparse->is_out_of_memory && sparse->factor->minor == sparse->factor->n;
}

bool fx_sparse_lu(fx_sparse *sparse, bool *negative_determinant) {
    const compressed *A = &sparse->whole;
    integer status = UMFPACK_OK;
    if (!sparse->symbolic)
        status = umfpack_dl_symbolic(sparse->count, sparse->count, A->start, A->column, A->value,
                                     &sparse->symbolic, sparse->control, NULL);
    if (status == UMFPACK_OK)
        status = umfpack_dl_numeric(A->start, A->column, A->value, sparse->symbolic,
                                    &sparse->numeric, sparse->control, NULL);
    sparse->is_out_of_memory |= status == UMFPACK_ERROR_out_of_memory;
    double mantissa = 0, exponent;
    if (status == UMFPACK_OK)
        umfpack_dl_get_determinant(&mantissa, &exponent, sparse->numeric, NULL);
    *negative_determinant = mantissa < 0;
    return status == UMFPACK_OK;
}

bool fx_sparse_is_out_of_memory(const fx_sparse *sparse) {
    return sparse->is_out_of_memory;
}

void fx_sparse_solve(fx_sparse *sparse, double *x) {
    const size_t n = (size_t)sparse->count;
    memcpy(sparse->right_side, x, n * sizeof *x);
    if (!sparse->is_cholesky) {
        umfpack_dl_wsolve(UMFPACK_At, NULL, NULL, NULL, x, sparse->right_side, sparse->numeric,
                          sparse->control, NULL, sparse->integer_work, sparse->work);
        return;
    }
    cholmod_dense b = {.nrow = n,
                       .ncol = 1,
                       .nzmax = n,
                       .d = n,
                       .x = sparse->right_side,
                       .xtype = CHOLMOD_REAL,
                       .dtype = CHOLMOD_DOUBLE};
    sparse->is_out_of_memory |=
        !cholmod_l_solve2(CHOLMOD_A, sparse->factor, &b, NULL, &sparse->solution, NULL,
                          &sparse->workspace[0], &sparse->workspace[1], &sparse->common);
    for (size_t i = 0; i < n; i++)
        x[i] = sparse->is_out_of_memory ? NAN : ((const double *)sparse->solution->x)[i];
}
