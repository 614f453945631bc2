#include "base/fail.h"
#include "math/array.h"
#include "mesh/sampling.h"
#include "model/fields.h"
#include "model/probed_place.h"

/* A nodal vector, or else a field of tensors. */
typedef struct {
    const double *nodal;
    const fx_tensor_field *field;
} source;

static tensor source_at(const fx_mesh *mesh, source from, const fx_nodal_point *point) {
    return from.nodal ? tensor_outer(vector_unit(0), vector_at(from.nodal, mesh->dim, point->node))
                      : fx_tensor_at(from.field, point);
}

static tensor mean_over(const fx_place *place, source from) {
    tensor sum = ZERO_TENSOR;
    double measure = 0;
    fx_nodal_point points[FX_MAX_ELEMENT_NODES];
    for (size_t k = 0; k < place->count; k++) {
        const fx_part part = fx_place_part(place, k);
        const size_t count = fx_weighted_points(place->mesh, &part, points);
        for (const fx_nodal_point *point = points; point < points + count; point++) {
            if (point->weight != 0)
                sum = tensor_axpy(sum, point->weight, source_at(place->mesh, from, point));
            measure += point->weight;
        }
    }
    return tensor_scale(1 / measure, sum);
}

/* What the supports add to the net force to make each constrained component move as it does. */
static void sum_reactions(flexy_state *state, const fx_place *place, double value[3]) {
    const flexy_model *model = state->model;
    const fx_mesh *mesh = place->mesh;
    const fx_scratch *scratch = &state->scratch;
    double *acceleration = scratch->load_force;
    fx_supports_mask(&model->supports, state->instant.epoch, scratch->constrained);
    fx_support_acceleration(state, acceleration);
    fx_net_force(state, scratch->net_force);
    fx_periodic_sum(mesh, mesh->dim, scratch->net_force);
    for (size_t k = 0; k < place->node_count; k++) {
        const size_t node = fx_master(mesh, fx_place_node(place, k));
        const vector lack =
            vector_sub(vector_scale(model->inertia[node], vector_at(acceleration, mesh->dim, node)),
                       vector_at(scratch->net_force, mesh->dim, node));
        vector_deposit(
            value, 3, 0,
            fx_held_part(&model->supports, state->instant.epoch, scratch->constrained, node, lack));
        vector_store(acceleration, mesh->dim, node,
                     (vector){{0}}); /* an image and its master count once */
        vector_store(scratch->net_force, mesh->dim, node, (vector){{0}});
    }
}

/* The sum over nodes of mass times position, velocity, their cross product or half the speed^2. */
static vector mass_moment(const flexy_state *state, flexy_quantity quantity) {
    const fx_mesh *mesh = fx_state_mesh(state);
    vector sum = {{0}};
    for (size_t node = 0; node < mesh->nodes; node++) {
        const vector x = vector_add(vector_at(mesh->rest, mesh->dim, node),
                                    vector_at(state->u, mesh->dim, node));
        const vector v = vector_at(state->v, mesh->dim, node);
        const vector term = quantity == FLEXY_CENTRE     ? vector_scale(1 / mesh->total_mass, x)
                            : quantity == FLEXY_MOMENTUM ? v
                            : quantity == FLEXY_ENERGY   ? (vector){{vector_dot(v, v) / 2}}
                                                         : vector_cross(x, v);
        sum = vector_axpy(sum, mesh->mass[node], term);
    }
    return sum;
}

static double von_mises(tensor s) {
    const double normal =
        hypot(hypot(s.m[0][0] - s.m[1][1], s.m[1][1] - s.m[2][2]), s.m[2][2] - s.m[0][0]);
    const double shear =
        hypot(hypot(s.m[0][1] + s.m[1][0], s.m[0][2] + s.m[2][0]), s.m[1][2] + s.m[2][1]);
    return hypot(normal / sqrt(2), sqrt(3) * shear / 2);
}

static void warn_of_interface(flexy_state *state, const fx_place *place) {
    const fx_part *first = place->parts;
    const vector at = first->samples ? vector_at(first->samples->at, 3, 0) : fx_part_centre(first);
    flexy_warn(state, "interface", state->instant.time,
               "a probe near %s lies between two materials, where stress and strain jump, and at t "
               "= %g gives those of the one that is listed first; choose a side with `region`, or "
               "move it a little",
               fx_name_point(place->mesh, fx_point_within(place->mesh, first, at.v, NULL)).text,
               state->instant.time);
}

