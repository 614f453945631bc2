#include "load/loads.h"

#include "base/fail.h"
#include "load/integrals.h"
#include "math/array.h"

#include <stdio.h>

/* One load on its way to becoming terms. */
typedef struct {
    fx_loads *loads;
    fx_pool *pool;
    fx_term term;
    char subject[32], place_subject[32];
    bool may_fall;
    double *raised, *kept; /* sums of steady loads, as the loads' `released` is */
} load_builder;

static void append(fx_loads *loads, fx_term term) {
    term.number = loads->count;
    loads->terms[loads->count++] = term;
    loads->has_tangent |= term.type->tangent != NULL;
    loads->follows |= term.type->follows;
    loads->has_contact |= term.type->contacts != NULL;
    loads->is_conservative &= term.is_conservative;
}

static flexy_status check_place(const load_builder *one, flexy_error *error) {
    const fx_place *place = &one->term.place;
    const char *subject = one->place_subject;
    switch (one->term.load->kind) {
    case FLEXY_GRAVITY:
    case FLEXY_BODY_FORCE:
        return place->dim < place->mesh->dim
                   ? FX_INVALID(
                         error, subject,
                         "this load acts on cells, but its place is a face, an edge or a point")
                   : FLEXY_OK;
    case FLEXY_SPIN:
        return place->parts || place->dim < place->mesh->dim
                   ? FX_INVALID(error, subject, "a spin acts on the whole body, and takes no place")
                   : FLEXY_OK;
    case FLEXY_FORCE:
        return FLEXY_OK;
    case FLEXY_TRACTION:
        return place->dim == place->mesh->dim - 1
                   ? FLEXY_OK
                   : FX_INVALID(error, subject, "a traction acts on a face: %s",
                                place->box ? "give one box coordinate"
                                           : "select faces, not cells, edges or points");
    case FLEXY_PRESSURE:
    case FLEXY_FOLLOWING_PRESSURE:
        return fx_place_require_surface(place, "pressure", subject, error);
    case FLEXY_WIND:
    case FLEXY_FLOOR:
        return place->parts ? fx_place_require_surface(
                                  place, one->term.load->kind == FLEXY_WIND ? "wind" : "a floor",
                                  subject, error)
                            : FLEXY_OK;
    }
    return FX_INVALID(error, one->subject, "there is no load of kind %d",
                      (int)one->term.load->kind);
}

static flexy_status check_values(const load_builder *one, flexy_error *error) {
    const fx_term *term = &one->term;
    for (size_t k = 0; k < term->place.node_count; k++) {
        const vector value = fx_term_value(term, fx_instant_at(0), fx_place_node(&term->place, k));
        if (!isfinite(array_largest(3, value.v)))
            return FX_INVALID(error, one->subject, "the load is not finite everywhere");
        if (term->load->kind == FLEXY_FLOOR && value.v[1] < 0)
            return FX_INVALID(error, one->subject, "friction must be 0 or positive, not %g",
                              value.v[1]);
    }
    return FLEXY_OK;
}

/* A floor makes two terms: its push, and the friction on the facets that touch it. */
static flexy_status add_state_dependent_load(load_builder *one, double modulus,
                                             flexy_error *error) {
    fx_term *term = &one->term;
    const flexy_field *value = &term->load->value;
    const bool is_floor = term->load->kind == FLEXY_FLOOR;
    if (is_floor) {
        FX_TRY(check_values(one, error));
        fx_term push = *term;
        fx_make_floor(&push, one->pool, modulus);
        append(one->loads, push);
    }
    if (is_floor && !value->function && value->constant[1] == 0)
        return FLEXY_OK;
    if (!term->place.parts)
        term->place = fx_outer_boundary(term->place.mesh, one->pool);
    FX_TRY(check_values(one, error));
    term->is_integrated = term->place.is_sampled;
    fx_make_surface_load(term, one->pool);
    if (term->place.count > 0)
        append(one->loads, *term);
    return FLEXY_OK;
}

/* Adds the load's nodal forces to `steady`. */
static flexy_status integrate_load(load_builder *one, double *steady, flexy_error *error) {
    fx_term *term = &one->term;
    term->ramp = (fx_ramp){.raised = 1};
    fx_pool temporary = {0};
    fx_make_dead_load(term, &temporary);
    fx_integrals integrals = fx_integrals_make(&temporary, term);
    const bool has_room = !temporary.failed;
    if (has_room)
        term->type->force(term, (fx_configuration){fx_instant_at(0), .integrals = &integrals},
                          steady);
    fx_pool_free(&temporary);
    if (!isfinite(array_largest(term->place.mesh->dofs, steady)))
        return FX_INVALID(error, one->subject, "the load is not finite everywhere");
    return has_room ? FLEXY_OK : FX_NO_MEMORY(error, "the loads");
}

