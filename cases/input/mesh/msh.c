/* The sections of an MSH file, after chapter 9 of Gmsh's reference manual. */
#include "cases/input/mesh/msh.h"

#include <stdlib.h>
#include <string.h>

static const char CONVERT[] = "Flexy reads versions 2.2 and 4.1, to which `gmsh FILE -save -format "
                              "msh41 -o NEW.msh` converts";

void msh_require(msh_reader *r, bool succeeded) {
    if (!succeeded) {
        r->in.failed = true;
        r->in.at = r->in.end;
    }
}

void *msh_extend(msh_reader *r, vector *of, size_t count, size_t size) {
    void *room = r->in.failed ? NULL : raw_extend(r->raw, of, count, size);
    msh_require(r, room);
    return room;
}

/* Binary data starts on the line after text. */
static void end_text(scanner *in) {
    size_t length;
    in->is_binary = in->counts_bytes;
    if (in->is_binary)
        scan_line(in, &length);
}

size_t msh_text_count(msh_reader *r, const char *items, size_t numbers) {
    r->in.is_binary = false;
    const size_t count = scan_count(&r->in, items, numbers);
    end_text(&r->in);
    return count;
}

static void read_format(msh_reader *r) {
    scanner *in = &r->in;
    in->is_binary = in->is_swapped = false;
    const double version = scan_real(in, "a version");
    if (!(version >= 2 && version <= 2.2) && version != 4.1)
        scan_fault(in, "this is version %.1f of the MSH format. %s", version, CONVERT);
    r->version = version < 3 ? 2 : 4;
    const size_t type = scan_size(in, "0 for text or 1 for binary"),
                 bytes = scan_size(in, "the size of a number");
    if (type > 1)
        scan_fault(in, "the file's type is %zu, and not 0 for text or 1 for binary", type);
    if (type == 1 && bytes != 8 && (bytes != 4 || r->version == 2))
        scan_fault(in, "binary numbers of %zu bytes cannot be read", bytes);
    in->size_bytes = r->version == 2 ? 4 : bytes;
    in->counts_bytes = type == 1;
    if (!in->is_unseen)
        r->raw->style = type == 1 ? BY_BYTE : BY_LINE;
    end_text(in);
    const int one = in->is_binary ? scan_int(in, "the number 1") : 1;
    in->is_swapped = one == 1 << 24;
    if (one != 1 && !in->is_swapped)
        scan_fault(in, "the file says that it is binary, but lacks the mark of its byte order");
}

/* The rest of the line, without its quotes. */
static const char *quoted_text(scanner *in, size_t *length) {
    const char *text = scan_line(in, length);
    const bool is_quoted = *length >= 2 && *text == '"' && text[*length - 1] == '"';
    *length -= is_quoted ? 2 : 0;
    return text + is_quoted;
}

static void read_names(msh_reader *r) {
    scanner *in = &r->in;
    in->is_binary = false;
    for (size_t left = scan_count(in, "names", 2); left > 0 && !in->failed; left--) {
        scan_begin_row(in);
        const int dim = scan_int(in, "a group's dimension"),
                  number = scan_int(in, "a group's number");
        in->in_row = false;
        size_t length;
        const char *name = quoted_text(in, &length);
        if (length > 0)
            msh_require(r, raw_add_name(r->raw, dim, abs(number), name, length));
    }
}

static void read_node_data(msh_reader *r) {
    scanner *in = &r->in;
    in->is_binary = false;
    phrase name = {""};
    for (size_t k = 0, count = scan_count(in, "strings", 1); k < count && !in->failed; k++) {
        size_t length;
        scan_space(in);
        const char *text = quoted_text(in, &length);
        if (k == 0)
            name = phrase_of("%.*s", (int)(length < 127 ? length : 127), text);
    }
    for (size_t left = scan_count(in, "times", 1); left > 0 && !in->failed; left--)
        scan_real(in, "a time");
    int header[4] = {0}; /* the step, the components, the nodes, and what is not needed */
    for (size_t k = 0, count = scan_count(in, "integers", 1); k < count && !in->failed; k++)
        header[k < 3 ? k : 3] = scan_int(in, "an integer");
    end_text(in);
    if (header[1] < 1 || header[2] < 0)
        scan_fault(in, "$NodeData needs a step, a number of components and a number of nodes");
    if (!r->has_nodes)
        scan_fault(in, "$NodeData comes before any $Nodes: save the mesh with the field");
    if (in->failed || !scan_can_hold(in, (size_t)header[2], "nodal values", 1 + (size_t)header[1]))
        return;
    const bool is_wanted =
        raw_offer_field(r->raw, name.text, header[1], header[0] == r->field_step);
    r->field_step = is_wanted ? header[0] : r->field_step;
    for (int left = header[2]; left > 0 && !in->failed; left--) {
        const size_t node = msh_node(r, (size_t)scan_int(in, "a node's tag"));
        for (size_t c = 0; c < (size_t)header[1]; c++) {
            const double value = scan_real(in, "a value");
            if (is_wanted && node != NO_NODE && c < 3)
                ((double *)r->raw->field.values.items)[3 * node + c] = value;
        }
    }
}

