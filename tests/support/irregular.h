/* Irregular meshes of all shapes, for tests of the library and of scenes. */
#ifndef TESTS_IRREGULAR_H
#define TESTS_IRREGULAR_H

#include "cases/catalogue/meshes/irregular.h"

/* The block 0 <= x <= 2.1, 0 <= y <= 0.9, 0 <= z <= 0.7, on 4 x 2 (x 2) cells, with the regions of
 * irregular_mesh. Where it is curved, so are its faces. It lasts until the test ends. */
const flexy_arrays *irregular_block(int family, bool is_curved);

/* Writes straight elements as the file NAME, in MSH 2.2. Each further copy is a piece of its own,
 * moved by `shift` from the last, whose regions' names end in its number from 2. All are turned
 * about z by the angle. */
void write_mesh(const char *name, const flexy_arrays *mesh, int copies, double shift, double angle);

#endif
