#include "cases/output/run_figures.h"

#include "cases/input/mesh/mesh_file.h"
#include "cases/output/body_figures.h"
#include "cases/output/path_run.h"
#include "flexy/internal.h"

#include <string.h>

/* As "40 triangles and 12 quadrilaterals from part.msh". */
static phrase mesh_text(const mesh_file *mesh) {
    static const char *const names[][2] = {{"triangle", "triangles"},
                                           {"quadrilateral", "quadrilaterals"},
                                           {"tetrahedron", "tetrahedra"},
                                           {"hexahedron", "hexahedra"}};
    size_t counts[4] = {0};
    for (size_t b = 0; b < mesh->arrays.block_count; b++)
        counts[mesh->arrays.blocks[b].shape - FLEXY_TRIANGLE] += mesh->arrays.blocks[b].count;
    phrase cells = {""};
    for (int k = 0; k < 4; k++)
        if (counts[k] > 0)
            cells = phrase_of("%s%s%zu %s", cells.text, *cells.text ? " and " : "", counts[k],
                              names[k][counts[k] > 1]);
    const char *slash = strrchr(mesh->name, '/');
    return phrase_of("%s from %.100s", cells.text, slash ? slash + 1 : mesh->name);
}

phrase scene_setup(const scene *of) {
    const flexy_body *body = &of->problem.body;
    const flexy_method *method = &of->problem.method;
    const phrase cells = of->mesh ? mesh_text(of->mesh)
                                  : phrase_of("%d × %d%s cells", body->cells[0], body->cells[1],
                                              body->dim == 3 ? TEXT(" × %d", body->cells[2]) : "");
    const char *plane = body->dim == 3       ? ""
                        : body->plane_stress ? " in plane stress"
                                             : " in plane strain";
    const phrase degree =
        method->scheme->has_degree ? phrase_of(" of degree %d", method->degree) : (phrase){""};
    return phrase_of("%s%s; %s%s, with %s alignment and the law %s; %s.", cells.text, plane,
                     method->scheme->name, degree.text, method->alignment->name,
                     of->problem.material.law->name, scene_analysis(of)->describe(of).text);
}

static bool spins(const flexy_problem *problem) {
    bool any = false;
    for (size_t l = 0; l < problem->load_count; l++)
        any |= problem->loads[l].kind == FLEXY_SPIN;
    return any;
}

void draw_run(json_t *result, const char *prefix, const simulation *run, const json_t *history) {
    const scene *of = run->scene;
    if (flexy_is_unconstrained(run->state))
        result_finding(result, "The supports leave the body free to move as a whole, so it lies "
                               "where its loads balance.");
    if (of->type == MODES && spins(&of->problem))
        result_finding(result, "The modes leave out Coriolis's force.");
    if (scene_has_modes(of)) {
        if (run->row > 0)
            draw_modes(result, TEXT("%sshapes", prefix), run, run->row, simulation_eigenvalues(run),
                       run->shapes);
        return;
    }
    if (of->type == PATH)
        draw_path(result, TEXT("%spath", prefix), run);
    draw_stress(result, TEXT("%sshape", prefix),
                TEXT("%.300s: the shape, and von Mises's stress, at t = %.4g.", of->title,
                     flexy_time(run->state)),
                run);
    history_plot_probes(result, TEXT("%sprobes-plot", prefix), of, history);
    json_t *histories = json_pack("[O]", history);
    const phrase motion = view_magnification(of) == 1
                              ? phrase_of("The motion")
                              : phrase_of("The motion, magnified %g times", view_magnification(of));
    history_strip(result, TEXT("%sfilm", prefix), TEXT("%s, at even times.", motion.text),
                  histories);
    history_animation(result, TEXT("%smotion", prefix),
                      TEXT("%s; the rest shape is grey.", motion.text), histories);
    json_decref(histories);
}
