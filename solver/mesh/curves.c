#include "mesh/curves.h"

/* The cosine of an angle that round-off could not make. */
static const double FLAT = 1 - 1e-8;

vector fx_normal_at(const fx_mesh *mesh, const fx_part *facet, vector at) {
    tensor G;
    fx_point_within(mesh, facet, at.v, &G);
    const vector area = fx_facet_area(mesh, facet, G);
    return vector_scale(1 / vector_norm(area), area);
}

/* A node keeps a normal for each of the first three faces that meet there. */
static bool bends(tensor *faces, vector normal) {
    for (int k = 0; k < 3; k++) {
        const vector known = tensor_row(*faces, k);
        if (vector_dot(known, known) == 0) {
            vector_store(faces->m[k], 3, 0, normal);
            return false;
        }
        if (vector_dot(known, normal) > FX_SHARPEST_CURVE)
            return vector_dot(known, normal) < FLAT;
    }
    return false;
}

const bool *fx_find_bends(const fx_mesh *mesh, const fx_part *facets, size_t count, fx_pool *pool) {
    fx_pool temporary = {0};
    tensor *faces = FX_TAKE(&temporary, mesh->nodes, tensor);
    bool *is_bent = FX_TAKE(pool, mesh->nodes, bool);
    pool->failed |= temporary.failed;
    for (const fx_part *facet = facets; !pool->failed && facet < facets + count; facet++) {
        const fx_part_map map = fx_map_of(facet);
        const vector normal = fx_normal_at(mesh, facet, fx_part_centre(facet));
        const bool is_curved =
            vector_dot(normal, fx_normal_at(mesh, facet,
                                            fx_mapped(&map, (const double[3]){0.11, 0.07}))) < FLAT;
        size_t corners[8];
        for (int c = fx_part_corners(facet, corners); c-- > 0;)
            is_bent[fx_master(mesh, corners[c])] |=
                bends(&faces[fx_master(mesh, corners[c])], normal) || is_curved;
    }
    for (size_t node = 0; mesh->master && !pool->failed && node < mesh->nodes; node++)
        is_bent[node] = is_bent[mesh->master[node]];
    fx_pool_free(&temporary);
    return is_bent;
}

int fx_marked_corners(const fx_part *facet, const bool *marks) {
    size_t corners[8];
    int count = 0;
    for (int c = fx_part_corners(facet, corners); c-- > 0;)
        count += marks[corners[c]];
    return count;
}
