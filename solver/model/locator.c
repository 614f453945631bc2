/* Finds many points, through a grid of cubes that each list the elements which may reach into them.
 */
#include "model/model.h"

#include <stdlib.h>

struct flexy_locator {
    const fx_mesh *mesh;
    fx_pool pool;
    double per_length;
    fx_index cubes;
    fx_adjacency elements; /* of each cube */
};

static fx_index cube_at(const flexy_locator *grid, vector X) {
    fx_index cube;
    for (int a = 0; a < 3; a++)
        cube.i[a] = (int)fmin(fmax((X.v[a] - grid->mesh->low.v[a]) * grid->per_length, 0),
                              grid->cubes.i[a] - 1);
    return cube;
}

/* Counts them; or, if there is room, lists them from each list's end. */
static void list_elements(const flexy_locator *grid) {
    for (size_t number = 0; number < grid->mesh->elements; number++) {
        const fx_part element = fx_element_part(grid->mesh, number);
        vector low, high;
        fx_part_bounds(grid->mesh, &element, &low, &high);
        const fx_index first = cube_at(grid, low),
                       end = fx_index_add(cube_at(grid, high), (fx_index){{1, 1, 1}});
        FX_EACH_INDEX(cube, first, end) {
            size_t *start = &grid->elements.start[fx_index_flat(cube, grid->cubes)];
            if (grid->elements.item)
                grid->elements.item[--*start] = (int)number;
            else
                ++*start;
        }
    }
}

flexy_locator *flexy_locator_new(const flexy_model *model) {
    const fx_mesh *mesh = &model->discrete.mesh;
    flexy_locator *grid = malloc(sizeof *grid);
    if (!grid)
        return NULL;
    *grid = (flexy_locator){mesh, .per_length = 1 / mesh->size, {{1, 1, 1}}};
    while (4 * fx_index_count(grid->cubes) < mesh->elements) {
        grid->per_length *= 1.1;
        for (int a = 0; a < 3; a++)
            grid->cubes.i[a] = 1 + (int)((mesh->high.v[a] - mesh->low.v[a]) * grid->per_length);
    }
    const size_t cubes = fx_index_count(grid->cubes);
    size_t *start = grid->elements.start = FX_TAKE(&grid->pool, cubes + 1, size_t);
    if (start) {
        list_elements(grid);
        for (size_t cube = 0; cube < cubes; cube++)
            start[cube + 1] += start[cube];
        grid->elements.item = FX_TAKE(&grid->pool, start[cubes], int);
    }
    if (grid->pool.failed) {
        flexy_locator_free(grid);
        return NULL;
    }
    list_elements(grid);
    return grid;
}

void flexy_locator_free(flexy_locator *locator) {
    if (locator)
        fx_pool_free(&locator->pool);
    free(locator);
}

double flexy_locate(const flexy_locator *locator, const double x[3], size_t *element,
                    double at[3]) {
    const fx_mesh *mesh = locator->mesh;
    const vector X = vector_at(x, mesh->dim, 0);
    const size_t *start =
        &locator->elements.start[fx_index_flat(cube_at(locator, X), locator->cubes)];
    double least = INFINITY;
    for (size_t k = start[0]; k < start[1] && least > 1e-12 * mesh->size; k++) {
        const fx_part whole = fx_element_part(mesh, (size_t)locator->elements.item[k]);
        double own[3];
        const double distance =
            fx_is_near(mesh, &whole, X, 0) ? fx_nearest(mesh, &whole, X, own) : INFINITY;
        if (distance < least) {
            least = distance;
            *element = fx_element_number(&whole);
            memcpy(at, own, sizeof own);
        }
    }
    return least;
}
