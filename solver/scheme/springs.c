/* Masses and springs (3.8). A node is tied to its neighbours along each axis (structural), across
 * each face (shear), and two along each axis (flexion). A spring of rest length L pulls with
 * k (l - L) / L, and has a dashpot beside it. Each node sums its own springs. */
#include "scheme/network.h"

#include "base/fail.h"
#include "mesh/location.h"
#include "mesh/nodal_rule.h"

#include <lapacke.h>

enum { MOST_SPRINGS = 24 };

typedef struct {
    double k, viscosity;
    int count;
    fx_index offset[MOST_SPRINGS];
} network;

typedef struct {
    fx_index end;
    vector rest, direction;
    double rest_length, length, strain;
} spring;

/* Fills in a node's springs, displaced by u unless it is NULL, and returns their number. */
static int springs_at(const fx_discretisation *discrete, const double *u, fx_index at,
                      spring *springs) {
    const fx_mesh *mesh = &discrete->mesh;
    const network *net = discrete->data;
    int count = 0;
    for (int s = 0; s < net->count; s++) {
        spring one = {.end = fx_index_add(at, net->offset[s])};
        bool inside = true;
        for (int a = 0; a < mesh->dim; a++)
            inside &= mesh->lattice->periodic[a] ||
                      (one.end.i[a] >= 0 && one.end.i[a] < mesh->lattice->shape.i[a]);
        if (!inside)
            continue;
        one.rest = fx_link_difference(mesh, mesh->rest, at, one.end);
        const vector move = fx_link_difference(mesh, u, at, one.end);
        const vector span = vector_add(one.rest, move);
        one.rest_length = vector_norm(one.rest);
        one.length = vector_norm(span);
        /* A spring squashed to a point has no direction, and pushes in none. */
        one.direction = vector_scale(one.length == 0 ? 0 : 1 / one.length, span);
        /* From the difference of the squares, which keeps the digits of a small strain. */
        one.strain = vector_dot(move, vector_add(one.rest, span)) /
                     ((one.length + one.rest_length) * one.rest_length);
        springs[count++] = one;
    }
    return count;
}

/* The velocity of the far end relative to the near one, per rest length. */
static vector rate_of(const fx_discretisation *discrete, const fx_kinematics *now, fx_index at,
                      const spring *one) {
    return now->v ? vector_scale(1 / one->rest_length,
                                 fx_link_difference(&discrete->mesh, now->v, at, one->end))
                  : (vector){{0}};
}

static double tension(const network *net, const fx_kinematics *now, const spring *one,
                      vector rate) {
    return now->young_factors[0] * net->k * one->strain +
           net->viscosity * vector_dot(one->direction, rate);
}

static void force(const fx_discretisation *discrete, const fx_kinematics *now, const tensor *dR,
                  double *f) {
    (void)dR;
    const fx_mesh *mesh = &discrete->mesh;
    const fx_index high = fx_own_nodes(mesh);
    spring springs[MOST_SPRINGS];
    FX_EACH_INDEX(at, FX_ORIGIN, high) {
        const spring *end = springs + springs_at(discrete, now->u, at, springs);
        vector sum = {{0}};
        for (const spring *one = springs; one < end; one++)
            sum =
                vector_axpy(sum, tension(discrete->data, now, one, rate_of(discrete, now, at, one)),
                            one->direction);
        vector_deposit(f, mesh->dim, fx_lattice_node(mesh, at), sum);
    }
}

/* How the pull T n changes as the far end moves. */
static tensor pull_variation(const network *net, const fx_kinematics *now, fx_coefficients by,
                             const spring *one, vector rate) {
    const vector n = one->direction;
    const tensor along = tensor_outer(n, n);
    const tensor dn = tensor_scale(one->length == 0 ? 0 : by.displacement / one->length,
                                   tensor_sub(IDENTITY, along));
    const double stiffness = by.displacement * now->young_factors[0] * net->k +
                             (now->v ? by.velocity * net->viscosity : 0);
    const vector dT = vector_axpy(vector_scale(stiffness / one->rest_length, n), net->viscosity,
                                  tensor_apply(dn, rate));
    return tensor_axpy(tensor_outer(n, dT), tension(net, now, one, rate), dn);
}

static void tangent(const fx_discretisation *discrete, const fx_kinematics *now, fx_coefficients by,
                    __attribute__((unused)) double *scratch, const fx_matrix *K) {
    const fx_index high = fx_own_nodes(&discrete->mesh);
    spring springs[MOST_SPRINGS];
    FX_EACH_INDEX(at, FX_ORIGIN, high) {
        const size_t node = fx_lattice_node(&discrete->mesh, at);
        const spring *end = springs + springs_at(discrete, now->u, at, springs);
        for (const spring *one = springs; one < end; one++) {
            const tensor change =
                pull_variation(discrete->data, now, by, one, rate_of(discrete, now, at, one));
            fx_matrix_add_tensor(K, node, node, change);
            fx_matrix_add_tensor(K, node, fx_lattice_node(&discrete->mesh, one->end),
                                 tensor_scale(-1, change));
        }
    }
}

