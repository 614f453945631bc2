#include "body/grid.h"

#include "base/fail.h"
#include "math/array.h"

#include <stdio.h>

/* A face's slope, over that at the next node inward. */
static const double STALLED_SLOPE = 0.05;

fx_box_name fx_name_box(int dim, const double box[3]) {
    fx_box_name name;
    if (dim == 2)
        snprintf(name.text, sizeof name.text, "u = %.4g, v = %.4g", box[0], box[1]);
    else
        snprintf(name.text, sizeof name.text, "u = %.4g, v = %.4g, w = %.4g", box[0], box[1],
                 box[2]);
    return name;
}

fx_box_name fx_name_dof(const fx_grid *grid, size_t dof) {
    return fx_name_box(grid->dim, fx_grid_point(grid, dof / (size_t)grid->dim, 0).box);
}

vector fx_grid_rest(const fx_grid *grid, fx_index at) {
    vector X = vector_at(grid->rest, grid->dim, fx_grid_node(grid, at));
    for (int a = 0; a < grid->dim; a++)
        if (at.i[a] < 0 || at.i[a] >= grid->shape.i[a])
            X = vector_step(X, fx_grid_laps(grid, at, a), grid->period[a]);
    return X;
}

flexy_point fx_grid_point(const fx_grid *grid, size_t node, double time) {
    const fx_index at = fx_grid_index(grid, node);
    flexy_point point = {.time = time};
    for (int a = 0; a < 3; a++)
        point.box[a] = grid->axis[a].coordinate[at.i[a]];
    vector_store(point.rest, 3, 0, vector_at(grid->rest, grid->dim, node));
    return point;
}

double fx_weight_along(const fx_grid *grid, const bool pinned[3], fx_index sample) {
    double weight = 1;
    int ends[2] = {0, 0};
    for (int a = 0; a < grid->dim; a++) {
        if (pinned[a])
            continue;
        weight *= grid->axis[a].sample[sample.i[a]].weight;
        /* A corner at the low end of l axes and the high end of h lies in l! h! of the (l + h)!
         * simplices, so that its share of the cell is l! h! / (l + h + 1)!, not 2^-(l + h). */
        if (grid->split) {
            const int alike = ++ends[sample.i[a] % 2];
            weight *= 2.0 * alike / (ends[0] + ends[1] + 1);
        }
    }
    return weight;
}

double fx_sample_weight(const fx_grid *grid, fx_index sample) {
    return fx_weight_along(grid, (const bool[3]){false}, sample);
}

tensor fx_sample_slopes(const fx_grid *grid, fx_index sample, const double *field) {
    const fx_index centre = fx_sample_node(grid, sample);
    /* Differences from the centre keep their digits far from the origin. */
    const vector origin = fx_grid_value(grid, field, centre);
    vector slope[3] = {{{0}}};
    for (int a = 0; a < grid->dim; a++) {
        const fx_sample *stencil = &grid->axis[a].sample[sample.i[a]];
        fx_index at = centre;
        at.i[a] += stencil->first;
        for (int k = 0; k < stencil->count; k++, at.i[a]++)
            slope[a] = vector_step(slope[a], stencil->slope[k],
                                   vector_sub(fx_grid_value(grid, field, at), origin));
    }
    return tensor_transpose(tensor_of_rows(slope[0], slope[1], slope[2]));
}

tensor fx_sample_basis(const fx_grid *grid, fx_index sample) {
    tensor G = fx_sample_slopes(grid, sample, grid->rest);
    if (grid->dim == 2)
        G.m[2][2] = 1;
    return G;
}

bool fx_basis_is_degenerate(const fx_grid *grid, tensor basis) {
    double longest = 0, shortest = INFINITY, product = 1;
    for (int a = 0; a < grid->dim; a++) {
        const double length = vector_norm(tensor_column(basis, a));
        longest = fmax(longest, length);
        shortest = fmin(shortest, length);
        product *= length;
    }
    return shortest <= 1e-10 * fmax(longest, grid->size) ||
           fabs(tensor_det(basis)) <= 1e-10 * product;
}

bool fx_sample_is_stalled(const fx_grid *grid, fx_index sample) {
    for (int a = 0; a < grid->dim; a++) {
        if (sample.i[a] > 0 && sample.i[a] < grid->sample_shape.i[a] - 1)
            continue;
        fx_index inward = sample;
        inward.i[a] += sample.i[a] == 0 ? 1 : -1;
        if (vector_norm(tensor_column(fx_sample_basis(grid, sample), a)) <
            STALLED_SLOPE * vector_norm(tensor_column(fx_sample_basis(grid, inward), a)))
            return true;
    }
    return false;
}

flexy_status fx_grid_require_unfolded(const fx_grid *grid, tensor basis, const double box[3],
                                      flexy_error *error) {
    if (fx_basis_is_degenerate(grid, basis))
        return FX_INVALID(error, "body.map", "the map flattens the body to nothing at %s",
                          fx_name_box(grid->dim, box).text);
    if (!(tensor_det(basis) * grid->handedness > 0))
        return FX_INVALID(error, "body.map",
                          "the map folds at %s, or bends too sharply there for these cells",
                          fx_name_box(grid->dim, box).text);
    return FLEXY_OK;
}

