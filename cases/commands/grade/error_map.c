/* Where a file's error lies. */
#include "cases/commands/grade/grade.h"

#include "cases/output/geometry.h"
#include "reports/decimate.h"
#include "reports/picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A face of an element, by three of its corners: the first, and the ends of the face's two axes. */
typedef struct {
    size_t key[4]; /* its corners' nodes, in ascending order */
    const flexy_block *block;
    const size_t *nodes;
    size_t element;
    int corner[3];
} face;

/* Anticlockwise as seen from outside. */
static const char *const FACES[] = {[FLEXY_TRIANGLE] = "012",
                                    [FLEXY_QUADRILATERAL] = "012",
                                    [FLEXY_TETRAHEDRON] = "021013032123",
                                    [FLEXY_HEXAHEDRON] = "042135014263021456"};

/* The fourth corner of a triangle is its first again. */
static size_t face_node(const face *one, int c) {
    const int *k = one->corner;
    const int corner = c < 3                                 ? k[c]
                       : flexy_is_simplex(one->block->shape) ? k[0]
                                                             : k[1] + k[2] - k[0];
    return one->nodes[flexy_shape_corner(one->block->shape, one->block->degree, corner)];
}

static int by_node(const void *a, const void *b) {
    return (*(const size_t *)a > *(const size_t *)b) - (*(const size_t *)a < *(const size_t *)b);
}

static int by_key(const void *a, const void *b) {
    return memcmp(((const face *)a)->key, ((const face *)b)->key, sizeof(size_t[4]));
}

/* Those that only one element has. */
static size_t list_outer_faces(const graded_file *file, face *faces) {
    const flexy_arrays *arrays = &file->mesh->arrays;
    size_t all = 0, element = 0, outer = 0;
    for (const flexy_block *b = arrays->blocks; b < arrays->blocks + arrays->block_count; b++)
        for (size_t e = 0; e < b->count; e++, element++)
            for (const char *k = FACES[b->shape]; *k; k += 3) {
                const int turn = file->is_mirrored[element];
                face *one = &faces[all++];
                *one = (face){{0},
                              b,
                              b->nodes + e * flexy_shape_nodes(b->shape, b->degree),
                              element,
                              {k[0] - '0', k[1 + turn] - '0', k[2 - turn] - '0'}};
                const int corners = flexy_is_simplex(b->shape) ? 3 : 4;
                for (int c = 0; c < corners; c++)
                    one->key[c] = face_node(one, c);
                qsort(one->key, (size_t)corners, sizeof(size_t), by_node);
            }
    qsort(faces, all, sizeof *faces, by_key);
    for (size_t f = 0; f < all; f++) {
        if (f + 1 < all && by_key(&faces[f], &faces[f + 1]) == 0)
            f++;
        else
            faces[outer++] = faces[f];
    }
    return outer;
}

/* At (s, t) on the face. */
static void find_position(const mesh_file *mesh, const face *one, double s, double t, double x[3]) {
    const flexy_shape shape = one->block->shape;
    double corner[3][3] = {{0}}, at[3], weight[FLEXY_MAX_NODES];
    for (int c = 0; c < 3; c++)
        flexy_node_at((flexy_element){shape, 1}, (size_t)one->corner[c], corner[c]);
    for (int a = 0; a < 3; a++)
        at[a] = (1 - s - t) * corner[0][a] + s * corner[1][a] + t * corner[2][a];
    flexy_basis((flexy_element){shape, one->block->degree}, at, weight, NULL);
    const size_t dim = (size_t)mesh->dim, width = flexy_shape_nodes(shape, one->block->degree);
    for (size_t k = 0; k < dim * width; k++)
        x[k % dim] += weight[k / dim] * mesh->arrays.rest[dim * one->nodes[k / dim] + k % dim];
}

