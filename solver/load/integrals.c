#include "load/integrals.h"

#include "math/array.h"
#include "mesh/mass.h"

/* Of the search for jumps in a load that states no resolution. */
enum { USUAL_RESOLUTION = 16 };

typedef struct {
    const fx_term *term;
    fx_integrals *integrals;
    double largest;
} sampling;

static vector value_at(const sampling *of, const flexy_point *point) {
    const flexy_field *field = &of->term->load->value;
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

/* The fourth component is the weight of the value or, for wind, its speed. */
static fx_integral density_of_load(const fx_part *part, const flexy_point *point, vector normal,
                                   void *context) {
    sampling *of = context;
    const fx_term *term = of->term;
    const flexy_load_kind kind = term->load->kind;
    const vector value = value_at(of, point);
    const double size = vector_norm(value);
    if (size > of->largest) {
        of->largest = size;
        of->integrals->greatest = *point;
    }
    const double weight =
        kind == FLEXY_GRAVITY
            ? fx_density_at(term->material +
                                fx_material_number(term->place.mesh, fx_element_number(part)),
                            point)
            : 1;
    const vector f =
        kind == FLEXY_PRESSURE ? vector_scale(-value.v[0], normal) : vector_scale(weight, value);
    return (fx_integral){{f.v[0], f.v[1], f.v[2], kind == FLEXY_WIND ? size : weight}};
}

static void integrate(fx_integrals *integrals, const fx_term *term, double time) {
    const fx_place *place = &term->place;
    const size_t count = place->point_count;
    fx_quadrature rule = {
        place->mesh, time, integrals->resolution, density_of_load, &(sampling){term, integrals},
        .judged = 3};
    for (size_t k = 0, first = 0; k < place->count; k++) {
        const fx_part part = fx_place_part(place, k);
        fx_integrate_part(&rule, &part, integrals->at_point + first);
        first += fx_part_node_count(&part);
    }
    double measure = 0;
    for (size_t s = 0; s < count; s++)
        measure += integrals->at_point[s].v[3];
    for (size_t s = 0; term->load->kind == FLEXY_FORCE && s < count; s++)
        array_scale(3, integrals->at_point[s].v, 1 / measure);
    integrals->is_used = term->is_integrated || term->resolution > 0 || rule.has_jump;
}

/* 0 where nothing is sought between the nodes. */
static int resolution_of(const fx_term *term) {
    const flexy_load *load = term->load;
    const fx_place *place = &term->place;
    if (!load || load->kind == FLEXY_FLOOR || place->dim == 0)
        return 0;
    if (!load->value.function)
        return load->kind == FLEXY_GRAVITY && term->is_integrated &&
                       term->material->density_factor.function
                   ? USUAL_RESOLUTION
                   : 0;
    return term->resolution > 0            ? term->resolution
           : place->dim < place->mesh->dim ? USUAL_RESOLUTION
                                           : 0;
}

fx_integrals fx_integrals_make(fx_pool *pool, const fx_term *term) {
    fx_integrals integrals = {0};
    if (term->is_integrated || resolution_of(term) > 0)
        integrals.at_point = FX_TAKE(pool, term->place.point_count, fx_integral);
    fx_integrals_reset(&integrals, term);
    return integrals;
}

void fx_integrals_reset(fx_integrals *integrals, const fx_term *term) {
    *integrals = (fx_integrals){integrals->at_point, .time = NAN, .resolution = resolution_of(term),
                                .factor = {{1, 1, 1}}};
}

static void read_factors(fx_integrals *integrals, const fx_term *term, double time) {
    for (int i = 0; i < 3; i++) {
        flexy_point point = integrals->reference[i];
        point.time = time;
        const double peak = integrals->peak[i];
        integrals->factor.v[i] =
            peak == 0 ? 0 : fx_field_at(&term->load->value, &point).v[i] / peak;
    }
    if (term->load->kind == FLEXY_PRESSURE)
        integrals->factor.v[1] = integrals->factor.v[2] = integrals->factor.v[0];
}

bool fx_integrals_update(fx_integrals *integrals, const fx_term *term, double time) {
    if (!integrals->at_point)
        return false;
    time = term->load->value.timed ? time : 0;
    if (integrals->time == time)
        return integrals->is_used;
    integrals->time = time;
    if (!integrals->is_separable && (integrals->resolution > 0 || term->is_integrated))
        integrate(integrals, term, time);
    else if (integrals->is_used)
        read_factors(integrals, term, time);
    return integrals->is_used;
}

void fx_integrals_separate(fx_integrals *integrals, const fx_term *term,
                           const flexy_point reference[3]) {
    fx_integrals_reset(integrals, term);
    integrals->is_separable = true;
    for (int i = 0; i < 3; i++) {
        integrals->reference[i] = reference[i];
        integrals->peak[i] = fx_field_at(&term->load->value, &reference[i]).v[i];
    }
    integrate(integrals, term, 0);
}

static vector resultant(fx_integrals *integrals, const fx_term *term, double time, double *size) {
    integrate(integrals, term, time);
    vector sum = {{0}};
    *size = 0;
    for (size_t s = 0; s < term->place.point_count; s++) {
        sum = vector_add(sum, fx_integrals_at(integrals, s));
        *size += vector_norm(fx_integrals_at(integrals, s));
    }
    return sum;
}

void fx_integrals_coarsen(fx_integrals *integrals, const fx_term *term, int count,
                          const double *times) {
    fx_integrals_reset(integrals, term);
    const int finest = integrals->resolution;
    int enough = USUAL_RESOLUTION / 2;
    bool is_ever_used = false;
    for (int k = 0; k < count; k++) {
        double size, ignored;
        integrals->resolution = finest;
        const vector best = resultant(integrals, term, times[k], &size);
        is_ever_used |= integrals->is_used;
        for (; integrals->is_used && enough < finest; enough *= 2) {
            integrals->resolution = enough;
            const vector coarse = resultant(integrals, term, times[k], &ignored);
            if (!(vector_norm(vector_sub(coarse, best)) > 1e-4 * size))
                break;
        }
    }
    /* A patch that moves may have been lucky at those times. */
    integrals->resolution = !is_ever_used ? 0 : 2 * enough < finest ? 2 * enough : finest;
    integrals->is_used = false;
}