static flexy_status add_steady_load(load_builder *one, flexy_error *error) {
    const fx_ramp ramp = one->term.ramp;
    const size_t dofs = one->term.place.mesh->dofs;
    const double multiple = ramp.kept == 0 ? ramp.raised : ramp.kept;
    double *sum = ramp.kept == 0     ? one->raised
                  : ramp.raised == 0 ? one->kept
                                     : one->loads->released;
    if (multiple == 1)
        return integrate_load(one, sum, error);
    fx_pool temporary = {0};
    double *own = FX_TAKE(&temporary, dofs, double);
    const flexy_status status =
        own ? integrate_load(one, own, error) : FX_NO_MEMORY(error, "the loads");
    if (status == FLEXY_OK)
        array_axpy(dofs, sum, multiple, own);
    fx_pool_free(&temporary);
    return status;
}

/* A body falls freely only if each node has the weight of its lumped mass. */
static bool needs_integrals(const load_builder *one) {
    const fx_term *term = &one->term;
    const fx_mesh *mesh = term->place.mesh;
    const flexy_load_kind kind = term->load->kind;
    if (term->place.is_sampled || (kind != FLEXY_GRAVITY && kind != FLEXY_BODY_FORCE))
        return term->place.is_sampled || !mesh->lattice;
    if (term->place.parts || mesh->lattice)
        return term->place.parts;
    return !(kind == FLEXY_GRAVITY && one->may_fall) &&
           (term->load->value.function || !fx_lumps_by_rows(mesh));
}

static bool is_leaving(const fx_term *term) {
    return term->ramp.kept != 0 && term->ramp.raised != 0;
}

static flexy_status check_spin(const load_builder *one, flexy_error *error) {
    static const double TIMES[] = {0, 0.618};
    const fx_term *own = &one->term;
    const fx_mesh *mesh = own->place.mesh;
    FX_TRY(check_values(one, error));
    for (size_t k = 0; k < sizeof TIMES / sizeof *TIMES; k++) {
        const vector w = fx_spin_at(own, TIMES[k]);
        if (mesh->dim == 2 && hypot(w.v[0], w.v[1]) > 0)
            return FX_INVALID(error, one->subject, "in 2D a spin must be about z");
        for (size_t node = 1; own->load->value.function && node < mesh->nodes; node++) {
            const flexy_point point = fx_node_point(mesh, node, TIMES[k]);
            if (vector_norm(vector_sub(fx_field_at(&own->load->value, &point), w)) > 0)
                return FX_INVALID(error, one->subject, "a spin must be the same everywhere");
        }
    }
    FX_EACH_TERM(term, one->loads) {
        if (term->load && term->load->kind == FLEXY_SPIN && !is_leaving(term) && !is_leaving(own))
            return FX_INVALID(error, one->subject, "a frame has only one spin; give the sum");
    }
    return FLEXY_OK;
}

static flexy_status add_spin(load_builder *one, double modulus, flexy_error *error) {
    FX_TRY(check_spin(one, error));
    double *moments = FX_TAKE(one->pool, one->term.place.mesh->dofs, double);
    if (!moments)
        return FX_NO_MEMORY(error, "the loads");
    load_builder resting = *one;
    resting.term.load = &fx_first_moment;
    resting.term.is_integrated = needs_integrals(&resting);
    FX_TRY(integrate_load(&resting, moments, error));
    fx_make_spin(&one->term, one->pool, moments, modulus);
    append(one->loads, one->term);
    return FLEXY_OK;
}

static flexy_status add_load(load_builder *one, double modulus, flexy_error *error) {
    switch (
        one->term.load
            ->kind) { /* without a default, so that the compiler finds a kind that is left out */
    case FLEXY_FOLLOWING_PRESSURE:
    case FLEXY_WIND:
    case FLEXY_FLOOR:
        return add_state_dependent_load(one, modulus, error);
    case FLEXY_SPIN:
        return add_spin(one, modulus, error);
    case FLEXY_GRAVITY:
    case FLEXY_BODY_FORCE:
    case FLEXY_FORCE:
    case FLEXY_TRACTION:
    case FLEXY_PRESSURE:
        break;
    }
    one->term.is_integrated = needs_integrals(one);
    if (!one->term.load->value.timed)
        return add_steady_load(one, error);
    fx_make_dead_load(&one->term, one->pool);
    append(one->loads, one->term);
    return FLEXY_OK;
}

static fx_place_request request_of(const flexy_load *load, const char *subject) {
    const flexy_load_kind kind = load->kind;
    return (fx_place_request){
        &load->place, load->selection, kind == FLEXY_FLOOR ? FX_HELD : FX_LOADED, subject,
        kind == FLEXY_FORCE                                                       ? FX_ANY_PARTS
        : kind == FLEXY_GRAVITY || kind == FLEXY_BODY_FORCE || kind == FLEXY_SPIN ? FX_CELLS
                                                                                  : FX_FACETS};
}

