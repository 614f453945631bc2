/* The key `at`. */
#include "cases/input/blocks.h"

flexy_selection *own_selection(scene *s, const flexy_selection **selection) {
    flexy_selection *made = document_take(&s->store, 1, sizeof *made);
    *made = *selection ? **selection : (flexy_selection){sizeof *made};
    *selection = made;
    return made;
}

static bool read_range(scene *s, const datum *v, flexy_range *range) {
    *range = (flexy_range){true};
    if (v->kind != LIST) {
        const bool is_good = read_constant(s->algebra, v, &range->low);
        range->high = range->low;
        return is_good;
    }
    return require_length(v, 2, 2) && read_constant(s->algebra, v->first, &range->low) &&
           read_constant(s->algebra, v->last, &range->high) &&
           (range->low <= range->high ||
            fault(v->at, "a range runs upward: write [%g, %g]", range->high, range->low));
}

/* A box coordinate's one value is pinned, unless a region is named. */
static bool read_coordinate(scene *s, const datum *v, int c, flexy_place *place,
                            const flexy_selection **selection) {
    const int axis = c % 3;
    flexy_range range;
    if (axis >= s->problem.body.dim)
        return fault(v->key_at, "a 2D body has no coordinate %s", v->key);
    if (c >= 3 && s->mesh)
        return fault(
            v->key_at,
            "only a mapped box has the coordinate %s: name a region of the mesh, or give x, y or z",
            v->key);
    if (!read_range(s, v, &range))
        return false;
    if (c >= 3 && v->kind != LIST && !(range.low >= 0 && range.low <= 1))
        return fault(v->at, "%s = %g is outside the body: box coordinates run from 0 to 1", v->key,
                     range.low);
    if (c >= 3 && v->kind != LIST && !(*selection && (*selection)->region)) {
        place->pinned[axis] = true;
        place->at[axis] = range.low;
    } else {
        flexy_selection *own = own_selection(s, selection);
        (c < 3 ? own->rest : own->box)[axis] = range;
    }
    return true;
}

static bool read_region(scene *s, const datum *name, const flexy_selection **selection) {
    if (name->kind != SCALAR || is_blank(name))
        return fault(name->at, "a place is one region, such as `root`, or coordinates, such as {x: "
                               "0}; for several, write an item for each");
    own_selection(s, selection)->region = name->text;
    return true;
}

static bool read_where(scene *s, const datum *formula, const flexy_selection **selection) {
    flexy_field *where = &own_selection(s, selection)->where;
    return read_scalar(s->algebra, formula, SEES_BOX | SEES_REST | NEARLY_EQUAL, where) &&
           (where->function || where->constant[0] != 0 ||
            fault(formula->at,
                  "this formula holds nowhere: write a condition such as `x^2 + y^2 < 1`"));
}

bool read_place(scene *s, const datum *at, flexy_place *place, const flexy_selection **selection) {
    static const char *const keys[] = {"x", "y", "z", "u", "v", "w", "region", "where", NULL};
    *selection = NULL;
    if (!at)
        return true;
    if (is_blank(at) || (at->kind == BLOCK && at->count == 0 && s->mesh))
        return fault(at->key_at, "'at' needs a region, or coordinates such as %s",
                     s->mesh ? "{x: 0}" : "{u: 0}");
    if (at->kind != BLOCK)
        return read_region(s, at, selection);
    const datum *region = member(at, "region"), *where = member(at, "where");
    if (!require_keys(at, "'at'", keys) || (region && !read_region(s, region, selection)) ||
        (where && !read_where(s, where, selection)))
        return false;
    for (int c = 0; c < 6; c++)
        if (member(at, keys[c]) && !read_coordinate(s, member(at, keys[c]), c, place, selection))
            return false;
    return true;
}
