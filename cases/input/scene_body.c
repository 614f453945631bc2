/* The blocks body and initial. */
#include "cases/input/blocks.h"

#include <limits.h>
#include <math.h>

bool read_axes(const scene *s, const datum *list, const char *const *words, bool named[3]) {
    if (list->kind == BLOCK)
        return fault(list->at, "a list belongs here, such as [%s]", words[0]);
    for (const datum *item = list->kind == LIST ? list->first : list; item;
         item = list->kind == LIST ? item->next : NULL) {
        const int axis = read_word(item, words);
        if (axis < 0)
            return false;
        if (axis >= 3)
            return fault(item->at,
                         "%s goes by itself: give the other directions a support of their own",
                         words[axis]);
        if (axis >= s->problem.body.dim)
            return fault(item->at, "a 2D body has no direction %s", words[axis]);
        named[axis] = true;
    }
    return true;
}

static bool read_cells(scene *s, const datum *list, int level) {
    flexy_body *body = &s->problem.body;
    if (!require_length(list, (size_t)body->dim, (size_t)body->dim))
        return false;
    int *count = body->cells;
    EACH_MEMBER(item, list) {
        if (!read_whole(s->algebra, item, count))
            return false;
        if (*count < 1)
            return fault(item->at, "there must be at least one cell each way, not %d", *count);
        *count = (int)fmin(ldexp(*count, level), INT_MAX); /* too many for any memory */
        count++;
    }
    return true;
}

typedef struct {
    flexy_field map;
    double scale;
} scaled_map;

static void scaled_position(const flexy_point *point, const void *context, double x[3]) {
    const scaled_map *own = context;
    own->map.function(point, own->map.context, x);
    for (int i = 0; i < 3; i++)
        x[i] *= own->scale;
}

static bool read_box(scene *s, const datum *block, double scale, int halvings) {
    flexy_body *body = &s->problem.body;
    if (!member(block, "map") && !member(block, "cells"))
        return fault(block->key_at, "body needs 'map' and 'cells', or 'mesh'");
    const datum *map = required(block, "body", "map"),
                *cells = map ? required(block, "body", "cells") : NULL;
    if (!cells || !require_length(map, 2, 3))
        return false;
    body->dim = s->algebra->dim = (int)map->count;
    scaled_map *scaled = document_take(&s->store, 1, sizeof *scaled);
    if (!read_vector(s->algebra, map, SEES_BOX, &scaled->map) || !read_cells(s, cells, halvings))
        return false;
    if (!scaled->map.function)
        return fault(map->at, "the map must depend on the box coordinates u and v");
    scaled->scale = scale;
    body->map =
        scale == 1 ? scaled->map : (flexy_field){.function = scaled_position, .context = scaled};
    return true;
}

/* The command line may put a mesh in the place of a scene's box. */
static bool read_shape(scene *s, const datum *block, int level) {
    enum { MOST_REFINEMENTS = 14 };
    const datum *mesh = member(block, "mesh"), *refine = member(block, "refine"),
                *factor = member(block, "scale");
    const datum *box = member(block, "map") ? member(block, "map") : member(block, "cells");
    double scale = 1;
    int refinements = 0;
    if (!read_constant(s->algebra, factor, &scale) || !read_whole(s->algebra, refine, &refinements))
        return false;
    if (!(scale > 0))
        return fault(factor->at, "the scale must be positive, not %g", scale);
    if (refinements < 0 || refinements > MOST_REFINEMENTS)
        return fault(refine->at, "there may be 0 to %d refinements, not %d", MOST_REFINEMENTS,
                     refinements);
    if (mesh && box && box->from >= mesh->from)
        return fault(box->key_at,
                     "give either 'mesh', or 'map' and 'cells'; `refine` makes a mesh finer");
    return mesh ? read_mesh(s, mesh, scale, refinements, level)
                : read_box(s, block, scale, refinements + level);
}

bool read_body(scene *s, int level) {
    flexy_body *body = &s->problem.body;
    const datum *block = required(s->root, "a scene", "body");
    if (!block ||
        !require_keys(block, "body",
                      KEYS("map", "cells", "mesh", "refine", "scale", "plane", "periodic")) ||
        !read_shape(s, block, level))
        return false;
    const datum *plane = member(block, "plane"), *periodic = member(block, "periodic");
    if (plane && body->dim == 3)
        return fault(plane->key_at, "'plane' is for 2D bodies, and this %s",
                     s->mesh ? "mesh is 3D" : "map has three formulas");
    const int kind = plane ? read_word(plane, KEYS("strain", "stress")) : 0;
    body->plane_stress = kind == 1;
    return kind >= 0 &&
           (is_blank(periodic) || read_axes(s, periodic, KEYS("u", "v", "w"), body->periodic));
}

static void constant_position(const flexy_point *point, const void *context, double x[3]) {
    (void)point;
    for (int i = 0; i < 3; i++)
        x[i] = ((const double *)context)[i];
}

bool read_initial(scene *s) {
    const datum *block = member(s->root, "initial");
    flexy_field *start = &s->problem.initial_position;
    if (!require_keys(block, "initial", KEYS("position", "velocity")) ||
        !read_vector(s->algebra, member(block, "position"), SEES_ALL, start) ||
        !read_vector(s->algebra, member(block, "velocity"), SEES_ALL, &s->problem.initial_velocity))
        return false;
    if (member(block, "position") && !start->function) { /* which alone would mean the rest shape */
        start->function = constant_position;
        start->context = start->constant;
    }
    return true;
}
