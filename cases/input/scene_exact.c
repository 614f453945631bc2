/* The block exact. */
#include "cases/input/blocks.h"

bool read_exact(scene *s) {
    const datum *block = member(s->root, "exact");
    return !block || fault(block->key_at, "a scene has no key 'exact'");
}
