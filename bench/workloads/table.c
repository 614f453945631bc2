/* The built-in workloads. Results are matched by name, so a workload that changes needs a new one.
 */
#include "bench/workloads/workload.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Round-off, magnified by differences on the finest grid. */
static const double PATCH_TOLERANCE = 1e-9;

/* Each static `control` lies well between two of Newton's updates, which makes the counts exact. */
static const workload LISTED[] = {
    {"static/elastica/2d", &elastica_task, STANDARD, 5e-4, NULL, 2, 4, 32, .control = 1e-6},
    {"static/elastica/3d", &elastica_task, SMALL, 5e-4, NULL, 3, 4, 8, .control = 1e-6},
    {"static/cantilever/3d", &beam_task, SMALL, 1e-3, NULL, 3, 3, 5, .control = 1e-4,
     .counts_vary = true},
    {"static/block/2d/5k", &block_task, SMALL, 1e-9, "variational", 2, 1, 72, .control = 1e-6},
    {"static/block/2d/70k", &block_task, LARGE, 1e-9, "variational", 2, 1, 256, .control = 1e-6},
    {"static/block/3d/1k", &block_task, SMALL, 1e-9, "variational", 3, 1, 8, .control = 1e-6},
    {"static/block/3d/15k", &block_task, LARGE, 1e-9, "variational", 3, 1, 24, .control = 1e-6},
    {"static/triangles-2/2d/5k", &block_task, SMALL, 1e-9, NULL, 2, 2, 36, .control = 1e-6,
     .counts_vary = true, .family = &FAMILY[TRIANGLES]},
    {"static/tetrahedra-2/3d/1k", &block_task, SMALL, 1e-9, NULL, 3, 2, 4, .control = 1e-6,
     .counts_vary = true, .family = &FAMILY[TETRAHEDRA]},
    /* Only at degree 1 do all back ends build the same levels, as the counter gate needs. */
    {"static/multigrid/3d/1k", &block_task, SMALL, 1e-9, "variational", 3, 1, 10, .control = 1e-6,
     .counts_vary = true, .forces_multigrid = true},
    {"static/multigrid/3d/40k", &block_task, LARGE, 1e-9, "variational", 3, 2, 16, .control = 1e-6,
     .counts_vary = true, .forces_multigrid = true},

    {"explicit/rk45/2d", &spin_task, STANDARD, 1e-4, "rk45", 2, 2, 8, 0, 2, 1e-6, true},
    {"explicit/rk45/3d", &spin_task, SMALL, 1e-3, "rk45", 3, 2, 4, 0, 2, 1e-6, true},
    {"explicit/fixed/3d/5k", &spin_task, SMALL, 1e-1, "rk45", 3, 1, 16, 5, 0.02},
    {"explicit/fixed/3d/100k", &spin_task, LARGE, 1e-1, "rk45", 3, 1, 46, 5, 0.02},
    {"explicit/fixed/3d/1M", &spin_task, LARGE, 1e-1, "rk45", 3, 1, 100, 5, 0.02},

    {"implicit/midpoint/2d", &spin_task, STANDARD, 1e-2, "midpoint", 2, 2, 6, 0, 1, 1e-4, true},
    {"implicit/midpoint/3d", &spin_task, SMALL, 1e-2, "midpoint", 3, 2, 3, 0, 1, 1e-4, true},
    {"implicit/fixed/2d/400", &spin_task, SMALL, 1e-1, "implicit-euler", 2, 1, 19, 8, 0.08, 0,
     true},

    /* Each has enough points for the library to share them among threads. */
    {"parallel/force/3d/15k", &force_task, STANDARD, 1e-9, "variational", 3, 1, 24},
    {"parallel/tangent/2d/15k", &tangent_task, SMALL, 1e-9, "variational", 2, 1, 128},

    {"force/tetrahedra-1/3d/40k", &force_task, PEER, 1e-9, NULL, 3, 1, 32,
     .family = &FAMILY[TETRAHEDRA]},
    {"force/tetrahedra-2/3d/40k", &force_task, PEER, 1e-9, NULL, 3, 2, 16,
     .family = &FAMILY[TETRAHEDRA]},
    {"force/hexahedra-1/3d/40k", &force_task, PEER, 1e-9, NULL, 3, 1, 32,
     .family = &FAMILY[HEXAHEDRA]},
    {"gsl/rk1imp/2d/400", &spin_task, PEER, 1e-1, "rk1imp", 2, 1, 19, 4, 0.08, 0, true},
    {"lapacke/dgesvd", &dgesvd_task, PEER, 1e-13, NULL, 3, 0, ROTATIONS},
    {"blas/dgemm/64", &dgemm_task, PEER, 0, NULL, 2, 0, 64},
    {"peak/multiply-add", &peak_task, PEER, 0, NULL, 2, 0, 100000},
};

/* Roughly the number of nodes, and the intervals along a side that give it in 2D and in 3D. */
static const struct {
    const char *label;
    int intervals[2];
} SIZES[] = {{"1k", {32, 8}},
             {"5k", {72, 16}},
             {"40k", {192, 32}},
             {"300k", {540, 64}},
             {"1M", {1000, 100}}};

