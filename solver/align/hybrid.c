/* Terzopoulos and Witkin's floating frame (3.12), fixed by the mean axes: for each piece, R is the
 * rotation of the sum over its nodes of m (x - c)(X - C)^T. That is no blend of the points' F, so
 * the blend is handed the nodes, and writes R itself, or its change. */
#include "align/align.h"
#include "align/polar.h"
#include "math/rotation.h"

/* Over one piece, with r = X - C. */
typedef struct {
    tensor rest, moved, change; /* the sums of m r r^T, m u r^T and m du r^T */
} moments;

static vector centre_of(const fx_mesh *mesh, const fx_piece *piece) {
    vector sum = {{0}};
    for (size_t node = piece->first; node < piece->end; node++)
        sum = vector_axpy(sum, mesh->mass[node] / piece->mass,
                          vector_at(mesh->rest, mesh->dim, node));
    return sum;
}

static moments moments_of(const fx_nodal_motion *nodes, const fx_piece *piece) {
    const fx_mesh *mesh = nodes->mesh;
    const vector centre = centre_of(mesh, piece);
    moments sum = {0};
    for (size_t node = piece->first; node < piece->end; node++) {
        const double m = mesh->mass[node] / piece->mass;
        const vector r = vector_sub(vector_at(mesh->rest, mesh->dim, node), centre);
        sum.rest = tensor_axpy(sum.rest, m, tensor_outer(r, r));
        sum.moved =
            tensor_axpy(sum.moved, m, tensor_outer(vector_at(nodes->u, mesh->dim, node), r));
        if (nodes->du)
            sum.change = tensor_axpy(sum.change, nodes->du_scale * m,
                                     tensor_outer(vector_at(nodes->du, mesh->dim, node), r));
    }
    return sum;
}

static tensor frame_of(const fx_nodal_motion *nodes, const fx_piece *piece) {
    const int dim = nodes->mesh->dim;
    const moments sum = moments_of(nodes, piece);
    const tensor A = tensor_add(sum.rest, sum.moved);
    tensor R;
    fx_plain_polar(dim, 1, (const double *)&A, (double *)&R, NULL);
    /* A slight turn loses its digits in that sum. One Newton step towards orthogonality, and one
     * towards a symmetric R^T A, bring them back. */
    R = tensor_sub(R, tensor_mul(R, tensor_green(tensor_shift(R, -1))));
    const tensor compliance = rotation_compliance(dim, tensor_tmul(R, A));
    const tensor skew =
        tensor_add(tensor_mul(rotation_undone(R), sum.rest), tensor_tmul(R, sum.moved));
    R = tensor_mul(R, rotation_by(tensor_apply(compliance, tensor_curl(skew))));
    return nodes->du ? rotation_variation(R, compliance, sum.change) : R;
}

static void mean_axes(const flexy_lattice *points, double *F, const flexy_method *method) {
    const fx_nodal_motion *nodes = method->state;
    tensor *frame = (tensor *)points->spare;
    for (size_t k = 0; nodes && k < nodes->mesh->piece_count; k++)
        frame[k] = frame_of(nodes, &nodes->mesh->pieces[k]);
    for (size_t p = 0; p < points->count; p++) /* a user's copy of this is not handed the nodes */
        tensor_store(F + 9 * p, nodes ? frame[points->piece ? points->piece[p] : 0]
                                      : tensor_scale(NAN, IDENTITY));
}

const flexy_alignment fx_hybrid = {
    .name = "hybrid",
    .summary = "one rotation for each body, that of its mean axes: Terzopoulos and Witkin's",
    .turns = true,
    .blend = mean_axes,
    .traits = {.needs_no_lattice = true},
};
