#include "linear/finest.h"

#include "linear/vectors.h"
#include "mesh/incidence.h"

#include <gsl/gsl_sort_int.h>

/* A periodic image is coupled to itself alone. */
static fx_blocks node_pattern(fx_pool *pool, const fx_mesh *mesh, int reach) {
    fx_pool temporary = {0};
    const fx_adjacency graph = fx_node_graph(&temporary, mesh, reach);
    fx_blocks pattern = fx_blocks_begin(pool, mesh->nodes, mesh->nodes, 0, 0);
    pool->failed |= temporary.failed;
    for (size_t node = 0; !pool->failed && node < mesh->nodes; node++) {
        const size_t count = graph.start[node + 1] - graph.start[node];
        pattern.start[node + 1] = count + (count == 0);
    }
    fx_blocks_reserve(pool, &pattern);
    for (size_t node = 0; !pool->failed && node < mesh->nodes; node++) {
        const size_t count = graph.start[node + 1] - graph.start[node];
        int *column = pattern.column + pattern.start[node];
        *column = (int)node;
        gsl_sort_int(memcpy(column, graph.item + graph.start[node], count * sizeof(int)), 1, count);
    }
    fx_pool_free(&temporary);
    return pattern;
}

bool fx_finest_prepare(fx_finest *finest, const fx_operator *A, int reach, const bool *constrained,
                       const tensor *const *axes) {
    fx_pool *pool = &finest->pool;
    const fx_mesh *mesh = finest->mesh = A->mesh;
    finest->kernels = A->matrix_free;
    finest->constraints = finest->matrix_constraints =
        fx_constraints_make(pool, mesh, constrained, axes);
    if (finest->kernels)
        finest->corners = fx_corners_make(pool, mesh);
    fx_blocks *matrix = &finest->matrix;
    *matrix = finest->kernels ? finest->corners.pattern : node_pattern(pool, mesh, reach);
    if (pool->failed)
        return false;
    if (finest->kernels)
        finest->matrix_constraints =
            fx_constraints_among(pool, &finest->constraints, matrix->rows, finest->corners.node);
    matrix->height = matrix->width = mesh->dim;
    matrix->value =
        FX_TAKE(pool, matrix->start[matrix->rows] * (size_t)(mesh->dim * mesh->dim), double);
    return !pool->failed;
}

void fx_finest_free(fx_finest *finest) {
    fx_block_list_free(&finest->others);
    fx_pool_free(&finest->pool);
    *finest = (fx_finest){0};
}

static void add_to(int dim, double *block, double weight, const tensor *value) {
    fx_block_store(dim, block, tensor_axpy(fx_block_tensor(dim, block), weight, *value));
}

static void add_to_matrix(void *context, size_t row, size_t column, const tensor *block) {
    const fx_finest *finest = context;
    const fx_mesh *mesh = finest->mesh;
    add_to(mesh->dim, fx_block_at(&finest->matrix, fx_master(mesh, row), fx_master(mesh, column)),
           1, block);
}

static void clear(const fx_blocks *A) {
    fx_vector_update(A->start[A->rows] * (size_t)(A->height * A->width), 0, NULL, 0, A->value);
}

bool fx_finest_copy(fx_finest *finest, const fx_operator *A) {
    if (finest->kernels) {
        const fx_matrix others = fx_block_list_matrix(&finest->others, A->mesh);
        finest->stored = finest->kernels->store(A, finest->stored, &finest->pool, &others);
        return !finest->pool.failed && !finest->others.is_out_of_memory;
    }
    clear(&finest->matrix);
    const fx_matrix into = fx_visited_matrix(A->mesh->dim, add_to_matrix, finest);
    A->assemble(A, &into);
    fx_constrain_matrix(&finest->constraints, &finest->matrix);
    return true;
}

/* Galerkin's: the block goes to the corners from which each of its nodes is interpolated. */
static void add_to_corners(void *context, size_t row, size_t column, const tensor *block) {
    const fx_finest *finest = context;
    const fx_blocks *P = &finest->corners.prolongation;
    FX_EACH_IN_ROW(k, P, row)
        FX_EACH_IN_ROW(l, P, column)
            add_to(finest->mesh->dim,
                   fx_block_at(&finest->matrix, (size_t)P->column[k], (size_t)P->column[l]),
                   P->value[k] * P->value[l], block);
}

typedef struct {
    const fx_mesh *mesh;
    double *blocks;
} nodal_blocks;

static void add_to_diagonal(void *context, size_t row, size_t column, const tensor *block) {
    const nodal_blocks *to = context;
    const int dim = to->mesh->dim;
    if (row == column)
        add_to(dim, to->blocks + fx_master(to->mesh, row) * (size_t)(dim * dim), 1, block);
}

/* A held node between corners that are free ties them down as its own stiffness does. */
static void hold(const fx_finest *finest, const fx_held_node *one, double *diagonal) {
    const int dim = finest->mesh->dim;
    double *own = diagonal + one->node * (size_t)(dim * dim);
    const tensor D = fx_block_tensor(dim, own), held = tensor_sub(IDENTITY, one->projection),
                 spring = tensor_mul(held, tensor_mul(D, held));
    add_to_corners((void *)finest, one->node, one->node, &spring);
    fx_block_store(dim, own, fx_constrain_diagonal(&finest->constraints, one->node, D));
}

void fx_finest_assemble(const fx_finest *finest, double *diagonal) {
    const fx_mesh *mesh = finest->mesh;
    const size_t each = (size_t)mesh->dim * (size_t)mesh->dim;
    if (!finest->kernels) {
        for (size_t node = 0; node < mesh->nodes; node++)
            memcpy(diagonal + node * each, fx_block_at(&finest->matrix, node, node),
                   each * sizeof *diagonal);
        return;
    }
    fx_vector_update(mesh->nodes * each, 0, NULL, 0, diagonal);
    clear(&finest->matrix);
    const fx_matrix own = fx_visited_matrix(mesh->dim, add_to_diagonal,
                                            &(nodal_blocks){mesh, diagonal}),
                    coarse = fx_visited_matrix(mesh->dim, add_to_corners, (void *)finest);
    finest->kernels->assemble_diagonal(finest->stored, &own);
    finest->kernels->assemble_corners(finest->stored, &coarse);
    fx_block_list_assemble(&finest->others, &own);
    fx_block_list_assemble(&finest->others, &coarse);
    for (size_t k = 0; k < finest->constraints.count; k++)
        hold(finest, &finest->constraints.held[k], diagonal);
    fx_constrain_matrix(&finest->matrix_constraints, &finest->matrix);
}

void fx_finest_apply(const fx_finest *finest, bool is_precise, double s, const double *x,
                     double *y) {
    if (finest->kernels) {
        finest->kernels->apply(finest->stored, is_precise, s, x, y);
        fx_block_list_apply(&finest->others, s, x, y);
    } else {
        fx_blocks_apply(&finest->matrix, finest->mesh->dim, s, x, y);
    }
    fx_constrain_force(&finest->constraints, y);
}
