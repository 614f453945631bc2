#include "load/integrals.h"

#include "math/array.h"

/* Of the search for jumps in a load that states no resolution. */
enum { USUAL_RESOLUTION = 16 };

typedef struct {
    const fx_grid *grid;
    const fx_patch *patch;
    fx_integrals *integrals;
    double largest;
} sampling;

static vector value_at(const sampling *of, const flexy_point *point) {
    const flexy_field *field = &of->patch->load->value;
    if (!of->integrals->is_separable)
        return fx_field_at(field, point);
    vector value = {{0}}, whole = {{0}};
    flexy_point then = *point;
    then.time = NAN;
    for (int i = 0; i < 3; i++) {
        if (of->integrals->peak[i] == 0)
            continue;
        if (then.time != of->integrals->reference[i].time) {
            then.time = of->integrals->reference[i].time;
            whole = fx_field_at(field, &then);
        }
        value.v[i] = whole.v[i];
    }
    return value;
}

/* The fourth component is the measure or, for wind, its speed times that. */
static fx_integral density_of_load(const flexy_point *point, tensor basis, void *context) {
    sampling *of = context;
    const fx_patch *patch = of->patch;
    const flexy_load_kind kind = patch->load->kind;
    const vector value = value_at(of, point);
    const double size = vector_norm(value);
    if (size > of->largest) {
        of->largest = size;
        of->integrals->hottest = *point;
    }
    double measure = fx_place_measure(&patch->place, basis);
    if (kind == FLEXY_GRAVITY)
        measure *=
            patch->material->density * fx_field_at(&patch->material->density_factor, point).v[0];
    const vector f = kind == FLEXY_PRESSURE
                         ? vector_scale(-value.v[0], fx_face_area(of->grid, &patch->place, basis))
                         : vector_scale(measure, value);
    return (fx_integral){{f.v[0], f.v[1], f.v[2], kind == FLEXY_WIND ? size * measure : measure}};
}

static void integrate(fx_integrals *integrals, const fx_grid *grid, const fx_patch *patch,
                      double time) {
    const fx_span *span = &patch->span;
    const size_t count = fx_span_samples(span);
    fx_quadrature rule = {grid,
                          &patch->place,
                          span,
                          time,
                          integrals->resolution,
                          density_of_load,
                          &(sampling){grid, patch, integrals},
                          .judged = 3};
    memset(integrals->sample, 0, count * sizeof *integrals->sample);
    const fx_index cells = fx_place_cells(grid, &patch->place);
    double measure = 0;
    FX_EACH_INDEX(cell, FX_ORIGIN, cells) {
        fx_integral own[FX_CELL_NODES], *next = own;
        fx_integrate_cell(&rule, cell, own);
        const fx_span within = fx_cell_span(grid, &patch->place, span, cell);
        FX_EACH_INDEX(sample, within.sample_low, within.sample_high) {
            measure += next->v[3];
            array_step(FX_COMPONENTS, integrals->sample[fx_span_sample(span, sample)].v, 1,
                       next++->v);
        }
    }
    for (size_t s = 0; patch->load->kind == FLEXY_FORCE && s < count; s++)
        array_scale(3, integrals->sample[s].v, 1 / measure);
    integrals->is_used = patch->load->resolution > 0 || rule.has_jump;
}

fx_integrals fx_integrals_make(fx_pool *pool, const fx_grid *grid, const fx_patch *patch) {
    const flexy_load *load = patch->load;
    const int pins = fx_place_pins(&patch->place);
    fx_integrals integrals = {0};
    if (load->value.function && load->kind != FLEXY_FLOOR && pins < grid->dim &&
        (load->resolution > 0 || pins > 0))
        integrals.sample = FX_TAKE(pool, fx_span_samples(&patch->span), fx_integral);
    fx_integrals_reset(&integrals, patch);
    return integrals;
}

void fx_integrals_reset(fx_integrals *integrals, const fx_patch *patch) {
    const int stated = patch->load->resolution;
    *integrals =
        (fx_integrals){integrals->sample, .time = NAN,
                       .resolution = stated > 0 ? stated : USUAL_RESOLUTION, .factor = {{1, 1, 1}}};
}

static void read_factors(fx_integrals *integrals, const fx_patch *patch, double time) {
    for (int i = 0; i < 3; i++) {
        flexy_point point = integrals->reference[i];
        point.time = time;
        const double peak = integrals->peak[i];
        integrals->factor.v[i] =
            peak == 0 ? 0 : fx_field_at(&patch->load->value, &point).v[i] / peak;
    }
    if (patch->load->kind == FLEXY_PRESSURE)
        integrals->factor.v[1] = integrals->factor.v[2] = integrals->factor.v[0];
}

bool fx_integrals_update(fx_integrals *integrals, const fx_grid *grid, const fx_patch *patch,
                         double time) {
    time = patch->load->value.timed ? time : 0;
    if (!integrals->sample || integrals->time == time)
        return integrals->is_used;
    integrals->time = time;
    if (!integrals->is_separable && integrals->resolution > 0)
        integrate(integrals, grid, patch, time);
    else if (integrals->is_used)
        read_factors(integrals, patch, time);
    return integrals->is_used;
}

void fx_integrals_separate(fx_integrals *integrals, const fx_grid *grid, const fx_patch *patch,
                           const flexy_point reference[3]) {
    fx_integrals_reset(integrals, patch);
    integrals->is_separable = true;
    for (int i = 0; i < 3; i++) {
        integrals->reference[i] = reference[i];
        integrals->peak[i] = fx_field_at(&patch->load->value, &reference[i]).v[i];
    }
    integrate(integrals, grid, patch, 0);
}

static vector resultant(fx_integrals *integrals, const fx_grid *grid, const fx_patch *patch,
                        double time, double *size) {
    integrate(integrals, grid, patch, time);
    vector sum = {{0}};
    *size = 0;
    for (size_t s = 0; s < fx_span_samples(&patch->span); s++) {
        sum = vector_add(sum, fx_integrals_at(integrals, s));
        *size += vector_norm(fx_integrals_at(integrals, s));
    }
    return sum;
}

void fx_integrals_coarsen(fx_integrals *integrals, const fx_grid *grid, const fx_patch *patch,
                          int count, const double *times) {
    fx_integrals_reset(integrals, patch);
    const int finest = integrals->resolution;
    int enough = USUAL_RESOLUTION / 2;
    bool is_ever_used = false;
    for (int k = 0; k < count; k++) {
        double size, ignored;
        integrals->resolution = finest;
        const vector best = resultant(integrals, grid, patch, times[k], &size);
        is_ever_used |= integrals->is_used;
        for (; integrals->is_used && enough < finest; enough *= 2) {
            integrals->resolution = enough;
            const vector coarse = resultant(integrals, grid, patch, times[k], &ignored);
            if (!(vector_norm(vector_sub(coarse, best)) > 1e-4 * size))
                break;
        }
    }
    /* A patch that moves may have been lucky at those times. */
    integrals->resolution = !is_ever_used ? 0 : 2 * enough < finest ? 2 * enough : finest;
    integrals->is_used = false;
}