static flexy_status place_nodes(fx_grid *grid, const flexy_field *map, flexy_error *error) {
    vector low = {{INFINITY, INFINITY, INFINITY}}, high = vector_scale(-1, low);
    for (size_t node = 0; node < grid->nodes; node++) {
        const flexy_point point = fx_grid_point(grid, node, 0);
        vector_store(grid->rest, grid->dim, node, fx_field_at(map, &point));
        const vector X = vector_at(grid->rest, grid->dim, node);
        if (!isfinite(array_largest(3, X.v)))
            return FX_INVALID(error, "body.map", "the map is not finite at %s",
                              fx_name_box(grid->dim, point.box).text);
        for (int i = 0; i < 3; i++) {
            low.v[i] = fmin(low.v[i], X.v[i]);
            high.v[i] = fmax(high.v[i], X.v[i]);
        }
    }
    grid->size = vector_norm(vector_sub(high, low));
    if (!(grid->size > 1e-50 && grid->size < 1e50))
        return FX_INVALID(error, "body.map", "the body's size is %g, outside 1e-50 to 1e50",
                          grid->size);
    return FLEXY_OK;
}

static flexy_status find_period(fx_grid *grid, int a, flexy_error *error) {
    fx_index face = grid->shape;
    face.i[a] = 1;
    FX_EACH_INDEX(at, FX_ORIGIN, face) {
        fx_index image = at;
        image.i[a] = grid->shape.i[a] - 1;
        const vector shift = vector_sub(fx_grid_rest(grid, image), fx_grid_rest(grid, at));
        if (fx_index_flat(at, face) == 0)
            grid->period[a] = shift;
        if (vector_norm(vector_sub(shift, grid->period[a])) > 1e-9 * grid->size)
            return FX_INVALID(error, "body.periodic",
                              "the faces %c = 0 and %c = 1 must coincide, or differ by a shift",
                              "uvw"[a], "uvw"[a]);
    }
    return FLEXY_OK;
}

static double find_spacing(const fx_grid *grid) {
    double spacing = grid->size;
    FX_EACH_INDEX(at, FX_ORIGIN, grid->shape) {
        for (int a = 0; a < grid->dim; a++) {
            if (at.i[a] == 0)
                continue;
            fx_index before = at;
            before.i[a]--;
            const double gap =
                vector_norm(vector_sub(fx_grid_rest(grid, at), fx_grid_rest(grid, before)));
            if (gap > 1e-12 * grid->size && gap < spacing)
                spacing = gap;
        }
    }
    return spacing;
}

/* A degenerate sample has no volume, nor has a stalled one that points the wrong way; a scheme
 * that needs a basis there refuses it. */
static bool has_volume(const fx_grid *grid, fx_index sample, tensor basis) {
    return !fx_basis_is_degenerate(grid, basis) &&
           (tensor_det(basis) * grid->handedness > 0 || !fx_sample_is_stalled(grid, sample));
}

double fx_sample_volume(const fx_grid *grid, fx_index sample) {
    const tensor G = fx_sample_basis(grid, sample);
    return has_volume(grid, sample, G) ? fabs(tensor_det(G)) * fx_sample_weight(grid, sample) : 0;
}

static flexy_status find_volumes(fx_grid *grid, flexy_error *error) {
    double signed_volume = 0;
    FX_EACH_INDEX(sample, FX_ORIGIN, grid->sample_shape) {
        signed_volume += tensor_det(fx_sample_basis(grid, sample)) * fx_sample_weight(grid, sample);
    }
    grid->handedness = copysign(1, signed_volume);
    FX_EACH_INDEX(sample, FX_ORIGIN, grid->sample_shape) {
        const tensor G = fx_sample_basis(grid, sample);
        if (!has_volume(grid, sample, G))
            continue;
        const size_t node = fx_grid_node(grid, fx_sample_node(grid, sample));
        const flexy_point point = fx_grid_point(grid, node, 0);
        FX_TRY(fx_grid_require_unfolded(grid, G, point.box, error));
        const double share = fabs(tensor_det(G)) * fx_sample_weight(grid, sample);
        grid->volume[node] += share;
        grid->total_volume += share;
    }
    if (grid->total_volume == 0)
        return FX_INVALID(error, "body.map", "the map flattens the body to nothing at every node");
    return FLEXY_OK;
}

flexy_status fx_grid_build(fx_grid *grid, fx_pool *pool, const flexy_problem *problem, bool split,
                           fx_slopes slopes, flexy_error *error) {
    const flexy_body *body = &problem->body;
    *grid = (fx_grid){.dim = body->dim, .split = split};
    for (int a = 0; a < 3; a++) {
        const bool used = a < body->dim;
        grid->axis[a] = fx_axis_make(pool, used ? body->cells[a] : 0, problem->method.degree,
                                     slopes, used && body->periodic[a]);
        grid->shape.i[a] = grid->axis[a].nodes;
        grid->sample_shape.i[a] = grid->axis[a].samples;
    }
    grid->nodes = fx_index_count(grid->shape);
    grid->dofs = grid->nodes * (size_t)grid->dim;
    grid->rest = FX_TAKE(pool, grid->dofs, double);
    grid->volume = FX_TAKE(pool, grid->nodes, double);
    grid->mass = FX_TAKE(pool, grid->nodes, double);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the grid");

    FX_TRY(place_nodes(grid, &body->map, error));
    for (int a = 0; a < 3; a++)
        if (grid->axis[a].periodic)
            FX_TRY(find_period(grid, a, error));
    grid->spacing = find_spacing(grid);
    return find_volumes(grid, error);
}
