/* Meshes a .geo file by running gmsh on it, between two scripts of our own. */
#include "cases/input/mesh/child.h"
#include "cases/input/mesh/raw_mesh.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_REFINED_ELEMENTS = 20000000 };

/* What the text does, as far as its words show. */
typedef struct {
    bool needs_copy;   /* it would write a file or stop gmsh, or gmsh could not read it */
    bool fixes_counts; /* some of its elements do not heed a factor on their size */
    int meshed_dim, order;
} geo_facts;

/* A comment, a string, a word, or one character. */
static size_t token_length(const char *at) {
    size_t length = 1;
    if (strncmp(at, "//", 2) == 0)
        return strcspn(at, "\r\n");
    if (strncmp(at, "/*", 2) == 0) {
        const char *end = strstr(at + 2, "*/");
        return end ? (size_t)(end + 2 - at) : strlen(at);
    }
    if (*at == '"' || *at == '\'') {
        const char *end = strchr(at + 1, *at);
        return end ? (size_t)(end + 1 - at) : strlen(at);
    }
    while (isalpha((unsigned char)*at) && (isalnum((unsigned char)at[length]) || at[length] == '_'))
        length++;
    return length;
}

static bool is_word(const char *at, const char *word) {
    return token_length(at) == strlen(word) && strncmp(at, word, strlen(word)) == 0;
}

static const char *argument_of(const char *word) {
    const char *after = word + token_length(word);
    return after + strspn(after, " \t\r\n(");
}

static const char *past_statement(const char *at) {
    while (*at && *at != ';')
        at += token_length(at);
    return at + (*at == ';');
}

/* Copies the text without the commands that write or stop, line for line. The files that it names
 * are looked for in `folder`, since the copy lies elsewhere. */
static geo_facts rewrite(const char *text, const char *folder, FILE *copy) {
    geo_facts facts = {.needs_copy = strncmp(text, "\xEF\xBB\xBF", 3) == 0};
    const char *file_name = NULL;
    for (const char *at = text + (facts.needs_copy ? 3 : 0); *at;) {
        const char *next = isalpha((unsigned char)*at) ? argument_of(at) : "";
        if (is_word(at, "Save") || is_word(at, "Exit") || (is_word(at, "Print") && *next != '.')) {
            facts.needs_copy = true;
            for (const char *end = past_statement(at); at < end; at++)
                fputc(*at == '\n' ? '\n' : ' ', copy);
            continue;
        }
        if (is_word(at, "Mesh") && *next >= '1' && *next <= '3')
            facts.meshed_dim = *next - '0';
        if (is_word(at, "SetOrder") && isdigit((unsigned char)*next))
            facts.order = *next - '0';
        if (is_word(at, "Include") || is_word(at, "Merge") || is_word(at, "ShapeFromFile"))
            file_name = next;
        const size_t length = token_length(at);
        facts.fixes_counts |=
            is_word(at, "Transfinite") || is_word(at, "Layers") || is_word(at, "Include") ||
            facts.meshed_dim > 0 ||
            (*at == '"' && length > 5 && strncmp(at + length - 5, ".msh\"", 5) == 0);
        const bool is_relative = at == file_name && *at == '"' && at[1] != '/';
        if (is_relative)
            fprintf(copy, "\"%s/", folder);
        if (*at == '\r' && at[1] != '\n') /* to gmsh, that alone ends no comment */
        {
            fputc('\n', copy);
            facts.needs_copy = true;
        }
        fwrite(at + is_relative, 1, length - is_relative, copy);
        at += length;
    }
    /* gmsh drops a last statement that no line break follows. */
    facts.needs_copy |= *text && text[strlen(text) - 1] != '\n';
    fputc('\n', copy);
    return facts;
}

/* Splitting each element, with the new nodes put on the geometry, halves every size exactly. But it
 * tangles free tetrahedra along curved faces, so those are made anew. */
static const char AFTER[] =
    "flexy_order = Mesh.ElementOrder;\n"
    "flexy_volumes[] = Volume{:};\n"
    "flexy_dim = #flexy_volumes[] > 0 ? 3 : 2;\n"
    /* Gmsh's optimiser takes hours over solids of high order. */
    "If (flexy_untangles && (flexy_dim == 2 || flexy_order <= 3))\n  Mesh.HighOrderOptimize = "
    "1;\nEndIf\n"
    "flexy_anew = flexy_level > 0 && flexy_dim == 3 && !flexy_fixes_counts;\n"
    "If (flexy_anew)\n  Mesh.ElementOrder = 1;\nEndIf\n"
    "If (flexy_meshed_dim < flexy_dim)\n  Mesh 3;\nEndIf\n"
    "flexy_count = 2^(flexy_dim * flexy_level) * (flexy_dim == 3 ?\n"
    "  Mesh.NbTetrahedra + Mesh.NbHexahedra : Mesh.NbTriangles + Mesh.NbQuadrangles);\n"
    "If (flexy_level > 0 && flexy_count > flexy_most)\n"
    "  Error(\"level %g would have about %.3g elements, and the limit is %.3g\",\n"
    "    flexy_level, flexy_count, flexy_most);\n"
    "ElseIf (flexy_anew)\n"
    "  Mesh.ElementOrder = flexy_order;\n"
    "  Mesh.MeshSizeFactor /= 2^flexy_level;\n"
    "  Mesh.MinimumCirclePoints *= 2^flexy_level;\n"
    "  Mesh.MinimumCurvePoints = (Mesh.MinimumCurvePoints - 1) * 2^flexy_level + 1;\n"
    "  Mesh 1;\n  Mesh 3;\n"
    "ElseIf (flexy_level > 0 || flexy_meshed_dim > 0)\n"
    /* Splitting would lose incomplete quadratic elements, and only a change of order remakes them.
     */
    "  flexy_incomplete = Mesh.SecondOrderIncomplete; Mesh.SecondOrderIncomplete = 0;\n"
    "  If (flexy_level > 0 && flexy_incomplete && flexy_order == 2)\n    SetOrder 3;\n  EndIf\n"
    "  For flexy_k In {1:flexy_level}\n    RefineMesh;\n  EndFor\n"
    "  If (flexy_count > (flexy_dim == 3 ?\n"
    "      Mesh.NbTetrahedra + Mesh.NbHexahedra : Mesh.NbTriangles + Mesh.NbQuadrangles))\n"
    "    Error(\"elements were lost in refining the mesh\");\n  EndIf\n"
    "  Mesh.SecondOrderIncomplete = flexy_incomplete;\n"
    "  If (flexy_order > 1)\n    SetOrder flexy_order;\n  EndIf\n"
    "  If (flexy_order > 1 && Mesh.HighOrderOptimize)\n    OptimizeMesh \"HighOrder\";\n  EndIf\n"
    "EndIf\n"
    "Mesh.Format = 1; Mesh.MshFileVersion = 4.1; Mesh.Binary = 1; Mesh.SaveAll = 1;\n"
    "Mesh.PartitionSplitMeshFiles = 0;\n"
    "Save \"mesh.msh\";\n";

