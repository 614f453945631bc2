#include "cases/output/run_figures.h"

#include "cases/input/mesh/mesh_file.h"
#include "cases/input/stages.h"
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

static phrase analysis_text(const scene *of) {
    enum { MOST_NAMED = 4 };
    if (!of->stages)
        return scene_analysis(of)->describe(of);
    phrase text = {""};
    for (size_t k = 0; k < of->stage_count && k < MOST_NAMED; k++) {
        const scene *stage = &of->stages[k];
        text = phrase_of("%s%s%s (%s)", text.text, k > 0 ? ", then " : "",
                         scene_analysis(stage)->describe(stage).text, stage->stage->name);
    }
    return of->stage_count <= MOST_NAMED
               ? text
               : phrase_of("%s, and %zu more", text.text, of->stage_count - MOST_NAMED);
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
                     of->problem.material.law->name, analysis_text(of).text);
}

static bool spins(const scene *stage) {
    bool any = false;
    for (size_t l = 0; l < stage->problem.load_count; l++)
        any |= stage->problem.loads[l].kind == FLEXY_SPIN && stage_has_load(stage, l);
    return any;
}

static const char *caveat_of(const scene *stage) {
    if (stage->type == MODES && spins(stage))
        return "The modes leave out Coriolis's force.";
    if (stage->type != BUCKLING || !stage->stage || !stage->stage->follows)
        return NULL;
    return stage->stage->brings_loads
               ? "The factors multiply only the loads and moves that are new; earlier ones stay."
               : "No load or move is new, so the factors multiply all that act, from the rest "
                 "shape.";
}

static json_t *titled_by_stage(const scene *stage, const char *text) {
    return stage->stage ? json_sprintf("Stage %s. %s", stage->stage->name, text) : text_new(text);
}

json_t *scene_caveats(const scene *of) {
    json_t *list = json_array();
    for (size_t k = 0; k < scene_stage_count(of); k++)
        if (caveat_of(scene_stage(of, k)))
            json_array_append_new(
                list, titled_by_stage(scene_stage(of, k), caveat_of(scene_stage(of, k))));
    return list;
}

void note_caveats(json_t *result, const json_t *caveats) {
    size_t c, f;
    const json_t *caveat, *finding;
    json_array_foreach(caveats, c, caveat) {
        bool is_new = json_is_string(caveat);
        json_array_foreach(json_object_get(result, "findings"), f, finding) {
            is_new &= !json_equal(finding, caveat);
        }
        if (is_new)
            result_finding(result, "%s", json_string_value(caveat));
    }
}

result_mark result_mark_of(const json_t *result) {
    return (result_mark){json_array_size(json_object_get(result, "findings")),
                         json_array_size(json_object_get(result, "tables")),
                         json_array_size(json_object_get(result, "figures"))};
}

static void title_captions(json_t *list, size_t first, const scene *stage) {
    for (size_t k = first; k < json_array_size(list); k++) {
        json_t *item = json_array_get(list, k);
        json_object_set_new(item, "caption", titled_by_stage(stage, text_at(item, "caption")));
    }
}

void name_stage_since(json_t *result, result_mark mark, const scene *stage) {
    if (!stage->stage)
        return;
    json_t *findings = json_object_get(result, "findings");
    for (size_t f = mark.findings; f < json_array_size(findings); f++)
        json_array_set_new(findings, f, titled_by_stage(stage, text_in(findings, f)));
    title_captions(json_object_get(result, "tables"), mark.tables, stage);
    title_captions(json_object_get(result, "figures"), mark.figures, stage);
}

static void draw_stage(json_t *result, const char *prefix, const simulation *run,
                       const json_t *history) {
    const scene *of = run->scene;
    if (flexy_is_unconstrained(run->state))
        result_finding(result, "The supports leave the body free to move as a whole, so it lies "
                               "where its loads balance.");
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

void draw_run(json_t *result, const char *prefix, const simulation *run, const json_t *history) {
    const result_mark mark = result_mark_of(result);
    draw_stage(result, TEXT("%s%s", prefix, stage_prefix(run->scene).text), run, history);
    name_stage_since(result, mark, run->scene);
}
