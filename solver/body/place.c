#include "body/place.h"

#include "base/fail.h"

int fx_place_pins(const flexy_place *place) {
    return place->pinned[0] + place->pinned[1] + place->pinned[2];
}

flexy_status fx_place_check(const fx_grid *grid, const flexy_place *place, const char *subject,
                            flexy_error *error) {
    for (int a = 0; a < 3; a++) {
        if (!place->pinned[a])
            continue;
        if (a >= grid->dim)
            return FX_INVALID(error, subject, "a 2D body has no coordinate w");
        if (!(place->at[a] >= 0 && place->at[a] <= 1))
            return FX_INVALID(error, subject,
                              "%c = %g is outside the body: box coordinates run from 0 to 1",
                              "uvw"[a], place -> at[a]);
    }
    return FLEXY_OK;
}

flexy_status fx_place_span(const fx_grid *grid, const flexy_place *place, const char *subject,
                           fx_span *span, flexy_error *error) {
    FX_TRY(fx_place_check(grid, place, subject, error));
    *span = (fx_span){FX_ORIGIN, grid->shape, FX_ORIGIN, grid->sample_shape};
    for (int a = 0; a < grid->dim; a++) {
        if (!place->pinned[a])
            continue;
        const fx_axis *axis = &grid->axis[a];
        const int boundary = fx_axis_boundary(axis, place->at[a]);
        if (boundary < 0) {
            const int below = (int)(place->at[a] * axis->cells);
            return FX_INVALID(error, subject,
                              "%c = %g lies between the cell boundaries %d/%d and %d/%d: "
                              "move it to one, or change the cells",
                              "uvw"[a], place -> at[a], below, axis -> cells, below + 1,
                              axis -> cells);
        }
        span->low.i[a] = boundary * axis->degree;
        span->high.i[a] = span->low.i[a] + 1;
        span->sample_low.i[a] =
            boundary == axis->cells ? axis->samples - 1 : fx_axis_cell_sample(axis, boundary);
        span->sample_high.i[a] = span->sample_low.i[a] + 1;
    }
    return FLEXY_OK;
}

size_t fx_span_samples(const fx_span *span) {
    size_t count = 1;
    for (int a = 0; a < 3; a++)
        count *= (size_t)(span->sample_high.i[a] - span->sample_low.i[a]);
    return count;
}

size_t fx_span_sample(const fx_span *span, fx_index sample) {
    size_t number = 0;
    for (int a = 2; a >= 0; a--)
        number = number * (size_t)(span->sample_high.i[a] - span->sample_low.i[a]) +
                 (size_t)(sample.i[a] - span->sample_low.i[a]);
    return number;
}

flexy_status fx_place_require_surface(const fx_grid *grid, const flexy_place *place,
                                      const char *what, const char *subject, flexy_error *error) {
    const int a = fx_face_axis(place);
    if (fx_place_pins(place) != 1 || (place->at[a] != 0 && place->at[a] != 1))
        return FX_INVALID(error, subject,
                          "%s acts on an outer face: give one box coordinate, as 0 or 1", what);
    if (grid->axis[a].periodic)
        return FX_INVALID(error, subject, "%s acts on an outer face, but %c is periodic", what,
                          "uvw"[a]);
    return FLEXY_OK;
}

vector fx_face_area(const fx_grid *grid, const flexy_place *face, tensor basis) {
    const int a = fx_face_axis(face);
    const double outward = (face->at[a] > 0.5 ? 1 : -1) * grid->handedness;
    return vector_scale(outward, vector_cross(tensor_column(basis, (a + 1) % 3),
                                              tensor_column(basis, (a + 2) % 3)));
}

double fx_place_measure(const flexy_place *place, tensor basis) {
    vector edge[3];
    int edges = 0;
    for (int a = 0; a < 3; a++)
        if (!place->pinned[a])
            edge[edges++] = tensor_column(basis, a);
    switch (edges) {
    case 0:
        return 1;
    case 1:
        return vector_norm(edge[0]);
    case 2:
        return vector_norm(vector_cross(edge[0], edge[1]));
    default:
        return fabs(tensor_det(basis));
    }
}

double fx_place_weight(const fx_grid *grid, const flexy_place *place, fx_index sample) {
    return fx_weight_along(grid, place->pinned, sample);
}
