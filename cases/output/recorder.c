#include "cases/output/recorder.h"

#include "reports/text.h"

#include <stdlib.h>

enum { VALUES_A_NODE = 3 + 3 + 9 + 9 };

bool recorder_open(recorder *files, const char *folder, const simulation *run, bool with_frames) {
    *files = (recorder){0};
    if (!stream_open(&files->probes, path_in(folder, "probes", ".csv"), ""))
        return false;
    fputs("time", files->probes.record);
    for (size_t c = 0; c < run->scene->column_count; c++) {
        fputc(',', files->probes.record);
        put_csv(files->probes.record, run->scene->columns[c].name);
    }
    fputc('\n', files->probes.record);
    if (!stream_commit(&files->probes))
        return false;
    if (!with_frames)
        return true;
    files->body = surface_of(run->model, 0);
    files->mesh = cells_of(run->model, &files->body);
    files->fields = calloc(run->nodes, VALUES_A_NODE * sizeof(double));
    return files->mesh.corner && files->fields ? vtk_open(&files->frames, folder)
                                               : complain("not enough memory for the frames");
}

static bool add_row(stream *probes, const simulation *run) {
    fputs(numeral_exact(flexy_time(run->state)).text, probes->record);
    for (size_t c = 0; c < run->scene->column_count; c++)
        fprintf(probes->record, ",%s", numeral_exact(run->values[c]).text);
    fputc('\n', probes->record);
    return stream_commit(probes);
}

/* VTK's vectors have three components, in 2D too. */
static const double *padded(const simulation *run, const double *nodal, double *space) {
    const size_t dim = run->dofs / run->nodes;
    for (size_t dof = 0; dof < run->dofs; dof++)
        space[dof / dim * 3 + dof % dim] = nodal[dof];
    return space;
}

static bool add_frame(recorder *files, const simulation *run) {
    const bool is_mode = run->scene->type == MODES;
    double *stress = files->fields + 6 * run->nodes, *rotation = stress + 9 * run->nodes;
    flexy_error error;
    if (flexy_nodal_field(run->state, FLEXY_STRESS, stress, &error) != FLEXY_OK ||
        flexy_nodal_field(run->state, FLEXY_ROTATION, rotation, &error) != FLEXY_OK)
        return complain("%s", error.message);
    surface_pose(&files->body, run->model, flexy_displacement(run->state), 1);
    const double *u =
        is_mode ? run->shapes + (size_t)run->row * run->dofs : flexy_displacement(run->state);
    const vtk_field fields[] = {
        {"displacement", 3, padded(run, u, files->fields)},
        {"velocity", 3, padded(run, flexy_velocity(run->state), files->fields + 3 * run->nodes)},
        {"stress", 9, stress},
        {"rotation", 9, rotation},
        {0}};
    return vtk_add(&files->frames, is_mode ? run->row + 1 : flexy_time(run->state), &files->mesh,
                   fields);
}

bool recorder_add(recorder *files, const simulation *run) {
    const bool has_row = run->scene->type != MODES || run->row == 0;
    return (!has_row || add_row(&files->probes, run)) && (!files->fields || add_frame(files, run));
}

bool recorder_close(recorder *files) {
    const bool probes = stream_close(&files->probes), frames = vtk_close(&files->frames);
    surface_free(&files->body);
    free(files->mesh.corner);
    free(files->fields);
    *files = (recorder){0};
    return probes && frames;
}