enum { SIZE_COUNT = sizeof SIZES / sizeof *SIZES, SMALL_SIZES = 2 };

static workload *add_rotations(workload *next) {
    for (const flexy_extractor *const *each = flexy_extractors(); *each; each++) {
        for (int dim = 2; dim <= 3; dim++, next++) {
            const bool is_default = each == flexy_extractors();
            *next = (workload){"",
                               &rotation_task,
                               is_default && dim == 3 ? STANDARD : SMALL,
                               1e-13,
                               is_default ? NULL : (*each)->name,
                               dim,
                               0,
                               ROTATIONS};
            snprintf(next->name, sizeof next->name, "rotation/%s/%dd", (*each)->name, dim);
        }
    }
    return next;
}

static workload *add_sizes(workload *next, const task *what, const flexy_scheme *scheme,
                           int degree) {
    const bool is_force = what == &force_task;
    char method[32];
    if (scheme->has_degree)
        snprintf(method, sizeof method, "degree-%d", degree);
    else
        snprintf(method, sizeof method, "%s", scheme->name);
    for (int dim = 2; dim <= (scheme->traits.only_dim == 2 ? 2 : 3); dim++) {
        for (int s = 0; s < (is_force ? SIZE_COUNT : SMALL_SIZES); s++, next++) {
            const int cells = (int)lround((double)SIZES[s].intervals[dim - 2] / degree);
            *next = (workload){
                "",     what, s < SMALL_SIZES ? SMALL : LARGE, PATCH_TOLERANCE, scheme->name, dim,
                degree, cells};
            snprintf(next->name, sizeof next->name, "%s/%s/%dd/%s", is_force ? "force" : "tangent",
                     method, dim, SIZES[s].label);
            if (strcmp(next->name, "force/degree-1/3d/5k") == 0 ||
                strcmp(next->name, "tangent/degree-2/3d/1k") == 0)
                next->tier = STANDARD;
        }
    }
    return next;
}

static workload *add_schemes(workload *next, const task *what) {
    for (const flexy_scheme *const *each = flexy_schemes(); *each; each++)
        for (int degree = 1; degree <= ((*each)->has_degree ? 4 : 1); degree++)
            next = add_sizes(next, what, *each, degree);
    return next;
}

/* A force on 5k nodes, and a tangent on 1k. */
static workload *add_kernels(workload *next, const char *method, workload like) {
    for (int s = 0; s < SMALL_SIZES; s++, next++) {
        *next = like;
        next->task = s ? &force_task : &tangent_task;
        next->tier = SMALL;
        next->tolerance = PATCH_TOLERANCE;
        next->cells = SIZES[s].intervals[like.dim - 2] / like.degree;
        snprintf(next->name, sizeof next->name, "%s/%s/%dd/%s", s ? "force" : "tangent", method,
                 like.dim, SIZES[s].label);
    }
    return next;
}

static workload *add_meshes(workload *next) {
    for (const cell_family *family = FAMILY; family < FAMILY + FAMILIES; family++) {
        for (int degree = 1; degree <= 2; degree++) {
            char method[32];
            snprintf(method, sizeof method, "%s-%d", family->name, degree);
            next = add_kernels(next, method,
                               (workload){.dim = family->dim, .degree = degree, .family = family});
        }
    }
    return next;
}

/* The first law is the default, which all other workloads have. */
static workload *add_laws(workload *next) {
    for (const flexy_law *const *law = flexy_laws() + 1; *law; law++)
        next = add_kernels(next, (*law)->name, (workload){.dim = 3, .degree = 2, .law = *law});
    return next;
}

static workload *add_explicit_laws(workload *next) {
    for (const flexy_law *const *law = flexy_laws(); *law; law++, next++) {
        *next = (workload){"", &spin_task, PEER, 1e-1, "rk45", 3, 1, 24, 5, 0.02, .law = *law};
        snprintf(next->name, sizeof next->name, "explicit/%s/3d/15k", (*law)->name);
    }
    return next;
}

/* A run of a few fixed steps is left out: it times a step, and is no whole analysis. */
static workload *add_unaudited(workload *next) {
    for (const workload *each = LISTED; each < LISTED + sizeof LISTED / sizeof *LISTED; each++) {
        if (each->tier > SMALL || each->steps > 0 || each->family || each->forces_multigrid ||
            each->task == &force_task || each->task == &tangent_task)
            continue;
        *next = *each;
        snprintf(next->name, sizeof next->name, "unaudited/%.100s", each->name);
        next->tier = PEER;
        next++->is_unaudited = true;
    }
    return next;
}

size_t workloads_list(workload list[MOST_WORKLOADS]) {
    workload *next = add_schemes(add_schemes(add_rotations(list), &force_task), &tangent_task);
    next = add_explicit_laws(add_laws(add_meshes(next)));
    memcpy(next, LISTED, sizeof LISTED);
    return (size_t)(add_unaudited(next + sizeof LISTED / sizeof *LISTED) - list);
}
