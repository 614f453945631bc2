#include "mesh/box.h"

#include "base/fail.h"
#include "mesh/location.h"
#include "mesh/nodal_rule.h"

/* Elements are numbered with the longest axis slowest, so that neighbours' numbers are close. */
static fx_lattice make_lattice(fx_pool *pool, const flexy_body *body, int degree) {
    const fx_rule line = fx_lobatto(degree + 1);
    fx_lattice lattice = {degree, {{1, 1, 1}}, {{1, 1, 1}}, .stride = {1, 1, 1}};
    int *cells = lattice.cells.i;
    for (int a = 0; a < body->dim; a++) {
        cells[a] = body->cells[a];
        lattice.shape.i[a] = cells[a] * degree + 1;
        lattice.periodic[a] = body->periodic[a];
    }
    for (int a = 0; a < 3; a++) {
        lattice.coordinate[a] = FX_TAKE(pool, (size_t)lattice.shape.i[a], double);
        for (int node = 0; lattice.coordinate[a] && node < lattice.shape.i[a]; node++) {
            const int cell = node / degree;
            lattice.coordinate[a][node] = (cell + line.point[node % degree]) / cells[a];
        }
        for (int b = 0; b < 3; b++)
            if (cells[b] < cells[a] || (cells[b] == cells[a] && b < a))
                lattice.stride[a] *= (size_t)cells[b];
    }
    return lattice;
}

static void connect_cells(const fx_mesh *mesh) {
    const fx_lattice *lattice = mesh->lattice;
    const fx_block *block = mesh->blocks;
    FX_EACH_INDEX(cell, FX_ORIGIN, lattice->cells) {
        const size_t element = fx_cell_element(lattice, cell);
        const size_t first = fx_index_flat(cell, lattice->shape) * (size_t)lattice->degree;
        size_t n = 0;
        FX_EACH_INDEX(local, FX_ORIGIN, block->local) {
            *fx_block_entry(block, element, n++) =
                (int)(first + fx_index_flat(local, lattice->shape)) * mesh->dim;
        }
        for (int face = 0; face < 2 * mesh->dim; face++)
            if (cell.i[face / 2] == (face % 2 ? lattice->cells.i[face / 2] - 1 : 0))
                block->outer[element] |= (unsigned char)(1 << face);
    }
}

static flexy_status find_period(fx_mesh *mesh, int a, flexy_error *error) {
    fx_index face = mesh->lattice->shape;
    face.i[a] = 1;
    FX_EACH_INDEX(at, FX_ORIGIN, face) {
        fx_index image = at;
        image.i[a] = mesh->lattice->shape.i[a] - 1;
        const vector shift = vector_sub(fx_lattice_rest(mesh, image), fx_lattice_rest(mesh, at));
        if (fx_index_flat(at, face) == 0)
            mesh->period[a] = shift;
        if (vector_norm(vector_sub(shift, mesh->period[a])) > 1e-9 * mesh->size)
            return FX_INVALID(error, "body.periodic",
                              "the faces %c = 0 and %c = 1 must coincide, or differ by a shift",
                              "uvw"[a], "uvw"[a]);
    }
    return FLEXY_OK;
}

static flexy_status tie_seams(fx_mesh *mesh, fx_pool *pool, flexy_error *error) {
    const fx_lattice *lattice = mesh->lattice;
    if (!lattice->periodic[0] && !lattice->periodic[1] && !lattice->periodic[2])
        return FLEXY_OK;
    for (int a = 0; a < 3; a++)
        if (lattice->periodic[a])
            FX_TRY(find_period(mesh, a, error));
    mesh->master = FX_TAKE(pool, mesh->nodes, size_t);
    if (!mesh->master)
        return FX_NO_MEMORY(error, "the periodic ties");
    FX_EACH_INDEX(at, FX_ORIGIN, lattice->shape) {
        fx_index first = at;
        for (int a = 0; a < 3; a++)
            if (lattice->periodic[a] && at.i[a] == lattice->shape.i[a] - 1)
                first.i[a] = 0;
        mesh->master[fx_lattice_node(mesh, at)] = fx_lattice_node(mesh, first);
    }
    return FLEXY_OK;
}

