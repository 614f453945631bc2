/* Eberhardt's particle cloth (3.5 to 3.7), in the plane. Each particle has links to its neighbours
 * along u and v, and stores energy in their strains, in the angle of each corner between them, and
 * in the angle of each line through it.
 *
 * The thesis leaves the constants to tests on cloth, and its exponents are illegible. We take
 * squares of the change from rest. A link has the modulus Y in tension, and a corner mu, over the
 * area that it stands for; a line bends as a strip of the width that it stands for. */
#include "scheme/network.h"

#include "base/fail.h"
#include "mesh/location.h"
#include "mesh/nodal_rule.h"

/* Links go round the particle: +u, +v, -u, -v. */
enum { LINKS = 4, MOST_TERMS = 2 * LINKS + 2 };

typedef enum { STRAIN, TURN } measure_kind;

typedef struct {
    bool exists;
    size_t end;
    vector rest, span, velocity; /* of the far end, relative to the particle */
    double value[2];             /* of each measure */
    vector gradient[2];
} link;

/* An energy k q^2 / 2, where q is one link's strain, or one link's turn less another's. */
typedef struct {
    measure_kind kind;
    int link[2];
    double stiffness, viscosity;
} term;

typedef struct {
    size_t node;
    link links[LINKS];
    int count;
    term terms[MOST_TERMS];
} particle;

static int parts_of(const term *one) {
    return one->kind == TURN ? 2 : 1;
}

static double sign_of(int part) {
    return part == 0 ? 1 : -1;
}

static vector perpendicular(vector a) {
    return (vector){{-a.v[1], a.v[0]}};
}

static link link_at(const fx_mesh *mesh, const fx_kinematics *now, fx_index at, int k) {
    const int a = k % 2;
    fx_index end = at;
    end.i[a] += k < 2 ? 1 : -1;
    if (!mesh->lattice->periodic[a] && (end.i[a] < 0 || end.i[a] >= mesh->lattice->shape.i[a]))
        return (link){0};
    const vector rest = fx_link_difference(mesh, mesh->rest, at, end);
    const vector move = fx_link_difference(mesh, now->u, at, end), span = vector_add(rest, move);
    const double L = vector_norm(rest), l = vector_norm(span);
    /* A link squashed to a point has no direction, and pushes in none. */
    const double inverse = l == 0 ? 0 : 1 / l;
    /* Both measures are taken from the move, which keeps the digits of a small one. */
    return (link){
        true,
        fx_lattice_node(mesh, end),
        rest,
        span,
        fx_link_difference(mesh, now->v, at, end),
        {vector_dot(move, vector_add(rest, span)) / ((l + L) * L),
         atan2(vector_dot(perpendicular(rest), move), vector_dot(rest, span))},
        {vector_scale(inverse / L, span), vector_scale(inverse * inverse, perpendicular(span))}};
}

/* Of a link's measure, as its far end moves. */
static tensor hessian(const link *one, measure_kind kind) {
    const vector turn = one->gradient[TURN];
    if (kind == STRAIN)
        return tensor_scale(vector_norm(one->span) / vector_norm(one->rest),
                            tensor_outer(turn, turn));
    return tensor_scale(2, tensor_sym(tensor_outer(turn, perpendicular(turn))));
}

