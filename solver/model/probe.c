#include "audit/drift.h"
#include "base/fail.h"
#include "math/array.h"
#include "model/fields.h"

/* The samples of one axis that interpolate to a coordinate. */
typedef struct {
    int count;
    int sample[2 * FX_MAX_POINTS];
    double weight[2 * FX_MAX_POINTS];
} interpolant;

static void add_cell(interpolant *line, const fx_axis *axis, int cell, double x, double share) {
    double value[FX_MAX_POINTS], slope[FX_MAX_POINTS];
    fx_lagrange(&axis->cell, x, value, slope);
    for (int k = 0; k <= axis->degree; k++) {
        if (value[k] == 0)
            continue;
        line->sample[line->count] = fx_axis_cell_sample(axis, cell) + k;
        line->weight[line->count++] = share * value[k];
    }
}

/* Between two cells, the mean of both sides. */
static interpolant interpolant_at(const fx_axis *axis, double x) {
    interpolant line = {0};
    const int boundary = fx_axis_boundary(axis, x);
    if (boundary < 0) {
        const int cell = (int)(x * axis->cells);
        add_cell(&line, axis, cell, x * axis->cells - cell, 1);
        return line;
    }
    const bool before = boundary > 0 || axis->periodic;
    const bool after = boundary < axis->cells || axis->periodic;
    const double share = before && after ? 0.5 : 1;
    if (before)
        add_cell(&line, axis, (boundary + axis->cells - 1) % axis->cells, 1, share);
    if (after)
        add_cell(&line, axis, boundary % axis->cells, 0, share);
    return line;
}

/* A nodal vector or a field of the samples. */
typedef struct {
    const double *nodal;
    const tensor *sampled;
} source;

static tensor source_at(const fx_grid *grid, source from, fx_index sample) {
    if (from.sampled)
        return from.sampled[fx_index_flat(sample, grid->sample_shape)];
    const size_t node = fx_grid_node(grid, fx_sample_node(grid, sample));
    return tensor_outer(vector_unit(0), vector_at(from.nodal, grid->dim, node));
}

static tensor mean_over(const fx_grid *grid, const flexy_place *place, source from) {
    interpolant line[3];
    fx_index spanned;
    for (int a = 0; a < 3; a++) {
        fx_axis axis = grid->axis[a];
        axis.periodic &= from.sampled != NULL; /* a position jumps at the seam */
        line[a] = place->pinned[a] ? interpolant_at(&axis, place->at[a])
                                   : (interpolant){.count = 1, .weight = {1}};
        spanned.i[a] = place->pinned[a] ? 1 : axis.samples;
    }
    const fx_index terms = {{line[0].count, line[1].count, line[2].count}};
    const bool is_point = fx_place_pins(place) == grid->dim;
    tensor sum = ZERO_TENSOR;
    double total = 0;
    FX_EACH_INDEX(along, FX_ORIGIN, spanned) {
        tensor value = ZERO_TENSOR, basis = ZERO_TENSOR;
        FX_EACH_INDEX(term, FX_ORIGIN, terms) {
            fx_index sample;
            double weight = 1;
            for (int a = 0; a < 3; a++) {
                sample.i[a] = along.i[a] + line[a].sample[term.i[a]];
                weight *= line[a].weight[term.i[a]];
            }
            value = tensor_step(value, weight, source_at(grid, from, sample));
            if (!is_point)
                basis = tensor_step(basis, weight, fx_sample_basis(grid, sample));
        }
        const double measure =
            is_point ? 1 : fx_place_weight(grid, place, along) * fx_place_measure(place, basis);
        sum = tensor_step(sum, measure, value);
        total += measure;
    }
    return tensor_scale(1 / total, sum);
}

static flexy_status mean_of_field(const flexy_state *state, flexy_quantity quantity,
                                  const flexy_place *place, tensor *mean, flexy_error *error) {
    fx_pool pool = {0};
    const tensor *field = fx_sample_field(state, quantity, &pool);
    const bool found = field != NULL;
    if (found)
        *mean = mean_over(fx_state_grid(state), place, (source){.sampled = field});
    fx_pool_free(&pool);
    return found ? FLEXY_OK : FX_NO_MEMORY(error, "a probe");
}

