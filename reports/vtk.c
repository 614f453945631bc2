#include "vtk.h"

#include "owner.h"
#include "text.h"

#include <dirent.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#define FRAME_PREFIX "frames/frame-"

static path frame_path(const char *folder, long number) {
    char name[48];
    snprintf(name, sizeof name, FRAME_PREFIX "%05ld", number);
    return path_in(folder, name, ".vtu");
}

json_t *vtk_frame_names(const char *folder) {
    json_t *names = json_object();
    DIR *frames = opendir(path_in(folder, "frames", "").text);
    for (const struct dirent *entry; frames && (entry = readdir(frames));) {
        const size_t digits =
            strspn(entry->d_name + strcspn(entry->d_name, "0123456789"), "0123456789");
        if (digits >= 5 && fnmatch("frame-[0-9]*[0-9].vtu", entry->d_name, 0) == 0)
            add_file_names(names, path_in("frames", entry->d_name, "").text, ONE_FILE);
    }
    if (frames)
        closedir(frames);
    return names;
}

void vtk_clear(const char *folder) {
    json_t *names = vtk_frame_names(folder);
    add_file_names(names, "frames.pvd", ONE_FILE);
    remove_own_files(folder, names, NULL);
}

bool vtk_open(vtk_series *frames, const char *folder) {
    *frames = (vtk_series){.folder = folder};
    if (!make_folder(path_in(folder, "frames", "").text) ||
        !stream_open(&frames->index, path_in(folder, "frames", ".pvd"),
                     "</Collection>\n</VTKFile>\n"))
        return false;
    fputs("<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"0.1\">\n<Collection>\n",
          frames->index.record);
    return stream_commit(&frames->index);
}

static void put_field(FILE *out, const vtk_field *field, size_t points) {
    fprintf(out,
            "<DataArray type=\"Float64\" Name=\"%s\" NumberOfComponents=\"%d\" format=\"ascii\">\n",
            field->name, field->components);
    const double *value = field->values;
    for (size_t point = 0; point < points; point++)
        for (int c = 1; c <= field->components; c++)
            fprintf(out, "%.17g%c", *value++, c < field->components ? ' ' : '\n');
    fputs("</DataArray>\n", out);
}

bool vtk_begin_frame(vtk_series *frames, const vtk_mesh *mesh) {
    if (!draft_open(&frames->frame, frame_path(frames->folder, frames->count)))
        return false;
    FILE *out = frames->frame.stream;
    const size_t cells = mesh->cells;
    fprintf(out,
            "<?xml version=\"1.0\"?>\n<VTKFile type=\"UnstructuredGrid\" version=\"0.1\">\n"
            "<UnstructuredGrid>\n<Piece NumberOfPoints=\"%zu\" NumberOfCells=\"%zu\">\n<Points>\n",
            mesh->points, cells);
    put_field(out, &(vtk_field){"Points", 3, mesh->x}, mesh->points);
    fputs("</Points>\n<Cells>\n<DataArray type=\"Int64\" Name=\"connectivity\" format=\"ascii\">\n",
          out);
    for (size_t cell = 0, k = 0; cell < cells; cell++)
        for (; k < mesh->cell[cell].end; k++)
            fprintf(out, "%zu%c", mesh->point[k], k + 1 < mesh->cell[cell].end ? ' ' : '\n');
    fputs("</DataArray>\n<DataArray type=\"Int64\" Name=\"offsets\" format=\"ascii\">\n", out);
    for (size_t cell = 0; cell < cells; cell++)
        fprintf(out, "%zu\n", mesh->cell[cell].end);
    fputs("</DataArray>\n<DataArray type=\"UInt8\" Name=\"types\" format=\"ascii\">\n", out);
    for (size_t cell = 0; cell < cells; cell++)
        fprintf(out, "%d\n", mesh->cell[cell].type);
    fputs("</DataArray>\n</Cells>\n<PointData>\n", out);
    return true;
}

void vtk_add_field(vtk_series *frames, const vtk_mesh *mesh, vtk_field field) {
    put_field(frames->frame.stream, &field, mesh->points);
}

bool vtk_end_frame(vtk_series *frames, const vtk_mesh *mesh, double time) {
    FILE *out = frames->frame.stream;
    fputs(
        "</PointData>\n<CellData>\n<DataArray type=\"Int32\" Name=\"material\" format=\"ascii\">\n",
        out);
    for (size_t cell = 0; cell < mesh->cells; cell++)
        fprintf(out, "%zu\n", mesh->cell[cell].material);
    fputs("</DataArray>\n</CellData>\n</Piece>\n</UnstructuredGrid>\n</VTKFile>\n", out);
    if (!draft_publish(&frames->frame))
        return false;
    fprintf(frames->index.record, "<DataSet timestep=\"%s\" file=\"" FRAME_PREFIX "%05d.vtu\"/>\n",
            numeral_exact(time).text, frames->count++);
    return stream_commit(&frames->index);
}

bool vtk_close(vtk_series *frames) {
    if (frames->frame.stream) {
        fclose(frames->frame.stream);
        frames->frame.stream = NULL;
        unlink(frames->frame.partial.text);
    }
    return stream_close(&frames->index);
}