bool fx_may_fall(const flexy_problem *problem, const fx_staging *stage) {
    bool all = true;
    for (size_t s = 0; s < problem->support_count; s++)
        all &= problem->supports[s].until > 0 || !fx_support_in(stage, s).holds;
    return all;
}

/* Returns its nodal forces, which are zero as yet. */
static double *add_steady_sum(fx_loads *loads, fx_pool *pool, const fx_mesh *mesh, fx_ramp ramp) {
    double *sum = FX_TAKE(pool, mesh->dofs, double);
    append(loads, (fx_term){&fx_steady_loads, .place = fx_whole_body(mesh), .is_conservative = true,
                            .ramp = ramp, .data = sum});
    return sum;
}

flexy_status fx_loads_build(fx_loads *loads, fx_pool *pool, const fx_mesh *mesh,
                            const flexy_problem *problem, const fx_staging *stage, double modulus,
                            flexy_error *error) {
    /* Three sums of steady loads, and at most two terms for each load. */
    *loads =
        (fx_loads){FX_TAKE(pool, 3 + 2 * problem->load_count, fx_term), .is_conservative = true};
    if (pool->failed)
        return FX_NO_MEMORY(error, "the loads");
    double *raised = add_steady_sum(loads, pool, mesh, (fx_ramp){.raised = 1});
    double *kept = stage->start ? add_steady_sum(loads, pool, mesh, (fx_ramp){.kept = 1}) : NULL;
    if (stage->releases)
        loads->released = add_steady_sum(loads, pool, mesh, (fx_ramp){1, -1});
    if (pool->failed)
        return FX_NO_MEMORY(error, "the loads");
    for (size_t number = 0; number < problem->load_count; number++) {
        const flexy_load *load = &problem->loads[number];
        const fx_staged_load staged = fx_load_in(stage, number);
        if (!staged.acts)
            continue;
        load_builder one = {loads,
                            pool,
                            {.load = load, .material = problem->materials, .ramp = staged.ramp},
                            .may_fall = stage->may_fall,
                            raised,
                            kept};
        snprintf(one.subject, sizeof one.subject, "loads.%zu", number);
        snprintf(one.place_subject, sizeof one.place_subject, "loads.%zu.at", number);
        FX_TRY(fx_place_resolve(mesh, pool, request_of(load, one.place_subject), &one.term.place,
                                error));
        FX_TRY(check_place(&one, error));
        loads->missed_load = one.term.place.missed > loads->missed ? number : loads->missed_load;
        loads->missed = fmax(loads->missed, one.term.place.missed);
        one.term.resolution = load->selection ? load->selection->resolution : 0;
        if (one.term.resolution < 0)
            return FX_INVALID(error, one.subject, "a load's resolution cannot be negative");
        FX_TRY(add_load(&one, modulus, error));
    }
    return pool->failed ? FX_NO_MEMORY(error, "the loads") : FLEXY_OK;
}

const fx_term *fx_find_spin(const fx_loads *loads, bool must_be_timed) {
    FX_EACH_TERM(term, loads) {
        if (term->load && term->load->kind == FLEXY_SPIN &&
            (term->load->value.timed || !must_be_timed))
            return term;
    }
    return NULL;
}

static bool is_among(const fx_term *term, unsigned which) {
    const unsigned has = (term->type->contacts ? FX_CONTACT : FX_APPLIED) |
                         (term->is_conservative ? FX_CONSERVATIVE : FX_NONCONSERVATIVE);
    return (has & which) == which;
}

void fx_loads_add(const fx_loads *loads, unsigned which, fx_configuration body, double *f) {
    FX_EACH_TERM(term, loads) {
        if (is_among(term, which))
            term->type->force(term, body, f);
    }
}

double fx_loads_energy(const fx_loads *loads, unsigned which, fx_configuration body) {
    double sum = 0;
    FX_EACH_TERM(term, loads) {
        sum += is_among(term, which) && term->type->energy ? term->type->energy(term, body) : 0;
    }
    return sum;
}

void fx_loads_tangent(const fx_loads *loads, fx_configuration body, fx_coefficients by,
                      const fx_matrix *K) {
    FX_EACH_TERM(term, loads) {
        if (term->type->tangent)
            term->type->tangent(term, body, by, K);
    }
}

bool fx_loads_are_symmetric(const fx_loads *loads, fx_configuration body) {
    bool all = true;
    FX_EACH_TERM(term, loads) {
        all &= !term->type->is_symmetric || term->type->is_symmetric(term, body);
    }
    return all;
}

double fx_loads_contacts(const fx_loads *loads, fx_configuration body, const fx_piece *piece,
                         bool *touching) {
    double deepest = -INFINITY;
    FX_EACH_TERM(term, loads) {
        if (term->type->contacts)
            deepest = fmax(deepest, term->type->contacts(term, body, piece, touching));
    }
    return deepest;
}
