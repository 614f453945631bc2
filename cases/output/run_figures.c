#include "cases/output/run_figures.h"

#include "cases/output/body_figures.h"
#include "flexy/internal.h"

phrase scene_setup(const scene *of) {
    const flexy_body *body = &of->problem.body;
    const flexy_method *method = &of->problem.method;
    const phrase depth =
        body->dim == 3 ? phrase_of(" × %d cells", body->cells[2])
                       : phrase_of(" cells in plane %s", body->plane_stress ? "stress" : "strain");
    const phrase degree =
        method->scheme->has_degree ? phrase_of(" of degree %d", method->degree) : (phrase){""};
    const phrase analysis =
        of->type == DYNAMIC
            ? phrase_of("motion to t = %g by %s", of->dynamics.end, of->dynamics.integrator->name)
        : of->type == STATIC ? phrase_of("statics")
                             : phrase_of("the %d lowest modes", of->mode_count);
    return phrase_of("%d × %d%s; %s%s, with %s alignment and the law %s; %s.", body->cells[0],
                     body->cells[1], depth.text, method->scheme->name, degree.text,
                     method->alignment->name, of->problem.material.law->name, analysis.text);
}

void draw_run(json_t *result, const char *prefix, const simulation *run, const json_t *history) {
    const scene *of = run->scene;
    if (flexy_is_unconstrained(run->state))
        result_finding(result, "The supports leave the body free to move as a whole, so it lies "
                               "where its loads balance.");
    if (of->type == MODES) {
        if (run->row > 0)
            draw_modes(result, TEXT("%sshapes", prefix), run->model, of->mode_count,
                       simulation_frequencies(run), run->shapes);
        return;
    }
    draw_stress(result, TEXT("%sshape", prefix),
                TEXT("%.300s: the shape, and von Mises's stress, at t = %.4g.", of->title,
                     flexy_time(run->state)),
                run->model, run->state);
    history_plot_probes(result, TEXT("%sprobes-plot", prefix), of, history);
    json_t *histories = json_pack("[O]", history);
    history_strip(result, TEXT("%sfilm", prefix), "The motion, at even times.", histories);
    history_animation(result, TEXT("%smotion", prefix), "The motion; the rest shape is grey.",
                      histories);
    json_decref(histories);
}
