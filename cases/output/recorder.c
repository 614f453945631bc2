#include "cases/output/recorder.h"

#include "cases/input/stages.h"
#include "flexy/internal.h"
#include "reports/text.h"

#include <stdlib.h>
#include <string.h>

/* The position, the four fields, and room for one more. */
enum { VALUES_A_POINT = 3 + 3 + 3 + 9 + 9 + 9 };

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
    for (size_t material = 0; material < flexy_material_count(run->model); material++) {
        flexy_error error;
        if (flexy_material_field(run->state, quantity, material, space, &error) != FLEXY_OK)
            return complain("%s", error.message);
        for (size_t point = 0; point < mesh->grid.points; point++)
            if (mesh->origin[point].material == material)
                memcpy(values + 9 * point, space + 9 * mesh->origin[point].node, sizeof(double[9]));
    }
    frame_mesh_resample(mesh, 9, values, space);
    return true;
}

static bool add_frame(recorder *files, const simulation *run) {
    const bool is_mode = scene_has_modes(run->scene);
    frame_mesh *mesh = &files->mesh;
    mesh->model = run->model; /* each stage has its own, of the same mesh */
    const size_t points = mesh->grid.points;
    double *x = files->fields, *u = x + 3 * points, *velocity = u + 3 * points,
           *stress = velocity + 3 * points, *rotation = stress + 9 * points,
           *space = rotation + 9 * points;
    if (!fill_tensor(mesh, run, FLEXY_STRESS, stress, space) ||
        !fill_tensor(mesh, run, FLEXY_ROTATION, rotation, space))
        return false;
    fill_vector(mesh, run, flexy_displacement(run->state), true, x, space);
    fill_vector(mesh, run,
                is_mode ? run->shapes + (size_t)run->row * run->dofs
                        : flexy_displacement(run->state),
                false, u, space);
    fill_vector(mesh, run, flexy_velocity(run->state), false, velocity, space);
    mesh->grid.x = x;
    const vtk_field fields[] = {{"displacement", 3, u},
                                {"velocity", 3, velocity},
                                {"stress", 9, stress},
                                {"rotation", 9, rotation},
                                {0}};
    /* ParaView sorts frames by time, which starts again in each stage, and may fall on a path. */
    const double time = run->scene->stage || run->scene->type == PATH ? files->frames.count
                        : is_mode                                     ? run->row + 1
                                                                      : flexy_time(run->state);
    return vtk_add(&files->frames, time, &mesh->grid, fields);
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