static bool is_at_end(const scanner *in) {
    return strncmp(in->at, "$End", 4) == 0 &&
           strncmp(in->at + 4, in->section, strlen(in->section)) == 0;
}

static void skip_section(scanner *in) {
    for (; in->at < in->end && !(*in->at == '$' && is_at_end(in)); in->at++)
        in->line += *in->at == '\n';
}

static void close_section(scanner *in) {
    size_t length;
    scan_space(in);
    if (is_at_end(in))
        scan_line(in, &length);
    else if ((size_t)(in->end - in->at) < strlen(in->section) + 4)
        scan_fault(in, "the file ends before $End%s: it is truncated", in->section);
    else
        scan_fault(in, "$End%s should be here: the section holds more than its count says",
                   in->section);
}

static void read_section(msh_reader *r) {
    scanner *in = &r->in;
    const char *name = in->section;
    in->is_binary = in->counts_bytes;
    if (strcmp(name, "MeshFormat") == 0)
        read_format(r);
    else if (strcmp(name, "NOD") == 0)
        scan_fault(in, "this is version 1 of the MSH format. %s", CONVERT);
    else if (r->version == 0 && strcmp(name, "Nodes") == 0)
        scan_fault(in, "$Nodes comes before any $MeshFormat");
    else if (strcmp(name, "PhysicalNames") == 0)
        read_names(r);
    else if (r->version == 4 &&
             (strcmp(name, "Entities") == 0 || strcmp(name, "PartitionedEntities") == 0))
        msh_read_entities(r, *name == 'P');
    else if (strcmp(name, "Nodes") == 0 ||
             (r->version == 2 && strcmp(name, "ParametricNodes") == 0))
        msh_read_nodes(r, *name == 'P');
    else if (strcmp(name, "Elements") == 0)
        msh_read_elements(r);
    else if (strcmp(name, "NodeData") == 0 && r->raw->request.wants_field)
        read_node_data(r);
    else
        skip_section(in);
    close_section(in);
}

bool read_msh(raw_mesh *raw, const char *bytes, size_t size) {
    msh_reader r = {
        {raw->name, bytes, bytes, bytes + size, 1, .is_unseen = raw->style == BY_POSITION}, raw};
    scanner *in = &r.in;
    if (strncmp(bytes, "\xFF\xFE", 2) == 0 || strncmp(bytes, "\xFE\xFF", 2) == 0)
        scan_fault(in, "the file is in UTF-16: save it as UTF-8");
    in->at += strncmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    /* As in Gmsh, text between sections is passed over. */
    while (in->at < in->end) {
        size_t length;
        const char *line = scan_line(in, &length);
        if (*line != '$' || strncmp(line, "$End", 4) == 0)
            continue;
        size_t k = 0;
        for (; k + 1 < length && k + 1 < sizeof in->section && line[k + 1] >= ' '; k++)
            in->section[k] = line[k + 1];
        in->section[k] = '\0';
        read_section(&r);
    }
    if (r.version == 0 && !in->failed)
        msh_require(&r, raw_fault(raw, size ? "it has no $MeshFormat, so it is not a mesh of Gmsh's"
                                            : "the file is empty"));
    if (!r.has_elements && !in->is_unseen)
        scan_fault(in, "the file ends with no $%s: it is truncated, or was saved before meshing",
                   r.has_nodes ? "Elements" : "Nodes");
    free(r.entities.items);
    free(r.physicals.items);
    free(r.tags.items);
    free(r.table.items);
    return !in->failed;
}
