/* A linear operator on a mesh's nodal vectors. It stores no matrix. */
#ifndef FX_OPERATOR_H
#define FX_OPERATOR_H

#include "linear/matrix.h"
#include "mesh/mesh.h"

typedef struct fx_operator fx_operator;

/* Adds a product with x to y. */
typedef void fx_product(const fx_operator *A, const double *x, double *y);

/* A copy of an operator's elements that is not a matrix, for multigrid. */
typedef struct {
    /* Makes the copy, or renews one that it has made in that pool, and returns it. The rest of
     * what `assemble` adds goes to `others`. Check the pool after. */
    void *(*store)(const fx_operator *A, void *stored, fx_pool *pool, const fx_matrix *others);
    /* y += s A x. Unless it is precise, it has seven digits of the symmetric part. */
    void (*apply)(const void *stored, bool is_precise, double s, const double *x, double *y);
    /* Of the symmetric part, into a visited matrix: each node's own block; and the blocks that the
     * elements would have at degree 1, between their corners. */
    void (*assemble_diagonal)(const void *stored, const fx_matrix *into);
    void (*assemble_corners)(const void *stored, const fx_matrix *into);
} fx_matrix_free;

struct fx_operator {
    const fx_mesh *mesh;
    bool is_symmetric;
    /* Adds the entries that couple neighbours. */
    void (*assemble)(const fx_operator *A, const fx_matrix *into);
    fx_product *remainder; /* what couples distant nodes, and is not assembled; NULL if nothing */
    /* The whole product, with digits that the entries lose where they cancel; NULL if it has none.
     */
    fx_product *precise_product;
    const fx_matrix_free *matrix_free; /* NULL if it has none, or its entries serve better */
    const double *displacement; /* of the shape whose rigid motions strain nothing; NULL at rest */
};

/* y += A x */
static inline void fx_operator_apply(const fx_operator *A, const double *x, double *y) {
    A->assemble(A, &(fx_matrix){FX_PRODUCT, A->mesh->dim, y, x});
    if (A->remainder)
        A->remainder(A, x, y);
}

/* Of the assembled entries, as a nodal vector. */
static inline void fx_operator_diagonal(const fx_operator *A, double *diagonal) {
    memset(diagonal, 0, A->mesh->dofs * sizeof *diagonal);
    A->assemble(A, &(fx_matrix){FX_DIAGONAL, A->mesh->dim, diagonal});
}

#endif