/* Each simplex is a path from a cell's first corner to its last, one step along each axis. The dim!
 * orders of those steps fill the cell, and meet their neighbours face to face (Kuhn's
 * triangulation). They are listed by their centres along u. */
static const int PATHS[6][3] = {{1, 2, 0}, {2, 1, 0}, {1, 0, 2}, {2, 0, 1}, {0, 1, 2}, {0, 2, 1}};
static const int PLANE_PATHS[2][3] = {{1, 0, 2}, {0, 1, 2}};

static flexy_status add_simplex(const fx_mesh *mesh, fx_index cell, const int *path, size_t number,
                                flexy_error *error) {
    tensor steps = IDENTITY; /* row a is the step along axis a */
    fx_index corner = cell;
    for (int n = 0;; n++) {
        *fx_block_entry(mesh->simplices, number, (size_t)n) =
            (int)fx_lattice_node(mesh, corner) * mesh->dim;
        if (n == 3 || n == mesh->dim)
            break;
        const vector from = fx_lattice_rest(mesh, corner);
        corner.i[path[n]]++;
        vector_store(steps.m[path[n]], 3, 0, vector_sub(fx_lattice_rest(mesh, corner), from));
    }
    const tensor G = tensor_transpose(steps);
    return fx_is_unfolded(mesh, G)
               ? FLEXY_OK
               : fx_refuse_fold(mesh, 0, G, fx_node_point(mesh, fx_lattice_node(mesh, cell), 0),
                                error);
}

static flexy_status split_cells(const fx_mesh *mesh, fx_pool *pool, flexy_error *error) {
    const size_t each = mesh->dim == 2 ? 2 : 6;
    *mesh->simplices = fx_block_make(pool, mesh->dim == 2 ? FLEXY_TRIANGLE : FLEXY_TETRAHEDRON, 1,
                                     each * mesh->elements);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the simplices");
    size_t number = 0;
    FX_EACH_INDEX(cell, FX_ORIGIN, mesh->lattice->cells) {
        for (size_t k = 0; k < each; k++)
            FX_TRY(add_simplex(mesh, cell, (each == 2 ? PLANE_PATHS : PATHS)[k], number++, error));
    }
    return FLEXY_OK;
}

flexy_status fx_box_mesh(fx_mesh *mesh, fx_pool *pool, const flexy_body *body, int degree,
                         fx_differencing differencing, bool splits, flexy_error *error) {
    fx_lattice *lattice = FX_TAKE(pool, 1, fx_lattice);
    if (!lattice)
        return FX_NO_MEMORY(error, "the grid");
    *lattice = make_lattice(pool, body, degree);
    lattice->differencing = differencing;
    *mesh = fx_mesh_make(pool, body->dim, fx_index_count(lattice->shape), 1, 1);
    mesh->lattice = lattice;
    mesh->elements = fx_index_count(lattice->cells);
    mesh->simplices = splits ? FX_TAKE(pool, 1, fx_block) : NULL;
    const fx_block cells = fx_block_make(
        pool, body->dim == 2 ? FLEXY_QUADRILATERAL : FLEXY_HEXAHEDRON, degree, mesh->elements);
    if (pool->failed)
        return FX_NO_MEMORY(error, "the grid");
    mesh->blocks[0] = cells;
    mesh->pieces[0].end = mesh->nodes;
    connect_cells(mesh);
    for (size_t node = 0; node < mesh->nodes; node++) {
        const flexy_point point = fx_node_point(mesh, node, 0);
        vector_store(mesh->rest, mesh->dim, node, fx_field_at(&body->map, &point));
    }
    FX_TRY(fx_mesh_bound(mesh, error));
    FX_TRY(tie_seams(mesh, pool, error));
    FX_TRY(fx_mesh_finish(mesh, pool, error));
    FX_TRY(fx_find_volumes(mesh, error));
    return splits ? split_cells(mesh, pool, error) : FLEXY_OK;
}