static void find_particle(const fx_discretisation *discrete, const fx_kinematics *now, fx_index at,
                          particle *p) {
    const double Y = fx_uniaxial_modulus(&discrete->materials->moduli),
                 D = discrete->materials->damping;
    const link *links = p->links;
    p->node = fx_lattice_node(&discrete->mesh, at);
    p->count = 0;
    for (int k = 0; k < LINKS; k++)
        p->links[k] = link_at(&discrete->mesh, now, at, k);
    double corner[LINKS]; /* the area that lies after each link */
    for (int k = 0; k < LINKS; k++)
        corner[k] = fabs(vector_dot(perpendicular(links[k].rest), links[(k + 1) % LINKS].rest)) / 4;
    for (int k = 0; k < LINKS; k++) {
        const double beside = corner[k] + corner[(k + LINKS - 1) % LINKS];
        if (links[k].exists)
            p->terms[p->count++] = (term){STRAIN, {k}, Y * beside, D * beside};
        if (corner[k] > 0)
            p->terms[p->count++] = (term){TURN,
                                          {k, (k + 1) % LINKS},
                                          discrete->materials->moduli.mu * corner[k],
                                          D / 2 * corner[k]};
        if (k >= 2 || !links[k].exists || !links[k + 2].exists)
            continue;
        const double length = (vector_norm(links[k].rest) + vector_norm(links[k + 2].rest)) / 2;
        const double width = (corner[0] + corner[1] + corner[2] + corner[3]) / length;
        const double section = width * width * width / (12 * length);
        p->terms[p->count++] = (term){TURN, {k, k + 2}, Y * section, D * section};
    }
}

static double value_of(const particle *p, const term *one) {
    const double first = p->links[one->link[0]].value[one->kind];
    return one->kind == STRAIN ? first
                               : remainder(first - p->links[one->link[1]].value[TURN], 2 * FX_PI);
}

/* The tension or the moment. */
static double response(const fx_kinematics *now, const particle *p, const term *one) {
    double rate = 0;
    for (int part = 0; part < parts_of(one); part++) {
        const link *arm = &p->links[one->link[part]];
        rate += sign_of(part) * vector_dot(arm->gradient[one->kind], arm->velocity);
    }
    return now->young_factors[0] * one->stiffness * value_of(p, one) + one->viscosity * rate;
}

/* What the particle's own terms pull it with, through each link. */
static void find_pulls(const fx_kinematics *now, const particle *p, vector pull[LINKS]) {
    memset(pull, 0, LINKS * sizeof *pull);
    for (const term *one = p->terms; one < p->terms + p->count; one++) {
        const double T = response(now, p, one);
        for (int part = 0; part < parts_of(one); part++) {
            const int k = one->link[part];
            pull[k] = vector_axpy(pull[k], sign_of(part) * T, p->links[k].gradient[one->kind]);
        }
    }
}

static void force(const fx_discretisation *discrete, const fx_kinematics *now, const tensor *dR,
                  double *f) {
    (void)dR;
    const fx_index high = fx_own_nodes(&discrete->mesh);
    particle p;
    vector pull[LINKS];
    FX_EACH_INDEX(at, FX_ORIGIN, high) {
        find_particle(discrete, now, at, &p);
        find_pulls(now, &p, pull);
        for (int k = 0; k < LINKS; k++) {
            if (!p.links[k].exists)
                continue;
            vector_deposit(f, 2, p.node, pull[k]);
            vector_deposit(f, 2, p.links[k].end, vector_scale(-1, pull[k]));
        }
    }
}

/* How the pull through one part of a term changes as the far end of another moves. */
static tensor pull_variation(const fx_kinematics *now, fx_coefficients by, const particle *p,
                             const term *one, int part, int moved) {
    const link *arm = &p->links[one->link[moved]];
    const tensor curvature = tensor_scale(by.displacement, hessian(arm, one->kind));
    const double stiffness = by.displacement * now->young_factors[0] * one->stiffness +
                             (now->v ? by.velocity * one->viscosity : 0);
    const vector dT = vector_axpy(vector_scale(stiffness, arm->gradient[one->kind]), one->viscosity,
                                  tensor_apply(curvature, arm->velocity));
    const tensor change = tensor_outer(p->links[one->link[part]].gradient[one->kind],
                                       vector_scale(sign_of(moved), dT));
    return tensor_scale(sign_of(part), part == moved
                                           ? tensor_axpy(change, response(now, p, one), curvature)
                                           : change);
}

