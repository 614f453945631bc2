/* The block view. */
#include "cases/input/scene_view.h"

#include "cases/input/blocks.h"

#include <math.h>

/* An axis, such as z or -x, or three numbers. */
static bool read_direction(scene *s, const datum *v, double direction[3]) {
    if (!v)
        return true;
    if (s->problem.body.dim == 2)
        return fault(v->key_at, "'%s' is for 3D bodies: a 2D body is seen from +z", v->key);
    direction[0] = direction[1] = direction[2] = 0;
    if (v->kind == SCALAR) {
        const int word = read_word(v, KEYS("x", "y", "z", "-x", "-y", "-z", "+x", "+y", "+z"));
        if (word >= 0)
            direction[word % 3] = word / 3 == 1 ? -1 : 1;
        return word >= 0;
    }
    if (!require_length(v, 3, 3))
        return false;
    double *component = direction;
    EACH_MEMBER(item, v) {
        if (!read_constant(s->algebra, item, component++))
            return false;
    }
    return direction[0] != 0 || direction[1] != 0 || direction[2] != 0 ||
           fault(v->at, "a direction cannot be zero");
}

bool read_view(scene *s) {
    const datum *block = member(s->root, "view");
    if (is_blank(block))
        return true;
    if (!require_keys(block, "view", KEYS("from", "up", "magnify")))
        return false;
    s->view = document_take(&s->store, 1, sizeof *s->view);
    const datum *from = member(block, "from"), *up = member(block, "up"),
                *magnify = member(block, "magnify");
    double eye[3], upward[3] = {0, 0, 1};
    if (!read_direction(s, from, eye) || !read_direction(s, up, upward) ||
        !read_constant(s->algebra, magnify, &s->view->magnify))
        return false;
    if (magnify && !(s->view->magnify > 0))
        return fault(magnify->at, "'magnify' must be positive, not %g", s->view->magnify);
    if (!from && !up)
        return true;
    for (int i = 0; !from && i < 3; i++)
        eye[i] = project(&(surface){3}, (double[]){i == 0, i == 1, i == 2}).nearness;
    if (!from && fabs(upward[1]) > hypot(upward[0], upward[2]))
        eye[1] = copysign(eye[2], upward[1]), eye[2] = M_SQRT1_2; /* still from above */
    if (camera_from(eye, upward, &s->view->direction))
        return true;
    return up ? fault(up->at, "'up' lies along the line of sight")
              : camera_from(eye, (double[]){0, 1, 0}, &s->view->direction);
}