/* Its corners are the file's nodes, and its other slots have points of their own. */
static void add_facet(surface *body, const mesh_file *mesh, const face *one) {
    const int d = body->degree;
    const bool is_triangle = body->is_triangle[body->facets] = flexy_is_simplex(one->block->shape);
    size_t *point = body->facet + body->facets++ * surface_slots(body);
    for (int j = 0; j <= d; j++)
        for (int i = 0; i <= d; i++, point++) {
            const bool is_unused = is_triangle && i + j > d, is_corner = i % d == 0 && j % d == 0;
            *point = is_unused   ? face_node(one, 0)
                     : is_corner ? face_node(one, i / d + 2 * (j / d))
                                 : body->points++;
            if (!is_unused && !is_corner)
                find_position(mesh, one, (double)i / d, (double)j / d, body->x + 3 * *point);
        }
}

/* Unused nodes must not stretch the picture, so they are put on a used one. */
static void place_nodes(surface *body, const mesh_file *mesh) {
    const size_t dim = (size_t)mesh->dim, nodes = mesh->arrays.node_count;
    for (size_t k = 0; k < nodes * dim; k++)
        body->x[3 * (k / dim) + k % dim] = mesh->arrays.rest[dim * body->facet[0] + k % dim];
    for (const size_t *point = body->facet;
         point < body->facet + body->facets * surface_slots(body); point++)
        if (*point < nodes)
            memcpy(body->x + 3 * *point, mesh->arrays.rest + dim * *point, dim * sizeof(double));
}

static surface surface_of_faces(const mesh_file *mesh, const face *faces, size_t count) {
    const double steps = mesh->arrays.blocks[0].degree > 1 ? sqrt(8192 / (double)count) : 1;
    surface body = {mesh->dim, mesh->arrays.node_count, .degree = (int)fmax(1, fmin(steps, 6))};
    body.x = calloc(body.points + count * surface_slots(&body), sizeof(double[3]));
    body.facet = calloc(count * surface_slots(&body), sizeof(size_t));
    body.is_triangle = calloc(count, sizeof(bool));
    body.part = calloc(count, sizeof(size_t));
    if (!body.x || !body.facet || !body.is_triangle || !body.part) {
        surface_free(&body);
        return body;
    }
    for (size_t f = 0; f < count; f++)
        add_facet(&body, mesh, &faces[f]);
    place_nodes(&body, mesh);
    return body;
}

static void draw_faces(json_t *panel, surface *body, const graded_file *file, const face *faces) {
    const size_t most = most_facets(MOST_COLOURED_CELLS);
    size_t *old_facet = body->facets > most ? surface_decimate(body, most) : NULL;
    double *value = calloc(body->facets * surface_slots(body) + 1, sizeof *value), peak = 0;
    for (size_t element = 0; element < file->elements; element++)
        peak = fmax(peak, file->element_error[element]);
    for (size_t k = 0; value && k < body->facets * surface_slots(body); k++) {
        const size_t facet = k / surface_slots(body);
        value[k] = file->element_error[faces[old_facet ? old_facet[facet] : facet].element];
    }
    if (body->dim == 3)
        picture_triad(panel, body);
    if (value && body->facets <= most)
        picture_contours(panel, body, value, peak, "Relative error");
    free(value);
    free(old_facet);
}

void draw_errors(json_t *result, const scene *of, const graded_file *file) {
    const mesh_file *mesh = file->mesh;
    face *faces = calloc(file->elements * (mesh->dim == 3 ? 6 : 1), sizeof *faces);
    const size_t count = faces ? list_outer_faces(file, faces) : 0;
    surface body = count ? surface_of_faces(mesh, faces, count) : (surface){0};
    body.view = view_direction(of);
    if (body.x) {
        json_t *figure = figure_new(
            result, "error-map",
            TEXT("The root mean square error in each element of %.300s, over that of the "
                 "whole reference field, on the rest shape.",
                 mesh->name),
            1);
        draw_faces(
            figure_shape(figure, NULL, body.dim == 2 ? "x" : NULL, body.dim == 2 ? "y" : NULL),
            &body, file, faces);
    }
    surface_free(&body);
    free(faces);
}
