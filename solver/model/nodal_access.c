/* Loads and supports as nodal vectors, for manufactured solutions and for other solvers. */
#include "flexy/nodal_access.h"

#include "base/fail.h"
#include "math/array.h"
#include "model/state.h"

typedef struct {
    flexy_nodal_load *load;
    void *context;
} nodal_load;

static void force(const fx_term *term, fx_configuration body, double *f) {
    const nodal_load *own = term->data;
    own->load(body.instant.time, own->context, f);
}

flexy_status flexy_add_nodal_load(flexy_model *model, flexy_nodal_load *load, void *context,
                                  flexy_error *error) {
    static const fx_term_type NODAL_LOAD = {.force = force};
    fx_loads *loads = &model->loads;
    fx_term *terms = FX_TAKE(&model->pool, loads->count + 1, fx_term);
    nodal_load *own = FX_TAKE(&model->pool, 1, nodal_load);
    if (!terms || !own)
        return FX_NO_MEMORY(error, "the loads");
    *own = (nodal_load){load, context};
    loads->terms = memcpy(terms, loads->terms, loads->count * sizeof *terms);
    terms[loads->count] = (fx_term){&NODAL_LOAD, .place = fx_whole_body(&model->discrete.mesh),
                                    .number = loads->count, .data = own};
    loads->count++;
    loads->is_conservative = false;
    return FLEXY_OK;
}

void flexy_keep_held(const flexy_model *model, double time, double *nodal) {
    const fx_mesh *mesh = &model->discrete.mesh;
    fx_pool pool = {0};
    bool *held = FX_TAKE(&pool, mesh->dofs, bool);
    if (held)
        fx_supports_mask(&model->supports, time, held);
    for (size_t node = 0; node < mesh->nodes; node++)
        vector_store(nodal, mesh->dim, node,
                     held ? fx_held_part(&model->supports, time, held, node,
                                         vector_at(nodal, mesh->dim, node))
                          : (vector){{NAN, NAN, NAN}});
    fx_pool_free(&pool);
}

void flexy_set_time(flexy_state *state, double time, bool is_static) {
    state->instant = (fx_instant){time, time, is_static ? time : 1, is_static};
    fx_supports_displace(&state->model->supports, state->instant, state->u);
    if (!is_static)
        fx_impose_supports(state);
}

void flexy_set_predictor(flexy_state *state, const flexy_field *displacement) {
    state->predictor = displacement;
}

void fx_predict(flexy_state *state) {
    const fx_mesh *mesh = fx_state_mesh(state);
    if (!state->predictor)
        return;
    for (size_t node = 0; node < mesh->nodes; node++) {
        const flexy_point point = fx_node_point(mesh, node, state->instant.time);
        vector_store(state->u, mesh->dim, node, fx_field_at(state->predictor, &point));
    }
    flexy_state_set(state, NULL, NULL);
}
