/* Reads any other format by running convert.py, which describes the file that it hands back. */
#include "cases/input/mesh/child.h"
#include "cases/input/mesh/raw_mesh.h"
#include "cases/input/mesh/scanner.h"
#include "mesh_scripts.h"

#include <stdlib.h>
#include <string.h>

static const char *read_string(scanner *in, size_t *length) {
    *length = scan_size(in, "a length");
    if (*length > (size_t)(in->end - in->at))
        *length = scan_fault(in, "a name is cut short");
    in->at += *length;
    return in->at - *length;
}

static bool read_cells(raw_mesh *raw, scanner *in) {
    cell_kind kind = {(flexy_shape)scan_size(in, "a shape"), .order = VTK_ORDER};
    kind.degree = (int)scan_size(in, "a degree");
    kind.is_incomplete = scan_size(in, "a flag");
    cell_list *list = in->failed ? NULL : raw_list(raw, kind);
    for (size_t left = scan_count(in, "cells", 2); list && left > 0; left--) {
        size_t *nodes = raw_add_cell(raw, list, (cell_origin){scan_size(in, "a tag")});
        if (!nodes)
            return false;
        for (size_t n = 0; n < list->width; n++)
            nodes[n] = scan_size(in, "a node");
    }
    return !in->failed;
}

static bool read_group(raw_mesh *raw, scanner *in) {
    size_t length;
    const char *name = read_string(in, &length);
    const int number = (int)scan_size(in, "a number");
    const cell_list *list = &raw->lists[scan_size(in, "a list")];
    bool good =
        length == 0 || raw_add_name(raw, flexy_shape_dim(list->kind.shape), number, name, length);
    for (size_t left = scan_count(in, "cells", 1); good && left > 0; left--)
        good = raw_add_run(raw, &raw->groups, number, list, scan_size(in, "a cell"), 1);
    return good;
}

static bool read_field(raw_mesh *raw, scanner *in) {
    size_t length;
    const char *name = read_string(in, &length);
    const size_t components = scan_size(in, "a count");
    const bool is_wanted =
        raw_offer_field(raw, TEXT("%.*s", (int)length, name), (int)components, false);
    for (size_t k = 0; k < 3 * raw->x.count; k++) {
        const double value = scan_real(in, "a value");
        if (is_wanted)
            ((double *)raw->field.values.items)[k] = value;
    }
    return true;
}

static bool read_converted(raw_mesh *raw, const char *bytes, size_t size) {
    scanner in = {
        raw->name,         bytes,          bytes, bytes + size, .section = "the conversion",
        .is_binary = true, .size_bytes = 8};
    double *x = raw_extend(raw, &raw->x, scan_count(&in, "nodes", 3), sizeof(double[3]));
    for (size_t k = 0; x && k < 3 * raw->x.count; k++)
        x[k] = scan_real(&in, "a coordinate");
    bool (*const parts[])(raw_mesh *, scanner *) = {read_cells, read_group, read_field};
    bool good = x;
    for (size_t part = 0; part < 3; part++)
        for (size_t left = scan_count(&in, "parts", 1); good && left > 0; left--)
            good = parts[part](raw, &in);
    return good && !in.failed;
}

/* Debian's modules are installed for Debian's Python, which need not be first on the PATH. */
static bool convert(const raw_mesh *raw, const path *scratch) {
    const char *chosen = getenv("FLEXY_PYTHON");
    const char *const pythons[] = {chosen && *chosen ? chosen : "python3",
                                   chosen && *chosen ? NULL : "/usr/bin/python3", NULL};
    const path script = path_in(scratch->text, "convert", ".py");
    int status = PROGRAM_MISSING;
    char *said = NULL;
    for (const char *const *python = pythons; *python && status == PROGRAM_MISSING; python++) {
        free(said);
        status = scratch_run(scratch,
                             (const char *[]){*python, script.text, raw->name, scratch->text,
                                              raw->request.wants_field ? "fields" : "mesh", NULL},
                             &said);
    }
    if (status == PROGRAM_MISSING)
        raw_fault(raw, "this format is read through meshio, and no Python that has it was found. "
                       "Install it (`make setup`, or Debian's package python3-meshio), or name the "
                       "Python in FLEXY_PYTHON");
    else if (status != 0 && said && *said)
        raw_fault(raw, "%.*s", (int)strlen(said) - 1, said);
    else if (status != 0)
        raw_fault(raw, "meshio stopped with status %d", status);
    free(said);
    return status == 0;
}

bool read_by_meshio(raw_mesh *raw) {
    path scratch;
    if (!scratch_open(&scratch))
        return false;
    raw->style = BY_TAG;
    size_t size = 0;
    char *bytes = scratch_write(&scratch, "convert.py", convert_py) &&
                          scratch_write(&scratch, "abaqus.py", abaqus_py) && convert(raw, &scratch)
                      ? load_file(path_in(scratch.text, "converted", "").text, &size)
                      : NULL;
    scratch_close(&scratch);
    const bool good = bytes && read_converted(raw, bytes, size);
    free(bytes);
    return good;
}
