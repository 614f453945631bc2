#include "cases/output/geometry.h"

#include "flexy/element.h"
#include "flexy/internal.h"
#include "reports/decimate.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_FACET_NODES = (FLEXY_MAX_DEGREE + 1) * (FLEXY_MAX_DEGREE + 1) };

/* The model's facets, behind the surface's. */
struct surface_source {
    size_t nodes;
    int degree;
    size_t width, *node; /* room for `width` a facet */
    size_t *material;
    /* For a quadrilateral and a triangle, each slot's weights on the nodes. NULL where the slots
     * hold nodes. */
    double (*weight)[2][MOST_FACET_NODES];
};

static bool is_triangle(const surface *body, size_t facet) {
    return facet_sides(body, facet) == 3;
}

/* Of values that lie `stride` apart. */
static double interpolated(const surface *body, size_t facet, size_t slot, const double *nodal,
                           size_t stride) {
    const struct surface_source *source = body->source;
    const size_t point = body->facet[facet * surface_slots(body) + slot];
    if (point < source->nodes)
        return nodal[stride * point];
    const double *weight = source->weight[slot][is_triangle(body, facet)];
    double sum = 0;
    for (size_t n = 0; n < source->width; n++)
        sum += weight[n] * nodal[stride * source->node[facet * source->width + n]];
    return sum;
}

void surface_pose(surface *body, const flexy_model *model, const double *u, double scale) {
    if (!body->x)
        return;
    const size_t nodes = body->source->nodes, slots = surface_slots(body);
    for (size_t node = 0; node < nodes; node++) {
        const flexy_point point = flexy_node_point(model, node);
        for (size_t i = 0; i < 3; i++)
            body->x[3 * node + i] = point.rest[i] + (u && i < (size_t)body->dim ? scale * *u++ : 0);
    }
    for (size_t k = 0; k < body->points - nodes; k++)
        for (size_t i = 0; i < 3; i++)
            body->x[3 * (nodes + k) + i] = interpolated(body, k / slots, k % slots, body->x + i, 3);
}

