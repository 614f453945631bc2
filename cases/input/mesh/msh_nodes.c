/* $Nodes, and the way from a tag to its node. */
#include "cases/input/mesh/msh.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int by_tag(const void *a, const void *b) {
    const tagged_node *first = a, *second = b;
    return (first->tag > second->tag) - (first->tag < second->tag);
}

size_t msh_search_node(const msh_reader *r, size_t tag) {
    const tagged_node *found =
        r->table.count || !r->tags.count
            ? NULL
            : bsearch(&(tagged_node){tag}, r->tags.items, r->tags.count, sizeof *found, by_tag);
    return found ? found->node : NO_NODE;
}

static void require_same(msh_reader *r, tagged_node one, size_t other) {
    const double *x = (double *)r->raw->x.items + 3 * one.node,
                 *y = (double *)r->raw->x.items + 3 * other;
    if (x[0] != y[0] || x[1] != y[1] || x[2] != y[2])
        scan_fault(&r->in, "$Nodes has node %zu twice, at (%g, %g, %g) and at (%g, %g, %g)",
                   one.tag, y[0], y[1], y[2], x[0], x[1], x[2]);
}

/* A table where the gaps are few, and otherwise a search. */
static void index_tags(msh_reader *r) {
    tagged_node *tags = r->tags.items;
    const size_t count = r->tags.count;
    size_t least = NO_NODE, most = 0;
    for (size_t n = 0; n < count; n++) {
        least = tags[n].tag < least ? tags[n].tag : least;
        most = tags[n].tag > most ? tags[n].tag : most;
    }
    if (most - least > 16 * count) {
        qsort(tags, count, sizeof *tags, by_tag);
        for (size_t n = 1; n < count; n++)
            if (tags[n].tag == tags[n - 1].tag) {
                require_same(r, tags[n], tags[n - 1].node);
                tags[n].node = tags[n - 1].node;
            }
        return;
    }
    size_t *table = msh_extend(r, &r->table, most - least + 1, sizeof *table);
    if (!table)
        return;
    r->least_tag = least;
    memset(table, 0xFF, r->table.count * sizeof *table);
    for (size_t n = 0; n < count; n++) {
        if (table[tags[n].tag - least] != NO_NODE)
            require_same(r, tags[n], table[tags[n].tag - least]);
        table[tags[n].tag - least] = n;
    }
}

static void read_tag(msh_reader *r) {
    const size_t tag = scan_size(&r->in, "a node's tag");
    tagged_node *entry = msh_extend(r, &r->tags, 1, sizeof *entry);
    if (entry)
        *entry = (tagged_node){tag, r->tags.count - 1};
}

static void read_position(msh_reader *r) {
    double *x = msh_extend(r, &r->raw->x, 1, sizeof(double[3]));
    for (int i = 0; x && i < 3; i++) {
        x[i] = scan_real(&r->in, "a coordinate");
        if (!isfinite(x[i]))
            scan_fault(&r->in, "node %zu has a coordinate that is not finite",
                       ((tagged_node *)r->tags.items)[r->raw->x.count - 1].tag);
    }
}

static void skip_parameters(scanner *in, int count) {
    for (int k = 0; k < count; k++)
        scan_real(in, "a parametric coordinate");
    scan_end_row(in, "a node's coordinates");
}

static void read_version_2(msh_reader *r, bool is_parametric) {
    scanner *in = &r->in;
    for (size_t left = msh_text_count(r, "nodes", 4); left > 0 && !in->failed; left--) {
        scan_begin_row(in);
        read_tag(r);
        read_position(r);
        const int dim = is_parametric ? scan_int(in, "an entity's dimension") : 0;
        if (is_parametric)
            scan_int(in, "an entity's tag");
        skip_parameters(in, dim < 3 ? dim : 0);
    }
}

static void read_version_4(msh_reader *r) {
    scanner *in = &r->in;
    const size_t blocks = scan_count(in, "blocks of nodes", 4), total = scan_count(in, "nodes", 4);
    scan_size(in, "the least tag");
    scan_size(in, "the greatest tag");
    for (size_t block = 0; block < blocks && !in->failed; block++) {
        const int dim = scan_int(in, "an entity's dimension");
        scan_int(in, "an entity's tag");
        const bool is_parametric = scan_int(in, "0 or 1") != 0;
        const size_t count = scan_count(in, "nodes", 4);
        for (size_t n = 0; n < count && !in->failed; n++)
            read_tag(r);
        for (size_t n = 0; n < count && !in->failed; n++) {
            scan_begin_row(in);
            read_position(r);
            skip_parameters(in, is_parametric && dim < 3 ? dim : 0);
        }
    }
    if (r->tags.count != total)
        scan_fault(in, "the count of $Nodes is %zu, but its blocks hold %zu", total, r->tags.count);
}

void msh_read_nodes(msh_reader *r, bool is_parametric) {
    if (r->has_nodes)
        scan_fault(&r->in, "this is a second $Nodes: a file can hold only one mesh");
    r->has_nodes = true;
    if (r->version == 2)
        read_version_2(r, is_parametric);
    else
        read_version_4(r);
    if (!r->in.failed && r->tags.count > 0)
        index_tags(r);
}
