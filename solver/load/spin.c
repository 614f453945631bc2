/* The forces of a frame that turns about the origin, at the angular velocity w(t). The centrifugal
 * force and Euler's are linear in the position. On the rest shape they act through each node's
 * first moment of mass, which is integrated as gravity is. What the motion adds acts on the lumped
 * masses, as inertia does. */
#include "load/rate.h"
#include "load/term.h"

typedef struct {
    const double *moments;
    double interval; /* over which w is differenced */
} spin_data;

/* The acceleration that the frame gives a point, by its position and by its velocity. */
typedef struct {
    tensor by_position, by_velocity;
} frame_forces;

vector fx_spin_at(const fx_term *term, double time) {
    const flexy_point point = fx_node_point(term->place.mesh, 0, time);
    return fx_field_at(&term->load->value, &point);
}

/* The load factor multiplies the centrifugal force, and so the square of w. */
static frame_forces forces_at(const fx_term *term, fx_instant instant) {
    const flexy_field *w = &term->load->value;
    const double factor = fx_factor_on(term, instant);
    const tensor W = tensor_spin(fx_spin_at(term, instant.time));
    frame_forces made = {tensor_scale(-factor, tensor_mul(W, W)), ZERO_TENSOR};
    if (instant.is_static)
        return made;
    made.by_velocity = tensor_scale(-2 * sqrt(fmax(factor, 0)), W);
    if (w->function && w->timed) {
        const flexy_point point = fx_node_point(term->place.mesh, 0, instant.time);
        const double interval =
            fmax(((const spin_data *)term->data)->interval, 1e-6 * fabs(instant.time));
        made.by_position =
            tensor_sub(made.by_position, tensor_spin(fx_field_rate(w, &point, 1, interval)));
    }
    return made;
}

static vector moment_of(const fx_term *term, const double *u, size_t node, double share) {
    const fx_mesh *mesh = term->place.mesh;
    return vector_axpy(vector_at(((const spin_data *)term->data)->moments, mesh->dim, node),
                       share * mesh->mass[node], vector_at(u, mesh->dim, node));
}

static void force(const fx_term *term, fx_configuration body, double *f) {
    const fx_mesh *mesh = term->place.mesh;
    const frame_forces frame = forces_at(term, body.instant);
    for (size_t node = 0; node < mesh->nodes; node++)
        vector_deposit(
            f, mesh->dim, node,
            vector_axpy(tensor_apply(frame.by_position, moment_of(term, body.u, node, 1)),
                        mesh->mass[node],
                        tensor_apply(frame.by_velocity, vector_at(body.v, mesh->dim, node))));
}

static void tangent(const fx_term *term, fx_configuration body, fx_coefficients by,
                    const fx_matrix *K) {
    const fx_mesh *mesh = term->place.mesh;
    const frame_forces frame = forces_at(term, body.instant);
    const tensor per_mass = tensor_axpy(tensor_scale(-by.displacement, frame.by_position),
                                        -by.velocity, frame.by_velocity);
    for (size_t node = 0; node < mesh->nodes; node++)
        fx_matrix_add_tensor(K, node, node, tensor_scale(mesh->mass[node], per_mass));
}

static bool is_symmetric(const fx_term *term, fx_configuration body) {
    (void)term;
    return body.instant.is_static;
}

/* Of a steady spin. Coriolis's force does no work. */
static double energy(const fx_term *term, fx_configuration body) {
    const fx_mesh *mesh = term->place.mesh;
    const tensor centrifugal = forces_at(term, body.instant).by_position;
    double sum = 0;
    for (size_t node = 0; node < mesh->nodes; node++)
        sum -= vector_dot(vector_at(body.u, mesh->dim, node),
                          tensor_apply(centrifugal, moment_of(term, body.u, node, 0.5)));
    return sum;
}

void fx_spin_jump(const fx_term *term, double before, double after, const double *u, double *v) {
    const fx_mesh *mesh = term->place.mesh;
    const vector change = vector_sub(fx_spin_at(term, after), fx_spin_at(term, before));
    for (size_t node = 0; node < mesh->nodes; node++) {
        const vector x =
            vector_add(vector_at(mesh->rest, mesh->dim, node), vector_at(u, mesh->dim, node));
        vector_deposit(v, mesh->dim, node, vector_cross(x, change));
    }
}

static const fx_term_type SPIN = {force, tangent, is_symmetric, energy, .follows = true};

static void rest_position(const flexy_point *point, const void *context, double value[3]) {
    (void)context;
    memcpy(value, point->rest, sizeof point->rest);
}

const flexy_load fx_first_moment = {FLEXY_GRAVITY, .value = {.function = rest_position}};

void fx_make_spin(fx_term *term, fx_pool *pool, const double *moments, double modulus) {
    const fx_mesh *mesh = term->place.mesh;
    const double crossing = mesh->size * sqrt(mesh->total_mass / mesh->total_volume / modulus);
    term->type = &SPIN;
    term->is_conservative = !term->load->value.timed;
    term->data = fx_pool_copy(pool, &(spin_data){moments, 1e-4 * crossing}, 1, sizeof(spin_data));
}