void surface_sample(const surface *body, size_t material, const double *nodal, double *value) {
    const size_t slots = surface_slots(body);
    for (size_t facet = 0; facet < body->facets; facet++) {
        if (body->source->material[facet] != material)
            continue;
        double *own = value + facet * slots, known = NAN;
        for (size_t slot = 0; slot < slots; slot++)
            known = fmax(known, own[slot] = interpolated(body, facet, slot, nodal, 1));
        /* A merged facet's corner may have moved into another material. */
        for (size_t slot = 0; slot < slots; slot++)
            own[slot] = isnan(own[slot]) ? known : own[slot];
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

/* The cells of a mapped box that go into one facet, each way. False if that is one. Several
 * materials would be mixed. */
static bool find_steps(const flexy_model *model, int most, int shape[3], size_t step[3]) {
    const int degree = flexy_model_problem(model)->method.degree;
    flexy_node_count(model, shape);
    for (int a = 0; a < 3; a++)
        step[a] = (size_t)fmax(1, ceil((shape[a] - 1.0) / degree / most));
    return flexy_material_count(model) == 1 && step[0] * step[1] * step[2] > 1;
}

static void add_facet(surface *body, const size_t *nodes, size_t count, size_t material) {
    struct surface_source *source = body->source;
    for (size_t n = 0; n < source->width; n++)
        source->node[body->facets * source->width + n] = nodes[n < count ? n : 0];
    body->is_triangle[body->facets] = count < source->width;
    body->part[body->facets] = source->material[body->facets] = material;
    body->facets++;
}

static bool list_facets(surface *body, const flexy_model *model, int most) {
    struct surface_source *source = body->source;
    int shape[3];
    size_t step[3], nodes[MOST_FACET_NODES];
    const bool is_thinned = find_steps(model, most, shape, step);
    /* `simplex` cuts each of a box's facets in two. */
    const bool is_split = shape[0] > 0 && flexy_is_simplex(flexy_element_kind(model, 0).shape);
    const size_t facets = flexy_facet_count(model), room = facets << is_split;
    source->node = calloc(room, source->width * sizeof(size_t));
    source->material = calloc(room, sizeof(size_t));
    body->part = calloc(room, sizeof(size_t));
    body->is_triangle = calloc(room, sizeof(bool));
    if (!source->node || !source->material || !body->part || !body->is_triangle)
        return false;
    for (size_t facet = 0; facet < facets; facet++) {
        const size_t count = flexy_facet_nodes(model, facet, nodes),
                     material = flexy_element_material(model, flexy_facet_element(model, facet));
        if (is_thinned && !coarsen(shape, source->degree, step, nodes))
            continue;
        if (!is_split)
            add_facet(body, nodes, count, material);
        for (size_t half = 0; is_split && half < 2; half++)
            add_facet(body, (size_t[]){nodes[0], nodes[half ? 3 : 1], nodes[3 - half]}, 3,
                      material);
    }
    return true;
}

static void find_weights(const surface *body) {
    const int d = body->degree;
    for (int j = 0; j <= d; j++)
        for (int i = 0; i <= d; i++)
            for (int k = 0; k < (body->source->degree <= FLEXY_MAX_SIMPLEX_DEGREE ? 2 : 1); k++)
                flexy_basis((flexy_element){k ? FLEXY_TRIANGLE : FLEXY_QUADRILATERAL,
                                            body->source->degree, FLEXY_LOBATTO},
                            (double[]){(double)i / d, (double)j / d, 0},
                            body->source->weight[j * (d + 1) + i][k], NULL);
}

/* A slot has the nearest node, or else a point of its own. One that a triangle lacks has its first
 * corner. */
static void fill_slots(surface *body) {
    const struct surface_source *source = body->source;
    const int d = body->degree, p = source->degree;
    for (size_t k = 0; k < body->facets * surface_slots(body); k++) {
        const size_t facet = k / surface_slots(body);
        const int slot = (int)(k % surface_slots(body));
        const bool is_used = !is_triangle(body, facet) || slot % (d + 1) + slot / (d + 1) <= d;
        const int i = is_used ? slot % (d + 1) : 0, j = is_used ? slot / (d + 1) : 0;
        const flexy_shape shape = is_triangle(body, facet) ? FLEXY_TRIANGLE : FLEXY_QUADRILATERAL;
        body->facet[k] =
            source->weight && (i % d != 0 || j % d != 0)
                ? source->nodes + k
                : source->node[facet * source->width +
                               flexy_indexed_node(shape, p, (int[]){i * p / d, j * p / d, 0})];
    }
}

/* As many steps along each side as the page can show, and its curves need. */
static bool place_points(surface *body, const flexy_model *model, int most) {
    struct surface_source *source = body->source;
    int shape[3];
    size_t step[3];
    const bool takes_nodes = source->degree == 1 || find_steps(model, most, shape, step);
    const double tiles = 2.0 * most * most + (body->dim == 2 ? 1024 : 2048);
    const int wanted = takes_nodes ? source->degree : source->degree > 4 ? MOST_SURFACE_DEGREE : 8;
    const int least = !takes_nodes && body->facets <= most_facets(MOST_LINED_CELLS) ? 2 : 1;
    body->degree = (int)fmax(least, fmin(wanted, sqrt(tiles / (double)body->facets)));
    if (!takes_nodes && body->degree > 1) {
        if (!(source->weight = calloc(surface_slots(body), sizeof *source->weight)))
            return false;
        find_weights(body);
        body->points += body->facets * surface_slots(body);
    }
    if (!(body->facet = calloc(body->facets * surface_slots(body) + 1, sizeof(size_t))))
        return false;
    fill_slots(body);
    return true;
}

static bool merge_facets(surface *body, int most) {
    size_t *old_facet = surface_decimate(body, most_facets(most));
    if (!old_facet)
        return false;
    for (size_t facet = 0; facet < body->facets; facet++)
        old_facet[facet] = body->source->material[old_facet[facet]];
    free(body->source->material);
    body->source->material = old_facet;
    return true;
}

surface surface_of(const flexy_model *model, int most) {
    const flexy_problem *problem = flexy_model_problem(model);
    const int degree = problem->method.degree;
    surface body = {problem->body.dim, flexy_node_count(model, NULL), .degree = 1,
                    .source = malloc(sizeof *body.source)};
    if (body.source)
        *body.source = (struct surface_source){body.points, degree,
                                               (size_t)(degree + 1) * (size_t)(degree + 1)};
    bool good =
        body.source &&
        (most == 0 || (list_facets(&body, model, most) && place_points(&body, model, most))) &&
        (body.x = calloc(body.points, sizeof(double[3])));
    if (good)
        surface_pose(&body, model, NULL, 0);
    int shape[3];
    flexy_node_count(model, shape);
    if (good && body.facets > most_facets(most) &&
        (shape[0] == 0 || flexy_material_count(model) > 1))
        good = merge_facets(&body, most);
    if (!good)
        surface_free(&body);
    return body;
}

surface surface_in_view(const scene *of, const flexy_model *model, int most) {
    surface body = surface_of(model, most);
    body.view = view_direction(of);
    return body;
}

void surface_free(surface *body) {
    if (body->source) {
        free(body->source->node);
        free(body->source->material);
        free(body->source->weight);
    }
    free(body->source);
    free(body->x);
    free(body->facet);
    free(body->is_triangle);
    free(body->part);
    *body = (surface){body->dim};
}

double surface_size(const surface *body) {
    double size = 0;
    for (size_t i = 0; body->x && i < 3; i++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t point = 0; point < body->points; point++) {
            low = fmin(low, body->x[3 * point + i]);
            high = fmax(high, body->x[3 * point + i]);
        }
        size = hypot(size, high - low);
    }
    return size;
}
