/* Finite differences with a frame at each node. Numbers in brackets are the thesis's equations.
 * The switches reproduce its slips on purpose: they are what Flexy measures. */
#include "law/law.h"
#include "math/rotation.h"
#include "scheme/nodal/stencil.h"

/* U_ab, from the differences in the node's frame. Gamma^c_ab U_c is grad U applied to X,ab. */
static vector second_derivative(const fx_discretisation *discrete, const fx_node *node,
                                const fx_jet *U, tensor grad_U, int a, int b) {
    const flexy_derivative kind = discrete->method.second_derivative;
    vector U_ab = U->second[a][b];
    if (kind != FLEXY_PARTIAL)
        U_ab = vector_sub(U_ab, tensor_apply(grad_U, node->X.second[a][b]));
    if (kind == FLEXY_PRINTED) /* (6.30) */
        for (int c = 0; c < discrete->mesh.dim; c++)
            U_ab = vector_axpy(U_ab, vector_dot(tensor_row(node->duals, c), U->first[a]),
                               node->X.second[c][b]);
    return U_ab;
}

/* The force per volume in the node's frame, less the traction: the sum of the T_b. */
static vector divergence(const fx_discretisation *discrete, const fx_node *node,
                         const flexy_moduli *moduli, const fx_jet *U) {
    const flexy_method *method = &discrete->method;
    const int *side = node->stencil->side;
    const bool simplified =
        method->interior == FLEXY_SIMPLIFIED && !side[0] && !side[1] && !side[2];
    const double lambda = moduli->lambda, mu = moduli->mu;
    const tensor grad_U = tensor_mul(fx_jet_slopes(U), node->duals);
    vector T = {{0}};
    for (int b = 0; b < discrete->mesh.dim; b++) {
        const vector Gb = tensor_row(node->duals, b);
        if (side[b]) /* half a cell (6.54) */
            T = vector_axpy(T, -2.0 * discrete->mesh.lattice->cells.i[b] * side[b],
                            tensor_apply(fx_isotropic_stress(moduli, grad_U), Gb));
        for (int a = 0; a < discrete->mesh.dim; a++) {
            if (side[b] && (a == b || method->boundary == FLEXY_PLAIN))
                continue;
            const vector Ga = tensor_row(node->duals, a);
            const vector U_ab = second_derivative(discrete, node, U, grad_U, a, b);
            if (simplified) { /* (5.30) */
                T = vector_axpy(T, (lambda + 2 * mu) * vector_dot(Ga, Gb), U_ab);
            } else { /* [C:(U_ab (x) G^a)] . G^b */
                T = vector_axpy(T, lambda * vector_dot(U_ab, Ga), Gb);
                T = vector_axpy(T, mu * vector_dot(Ga, Gb), U_ab);
                T = vector_axpy(T, mu * vector_dot(U_ab, Gb), Ga);
            }
        }
    }
    return T;
}

/* A x + B y, difference by difference. */
static fx_jet combine(int dim, tensor A, const fx_jet *x, tensor B, const fx_jet *y) {
    fx_jet sum = {0};
    for (int a = 0; a < dim; a++) {
        sum.first[a] = vector_add(tensor_apply(A, x->first[a]), tensor_apply(B, y->first[a]));
        for (int b = 0; b < dim; b++)
            sum.second[a][b] =
                vector_add(tensor_apply(A, x->second[a][b]), tensor_apply(B, y->second[a][b]));
    }
    return sum;
}

static const fx_jet STILL = {0};

/* One node at one instant. */
typedef struct {
    const fx_node *node;
    flexy_moduli elastic, viscous;
    tensor R;
    fx_jet u, v;
    vector T;
} node_motion;

static node_motion observe(const fx_discretisation *discrete, const fx_kinematics *now,
                           fx_index at) {
    const fx_mesh *mesh = &discrete->mesh;
    const size_t n = fx_lattice_node(mesh, at);
    const fx_node *node = fx_node_at(discrete, n);
    node_motion m = {
        .node = node,
        .elastic = {.lambda = now->young_factors[0] * discrete->materials->moduli.lambda,
                    .mu = now->young_factors[0] * discrete->materials->moduli.mu},
        .R = now->R[n],
        .u = fx_differences(mesh, node->stencil, at, now->u)};
    const tensor Rt = tensor_transpose(m.R);
    const fx_jet U = combine(mesh->dim, Rt, &m.u, rotation_undone(m.R), &node->X);
    m.T = divergence(discrete, node, &m.elastic, &U);
    if (now->v) {
        m.viscous.mu = discrete->materials->damping / 2;
        m.v = fx_differences(mesh, node->stencil, at, now->v);
        const fx_jet V = combine(mesh->dim, Rt, &m.v, ZERO_TENSOR, &STILL);
        m.T = vector_add(m.T, divergence(discrete, node, &m.viscous, &V));
    }
    return m;
}

