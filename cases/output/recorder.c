#include "cases/output/recorder.h"

#include "cases/input/stages.h"
#include "flexy/internal.h"
#include "reports/text.h"

#include <stdlib.h>
#include <string.h>

/* One field at a time, and room for one more, which only some meshes touch. */
enum { VALUES_A_POINT = 9 + 9 };

bool recorder_open(recorder *files, const char *folder, const simulation *run, bool with_frames) {
    *files = (recorder){0};
    if (!stream_open(&files->probes, path_in(folder, "probes", ".csv"), ""))
        return false;
    fputs("time", files->probes.record);
    for (size_t c = 0; c < run->scene->column_count; c++) {
        fputc(',', files->probes.record);
        put_csv(files->probes.record, run->scene->columns[c].name);
    }
    fputs(run->scene->stage ? ",stage\n" : "\n", files->probes.record);
    if (!stream_commit(&files->probes))
        return false;
    if (!with_frames)
        return true;
    if (frame_mesh_new(&files->mesh, run->model))
        files->fields = calloc(files->mesh.grid.points, VALUES_A_POINT * sizeof(double));
    return files->fields ? vtk_open(&files->frames, folder)
                         : complain("not enough memory for the frames");
}

static bool add_row(stream *probes, const simulation *run) {
    fputs(numeral_exact(flexy_time(run->state)).text, probes->record);
    for (size_t c = 0; c < run->scene->column_count; c++)
        fprintf(probes->record, ",%s", numeral_exact(run->values[c]).text);
    if (run->scene->stage) {
        fputc(',', probes->record);
        put_csv(probes->record, run->scene->stage->name);
    }
    fputc('\n', probes->record);
    return stream_commit(probes);
}

/* VTK's vectors have three components, in 2D too. A position is the rest shape's plus the vector.
 */
static void fill_vector(const frame_mesh *mesh, const simulation *run, const double *nodal,
                        bool is_position, double *values, double *space) {
    const size_t dim = run->dofs / run->nodes;
    for (size_t point = 0; point < mesh->grid.points; point++) {
        const size_t node = mesh->origin[point].node;
        const flexy_point rest =
            is_position ? flexy_node_point(run->model, node) : (flexy_point){{0}};
        for (size_t i = 0; i < 3; i++)
            values[3 * point + i] = rest.rest[i] + (i < dim ? nodal[dim * node + i] : 0);
    }
    frame_mesh_resample(mesh, 3, values, space);
}

static bool fill_tensor(const frame_mesh *mesh, const simulation *run, flexy_quantity quantity,
                        double *values, double *space) {
    const size_t materials = flexy_material_count(run->model);
    double *nodal = materials > 1 ? space : values; /* with one, the points are the nodes */
    for (size_t material = 0; material < materials; material++) {
        flexy_error error;
        if (flexy_material_field(run->state, quantity, material, nodal, &error) != FLEXY_OK)
            return complain("%s", error.message);
        for (size_t point = 0; materials > 1 && point < mesh->grid.points; point++)
            if (mesh->origin[point].material == material)
                memcpy(values + 9 * point, nodal + 9 * mesh->origin[point].node, sizeof(double[9]));
    }
    frame_mesh_resample(mesh, 9, values, space);
    return true;
}

static bool add_frame(recorder *files, const simulation *run) {
    const bool is_mode = scene_has_modes(run->scene);
    frame_mesh *mesh = &files->mesh;
    mesh->model = run->model; /* each stage has its own, of the same mesh */
    vtk_series *frames = &files->frames;
    double *values = files->fields, *space = values + 9 * mesh->grid.points;
    fill_vector(mesh, run, flexy_displacement(run->state), true, values, space);
    mesh->grid.x = values;
    if (!vtk_begin_frame(frames, &mesh->grid))
        return false;
    fill_vector(mesh, run,
                is_mode ? run->shapes + (size_t)run->row * run->dofs
                        : flexy_displacement(run->state),
                false, values, space);
    vtk_add_field(frames, &mesh->grid, (vtk_field){"displacement", 3, values});
    fill_vector(mesh, run, flexy_velocity(run->state), false, values, space);
    vtk_add_field(frames, &mesh->grid, (vtk_field){"velocity", 3, values});
    if (!fill_tensor(mesh, run, FLEXY_STRESS, values, space))
        return false;
    vtk_add_field(frames, &mesh->grid, (vtk_field){"stress", 9, values});
    if (!fill_tensor(mesh, run, FLEXY_ROTATION, values, space))
        return false;
    vtk_add_field(frames, &mesh->grid, (vtk_field){"rotation", 9, values});
    /* ParaView sorts frames by time, which starts again in each stage, and may fall on a path. */
    const double time = run->scene->stage || run->scene->type == PATH ? files->frames.count
                        : is_mode                                     ? run->row + 1
                                                                      : flexy_time(run->state);
    return vtk_end_frame(frames, &mesh->grid, time);
}

bool recorder_add(recorder *files, const simulation *run) {
    const bool has_row = !scene_has_modes(run->scene) || run->row == 0;
    return (!has_row || add_row(&files->probes, run)) && (!files->fields || add_frame(files, run));
}

bool recorder_close(recorder *files) {
    const bool probes = stream_close(&files->probes), frames = vtk_close(&files->frames);
    frame_mesh_free(&files->mesh);
    free(files->fields);
    *files = (recorder){0};
    return probes && frames;
}
