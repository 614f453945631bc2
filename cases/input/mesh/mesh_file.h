/* A mesh from a file, as the library takes it. See meshes.md. */
#ifndef CASES_MESH_FILE_H
#define CASES_MESH_FILE_H

#include "flexy/mesh.h"
#include "reports/text.h"

#include <stdbool.h>

typedef struct {
    double scale; /* on the coordinates; 0 for 1 */
    /* For a .geo file alone. */
    int level; /* halves its element sizes so many times */
    int order; /* of its geometry, unless it sets one itself; 0 for 2 */
    /* Reads a displacement at the nodes too: the field of that name, or the likely one for NULL. */
    bool wants_field;
    const char *field;
} mesh_request;

typedef struct mesh_file {
    int dim;
    flexy_arrays arrays;
    const char *name;
    char checksum[65]; /* SHA-256 of the file itself, in hexadecimal */
    /* Where a field was wanted. */
    const char *field_name;
    const double *field; /* dim values a node */
    size_t given_nodes;  /* those of the body's elements in the file */
    struct mesh_storage *storage;
} mesh_file;

/* Each returns NULL after explaining. The second meshes the text of a .geo file. */
mesh_file *mesh_file_read(const char *file, mesh_request request);
mesh_file *mesh_file_from_geo(const char *name, const char *text, mesh_request request);
void mesh_file_free(mesh_file *mesh);

/* Whether it is meshed by Gmsh, and so heeds `level`. */
bool mesh_file_is_geo(const char *file);

/* Where the file has an element of the arrays, as "part.msh:120: element 57". */
phrase mesh_file_place(const mesh_file *mesh, size_t element);

/* How many of the elements' corners lie on another corner, and where the first does. Parts that
 * touch there are not joined. */
size_t mesh_file_unmerged(const mesh_file *mesh, double where[3]);

#endif