/* What the supports add to the net force to make each held component move as it does. */
static flexy_status reaction(flexy_state *state, const flexy_place *place, double value[3],
                             flexy_error *error) {
    const flexy_model *model = state->model;
    const fx_grid *grid = fx_state_grid(state);
    fx_scratch *scratch = &state->scratch;
    fx_span span;
    FX_TRY(fx_place_span(grid, place, "at", &span, error));
    fx_supports_mask(&model->supports, state->clock.epoch, scratch->held);
    fx_support_acceleration(state, scratch->spare);
    fx_net_force(state, scratch->force);
    fx_ties_sum(&model->supports, grid->dim, scratch->force);
    for (int a = 0; a < grid->dim; a++) /* an image and its master count once */
        span.high.i[a] -= grid->axis[a].periodic && !place->pinned[a];
    FX_EACH_INDEX(at, span.low, span.high) {
        const size_t node = fx_grid_node(grid, at);
        for (int i = 0; i < grid->dim; i++) {
            const size_t dof = node * (size_t)grid->dim + (size_t)i;
            if (scratch->held[dof])
                value[i] += model->inertia[node] * scratch->spare[dof] - scratch->force[dof];
        }
    }
    return FLEXY_OK;
}

/* The sum over nodes of mass times position, velocity, their cross product or half the speed^2. */
static vector mass_moment(const flexy_state *state, flexy_quantity quantity) {
    const fx_grid *grid = fx_state_grid(state);
    vector sum = {{0}};
    for (size_t node = 0; node < grid->nodes; node++) {
        const vector x = vector_add(vector_at(grid->rest, grid->dim, node),
                                    vector_at(state->u, grid->dim, node));
        const vector v = vector_at(state->v, grid->dim, node);
        const vector term = quantity == FLEXY_CENTRE     ? vector_scale(1 / grid->total_mass, x)
                            : quantity == FLEXY_MOMENTUM ? v
                            : quantity == FLEXY_ENERGY   ? (vector){{vector_dot(v, v) / 2}}
                                                         : vector_cross(x, v);
        sum = vector_step(sum, grid->mass[node], term);
    }
    return sum;
}

flexy_status flexy_probe(flexy_state *state, flexy_quantity quantity, const flexy_place *place,
                         double value[9], flexy_error *error) {
    static const flexy_place everywhere = {0};
    const fx_grid *grid = fx_state_grid(state);
    place = place ? place : &everywhere;
    FX_TRY(fx_place_check(grid, place, "at", error));
    tensor found = ZERO_TENSOR;
    switch (quantity) {
    case FLEXY_POSITION:
        found = tensor_add(mean_over(grid, place, (source){.nodal = grid->rest}),
                           mean_over(grid, place, (source){.nodal = state->u}));
        break;
    case FLEXY_DISPLACEMENT:
    case FLEXY_VELOCITY:
        found = mean_over(grid, place,
                          (source){.nodal = quantity == FLEXY_VELOCITY ? state->v : state->u});
        break;
    case FLEXY_STRESS:
    case FLEXY_STRAIN:
    case FLEXY_ROTATION:
        FX_TRY(mean_of_field(state, quantity, place, &found, error));
        break;
    case FLEXY_REACTION:
        FX_TRY(reaction(state, place, found.m[0], error));
        break;
    case FLEXY_CENTRE:
    case FLEXY_MOMENTUM:
    case FLEXY_ANGULAR_MOMENTUM:
    case FLEXY_ENERGY:
        if (fx_place_pins(place) > 0)
            return FX_INVALID(error, "at", "this quantity is the whole body's, and takes no place");
        vector_store(found.m[0], 3, 0, mass_moment(state, quantity));
        if (quantity == FLEXY_ENERGY) {
            found.m[0][1] = fx_measure_strain(state).energy;
            found.m[0][2] = fx_floor_energy(&state->model->live_loads, fx_state_pose(state));
        }
        break;
    default:
        return FX_INVALID(error, "quantity", "there is no quantity number %d", (int)quantity);
    }
    if (quantity == FLEXY_REACTION)
        fx_drift_read(state, FX_REACTIONS);
    else if (quantity == FLEXY_STRESS || quantity == FLEXY_STRAIN || quantity == FLEXY_ENERGY)
        fx_drift_read(state, FX_STRESSES);
    tensor_store(value, found);
    return FLEXY_OK;
}
