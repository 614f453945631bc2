/* What a problem will take, known before anything is allocated. It counts the memory that is
 * written to: the tensors that a fused force never fills take none. */
#include "model/model.h"
#include "scheme/routine.h"
#include "scheme/variational/projection.h"

#include "simd/backend.h"

#include <gsl/gsl_sort_double.h>

typedef struct {
    double dim, degree, reach; /* in nodes: how far a node's force looks */
    double along[3];           /* nodes on each axis, ascending */
    double nodes, cells;
    double blocks; /* of the tangent */
} mesh_size;

static mesh_size count_box(const flexy_problem *problem) {
    const flexy_scheme *scheme = problem->method.scheme;
    mesh_size mesh = {.dim = problem->body.dim,
                      .degree = scheme->has_degree ? problem->method.degree : 1,
                      .along = {1, 1, 1},
                      .nodes = 1,
                      .cells = 1,
                      .blocks = 1};
    const int extra_reach = scheme->kernels ? scheme->kernels->reach : scheme->reach;
    mesh.reach = mesh.degree + extra_reach;
    for (int a = 0; a < problem->body.dim && a < 3; a++) {
        const double cells = problem->body.cells[a];
        mesh.along[a] = mesh.degree * cells + 1;
        mesh.nodes *= mesh.along[a];
        mesh.cells *= cells;
        mesh.blocks *= cells * mesh.degree * (mesh.degree + 2) + 1 + 2 * extra_reach * (cells - 1);
    }
    gsl_sort(mesh.along, 1, 3);
    return mesh;
}

/* Its shape is unknown, so it counts as a chain of elements, whose factors have no fill. Simplices
 * count as the cells that they would fill. */
static mesh_size count_arrays(const flexy_problem *problem) {
    const flexy_arrays *arrays = problem->body.mesh;
    const double dim = problem->body.dim, degree = problem->method.degree;
    mesh_size mesh = {dim, degree, pow(degree + 1, dim)};
    for (size_t b = 0; arrays->blocks && b < arrays->block_count; b++) {
        const bool is_simplex = flexy_is_simplex(arrays->blocks[b].shape);
        const double cells = (double)arrays->blocks[b].count * pow(2, dim * arrays->refinements) /
                             (is_simplex ? dim * (dim - 1) : 1);
        mesh.nodes += cells * pow(degree, dim);
        mesh.cells += cells / (is_simplex && dim == 2 ? 2 : 1);
    }
    mesh.along[0] = mesh.along[1] = 1;
    mesh.along[2] = mesh.nodes;
    mesh.blocks = mesh.nodes * mesh.reach;
    return mesh;
}

/* The scheme's geometry, and the tensors at its points: three, and two for the mixed form. */
static double scheme_doubles(const flexy_problem *problem, const mesh_size *mesh,
                             bool fills_tensors, bool may_mix) {
    const struct flexy_scheme_kernels *kernels = fx_kernels_of(problem->method.scheme);
    const int dim = problem->body.dim == 2 ? 2 : 3;
    if (!kernels->points_a_cell)
        return 0;
    const double polynomials =
        fx_projects(&problem->method) ? (double)fx_polynomial_count(dim, (int)mesh->degree - 1) : 0;
    return mesh->cells * kernels->points_a_cell(dim, (int)mesh->degree) *
           (kernels->doubles_a_point[dim] + polynomials + 27 * fills_tensors +
            18 * (may_mix && kernels->integrates_stress));
}

/* The lesser of a band, and the sparse matrix with the factors that nested dissection leaves. */
static double factor_doubles(const mesh_size *mesh) {
    const double thin = mesh->along[0], middle = mesh->along[1], block = mesh->dim * mesh->dim;
    const double band = mesh->nodes * mesh->reach * thin * middle;
    const double fill = mesh->nodes * thin * ((mesh->dim == 3 ? 6 : 1) + 4 * log2(middle / thin));
    return block * fmin(band, mesh->blocks + fill);
}

/* The moduli at the points, or the matrix where the degree is 1. */
static double multigrid_doubles(const mesh_size *mesh) {
    const double moduli = mesh->dim == 3 ? 33 : 7;
    return mesh->degree > 1 ? mesh->cells * pow(mesh->degree + 1, mesh->dim) * moduli
                            : mesh->dim * mesh->dim * mesh->blocks;
}

double flexy_memory_needed(const flexy_problem *problem, bool solves_equations) {
    const flexy_method *method = &problem->method;
    if (!method->scheme || !method->alignment || !method->rotation)
        return 0;
    const mesh_size mesh = problem->body.mesh ? count_arrays(problem) : count_box(problem);
    fx_discretisation discrete = fx_discretisation_of(problem);
    fx_material first = fx_material_of(
        problem->material_count > 0 && problem->materials ? problem->materials : &problem->material,
        fx_turns_pointwise(method));
    discrete.materials = &first;
    discrete.material_count = 1;
    const bool is_fused =
        fx_kernels_of(method->scheme)->simd != FX_NO_SIMD && fx_can_fuse(&discrete);
    /* Of the nodal vectors, an explicit integrator holds 20 or more. */
    double doubles =
        (solves_equations ? 10 : 26) * mesh.dim * mesh.nodes +
        scheme_doubles(problem, &mesh, solves_equations || !is_fused, solves_equations);
    const bool may_iterate = method->solver == FLEXY_SOLVER_MULTIGRID ||
                             (method->solver == FLEXY_SOLVER_AUTOMATIC && mesh.dim == 3);
    if (solves_equations)
        doubles += fmin(factor_doubles(&mesh), may_iterate ? multigrid_doubles(&mesh) : INFINITY);
    return doubles * sizeof(double);
}