static void tangent(const fx_discretisation *discrete, const fx_kinematics *now, fx_coefficients by,
                    __attribute__((unused)) double *scratch, const fx_matrix *K) {
    const fx_index high = fx_own_nodes(&discrete->mesh);
    particle p;
    FX_EACH_INDEX(at, FX_ORIGIN, high) {
        find_particle(discrete, now, at, &p);
        for (const term *one = p.terms; one < p.terms + p.count; one++) {
            for (int pair = 0; pair < parts_of(one) * parts_of(one); pair++) {
                const tensor block = pull_variation(now, by, &p, one, pair / 2, pair % 2);
                const size_t row = p.links[one->link[pair / 2]].end,
                             column = p.links[one->link[pair % 2]].end;
                fx_matrix_add_tensor(K, row, column, block);
                fx_matrix_add_tensor(K, p.node, p.node, block);
                fx_matrix_add_tensor(K, row, p.node, tensor_scale(-1, block));
                fx_matrix_add_tensor(K, p.node, column, tensor_scale(-1, block));
            }
        }
    }
}

static double energy(const fx_discretisation *discrete, const fx_kinematics *now) {
    const fx_index high = fx_own_nodes(&discrete->mesh);
    particle p;
    double sum = 0;
    FX_EACH_INDEX(at, FX_ORIGIN, high) {
        find_particle(discrete, now, at, &p);
        for (const term *one = p.terms; one < p.terms + p.count; one++)
            sum += one->stiffness * pow(value_of(&p, one), 2);
    }
    return now->young_factors[0] * sum / 2;
}

/* The moment of the particle's own pulls, over its area. */
static tensor nodal_stress(const fx_discretisation *discrete, const double *u, size_t node) {
    const fx_kinematics now = {.u = u, .young_factors = &(double){1}};
    particle p;
    vector pull[LINKS];
    find_particle(discrete, &now, fx_lattice_index(&discrete->mesh, node), &p);
    find_pulls(&now, &p, pull);
    tensor sum = ZERO_TENSOR;
    double area = 0;
    for (int k = 0; k < LINKS; k++) {
        sum = tensor_add(sum, tensor_outer(pull[k], p.links[k].rest));
        area += fabs(vector_dot(perpendicular(p.links[k].rest), p.links[(k + 1) % LINKS].rest)) / 4;
    }
    return tensor_scale(1 / area, sum);
}

static flexy_status prepare(fx_discretisation *discrete, fx_pool *pool, flexy_error *error) {
    (void)pool;
    const fx_mesh *mesh = &discrete->mesh;
    if (mesh->dim != 2)
        return FX_INVALID(error, "method.scheme",
                          "particles is a model of cloth in the plane, and takes no 3D body");
    FX_TRY(fx_require_unfolded_nodes(mesh, error));
    const fx_index high = fx_own_nodes(mesh);
    FX_EACH_INDEX(at, FX_ORIGIN, high) {
        for (int k = 0; k < 2; k++) {
            const link one = link_at(mesh, &(fx_kinematics){0}, at, k);
            if (one.exists && !(vector_norm(one.rest) > 1e-12 * mesh->size))
                return FX_INVALID(error, "body.map", "a link has no length at %s",
                                  fx_name_node(mesh, fx_lattice_node(mesh, at)).text);
        }
    }
    return FLEXY_OK;
}

static const struct flexy_scheme_kernels kernels = {
    .has_energy = true,
    .has_own_law = true,
    .is_objective = true,
    .differencing = FX_CENTRAL, /* links reach across a periodic seam, as differences do */
    .reach = 1,
    .prepare = prepare,
    .gradient = fx_no_gradient,
    .force = force,
    .tangent = tangent,
    .energy = energy,
    .nodal_stress = nodal_stress,
};

const flexy_scheme fx_particles = {
    .name = "particles",
    .summary = "Eberhardt's cloth, in 2D: energies in links, corners and lines, from E and mu",
    .kernels = &kernels,
    .traits = {.only_dim = 2},
};