/* The change of R T when R changes by dR, and u and v by their shares of `change`. */
static vector variation(const fx_discretisation *discrete, const node_motion *m, tensor dR,
                        fx_coefficients by, const fx_jet *change) {
    const int dim = discrete->mesh.dim;
    const tensor Rt = tensor_transpose(m->R), dRt = tensor_transpose(dR);
    const fx_jet turned = combine(dim, dRt, &m->u, dRt, &m->node->X);
    const fx_jet dU = combine(dim, IDENTITY, &turned, tensor_scale(by.displacement, Rt), change);
    vector dT = divergence(discrete, m->node, &m->elastic, &dU);
    if (m->viscous.mu > 0) {
        const fx_jet dV = combine(dim, dRt, &m->v, tensor_scale(by.velocity, Rt), change);
        dT = vector_add(dT, divergence(discrete, m->node, &m->viscous, &dV));
    }
    return vector_add(tensor_apply(dR, m->T), tensor_apply(m->R, dT));
}

static void gradient(const fx_discretisation *discrete, const double *field, tensor *gradients) {
    const fx_mesh *mesh = &discrete->mesh;
    const fx_node *node = fx_node_at(discrete, 0);
    FX_EACH_INDEX(at, FX_ORIGIN, mesh->lattice->shape) {
        *gradients++ = tensor_mul(fx_lattice_slopes(mesh, at, field), node++->duals);
    }
}

static void force(const fx_discretisation *discrete, const fx_kinematics *now, const tensor *dR,
                  double *f) {
    const fx_mesh *mesh = &discrete->mesh;
    FX_EACH_INDEX(at, FX_ORIGIN, mesh->lattice->shape) {
        const size_t n = fx_lattice_node(mesh, at);
        const node_motion m = observe(discrete, now, at);
        const vector density = dR ? variation(discrete, &m, dR[n], (fx_coefficients){0}, &STILL)
                                  : tensor_apply(m.R, m.T);
        vector_deposit(f, mesh->dim, n, vector_scale(mesh->volume[n], density));
    }
}

static void tangent(const fx_discretisation *discrete, const fx_kinematics *now, fx_coefficients by,
                    __attribute__((unused)) double *scratch, const fx_matrix *K) {
    const fx_mesh *mesh = &discrete->mesh;
    FX_EACH_INDEX(at, FX_ORIGIN, mesh->lattice->shape) {
        const size_t n = fx_lattice_node(mesh, at);
        const node_motion m = observe(discrete, now, at);
        const tensor compliance =
            fx_turns_pointwise(&discrete->method) && !now->is_warped
                ? rotation_compliance(mesh->dim, tensor_tmul(m.R, now->blend[n]))
                : ZERO_TENSOR;
        for (int t = 0; t < m.node->stencil->taps; t++) {
            const fx_tap *tap = &m.node->stencil->tap[t];
            vector column[3] = {{{0}}};
            for (int k = 0; k < mesh->dim; k++) {
                fx_jet change = {0};
                fx_jet_add(mesh->dim, &change, tap, vector_unit(k));
                const tensor dF = tensor_scale(by.displacement,
                                               tensor_mul(fx_jet_slopes(&change), m.node->duals));
                const vector df =
                    variation(discrete, &m, rotation_variation(m.R, compliance, dF), by, &change);
                column[k] = vector_scale(-mesh->volume[n], df);
            }
            fx_matrix_add_tensor(K, n, fx_lattice_node(mesh, fx_index_add(at, tap->offset)),
                                 tensor_transpose(tensor_of_rows(column[0], column[1], column[2])));
        }
    }
}

static double one_point(int dim, int degree) {
    (void)dim, (void)degree;
    return 1;
}

#define KERNELS_WITH(...)                                                                          \
    {                                                                                              \
        .has_switches = true, .has_own_law = true, .differencing = FX_CENTRAL,                     \
        .simd = FX_SIMD_NODES, .points_a_cell = one_point, .doubles_a_point = {[2] = 100, 100},    \
        .defaults = {__VA_ARGS__}, .prepare = fx_nodes_prepare, .gradient = gradient,              \
        .force = force, .tangent = tangent                                                         \
    }

static const struct flexy_scheme_kernels mended =
    KERNELS_WITH(.interior = FLEXY_NAVIER, .differences = FLEXY_CENTRAL, .boundary = FLEXY_MIXED,
                 .second_derivative = FLEXY_COVARIANT);

static const struct flexy_scheme_kernels as_printed =
    KERNELS_WITH(.interior = FLEXY_SIMPLIFIED, .differences = FLEXY_FORWARD,
                 .boundary = FLEXY_PLAIN, .second_derivative = FLEXY_PRINTED);

const flexy_scheme fx_nodal = {
    .name = "nodal",
    .summary = "the thesis's finite differences, mended",
    .order = 2,
    .kernels = &mended,
};

const flexy_scheme fx_original = {
    .name = "original",
    .summary = "the thesis's finite differences, as printed",
    .kernels = &as_printed,
};