static bool write_scripts(const raw_mesh *raw, const path *scratch, geo_facts facts,
                          bool untangles) {
    const int order = facts.order ? facts.order : raw->request.order ? raw->request.order : 2;
    char after[sizeof AFTER + 160];
    snprintf(after, sizeof after,
             "flexy_level = %d; flexy_fixes_counts = %d; flexy_meshed_dim = %d; flexy_most = %d; "
             "flexy_untangles = %d;\n%s",
             raw->request.level, facts.fixes_counts, facts.meshed_dim, MOST_REFINED_ELEMENTS,
             untangles, AFTER);
    return scratch_write(scratch, "before.geo", TEXT("Mesh.ElementOrder = %d;\n", order)) &&
           scratch_write(scratch, "after.geo", after);
}

/* Gmsh's first error, with the user's name for the file that it read. */
static bool blame_gmsh(const raw_mesh *raw, const char *error, const char *read) {
    const char *text = error + strspn(error, "Eror :");
    const phrase line = phrase_of("%.*s", (int)strcspn(text, "\r\n"), text);
    const char *named = strstr(line.text, read);
    if (named && strncmp(named + strlen(read), "', line ", 8) == 0) {
        char *rest;
        const long number = strtol(named + strlen(read) + 8, &rest, 10);
        return complain("%s:%ld: gmsh: %s", raw->name, number, rest + strspn(rest, " :"));
    }
    return raw_fault(raw, "gmsh: %s%s", line.text,
                     strstr(line.text, "ScaledJac")
                         ? ". Its curved elements are tangled: make them smaller at tight curves"
                         : "");
}

static bool run_gmsh(const raw_mesh *raw, const path *scratch, const char *read, bool *is_tangled) {
    const path before = path_in(scratch->text, "before.geo", ""),
               after = path_in(scratch->text, "after.geo", "");
    char *said;
    const int status = scratch_run(
        scratch,
        (const char *[]){"gmsh", "-v", "2", before.text, read, after.text, "-parse_and_exit", NULL},
        &said);
    const char *error = said ? strstr(said, "Error  ") : NULL;
    *is_tangled = said && strstr(said, "jac. < 0");
    if (status == PROGRAM_MISSING)
        raw_fault(raw, "cannot start gmsh, which meshes a .geo file. Install it (`make setup`, or "
                       "Debian's package gmsh), or give a mesh");
    else if (error)
        blame_gmsh(raw, error, read);
    else if (status != 0)
        raw_fault(raw, "gmsh %s %d on it", status > 128 ? "was ended by signal" : "gave status",
                  status % 128);
    free(said);
    return status == 0 && !error;
}

static bool mesh_in(const path *scratch, raw_mesh *raw, const char *text, bool is_on_disk) {
    path read = {""}, folder = {"."};
    if (is_on_disk) {
        /* Whole, so that gmsh takes no name for an option. */
        if (!realpath(".", folder.text))
            return raw_fault(raw, "cannot find the working folder");
        folder = read =
            path_in(*raw->name == '/' ? "/" : folder.text, raw->name + (*raw->name == '/'), "");
        *strrchr(folder.text, '/') = '\0';
    }
    draft copy;
    if (!draft_open(&copy, path_in(scratch->text, "copy.geo", "")))
        return false;
    const geo_facts facts = rewrite(text, folder.text, copy.stream);
    if (!draft_publish(&copy))
        return false;
    /* A valid mesh is left as Gmsh makes it. Otherwise a second pass moves its nodes. */
    bool is_tangled = false;
    for (int pass = 0; pass < 1 + is_tangled && pass < 2; pass++)
        if (!write_scripts(raw, scratch, facts, is_tangled) ||
            !run_gmsh(raw, scratch, is_on_disk && !facts.needs_copy ? read.text : copy.final.text,
                      &is_tangled))
            return false;
    size_t size;
    char *bytes = load_file(path_in(scratch->text, "mesh.msh", "").text, &size);
    raw->style = BY_POSITION;
    const bool good = bytes && read_msh(raw, bytes, size);
    free(bytes);
    return good;
}

bool read_geo(raw_mesh *raw, const char *text, bool is_on_disk) {
    path scratch;
    if (!scratch_open(&scratch))
        return false;
    raw->drops_ungrouped = true;
    const bool good = mesh_in(&scratch, raw, text, is_on_disk);
    scratch_close(&scratch);
    return good;
}
