#ifndef FX_MESH_MATERIALS_H
#define FX_MESH_MATERIALS_H

#include "mesh/mesh.h"

enum { FX_MOST_MATERIALS = 1000 };

/* A material whose selection does not follow the cells' sides. */
typedef struct {
    size_t material, element; /* the second is one that it cuts */
    double share;             /* of its volume, that is on the wrong side of its edge */
} fx_stair;

/* Gives each element the last material that selects its centre, and finds the worst stair. */
flexy_status fx_assign_materials(fx_mesh *mesh, fx_pool *pool, const flexy_material *materials,
                                 size_t count, fx_stair *stair, flexy_error *error);

#endif
