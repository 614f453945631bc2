/* Whether a file's mesh is of the scene's body, and if not, why. */
#include "cases/commands/grade/grade.h"
#include "cases/input/mesh/node_order.h"
#include "cases/output/geometry.h"
#include "reports/outline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* As a share of the body's size. Files often hold six digits, or single precision. */
static const double ROUNDING = 2e-5;

/* A boundary is curved if two of its normals differ, but by less than 35 degrees. */
typedef struct {
    double each[256][3], measure;
    size_t count;
    bool is_curved;
} normals;

static void add_normal(normals *seen, const double scaled[3]) {
    const double measure = hypot(hypot(scaled[0], scaled[1]), scaled[2]);
    seen->measure += measure;
    double nearest = -1;
    for (size_t k = 0; !seen->is_curved && k < seen->count; k++) {
        const double *n = seen->each[k];
        nearest = fmax(nearest, (n[0] * scaled[0] + n[1] * scaled[1] + n[2] * scaled[2]) / measure);
    }
    if (seen->is_curved || !(measure > 0) || nearest > 1 - 1e-9)
        return;
    seen->is_curved = nearest > 0.82;
    for (int i = 0; i < 3; i++)
        seen->each[seen->count][i] = scaled[i] / measure;
    seen->count++; /* fewer than 60 directions can all be that far apart */
}

static double curved_boundary(surface *body) {
    normals seen = {0};
    body->view = (camera){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t facet = 0; body->dim == 3 && facet < body->facets; facet++)
        for (int t = 0; t < facet_tile_count(body, facet); t++) {
            const polygon tile = facet_tile(body, facet, t, NULL);
            double normal[3];
            tile_normal(&tile, normal);
            add_normal(&seen, normal);
        }
    size_t count = 0;
    facet_side *sides = body->dim == 2 ? surface_sides(body, &count) : NULL;
    for (size_t s = 0; s < count; s++)
        for (int k = 0; sides[s].is_edge && k < body->degree; k++) {
            const page_point from = on_page(body, side_point(body, &sides[s], k)),
                             to = on_page(body, side_point(body, &sides[s], k + 1));
            add_normal(&seen, (double[]){sides[s].step * (to.y - from.y),
                                         sides[s].step * (from.x - to.x), 0});
        }
    free(sides);
    return seen.is_curved ? seen.measure : 0;
}

flexy_status true_body_open(true_body *body, const scene *of) {
    flexy_problem problem = flexy_problem_defaults();
    problem.body = of->problem.body;
    const int dim = problem.body.dim, *cells = problem.body.cells;
    const double count = (double)cells[0] * cells[1] * (dim == 3 ? cells[2] : 1);
    problem.method.degree =
        of->mesh       ? (int)fmin(of->mesh->arrays.blocks[0].degree, FLEXY_MAX_SIMPLEX_DEGREE)
        : count > 4096 ? 2
        : count > 64   ? 4
                       : FLEXY_MAX_DEGREE;
    *body = (true_body){.dim = dim,
                        .low = {INFINITY, INFINITY, INFINITY},
                        .high = {-INFINITY, -INFINITY, -INFINITY}};
    flexy_error error;
    const flexy_status status = flexy_model_new(&problem, &body->model, &error);
    if (status != FLEXY_OK) {
        scene_blame(of, &error);
        return status;
    }
    surface shape = surface_of(body->model, MOST_COLOURED_CELLS);
    if (!shape.x || !(body->locator = flexy_locator_new(body->model))) {
        surface_free(&shape);
        complain("not enough memory for the scene's body");
        return FLEXY_NO_MEMORY;
    }
    for (size_t k = 0; k < 3 * shape.points; k++) {
        body->low[k % 3] = fmin(body->low[k % 3], shape.x[k]);
        body->high[k % 3] = fmax(body->high[k % 3], shape.x[k]);
    }
    body->size = surface_size(&shape);
    body->curved_boundary = curved_boundary(&shape);
    surface_free(&shape);
    return FLEXY_OK;
}

void true_body_close(true_body *body) {
    flexy_locator_free(body->locator);
    flexy_model_free(body->model);
}

/* Where the corners of a file's elements lie. */
typedef struct {
    double low[3], high[3], size;
    double distance, farthest[3]; /* of the one that is farthest outside the body */
} corners;

static void add_corner(corners *all, const true_body *body, const double *x) {
    double X[3] = {0}, at[3];
    for (int i = 0; i < body->dim; i++) {
        all->low[i] = fmin(all->low[i], X[i] = x[i]);
        all->high[i] = fmax(all->high[i], x[i]);
    }
    size_t element;
    const double distance =
        isfinite(all->distance) ? flexy_locate(body->locator, X, &element, at) : 0;
    if (distance > all->distance) {
        all->distance = distance;
        memcpy(all->farthest, X, sizeof X);
    }
}