static flexy_status measure(flexy_state *state, flexy_quantity quantity, fx_place_request asked,
                            fx_pool *pool, tensor *found, flexy_error *error) {
    const fx_mesh *mesh = fx_state_mesh(state);
    const bool is_tensor =
        quantity == FLEXY_STRESS || quantity == FLEXY_STRAIN || quantity == FLEXY_ROTATION;
    asked.use = quantity == FLEXY_REACTION ? FX_HELD : is_tensor ? FX_STRESSED : FX_PROBED;
    fx_place place;
    FX_TRY(fx_probed_place(state, pool, asked, &place, error));
    if (place.was_interface)
        warn_of_interface(state, &place);
    switch (quantity) {
    case FLEXY_POSITION:
        *found = tensor_add(mean_over(&place, (source){mesh->rest}),
                            mean_over(&place, (source){state->u}));
        return FLEXY_OK;
    case FLEXY_DISPLACEMENT:
    case FLEXY_VELOCITY:
        *found = mean_over(&place, (source){quantity == FLEXY_VELOCITY ? state->v : state->u});
        return FLEXY_OK;
    case FLEXY_STRESS:
    case FLEXY_STRAIN:
    case FLEXY_ROTATION: {
        const fx_tensor_field field = fx_tensor_field_of(state, quantity, pool);
        if (pool->failed)
            return FX_NO_MEMORY(error, "a probe");
        *found = mean_over(&place, (source){.field = &field});
        return FLEXY_OK;
    }
    case FLEXY_REACTION:
        sum_reactions(state, &place, found->m[0]);
        return FLEXY_OK;
    case FLEXY_CENTRE:
    case FLEXY_MOMENTUM:
    case FLEXY_ANGULAR_MOMENTUM:
    case FLEXY_ENERGY:
        if (place.parts)
            return FX_INVALID(error, "at", "this quantity is the whole body's, and takes no place");
        vector_store(found->m[0], 3, 0, mass_moment(state, quantity));
        if (quantity == FLEXY_ENERGY) {
            found->m[0][1] = fx_measure_strain(state).energy;
            found->m[0][2] =
                fx_loads_energy(&state->model->loads, FX_CONTACT, fx_state_configuration(state));
            found->m[1][0] = fx_loads_energy(&state->model->loads, FX_CONSERVATIVE,
                                             fx_state_configuration(state));
            found->m[1][1] = found->m[0][0] + found->m[0][1] + found->m[1][0];
        }
        return FLEXY_OK;
    case FLEXY_VON_MISES:
        break;
    }
    return FX_INVALID(error, "quantity", "there is no quantity number %d", (int)quantity);
}

flexy_status flexy_probe_selection(flexy_state *state, flexy_quantity quantity,
                                   const flexy_place *place, const flexy_selection *selection,
                                   double value[9], flexy_error *error) {
    static const flexy_place everywhere = {0};
    fx_pool pool = {0};
    tensor found = ZERO_TENSOR;
    const flexy_status status =
        measure(state, quantity == FLEXY_VON_MISES ? FLEXY_STRESS : quantity,
                (fx_place_request){place ? place : &everywhere, selection, .subject = "at"}, &pool,
                &found, error);
    fx_pool_free(&pool);
    FX_TRY(status);
    if (quantity == FLEXY_REACTION)
        fx_note_reading(state, FX_REACTIONS);
    else if (quantity == FLEXY_VON_MISES || quantity == FLEXY_STRESS || quantity == FLEXY_STRAIN)
        fx_note_reading(state, FX_STRESSES);
    else if (quantity == FLEXY_ENERGY)
        fx_note_reading(state, FX_ENERGIES);
    tensor_store(value, quantity == FLEXY_VON_MISES ? (tensor){{{von_mises(found)}}} : found);
    return FLEXY_OK;
}

flexy_status flexy_probe(flexy_state *state, flexy_quantity quantity, const flexy_place *place,
                         double value[9], flexy_error *error) {
    return flexy_probe_selection(state, quantity, place, NULL, value, error);
}
