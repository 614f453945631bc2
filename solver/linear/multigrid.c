#include "linear/multigrid.h"

#include "linear/aggregation.h"
#include "linear/vectors.h"

/* A level is factored if it has at most so many times the root of the finest one's unknowns. The
 * factors' work then grows no faster than the rest. */
static const double COARSEST = 6;

enum { DEGREE = 2 }; /* of the smoother, at the least */

static size_t length_of(const fx_level *level) {
    return level->smoother.rows * (size_t)level->smoother.size;
}

static void apply_finest(const void *context, double s, double *x, double *y) {
    const fx_finest *finest = context;
    fx_periodic_copy(finest->mesh, finest->mesh->dim, x);
    fx_finest_apply(finest, false, s, x, y);
}

static void apply_matrix(const void *context, double s, double *x, double *y) {
    const fx_blocks *A = context;
    fx_blocks_apply(A, A->width, s, x, y);
}

static void allocate(fx_pool *pool, fx_level *level, size_t rows, int size) {
    const size_t length = rows * (size_t)size;
    level->smoother = (fx_smoother){rows,
                                    size,
                                    DEGREE,
                                    apply_matrix,
                                    &level->matrix,
                                    FX_TAKE(pool, length * (size_t)size, double),
                                    .step = FX_TAKE(pool, length, double)};
    level->x = FX_TAKE(pool, length, double);
    level->r = FX_TAKE(pool, length, double);
    level->spare = FX_TAKE(pool, length, double);
}

/* The levels that lie on the mesh. The first must smooth all that degree 1 cannot hold. */
static void prepare(fx_multigrid *multigrid) {
    fx_finest *finest = &multigrid->finest;
    const fx_mesh *mesh = finest->mesh;
    fx_level *top = multigrid->level, *assembled = top + (finest->kernels != NULL);
    multigrid->diagonal = FX_TAKE(&finest->pool, mesh->dofs, double);
    allocate(&finest->pool, top, mesh->nodes, mesh->dim);
    top->smoother.apply = apply_finest;
    top->smoother.context = finest;
    top->smoother.degree = mesh->blocks->degree > DEGREE ? mesh->blocks->degree : DEGREE;
    top->constraints = &finest->constraints;
    assembled->matrix = finest->matrix;
    assembled->constraints = &finest->matrix_constraints;
    if (assembled == top)
        return;
    allocate(&finest->pool, assembled, finest->matrix.rows, mesh->dim);
    top->prolongation = finest->corners.prolongation;
    top->restriction = fx_blocks_transpose(&finest->pool, &top->prolongation);
}

static void copy_diagonal(const fx_level *level) {
    const size_t each = (size_t)level->smoother.size * (size_t)level->smoother.size;
    for (size_t row = 0; row < level->matrix.rows; row++)
        memcpy(level->smoother.inverse + row * each, fx_block_at(&level->matrix, row, row),
               each * sizeof(double));
}

static bool tune_smoother(fx_level *level) {
    if (!fx_smoother_invert(&level->smoother))
        return false;
    /* Scaled so that stiff and soft parts count alike. */
    const size_t size = (size_t)level->smoother.size;
    fx_vector_random(length_of(level), 0, level->r);
    for (size_t i = 0; i < length_of(level); i++) {
        const double inverse = level->smoother.inverse[i * size + i % size];
        level->r[i] *= inverse > 0 ? 1 / sqrt(inverse) : 0;
    }
    if (level->constraints)
        fx_constrain_force(level->constraints, level->r);
    return fx_smoother_bound(&level->smoother, level->r, level->spare);
}

/* Those of the assembled level's nodes, less what is held. */
static double *rigid_motions(fx_pool *pool, const fx_finest *finest, const double *displacement) {
    const fx_mesh *mesh = finest->mesh;
    const size_t dim = (size_t)mesh->dim, count = 3 * (dim - 1);
    double *motions = FX_TAKE(pool, finest->matrix.rows * dim * count, double);
    vector centre = {{0}};
    for (size_t row = 0; motions && row < finest->matrix.rows; row++) {
        const size_t node = finest->kernels ? (size_t)finest->corners.node[row] : row;
        vector x = vector_at(mesh->rest, mesh->dim, node);
        x = displacement ? vector_add(x, vector_at(displacement, mesh->dim, node)) : x;
        centre = row == 0 ? x : centre;
        const vector arm = vector_scale(1 / mesh->size, vector_sub(x, centre));
        const tensor *projection = fx_free_directions(&finest->matrix_constraints, row);
        for (size_t m = 0; m < count; m++) {
            vector v =
                m < dim ? vector_unit((int)m) : vector_cross(vector_unit(2 - (int)(m - dim)), arm);
            v = projection ? tensor_apply(*projection, v) : v;
            for (size_t i = 0; i < dim; i++)
                motions[(row * dim + i) * count + m] = v.v[i];
        }
    }
    return motions;
}

