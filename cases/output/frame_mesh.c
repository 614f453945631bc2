#include "cases/output/frame_mesh.h"

#include "cases/input/mesh/node_order.h"
#include "flexy/internal.h"

#include <stdlib.h>
#include <string.h>

static const size_t UNUSED = (size_t)-1;

static bool is_box(const flexy_model *model) {
    int shape[3];
    flexy_node_count(model, shape);
    return shape[0] > 0;
}

/* The cells into which one element goes. */
typedef struct {
    flexy_element element;
    size_t cells, width;
    int type;
    size_t place[FLEXY_MAX_NODES]; /* of a true cell's points among the element's nodes */
} cell_form;

/* Keeps the last one, if it will serve. */
static void find_form(const flexy_model *model, size_t element, cell_form *form) {
    static const int TYPES[][3] = {
        [FLEXY_TRIANGLE] = {5, 22, 69}, {9, 28, 70}, {10, 24, 71}, {12, 29, 72}};
    const flexy_element kind = flexy_element_kind(model, element);
    if (kind.shape == form->element.shape && kind.degree == form->element.degree)
        return;
    const int degree = is_box(model) ? 1 : kind.degree;
    form->element = kind;
    form->cells = flexy_shape_nodes(kind.shape, kind.degree - degree);
    form->type = TYPES[kind.shape][(degree > 1) + (degree > 2)];
    form->width = cell_places(
        (cell_kind){kind.shape, degree, degree > 2 ? OLD_VTK_ORDER : VTK_ORDER}, form->place);
}

/* VTK wants a positive volume. */
static void orient_simplex(const flexy_model *model, size_t corners, size_t *corner) {
    double e[3][3] = {{0}, {0}, {0, 0, 1}}, volume = 0;
    for (size_t a = 0; a + 1 < corners; a++)
        for (size_t i = 0; i < 3; i++)
            e[a][i] = flexy_node_point(model, corner[a + 1]).rest[i] -
                      flexy_node_point(model, corner[0]).rest[i];
    for (int i = 0; i < 3; i++)
        volume += e[0][i] *
                  (e[1][(i + 1) % 3] * e[2][(i + 2) % 3] - e[1][(i + 2) % 3] * e[2][(i + 1) % 3]);
    const size_t first = corner[0];
    corner[0] = corner[volume < 0];
    corner[volume < 0] = first;
}

static void cut_element(const cell_form *form, bool is_mirrored, const size_t *nodes,
                        size_t *corner) {
    static const size_t along[2][4] = {{0, 1, 1, 0}, {0, 0, 1, 1}};
    const size_t p = (size_t)form->element.degree, n = p + 1;
    for (size_t cell = 0; cell < form->cells; cell++)
        for (size_t c = 0; c < form->width; c++)
            *corner++ = nodes[cell % p + along[is_mirrored][c % 4] +
                              (cell / p % p + along[!is_mirrored][c % 4]) * n +
                              (cell / p / p + c / 4) * n * n];
}

/* Counts the cells and their points, and lists them as nodes if there is room. */
static size_t list_cells(const flexy_model *model, vtk_mesh *grid) {
    cell_form form = {0};
    size_t end = 0, nodes[FLEXY_MAX_NODES];
    grid->cells = 0;
    for (size_t element = 0; element < flexy_element_count(model); element++) {
        find_form(model, element, &form);
        if (grid->point) {
            size_t *point = grid->point + end;
            flexy_element_nodes(model, element, NULL, nodes);
            for (size_t k = 0; k < form.width; k++)
                point[k] = nodes[form.place[k]];
            if (is_box(model) && flexy_is_simplex(form.element.shape))
                orient_simplex(model, form.width, point);
            else if (is_box(model))
                cut_element(&form, flexy_is_left_handed(model), nodes, point);
            for (size_t k = 0; k < form.cells; k++)
                grid->cell[grid->cells + k] = (vtk_cell){form.type, end + (k + 1) * form.width,
                                                         flexy_element_material(model, element)};
        }
        grid->cells += form.cells;
        end += form.cells * form.width;
    }
    return end;
}

/* `latest` has each node's last point. */
static void number_points(frame_mesh *mesh, size_t material, size_t *latest) {
    vtk_mesh *grid = &mesh->grid;
    for (size_t c = 0, k = 0; c < grid->cells; k = grid->cell[c++].end)
        for (; grid->cell[c].material == material && k < grid->cell[c].end; k++) {
            const size_t node = grid->point[k];
            if (latest[node] == UNUSED || mesh->origin[latest[node]].material != material)
                latest[node] = latest[node] == UNUSED ? node : grid->points++;
            mesh->origin[latest[node]] = (struct point_origin){node, material};
            grid->point[k] = latest[node];
        }
}

bool frame_mesh_new(frame_mesh *mesh, const flexy_model *model) {
    const size_t nodes = flexy_node_count(model, NULL), materials = flexy_material_count(model);
    *mesh = (frame_mesh){model, {nodes}};
    const size_t listed = list_cells(model, &mesh->grid);
    mesh->grid.cell = calloc(mesh->grid.cells + 1, sizeof(vtk_cell));
    mesh->grid.point = calloc(listed + 1, sizeof(size_t));
    mesh->origin = calloc(nodes + (materials > 1 ? listed : 0), sizeof *mesh->origin);
    size_t *latest = malloc(nodes * sizeof *latest);
    const bool has_room = mesh->grid.cell && mesh->grid.point && mesh->origin && latest;
    if (has_room) {
        list_cells(model, &mesh->grid);
        memset(latest, 0xFF, nodes * sizeof *latest);
        for (size_t material = 0; material < materials; material++)
            number_points(mesh, material, latest);
    }
    free(latest);
    return has_room;
}

void frame_mesh_free(frame_mesh *mesh) {
    free(mesh->grid.cell);
    free(mesh->grid.point);
    free(mesh->origin);
    *mesh = (frame_mesh){0};
}

/* One of the points of every cell that has that form. */
static void resample_point(const frame_mesh *mesh, const cell_form *form, size_t k, size_t width,
                           const double *given, double *values) {
    double at[3], weight[FLEXY_MAX_NODES];
    flexy_node_at((flexy_element){form->element.shape, form->element.degree}, form->place[k], at);
    flexy_basis(form->element, at, weight, NULL);
    for (const vtk_cell *cell = mesh->grid.cell; cell < mesh->grid.cell + mesh->grid.cells;
         cell++) {
        if (cell->type != form->type)
            continue;
        const size_t *point = mesh->grid.point + cell->end - form->width;
        double sum[9] = {0};
        for (size_t n = 0; n < form->width; n++)
            for (size_t i = 0; weight[form->place[n]] != 0 && i < width; i++)
                sum[i] += weight[form->place[n]] * given[width * point[n] + i];
        memcpy(values + width * point[k], sum, width * sizeof *sum);
    }
}

void frame_mesh_resample(const frame_mesh *mesh, size_t width, double *values, double *space) {
    if (is_box(mesh->model) || flexy_element_kind(mesh->model, 0).degree < 3)
        return;
    memcpy(space, values, mesh->grid.points * width * sizeof *values);
    cell_form form = {0};
    bool is_done[FLEXY_HEXAHEDRON + 1] = {0};
    for (size_t element = 0; element < mesh->grid.cells; element++) {
        const flexy_shape shape = flexy_element_kind(mesh->model, element).shape;
        if (is_done[shape])
            continue;
        is_done[shape] = true;
        find_form(mesh->model, element, &form);
        for (size_t k = cell_corners(shape); k < form.width; k++)
            resample_point(mesh, &form, k, width, space, values);
    }
}
