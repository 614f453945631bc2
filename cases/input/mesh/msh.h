/* The parts of the reader of Gmsh's MSH files. A fault is left in the scanner. */
#ifndef CASES_MSH_H
#define CASES_MSH_H

#include "cases/input/mesh/raw_mesh.h"
#include "cases/input/mesh/scanner.h"

/* A point, curve, surface or volume of version 4, and its groups among `physicals`. */
typedef struct {
    int dim, tag;
    size_t first, count;
} msh_entity;

typedef struct {
    size_t tag, node;
} tagged_node;

typedef struct {
    scanner in;
    raw_mesh *raw;
    int version; /* 2 or 4; 0 before $MeshFormat */
    bool has_nodes, has_elements;
    vector entities, physicals;
    vector tags;  /* of tagged_node; sorted, unless there is a table */
    vector table; /* each tag's node from `least_tag` on, or NO_NODE */
    size_t least_tag;
    int field_step;
} msh_reader;

#define NO_NODE ((size_t)-1)

/* raw_extend, whose failure stops the scanner. */
void *msh_extend(msh_reader *r, vector *of, size_t count, size_t size);

/* Stops the scanner unless `succeeded`; the cause has been told. */
void msh_require(msh_reader *r, bool succeeded);

/* The count that opens a section of version 2, which is text in a binary file too. */
size_t msh_text_count(msh_reader *r, const char *items, size_t numbers);

void msh_read_nodes(msh_reader *r, bool is_parametric);
size_t msh_search_node(const msh_reader *r, size_t tag);

static inline size_t msh_node(const msh_reader *r, size_t tag) {
    return tag - r->least_tag < r->table.count ? ((size_t *)r->table.items)[tag - r->least_tag]
                                               : msh_search_node(r, tag);
}

void msh_read_entities(msh_reader *r, bool is_partitioned);
void msh_read_elements(msh_reader *r);

#endif
