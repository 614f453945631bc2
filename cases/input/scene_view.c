/* The block view. */
#include "cases/input/blocks.h"

bool read_view(scene *s) {
    const datum *block = member(s->root, "view");
    return !block || fault(block->key_at, "a scene has no key 'view'");
}
