/* What a mesh file holds, in numbers that do not depend on how it was saved. */
#ifndef TESTS_MESH_MEASURES_H
#define TESTS_MESH_MEASURES_H

#include "cases/input/mesh/mesh_file.h"
#include "tests/support/shell.h"

/* It must be read. */
mesh_file *mesh_from(const char *file, mesh_request request);

/* It must be refused. */
const char *refusal_of(const char *file, mesh_request request);

size_t elements_of(const mesh_file *mesh);

/* The area or volume, with curved sides. */
double measure_of(const mesh_file *mesh);

/* Of the region with that name, or else that number, and dimension: a count of vertices, a length,
 * an area or a volume. */
double region_measure(const mesh_file *mesh, const char *name, int number, int dim);

/* How far the nodes lie from where their elements' corners put them. */
double misplacement(const mesh_file *mesh, const flexy_block *b);

#endif
