/* The forces of a frame that turns steadily about the origin, at the angular velocity w. The
 * centrifugal force on the rest shape is a kind of gravity. What the motion adds acts on the lumped
 * masses, as inertia does. */
#include "load/term.h"

static vector spin_of(const flexy_load *load) {
    return vector_at(load->value.constant, 3, 0);
}

static vector centrifugal(vector w, vector x) {
    return vector_cross(vector_cross(w, x), w);
}

static void at_rest(const flexy_point *point, const void *load, double value[3]) {
    vector_store(value, 3, 0, centrifugal(spin_of(load), vector_at(point->rest, 3, 0)));
}

flexy_load fx_spin_at_rest(const flexy_load *spin) {
    return (flexy_load){FLEXY_GRAVITY, .value = {.function = at_rest, .context = spin}};
}

static void force(const fx_term *term, fx_configuration body, double *f) {
    const fx_mesh *mesh = term->place.mesh;
    const vector w = spin_of(term->load);
    for (size_t node = 0; node < mesh->nodes; node++) {
        vector a = vector_scale(body.instant.load_factor,
                                centrifugal(w, vector_at(body.u, mesh->dim, node)));
        if (!body.instant.is_static)
            a = vector_axpy(a, -2, vector_cross(w, vector_at(body.v, mesh->dim, node)));
        vector_deposit(f, mesh->dim, node, vector_scale(mesh->mass[node], a));
    }
}

static void tangent(const fx_term *term, fx_configuration body, fx_coefficients by,
                    const fx_matrix *K) {
    const fx_mesh *mesh = term->place.mesh;
    const tensor W = tensor_spin(spin_of(term->load));
    const tensor per_mass =
        tensor_axpy(tensor_scale(by.displacement * body.instant.load_factor, tensor_mul(W, W)),
                    body.instant.is_static ? 0 : 2 * by.velocity, W);
    for (size_t node = 0; node < mesh->nodes; node++)
        fx_matrix_add_tensor(K, node, node, tensor_scale(mesh->mass[node], per_mass));
}

static bool is_symmetric(const fx_term *term, fx_configuration body) {
    (void)term;
    return body.instant.is_static;
}

/* Coriolis's force does no work. */
static double energy(const fx_term *term, fx_configuration body) {
    const fx_mesh *mesh = term->place.mesh;
    double sum = 0;
    for (size_t node = 0; node < mesh->nodes; node++) {
        const vector speed = vector_cross(spin_of(term->load), vector_at(body.u, mesh->dim, node));
        sum += mesh->mass[node] * vector_dot(speed, speed);
    }
    return -body.instant.load_factor * sum / 2;
}

const fx_term_type fx_spin = {force, tangent, is_symmetric, energy, .follows = true};