/* Makes the next level, by Galerkin's product. Returns false if no node has an aggregate. */
static bool coarsen(fx_pool *pool, fx_level *level, int count, double **motions) {
    const fx_aggregation made =
        fx_aggregate(pool, &level->matrix, &level->smoother, count, *motions);
    *motions = made.motions;
    level->prolongation = made.prolongation;
    level->restriction = fx_blocks_transpose(pool, &level->prolongation);
    level[1] = (fx_level){.matrix = fx_blocks_triple_product(pool, &level->restriction,
                                                             &level->matrix, &level->prolongation)};
    allocate(pool, level + 1, level[1].matrix.rows, count);
    return level[1].matrix.rows > 0;
}

static fx_build_status build_aggregates(fx_multigrid *multigrid, fx_level *level,
                                        const double *displacement) {
    fx_pool *pool = &multigrid->coarse_pool;
    const fx_mesh *mesh = multigrid->finest.mesh;
    double *motions = rigid_motions(pool, &multigrid->finest, displacement);
    for (; !pool->failed; level++) {
        multigrid->count = (int)(level - multigrid->level) + 1;
        if (multigrid->count == FX_MOST_LEVELS ||
            (multigrid->count > 1 &&
             (double)length_of(level) <= COARSEST * sqrt((double)mesh->dofs)))
            break;
        if (multigrid->count > 1)
            copy_diagonal(level);
        if (multigrid->count > 1 && !tune_smoother(level))
            return FX_FAR_FROM_DEFINITE;
        if (!coarsen(pool, level, 3 * (mesh->dim - 1), &motions) && !pool->failed)
            return FX_BUILT; /* its couplings are all weak, so its smoother will do */
    }
    multigrid->coarsest = pool->failed ? NULL : fx_coarsest_new(pool, &level->matrix);
    return multigrid->coarsest ? FX_BUILT
           : pool->failed      ? FX_BUILD_LACKS_MEMORY
                               : FX_FAR_FROM_DEFINITE;
}

static void free_aggregates(fx_multigrid *multigrid) {
    fx_coarsest_free(multigrid->coarsest);
    multigrid->coarsest = NULL;
    fx_pool_free(&multigrid->coarse_pool);
}

fx_build_status fx_multigrid_build(fx_multigrid *multigrid, const fx_operator *A) {
    const fx_finest *finest = &multigrid->finest;
    fx_level *top = multigrid->level;
    free_aggregates(multigrid);
    if (!multigrid->diagonal)
        prepare(multigrid);
    if (finest->pool.failed)
        return FX_BUILD_LACKS_MEMORY;
    fx_finest_assemble(finest, top->smoother.inverse);
    const size_t dim = (size_t)A->mesh->dim;
    for (size_t dof = 0; dof < A->mesh->dofs; dof++)
        multigrid->diagonal[dof] = top->smoother.inverse[dof * dim + dof % dim];
    if (!tune_smoother(top))
        return FX_FAR_FROM_DEFINITE;
    return build_aggregates(multigrid, top + (finest->kernels != NULL), A->displacement);
}

void fx_multigrid_free(fx_multigrid *multigrid) {
    free_aggregates(multigrid);
    fx_finest_free(&multigrid->finest);
    *multigrid = (fx_multigrid){0};
}

/* Improves x, given its residual in the level's r. That is kept up to date if it is wanted. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as there are levels */
static void cycle(fx_multigrid *multigrid, int depth, double *x, bool wants_residual) {
    const fx_level *level = multigrid->level + depth, *next = level + 1;
    const fx_smoother *smoother = &level->smoother;
    const bool is_last = depth + 1 == multigrid->count;
    if (is_last && multigrid->coarsest)
        fx_coarsest_solve(multigrid->coarsest, level->r, x);
    else
        fx_smooth(smoother, x, level->r, !is_last);
    if (is_last)
        return;
    fx_vector_update(length_of(next), 0, NULL, 0, next->r);
    fx_vector_update(length_of(next), 0, NULL, 0, next->x);
    fx_blocks_apply(&level->restriction, smoother->size, 1, level->r, next->r);
    if (next->constraints)
        fx_constrain_force(next->constraints, next->r);
    /* Aggregates are few, so they are worth two visits. */
    const bool is_repeated = !next->constraints && depth + 2 < multigrid->count;
    if (is_repeated)
        cycle(multigrid, depth + 1, next->x, true);
    cycle(multigrid, depth + 1, next->x, false);
    fx_vector_update(length_of(level), 0, NULL, 0, level->spare);
    fx_blocks_apply(&level->prolongation, next->smoother.size, 1, next->x, level->spare);
    if (level->constraints)
        fx_constrain_motion(level->constraints, level->spare);
    fx_vector_update(length_of(level), 1, level->spare, 1, x);
    smoother->apply(smoother->context, -1, level->spare, level->r);
    fx_smooth(smoother, x, level->r, wants_residual);
}

void fx_multigrid_cycle(fx_multigrid *multigrid, const double *f, double *x) {
    const fx_level *top = multigrid->level;
    fx_vector_update(length_of(top), 1, f, 0, top->r);
    fx_vector_update(length_of(top), 0, NULL, 0, x);
    cycle(multigrid, 0, x, false);
    fx_constrain_motion(top->constraints, x);
}
