#include "analysis/prebuckling.h"

#include "analysis/path_loading.h"
#include "base/fail.h"
#include "math/array.h"

/* A path of more unknowns would take too long. */
enum { MOST_UNKNOWNS = 20000 };

/* Without a path, this much softening draws the warning by itself. */
static const double GREAT_SOFTENING = 0.1;

/* The share of the linear solution's own stiffness that is lost at that factor. */
static double softening(const fx_prestress *prestress, double factor) {
    const size_t dofs = prestress->base.mesh->dofs;
    const double *u = prestress->linear;
    double *product = prestress->newton.residual;
    fx_prestress_product(prestress, u, product);
    const double lost = factor * array_dot(dofs, u, product);
    fx_rest_product(prestress, u, product);
    return lost / array_dot(dofs, u, product);
}

typedef struct {
    const flexy_state *original;
    double factor;
    flexy_critical kind;
} first_point;

static bool note_point(flexy_state *state, flexy_critical kind, void *context) {
    first_point *found = context;
    found->factor = state->instant.time;
    found->kind = kind;
    return false;
}

static bool may_go_on(flexy_state *state, void *context) {
    (void)state;
    return fx_report_progress(((first_point *)context)->original, "buckling", 1, NULL) == FLEXY_OK;
}

flexy_status fx_check_prebuckling(const fx_prestress *prestress, double factor,
                                  flexy_error *error) {
    flexy_state *original = prestress->newton.state, *state = NULL;
    const flexy_model *model = original->model;
    const double share = original->audit.is_off ? 0 : softening(prestress, factor);
    if (!(share > FX_WARNING_LEVEL))
        return FLEXY_OK;
    /* A path would take a load that depends on time at its factor, and not multiply it. */
    if (prestress->base.mesh->dofs > MOST_UNKNOWNS || fx_depends_on_time(model)) {
        if (share > GREAT_SOFTENING)
            flexy_warn(original, "nonlinear", 1,
                       "the loads bend the body before it buckles, so the factor %.4g may be far "
                       "too high; check it by a path",
                       factor);
        return FLEXY_OK;
    }
    first_point found = {original, NAN};
    flexy_path_options options = flexy_path_defaults();
    options.factor = (1 - 2 * FX_WARNING_LEVEL) * factor;
    options.steps = 1;
    options.observer = may_go_on;
    options.critical = note_point;
    options.context = &found;
    if (flexy_state_new(model, &state, NULL) != FLEXY_OK)
        return FLEXY_OK;
    flexy_state_set(state, model->stage.start, NULL);
    const flexy_status status = flexy_solve_path(state, &options, NULL);
    flexy_state_free(state);
    if (isnan(found.factor))
        return status == FLEXY_STOPPED ? FX_FAIL(error, status, "interrupted in the buckling")
                                       : FLEXY_OK;
    flexy_warn(original, "nonlinear", 1,
               "the loads bend the body before it buckles, so the factor %.4g is too high: a path "
               "meets a %s at %.4g; use the analysis path",
               factor, found.kind == FLEXY_LIMIT ? "limit point" : "bifurcation", found.factor);
    return FLEXY_OK;
}
