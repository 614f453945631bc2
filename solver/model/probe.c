#include "base/fail.h"
#include "math/array.h"
#include "model/fields.h"

/* A nodal vector, or else a field of tensors. */
typedef struct {
    const double *nodal;
    const fx_tensor_field *field;
} source;

typedef struct {
    tensor sum;
    double measure;
} integral;

static tensor source_at(const fx_mesh *mesh, source from, const fx_nodal_point *point) {
    return from.nodal ? tensor_outer(vector_unit(0), vector_at(from.nodal, mesh->dim, point->node))
                      : fx_tensor_at(from.field, point);
}

/* By the nodal rule along the part's free axes, and by interpolation across the others. */
static void integrate_part(const fx_place *place, fx_part part, source from, integral *total) {
    const fx_mesh *mesh = place->mesh;
    double shape[3][FX_MAX_POINTS] = {{1}, {1}, {1}}, slope[FX_MAX_POINTS];
    fx_index terms = {{1, 1, 1}};
    for (int a = 0; a < mesh->dim; a++) {
        if (fx_is_free(&part, a))
            continue;
        fx_lagrange(&part.block->line, part.at[a], shape[a], slope);
        terms.i[a] = part.block->local.i[a];
    }
    fx_nodal_point points[FX_MAX_ELEMENT_NODES];
    const size_t count = fx_part_points(mesh, &part, points);
    for (const fx_nodal_point *along = points; along < points + count; along++) {
        tensor value = ZERO_TENSOR, G = ZERO_TENSOR;
        FX_EACH_INDEX(term, FX_ORIGIN, terms) {
            const double weight = shape[0][term.i[0]] * shape[1][term.i[1]] * shape[2][term.i[2]];
            if (weight == 0)
                continue;
            fx_index local = along->local;
            for (int a = 0; a < mesh->dim; a++)
                local.i[a] = fx_is_free(&part, a) ? local.i[a] : term.i[a];
            const fx_nodal_point point = fx_point_moved(*along, local);
            value = tensor_axpy(value, weight, source_at(mesh, from, &point));
            if (place->dim > 0)
                G = tensor_axpy(G, weight, fx_point_jacobian(mesh, &point));
        }
        const double measure = along->weight * (place->dim > 0 ? fx_part_measure(&part, G) : 1);
        total->sum = tensor_axpy(total->sum, measure, value);
        total->measure += measure;
    }
}

static tensor mean_over(const fx_place *place, source from) {
    integral total = {0};
    for (size_t k = 0; k < place->count; k++)
        integrate_part(place, fx_place_part(place, k), from, &total);
    return tensor_scale(1 / total.measure, total.sum);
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
        for (int i = 0; i < mesh->dim; i++) {
            const size_t dof = node * (size_t)mesh->dim + (size_t)i;
            if (scratch->constrained[dof])
                value[i] += model->inertia[node] * acceleration[dof] - scratch->net_force[dof];
            scratch->constrained[dof] = false; /* an image and its master count once */
        }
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

static flexy_status measure(flexy_state *state, flexy_quantity quantity, fx_place_request asked,
                            fx_pool *pool, tensor *found, flexy_error *error) {
    const fx_mesh *mesh = fx_state_mesh(state);
    const bool is_tensor =
        quantity == FLEXY_STRESS || quantity == FLEXY_STRAIN || quantity == FLEXY_ROTATION;
    asked.use = quantity == FLEXY_REACTION ? FX_ON_NODES
                : is_tensor                ? FX_ACROSS_SEAMS
                                           : FX_BOTH_SIDES;
    fx_place place;
    FX_TRY(fx_place_resolve(mesh, pool, asked, &place, error));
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
