/* A mesh as its file lists it, which each format's reader fills in. Whatever fails explains why. */
#ifndef CASES_RAW_MESH_H
#define CASES_RAW_MESH_H

#include "cases/input/mesh/mesh_file.h"
#include "cases/input/mesh/node_order.h"

/* A growing array. */
typedef struct {
    void *items;
    size_t count, room;
} vector;

typedef struct {
    size_t tag, at; /* the file's number for a cell, and its line or byte */
} cell_origin;

typedef struct {
    cell_kind kind;
    size_t width;   /* nodes a cell */
    vector nodes;   /* of size_t, counted from 0, in the kind's order */
    vector origins; /* of cell_origin */
} cell_list;

/* A run of one list's cells, which belong to a group. A group that has only a name is given a
 * negative number. */
typedef struct {
    int dim, number;
    size_t list, first, count;
} group_run;

typedef struct {
    int dim, number;
    char *name;
} group_name;

/* How a user finds a cell in the file. */
typedef enum { BY_LINE, BY_BYTE, BY_TAG, BY_POSITION } place_style;

enum { MOST_LISTS = 128, MOST_GROUPS_A_CELL = 100 };

typedef struct {
    const char *name;
    mesh_request request;
    place_style style;
    vector x; /* of double[3] */
    cell_list lists[MOST_LISTS];
    size_t list_count, cell_count, member_count;
    vector groups, names;
    vector entities;      /* runs that stand for the groups, where a file has none */
    bool drops_ungrouped; /* the body is the cells that have a group, if any has */
    struct {
        char name[128];
        int rank, components;
        vector values; /* of double[3], NaN where the file gives none */
        phrase all;    /* the names of the file's fields */
    } field;
} raw_mesh;

void raw_mesh_free(raw_mesh *raw);

/* Says "FILE: message", and returns false. */
__attribute__((format(printf, 2, 3))) bool raw_fault(const raw_mesh *raw, const char *format, ...);

/* Returns the memory, having asked for large pages if it is large: faults would cost a quarter of
 * the time. */
void *in_large_pages(void *memory, size_t bytes);

/* Room for `count` more items at the end, not cleared; or NULL. */
void *raw_extend(const raw_mesh *raw, vector *of, size_t count, size_t size);

/* The list for cells of that kind. */
cell_list *raw_list(raw_mesh *raw, cell_kind kind);

/* Room for a new cell's nodes, or NULL. */
size_t *raw_add_cell(raw_mesh *raw, cell_list *list, cell_origin origin);

/* To raw->groups or raw->entities. */
bool raw_add_run(raw_mesh *raw, vector *runs, int number, const cell_list *list, size_t first,
                 size_t count);
bool raw_add_name(raw_mesh *raw, int dim, int number, const char *name, size_t length);

/* Whether this nodal field is the likeliest so far to be the one wanted. If so, write it to
 * raw->field.values, which is cleared unless this `continues` the last one of that name. */
bool raw_offer_field(raw_mesh *raw, const char *name, int components, bool continues);

/* The readers. `bytes` end with a null that `size` does not count. */
bool read_msh(raw_mesh *raw, const char *bytes, size_t size);
bool read_geo(raw_mesh *raw, const char *text, bool is_on_disk);
bool read_by_meshio(raw_mesh *raw);

/* Makes the arrays of the body and its regions, and takes the raw mesh over. NULL after explaining.
 */
mesh_file *raw_mesh_finish(raw_mesh *raw);

#endif
