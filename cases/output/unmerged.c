#include "cases/output/unmerged.h"

#include "cases/input/mesh/mesh_file.h"
#include "flexy/internal.h"

void warn_of_unmerged(simulation *run) {
    const mesh_file *mesh = run->scene->mesh;
    const size_t pieces = flexy_piece_count(run->model);
    double at[3];
    const size_t count = mesh && pieces > 1 ? mesh_file_unmerged(mesh, at) : 0;
    if (count > 0)
        flexy_warn(
            run->state, "mesh", 0,
            "the mesh is in %zu pieces that touch but are not joined: %zu nodes lie on others, as "
            "at (%.4g, %.4g%s). If they are one body, merge those nodes: in Gmsh, with Coherence "
            "or BooleanFragments",
            pieces, count, at[0], at[1], mesh->dim == 3 ? TEXT(", %.4g", at[2]) : "");
}
