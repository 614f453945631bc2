/* $Elements, and the $Entities through which version 4 puts them in groups. */
#include "cases/input/mesh/msh.h"

#include <stdlib.h>

/* Gmsh's numbers for the complete and the incomplete elements of each shape, from order 1 to 10. */
static const unsigned char TYPES[FLEXY_HEXAHEDRON + 1][2][10] = {
    {{15}},
    {{1, 8, 26, 27, 28, 62, 63, 64, 65, 66}},
    {{2, 9, 21, 23, 25, 42, 43, 44, 45, 46}, {0, 0, 20, 22, 24, 52, 53, 54, 55, 56}},
    {{3, 10, 36, 37, 38, 47, 48, 49, 50, 51}, {0, 16, 39, 40, 41, 57, 58, 59, 60, 61}},
    {{4, 11, 29, 30, 31, 71, 72, 73, 74, 75}, {0, 0, 137, 32, 33, 79, 80, 81, 82, 83}},
    {{5, 12, 92, 93, 94, 95, 96, 97, 98}, {0, 17, 99, 100, 101, 102, 103, 104, 105}}};

static cell_kind kind_of(int type) {
    for (flexy_shape shape = FLEXY_VERTEX; type > 0 && shape <= FLEXY_HEXAHEDRON; shape++)
        for (int k = 0; k < 20; k++)
            if (TYPES[shape][k / 10][k % 10] == type)
                return (cell_kind){shape, k % 10 + 1, GMSH_ORDER, k >= 10};
    return (cell_kind){0};
}

static cell_list *list_for(msh_reader *r, int type) {
    const cell_kind kind = kind_of(type);
    const bool is_prism = type == 6 || type == 13 || type == 18 || type == 90 || type == 91 ||
                          (type >= 106 && type <= 117);
    if (is_prism || type == 7 || type == 14 || type == 19 || (type >= 118 && type <= 131))
        scan_fault(&r->in,
                   "element type %d is a %s, which is not supported: mesh the body with tetrahedra "
                   "alone, or with hexahedra alone",
                   type, is_prism ? "prism" : "pyramid");
    else if (kind.degree == 0)
        scan_fault(&r->in,
                   "element type %d is unknown or not supported: Flexy reads points, lines, "
                   "triangles, quadrilaterals, tetrahedra and hexahedra",
                   type);
    else if (kind.degree > FLEXY_MAX_ORDER)
        scan_fault(&r->in, "element type %d is of order %d, and orders above %d are not supported",
                   type, kind.degree, FLEXY_MAX_ORDER);
    return r->in.failed ? NULL : raw_list(r->raw, kind);
}

/* The rest of an element's row. Its nodes are left as tags. */
static void read_cell(msh_reader *r, cell_list *list, cell_origin origin) {
    size_t *nodes = raw_add_cell(r->raw, list, origin);
    msh_require(r, nodes);
    for (size_t n = 0; nodes && n < list->width; n++)
        nodes[n] = scan_size(&r->in, "the tag of an element's node");
    scan_end_row(&r->in, "the nodes of an element of this type");
}

/* A negative number only turns the elements over. */
static void join(msh_reader *r, vector *runs, int number, const cell_list *list, size_t count) {
    if (number != 0 && count > 0 && !r->in.failed)
        msh_require(
            r, raw_add_run(r->raw, runs, abs(number), list, list->origins.count - count, count));
}

/* An element's first two tags are its group and its entity; the rest concern partitions. */
static void read_tagged_cell(msh_reader *r, cell_list *list, cell_origin origin, size_t tags) {
    int tag[3] = {0};
    for (size_t k = 0; k < tags && !r->in.failed; k++)
        tag[k < 2 ? k : 2] = scan_int(&r->in, "an element's group or entity");
    read_cell(r, list, origin);
    join(r, &r->raw->groups, tag[0], list, 1);
    join(r, &r->raw->entities, tag[1], list, 1);
}

static void read_version_2(msh_reader *r) {
    scanner *in = &r->in;
    cell_list *list = NULL;
    int last_type = 0;
    for (size_t left = msh_text_count(r, "elements", 3); left > 0 && !in->failed;) {
        scan_begin_row(in);
        /* Binary elements come in runs, each after its type. */
        cell_origin origin = {in->is_binary ? 0 : scan_size(in, "an element's tag"), in->line};
        const int type = scan_int(in, "an element's type");
        if (!list || type != last_type)
            list = list_for(r, last_type = type);
        const size_t run = in->is_binary ? scan_count(in, "elements", 2) : 1,
                     tags = scan_count(in, "tags", 1);
        if (run > left)
            scan_fault(in, "$Elements holds more than its count says");
        for (size_t k = 0; list && k < run && !in->failed; k++, left--) {
            if (in->is_binary) {
                origin.at = scan_place(in);
                origin.tag = scan_size(in, "an element's tag");
            }
            read_tagged_cell(r, list, origin, tags);
        }
    }
}

static int by_entity(const void *a, const void *b) {
    const msh_entity *first = a, *second = b;
    return first->dim != second->dim ? (first->dim > second->dim) - (first->dim < second->dim)
                                     : (first->tag > second->tag) - (first->tag < second->tag);
}

