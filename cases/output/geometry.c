#include "cases/output/geometry.h"

#include "flexy/internal.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_NODES = (FLEXY_MAX_DEGREE + 1) * (FLEXY_MAX_DEGREE + 1) * (FLEXY_MAX_DEGREE + 1) };

void surface_pose(surface *body, const flexy_model *model, const double *u, double scale) {
    for (size_t node = 0; body->x && node < body->points; node++) {
        const flexy_point point = flexy_node_point(model, node);
        for (size_t i = 0; i < 3; i++)
            body->x[3 * node + i] = point.rest[i] + (u && i < (size_t)body->dim ? scale * *u++ : 0);
    }
}

static size_t index_along(const int shape[3], size_t node, int axis) {
    for (int a = 0; a < axis; a++)
        node /= (size_t)shape[a];
    return node % (size_t)shape[axis];
}

/* Stretches a facet over `step` cells each way. False unless it is the first of those. */
static bool coarsen(const int shape[3], int degree, const size_t step[3], size_t *facet) {
    const size_t p = (size_t)degree, count = (p + 1) * (p + 1);
    for (size_t a = 0, stride = 1; a < 3; stride *= (size_t)shape[a++]) {
        const size_t low = index_along(shape, facet[0], (int)a),
                     left = ((size_t)shape[a] - 1 - low) / p;
        if (index_along(shape, facet[count - 1], (int)a) == low)
            continue;
        if (low / p % step[a] != 0)
            return false;
        const size_t cells = step[a] < left ? step[a] : left;
        for (size_t n = 1; n < count; n++)
            facet[n] += (index_along(shape, facet[n], (int)a) - low) * (cells - 1) * stride;
    }
    return true;
}

/* Counts them, and lists them if there is room. */
static void list_facets(surface *body, const flexy_model *model, int most) {
    const size_t each = (size_t)(body->degree + 1) * (size_t)(body->degree + 1);
    int shape[3];
    flexy_node_count(model, shape);
    size_t step[3], nodes[MOST_NODES];
    for (int a = 0; a < 3; a++)
        step[a] = (size_t)fmax(1, ceil((shape[a] - 1.0) / body->degree / most));
    body->facets = 0;
    for (size_t facet = 0; facet < flexy_facet_count(model); facet++) {
        flexy_facet_nodes(model, facet, nodes);
        if (step[0] * step[1] * step[2] > 1 && !coarsen(shape, body->degree, step, nodes))
            continue;
        for (size_t n = 0; body->facet && n < each; n++)
            body->facet[body->facets * each + n] = nodes[n];
        body->facets++;
    }
}

surface surface_of(const flexy_model *model, int most) {
    const flexy_problem *problem = flexy_model_problem(model);
    const int dim = problem->body.dim, degree = problem->method.degree;
    surface body = {dim, flexy_node_count(model, NULL), .degree = degree,
                    .is_split = flexy_element_nodes(model, 0, NULL, NULL) == (size_t)dim + 1};
    if (most > 0)
        list_facets(&body, model, most);
    body.x = calloc(body.points, 3 * sizeof(double));
    body.facet = calloc(body.facets * (size_t)((degree + 1) * (degree + 1)) + 1, sizeof(size_t));
    if (!body.x || !body.facet)
        surface_free(&body);
    else if (most > 0)
        list_facets(&body, model, most);
    surface_pose(&body, model, NULL, 0);
    return body;
}

void surface_free(surface *body) {
    free(body->x);
    free(body->facet);
    *body = (surface){body->dim};
}

double surface_size(const surface *body) {
    double size = 0;
    for (size_t i = 0; body->x && i < 3; i++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t node = 0; node < body->points; node++) {
            low = fmin(low, body->x[3 * node + i]);
            high = fmax(high, body->x[3 * node + i]);
        }
        size = hypot(size, high - low);
    }
    return size;
}

/* VTK wants a positive volume. */
static void orient_simplex(const surface *rest, size_t *corner) {
    double e[3][3] = {{0}, {0}, {0, 0, 1}}, volume = 0;
    for (int a = 0; a < rest->dim; a++)
        for (size_t i = 0; i < 3; i++)
            e[a][i] = rest->x[3 * corner[a + 1] + i] - rest->x[3 * corner[0] + i];
    for (int i = 0; i < 3; i++)
        volume += e[0][i] *
                  (e[1][(i + 1) % 3] * e[2][(i + 2) % 3] - e[1][(i + 2) % 3] * e[2][(i + 1) % 3]);
    const size_t first = corner[0];
    corner[0] = corner[volume < 0];
    corner[volume < 0] = first;
}

static void cut_element(const surface *rest, bool is_mirrored, const size_t *nodes,
                        size_t *corner) {
    static const size_t along[2][4] = {{0, 1, 1, 0}, {0, 0, 1, 1}};
    const size_t p = (size_t)rest->degree, n = p + 1;
    for (size_t cell = 0; cell < p * p * (rest->dim == 3 ? p : 1); cell++)
        for (size_t c = 0; c < 1U << rest->dim; c++)
            *corner++ = nodes[cell % p + along[is_mirrored][c % 4] +
                              (cell / p % p + along[!is_mirrored][c % 4]) * n +
                              (cell / p / p + c / 4) * n * n];
}

vtk_mesh cells_of(const flexy_model *model, const surface *rest) {
    const size_t elements = flexy_element_count(model), each = (size_t)pow(rest->degree, rest->dim);
    vtk_mesh mesh = {rest->dim, rest->is_split ? rest->dim + 1 : 1 << rest->dim, rest->points,
                     elements * each, rest->x};
    mesh.corner = rest->x ? calloc(mesh.cells, (size_t)mesh.corners * sizeof(size_t)) : NULL;
    for (size_t element = 0; mesh.corner && element < elements; element++) {
        size_t *corner = mesh.corner + element * each * (size_t)mesh.corners, nodes[MOST_NODES];
        flexy_element_nodes(model, element, NULL, rest->is_split ? corner : nodes);
        if (rest->is_split)
            orient_simplex(rest, corner);
        else
            cut_element(rest, flexy_is_left_handed(model), nodes, corner);
    }
    return mesh;
}
