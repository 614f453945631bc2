#ifndef FX_PLUGIN_MESH_H
#define FX_PLUGIN_MESH_H

#include "model/model.h"

/* Gives a force routine's view of the mesh the model's elements. */
flexy_status fx_list_elements(flexy_model *model, flexy_mesh *view, flexy_error *error);

#endif