static size_t read_block(msh_reader *r) {
    scanner *in = &r->in;
    msh_entity key = {scan_int(in, "an entity's dimension")};
    key.tag = scan_int(in, "an entity's tag");
    cell_list *list = list_for(r, scan_int(in, "an element's type"));
    const size_t count = list ? scan_count(in, "elements", 1 + list->width) : 0;
    if (count > 0 && key.dim != flexy_shape_dim(list->kind.shape))
        scan_fault(in, "an entity of dimension %d holds elements of dimension %d", key.dim,
                   flexy_shape_dim(list->kind.shape));
    for (size_t k = 0; k < count && !in->failed; k++) {
        scan_begin_row(in);
        const size_t at = scan_place(in);
        read_cell(r, list, (cell_origin){scan_size(in, "an element's tag"), at});
    }
    const msh_entity *entity =
        r->entities.count && count
            ? bsearch(&key, r->entities.items, r->entities.count, sizeof key, by_entity)
            : NULL;
    for (size_t k = 0; entity && k < entity->count && !in->failed; k++)
        join(r, &r->raw->groups, ((int *)r->physicals.items)[entity->first + k], list, count);
    join(r, &r->raw->entities, key.tag, list, count);
    return count;
}

static void read_version_4(msh_reader *r) {
    scanner *in = &r->in;
    if (r->entities.count && !r->has_elements)
        qsort(r->entities.items, r->entities.count, sizeof(msh_entity), by_entity);
    const size_t blocks = scan_count(in, "blocks of elements", 4),
                 total = scan_count(in, "elements", 2);
    scan_size(in, "the least tag");
    scan_size(in, "the greatest tag");
    size_t found = 0;
    for (size_t block = 0; block < blocks && !in->failed; block++)
        found += read_block(r);
    if (found != total)
        scan_fault(in, "the count of $Elements is %zu, but its blocks hold %zu", total, found);
}

/* Apart from the reading, so that the processor can make many look-ups at once. */
static void find_nodes(msh_reader *r, cell_list *list, size_t first) {
    scanner *in = &r->in;
    size_t *nodes = list->nodes.items;
    for (size_t k = first; k < list->nodes.count && !in->failed; k++) {
        const size_t tag = nodes[k];
        if ((nodes[k] = msh_node(r, tag)) != NO_NODE)
            continue;
        const cell_origin origin = ((cell_origin *)list->origins.items)[k / list->width];
        in->line = origin.at;
        in->at = in->start + (in->counts_bytes ? origin.at : 0);
        scan_fault(in, "element %zu uses node %zu, which is missing from $Nodes", origin.tag, tag);
    }
}

void msh_read_elements(msh_reader *r) {
    size_t earlier[MOST_LISTS];
    for (size_t k = 0; k < MOST_LISTS; k++)
        earlier[k] = r->raw->lists[k].nodes.count;
    if (!r->has_nodes)
        scan_fault(&r->in, "$Elements comes before any $Nodes");
    if (r->version == 2)
        read_version_2(r);
    else
        read_version_4(r);
    r->has_elements = true;
    /* A last tag that is cut short is no missing node, and the caller will refuse the file. */
    for (size_t k = 0; k < r->raw->list_count && r->in.at < r->in.end; k++)
        find_nodes(r, &r->raw->lists[k], earlier[k]);
}

static void skip_ints(scanner *in, const char *items, size_t each) {
    for (size_t left = each * scan_count(in, items, each); left > 0 && !in->failed; left--)
        scan_int(in, "a tag");
}

static void read_entity(msh_reader *r, int dim, bool is_partitioned) {
    scanner *in = &r->in;
    const int tag = scan_int(in, "an entity's tag");
    const int parent_dim = is_partitioned ? scan_int(in, "an entity's dimension") : dim;
    if (is_partitioned) {
        scan_int(in, "an entity's tag");
        skip_ints(in, "partitions", 1);
    }
    for (int k = 0; k < (dim == 0 ? 3 : 6); k++)
        scan_real(in, "a coordinate");
    const size_t count = scan_count(in, "groups", 1);
    int *physicals = msh_extend(r, &r->physicals, count, sizeof *physicals);
    for (size_t k = 0; physicals && k < count; k++)
        physicals[k] = scan_int(in, "a group's number");
    if (dim > 0)
        skip_ints(in, "bounding entities", 1);
    /* A cut between partitions lists the groups of what it cuts, and belongs to none. */
    msh_entity *entity = msh_extend(r, &r->entities, 1, sizeof *entity);
    if (entity)
        *entity = (msh_entity){dim, tag, r->physicals.count - count, parent_dim == dim ? count : 0};
}

void msh_read_entities(msh_reader *r, bool is_partitioned) {
    scanner *in = &r->in;
    if (r->has_elements)
        scan_fault(in, "$%s comes after $Elements: a file can hold only one mesh", in->section);
    if (is_partitioned) {
        scan_size(in, "a count");
        skip_ints(in, "ghost entities", 2);
    }
    size_t counts[4];
    for (int dim = 0; dim < 4; dim++)
        counts[dim] = scan_count(in, "entities", 5);
    for (int dim = 0; dim < 4; dim++)
        for (size_t k = 0; k < counts[dim] && !in->failed; k++)
            read_entity(r, dim, is_partitioned);
}