/* Each spring is met from both ends. */
static double energy(const fx_discretisation *discrete, const fx_kinematics *now) {
    const network *net = discrete->data;
    const fx_index high = fx_own_nodes(&discrete->mesh);
    spring springs[MOST_SPRINGS];
    double sum = 0;
    FX_EACH_INDEX(at, FX_ORIGIN, high) {
        for (int s = springs_at(discrete, now->u, at, springs); s-- > 0;)
            sum += springs[s].rest_length * springs[s].strain * springs[s].strain;
    }
    return now->young_factors[0] * net->k * sum / 4;
}

/* What the springs around a node carry. */
static tensor nodal_stress(const fx_discretisation *discrete, const double *u, size_t node) {
    const fx_mesh *mesh = &discrete->mesh;
    const network *net = discrete->data;
    const fx_index at = fx_lattice_index(mesh, node);
    double volume = mesh->volume[node];
    for (int a = 0; a < mesh->dim; a++) /* a node on a seam shares its volume with its image */
        if (mesh->lattice->periodic[a] && at.i[a] % mesh->lattice->cells.i[a] == 0)
            volume *= 2;
    spring springs[MOST_SPRINGS];
    tensor sum = ZERO_TENSOR;
    for (int s = springs_at(discrete, u, at, springs); s-- > 0;)
        sum = tensor_axpy(sum, springs[s].strain,
                          tensor_outer(springs[s].direction, springs[s].rest));
    return tensor_scale(net->k / (2 * volume), sum);
}

/* Rows along u, across it towards v, and normal to both. */
static tensor grain(tensor G) {
    const vector u = tensor_column(G, 0), normal = vector_cross(u, tensor_column(G, 1));
    const vector first = vector_scale(1 / vector_norm(u), u);
    const vector third = vector_scale(1 / vector_norm(normal), normal);
    return tensor_of_rows(first, vector_cross(third, first), third);
}

/* Under a strain that is uniform in the grid's own frame, the network's stiffness is the sum of
 * k L n n n n over its volume. Finds that for k = 1, and from it the compliance along u. */
static flexy_status find_compliance(const fx_discretisation *discrete, double *compliance,
                                    flexy_error *error) {
    const fx_mesh *mesh = &discrete->mesh;
    const fx_index high = fx_own_nodes(mesh);
    spring springs[MOST_SPRINGS];
    double C[6][6] = {{0}}, volume = 0;
    for (size_t node = 0; node < mesh->nodes; node++)
        volume += mesh->volume[node];
    FX_EACH_INDEX(at, FX_ORIGIN, high) {
        const tensor G = fx_lattice_slopes(mesh, at, mesh->rest);
        for (int s = springs_at(discrete, NULL, at, springs); s-- > 0;) {
            if (!(springs[s].rest_length > 1e-12 * mesh->size))
                return FX_INVALID(error, "body.map", "a spring has no length at %s",
                                  fx_name_node(mesh, fx_lattice_node(mesh, at)).text);
            const vector n = tensor_apply(grain(G), springs[s].direction);
            const double x = n.v[0], y = n.v[1], z = n.v[2];
            const double nn[6] = {x * x, y * y, x * y, z * z, y * z, x * z};
            for (int i = 0; i < 6; i++)
                for (int j = 0; j < 6; j++)
                    C[i][j] += springs[s].rest_length / (2 * volume) * nn[i] * nn[j];
        }
    }
    double strain[6] = {1};
    if (LAPACKE_dposv_work(LAPACK_COL_MAJOR, 'L', mesh->dim == 2 ? 3 : 6, 1, C[0], 6, strain, 6))
        return FX_INVALID(error, "body.cells", "the cells are too slender for springs to brace");
    *compliance = strain[0];
    return FLEXY_OK;
}

static void list_offsets(int dim, network *net) {
    for (int a = 0; a < dim; a++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            fx_index step = FX_ORIGIN;
            step.i[a] = sign;
            net->offset[net->count++] = step;
            net->offset[net->count++] = fx_index_add(step, step);
            for (int b = a + 1; b < dim; b++) {
                for (int across = -1; across <= 1; across += 2) {
                    net->offset[net->count] = step;
                    net->offset[net->count++].i[b] = across;
                }
            }
        }
    }
}

static flexy_status prepare(fx_discretisation *discrete, fx_pool *pool, flexy_error *error) {
    network *net = FX_TAKE(pool, 1, network);
    if (!net)
        return FX_NO_MEMORY(error, "the springs");
    list_offsets(discrete->mesh.dim, net);
    discrete->data = net;
    double compliance = 0;
    FX_TRY(fx_require_unfolded_nodes(&discrete->mesh, error));
    FX_TRY(find_compliance(discrete, &compliance, error));
    net->k = compliance * fx_uniaxial_modulus(&discrete->materials->moduli);
    net->viscosity = compliance * discrete->materials->damping;
    return FLEXY_OK;
}

static const struct flexy_scheme_kernels kernels = {
    .has_energy = true,
    .has_own_law = true,
    .is_objective = true,
    .differencing = FX_CENTRAL, /* they reach across a periodic seam, as differences do */
    .reach = 1,
    .prepare = prepare,
    .gradient = fx_no_gradient,
    .force = force,
    .tangent = tangent,
    .energy = energy,
    .nodal_stress = nodal_stress,
};

const flexy_scheme fx_springs = {
    .name = "springs",
    .summary = "masses with structural, shear and flexion springs, calibrated to E",
    .kernels = &kernels,
};