static corners corners_of(const mesh_file *mesh, const true_body *body) {
    corners all = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    const flexy_arrays *arrays = &mesh->arrays;
    bool *is_seen = calloc(arrays->node_count, sizeof *is_seen);
    for (const flexy_block *b = arrays->blocks; b < arrays->blocks + arrays->block_count; b++) {
        const size_t width = flexy_shape_nodes(b->shape, b->degree);
        for (int c = 0; c < (int)cell_corners(b->shape); c++)
            for (size_t k = flexy_shape_corner(b->shape, b->degree, c); k < b->count * width;
                 k += width) {
                if (!is_seen || !is_seen[b->nodes[k]])
                    add_corner(&all, body, arrays->rest + (size_t)mesh->dim * b->nodes[k]);
                if (is_seen)
                    is_seen[b->nodes[k]] = true;
            }
    }
    free(is_seen);
    for (int i = 0; i < body->dim; i++)
        all.size = hypot(all.size, all.high[i] - all.low[i]);
    return all;
}

static phrase extent_text(int dim, const double *low, const double *high) {
    phrase text = {""};
    for (int i = 0; i < dim; i++)
        text = phrase_of("%s%s[%.5g, %.5g]", text.text, i ? " × " : "", low[i], high[i]);
    return text;
}

/* The ratio of its size to the body's, if it is that body's box in other units; otherwise 0. */
static double other_units(const corners *all, const true_body *body) {
    const double ratio = all->size / body->size;
    bool is_similar = fabs(log(ratio)) > log(2.2);
    for (int i = 0; i < body->dim; i++)
        is_similar &= fabs((all->high[i] - all->low[i]) / ratio - (body->high[i] - body->low[i])) <
                      0.1 * body->size;
    return is_similar ? ratio : 0;
}

typedef struct {
    phrase fault; /* empty if it fits */
    /* As shares of the body: how far it lies outside, plus how far its volume or its box differs.
     */
    double by_volume, by_box;
} fit;

/* Straight sides may cut across the body's curves, by the segments of arcs of about a radian. */
static fit fit_of(graded_file *file, const true_body *body) {
    const size_t tangled = graded_measure(file);
    const corners all = corners_of(file->mesh, body);
    const double volume = flexy_rest_volume(body->model), ratio = other_units(&all, body),
                 side = fmin(2 * file->h, body->size / 4), gap = fabs(file->volume - volume),
                 reach = (body->curved_boundary > 0 ? 5e-3 : ROUNDING) * body->size,
                 leeway =
                     fmin(body->curved_boundary * side / 12, volume / 5) + 10 * ROUNDING * volume;
    const char *name = file->mesh->name, *measure = body->dim == 2 ? "area" : "volume";
    const phrase extents =
        phrase_of("It spans %s, and the body %s", extent_text(body->dim, all.low, all.high).text,
                  extent_text(body->dim, body->low, body->high).text);
    double short_by = 0;
    for (int i = 0; i < body->dim; i++)
        short_by = fmax(short_by, fmax(all.low[i] - body->low[i], body->high[i] - all.high[i]));
    fit found = {.by_volume = gap / volume + all.distance / body->size,
                 .by_box = (short_by + all.distance) / body->size};
    if (ratio > 0)
        found.fault = phrase_of("%s: the mesh is %.4g times the size of the scene's body, so it "
                                "seems to be in other units. %s",
                                name, ratio, extents.text);
    else if (all.distance > reach)
        found.fault =
            phrase_of("%s: the mesh does not fit the scene's body: its node at (%.5g, %.5g%s) lies "
                      "outside. %s",
                      name, all.farthest[0], all.farthest[1],
                      body->dim == 3 ? TEXT(", %.5g", all.farthest[2]) : "", extents.text);
    else if (tangled < file->elements)
        found.fault = phrase_of("%s is flat or tangled", mesh_file_place(file->mesh, tangled).text);
    else if (gap > leeway || short_by > reach + (body->curved_boundary > 0 ? side / 4 : 0))
        found.fault = phrase_of("%s: the mesh does not fill the scene's body%s: its %s is %.5g, "
                                "and the body's %.5g. %s",
                                name, file->volume > volume ? " just once" : "", measure,
                                file->volume, volume, extents.text);
    return found;
}

bool require_fit(graded_file *file, const true_body *body, bool is_deformed) {
    const mesh_file *mesh = file->mesh;
    if (mesh->dim != body->dim)
        return complain("%s: the mesh is in %dD, and the scene's body in %dD", mesh->name,
                        mesh->dim, body->dim);
    const size_t bytes = mesh->arrays.node_count * (size_t)mesh->dim * sizeof(double);
    double *given = malloc(bytes);
    if (!given)
        return complain("not enough memory to grade %s", mesh->name);
    /* The other reading is tried too, since a small motion would fit the body either way. */
    memcpy(given, mesh->arrays.rest, bytes);
    graded_move(file, is_deformed ? 0 : -1);
    const fit other = fit_of(file, body);
    memcpy((double *)mesh->arrays.rest, given, bytes);
    free(given);
    graded_move(file, is_deformed ? -1 : 0);
    const fit chosen = fit_of(file, body);
    if (!*other.fault.text &&
        (*chosen.fault.text || chosen.by_volume > 100 * other.by_volume + ROUNDING ||
         chosen.by_box > 100 * other.by_box + ROUNDING))
        return complain(
            is_deformed
                ? "%s: its points are at rest already, so leave out --deformed"
                : "%s: its points are not at rest, but moved by the displacement: add --deformed",
            mesh->name);
    return !*chosen.fault.text || complain("%s", chosen.fault.text);
}
