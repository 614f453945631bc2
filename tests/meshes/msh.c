#include "tests/fuzz/msh.h"
#include "cases/input/mesh/child.h"
#include "cases/input/mesh/scanner.h"
#include "tests/meshes/measures.h"
#include "tests/support/capture.h"

#include <stdlib.h>
#include <string.h>

/* A trapezium of area 2.5 and a triangle of area 1, with an unused node off their plane. */
#define FORMAT_2 "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n"
#define NAMES "$PhysicalNames\n2\n1 4 \"côté gauche\"\n2 4 \"all\"\n$EndPhysicalNames\n"
#define NODES_2                                                                                    \
    "$Nodes\n6\n7 0 0 5\n3 3 0 5\n900000000000 2 1 5\n12 0 1 5\n5 9 9 9\n8 0.5 2 5\n$EndNodes\n"
#define ELEMENTS_2(rows) FORMAT_2 NODES_2 "$Elements\n" rows "$EndElements\n"

static const char PLATE_2[] = FORMAT_2 NAMES NODES_2
    "$Elements\n5\n31 3 2 4 1 7 3 900000000000 12\n2 1 2 4 9 12 7\n40 2 2 4 2 12 8 900000000000\n"
    "41 2 2 -6 2 12 900000000000 8\n50 15 2 6 1 3\n$EndElements\n";

static const char PLATE_4[] =
    "$Comments\nnot $Nodes\n$EndComments\n$MeshFormat\n4.1 0 8\n$EndMeshFormat\n" NAMES
    "$Entities\n1 1 2 0\n1 3 0 5 1 6\n9 0 0 5 0 1 5 1 4 0\n1 0 0 5 3 1 5 1 4 0\n"
    "2 0 1 5 2 2 5 2 4 -6 1 9\n$EndEntities\n"
    "$Nodes\n2 6 3 20\n1 9 1 2\n7\n12\n0 0 5 0\n0 1 5 1\n2 1 0 4\n3 20 5 8\n"
    "3.0D+0 0 5\n+2. 1e0 5\n9 9 9\n.5 2 5\n$EndNodes\n"
    "$Elements\n4 4 2 50\n0 1 15 1\n50 3\n1 9 1 1\n2 12 7\n2 1 3 1\n31 7 3 20 12\n"
    "2 2 2 1\n40 12 8 20\n$EndElements\n$Periodic\n0\n$EndPeriodic";

static void assert_plate(const char *file, double scale) {
    mesh_file *mesh = mesh_from(file, (mesh_request){scale});
    ck_assert(mesh->dim == 2 && elements_of(mesh) == 2 && mesh->given_nodes == 5);
    ASSERT_NEAR(measure_of(mesh), 3.5 * scale * scale, 1e-13);
    ASSERT_NEAR(region_measure(mesh, "all", 0, 2), 3.5 * scale * scale, 1e-13);
    ASSERT_NEAR(region_measure(mesh, NULL, 6, 2), scale * scale, 1e-13);
    ASSERT_NEAR(region_measure(mesh, "côté gauche", 0, 1), scale, 1e-13);
    ASSERT_NEAR(region_measure(mesh, NULL, 6, 0), 1, 0);
    ck_assert_str_eq(formatted("%s  %s\n", mesh->checksum, file), shell("sha256sum %s", file).out);
    mesh_file_free(mesh);
}

static const char *const SAVINGS[] = {"cat", "sed 's/$/\\r/'", "tr '\\n' '\\r'",
                                      "sed '1s/^/\\xEF\\xBB\\xBF/'", "sed 's/$/ \\n/; s/^/\\t/'"};

TEST_EACH(a_mesh_reads_the_same_however_it_is_saved, 2 * LENGTH(SAVINGS)) {
    write_text("clean", _i % 2 ? PLATE_4 : PLATE_2);
    ASSERT_STATUS(shell("%s <clean >m.msh", SAVINGS[_i / 2]), 0);
    assert_plate("m.msh", _i < 2 ? 1 : 0.25);
}

TEST(an_element_is_found_by_its_line_and_tag) {
    write_text("m.msh", PLATE_2);
    mesh_file *mesh = mesh_from("m.msh", (mesh_request){0});
    ck_assert_str_eq(mesh_file_place(mesh, 0).text, "m.msh:20: element 31");
    ck_assert_str_eq(mesh_file_place(mesh, 1).text, "m.msh:22: element 40");
    mesh_file_free(mesh);
}

/* Each word is text, or a big-endian number: i an int, z a size of version 4, d a double. */
static void write_big_endian(const char *words, size_t size_bytes) {
    write_text("m.msh", "");
    FILE *out = fopen("m.msh", "wb");
    for (char *at = (char *)words; *at; at += *at == ' ') {
        const char kind = *at++;
        if (kind == '"') {
            at += fwrite(at, 1, strcspn(at, "\""), out) + 1;
            continue;
        }
        const double value = strtod(at, &at);
        uint64_t bits = (uint64_t)value;
        if (kind == 'd')
            memcpy(&bits, &value, sizeof bits);
        for (size_t byte = kind == 'i' ? 4 : kind == 'z' ? size_bytes : 8; byte-- > 0;)
            fputc((int)(bits >> 8 * byte & 0xFF), out);
    }
    fclose(out);
}

TEST_EACH(the_other_byte_order_and_short_sizes_are_read, 3) {
    write_big_endian(
        _i == 0
            ? "\"$MeshFormat\n2.2 1 8\n\" i1 \"\n$EndMeshFormat\n$Nodes\n3\n\" i10 d0 d0 d0 "
              "i13 d3 d0 d0 i32 d1 d0.5 d0 \"\n$EndNodes\n$Elements\n1\n\" i2 i1 i2 i77 i0 i5 "
              "i10 i13 i32 \"\n$EndElements\n\""
            : formatted("\"$MeshFormat\n4.1 1 %d\n\" i1 \"\n$EndMeshFormat\n$Nodes\n\" z1 z3 z10 "
                        "z32 i2 i5 i0 z3 z10 z13 z32 d0 d0 d0 d3 d0 d0 d1 d0.5 d0 "
                        "\"\n$EndNodes\n$Elements\n\" z1 z1 z77 z77 i2 i5 i2 z1 z77 z10 z13 z32 "
                        "\"\n$EndElements\n\"",
                        4 * _i),
        4 * (size_t)_i);
    mesh_file *mesh = mesh_from("m.msh", (mesh_request){0});
    ASSERT_NEAR(region_measure(mesh, NULL, 5, 2), 0.75, 1e-15); /* an entity, for want of groups */
    ASSERT_CONTAINS(mesh_file_place(mesh, 0).text, "m.msh: byte ");
    ASSERT_CONTAINS(mesh_file_place(mesh, 0).text, ": element 77");
    mesh_file_free(mesh);
}

TEST(a_number_is_read_to_the_last_bit) {
    for (int trial = 0; trial < 20000; trial++) {
        char text[64];
        const double x = random_between(-1, 1) * pow(10, random_between(-6, 9));
        const int length = snprintf(text, sizeof text, "%.*g", 1 + trial % 20, x);
        scanner in = {"", text, text, text + length};
        if (scan_real(&in, "") != strtod(text, NULL))
            ck_abort_msg("%s is misread", text);
    }
}

static const char *const BAD[][2] = {
    {"", "m.msh: the file is empty"},
    {"solid part\n", "m.msh: it has no $MeshFormat"},
    {"\xFF\xFE$", "UTF-16"},
    {"$NOD\n", "version 1 of"},
    {"$MeshFormat\n4 0 8\n", "m.msh:2: this is version 4.0"},
    {"$MeshFormat\n2.2 1 8\n$EndMeshFormat\n", "byte order"},
    {FORMAT_2 NODES_2, "no $Elements: it is truncated"},
    {FORMAT_2 "$Nodes\n4000000000000\n1 0 0 0\n", "m.msh:5: the 9 bytes that are left cannot hold"},
    {FORMAT_2 "$Nodes\n99999999999999999999\n", "too large"},
    {FORMAT_2 "$Nodes\n-1\n$EndNodes\n", "'-1' is not a count"},
    {FORMAT_2 "$Nodes\n2\n1 0.125 0.125 0\n2 0.5 ",
     "m.msh:7: the file ends in the middle of $Nodes"},
    {FORMAT_2 "$Nodes\n2\n1 0 0 0\n$EndNodes\n", "m.msh:7: $Nodes ends where a node's tag"},
    {FORMAT_2 "$Nodes\n1\n1 0 0 0\n2 1 0 0\n$EndNodes\n", "m.msh:7: $EndNodes should be here"},
    {FORMAT_2 "$Nodes\n1\n1 0,5 0 0\n$EndNodes\n", "m.msh:6: '0,5' is not a coordinate"},
    {FORMAT_2 "$Nodes\n1\n4 0 nan 0\n$EndNodes\n", "m.msh:6: node 4 has a coordinate that is not"},
    {FORMAT_2 "$Nodes\n2\n4 0 0 0\n4 1 0 0\n$EndNodes\n", "node 4 twice"},
    {FORMAT_2 NODES_2 NODES_2, "a second $Nodes"},
    {ELEMENTS_2("1\n9 2 0 7 3 4\n"), "m.msh:15: element 9 uses node 4, which is missing"},
    {ELEMENTS_2("2\n9 2 0 7 3\n10 2 0 7 3 8\n"), "m.msh:15: the line ends where"},
    {ELEMENTS_2("1\n9 2 0 7 3 8 12\n"), "m.msh:15: the line goes on with '12'"},
    {ELEMENTS_2("1\n9 6 0 7 3 8 12 5 3\n"), "m.msh:15: element type 6 is a prism"},
    {ELEMENTS_2("1\n9 7 0 7 3 8 12 5\n"), "a pyramid"},
    {ELEMENTS_2("1\n9 999 0 7 3 8\n"), "type 999 is unknown"},
    {ELEMENTS_2("1\n9 43 0 7 3 8\n"), "of order 7"},
    {ELEMENTS_2("1\n9 2 0 7 3 5\n"), "m.msh: this is a surface mesh in space: z runs from 5 to 9"},
    {ELEMENTS_2("1\n9 1 0 7 3\n"), "Physical Surface"},
    {"$MeshFormat\n4.1 0 8\n$EndMeshFormat\n$Nodes\n1 2 1 1\n0 1 0 1\n1\n0 0 0\n$EndNodes\n",
     "the count of $Nodes is 2, but its blocks hold 1"}};

TEST_EACH(a_bad_file_is_refused_with_the_place_and_the_cause, LENGTH(BAD)) {
    write_text("m.msh", BAD[_i][0]);
    ASSERT_CONTAINS(refusal_of("m.msh", (mesh_request){0}), BAD[_i][1]);
}

TEST(a_count_that_the_file_cannot_hold_takes_no_memory) {
    write_text("m.msh", FORMAT_2 NODES_2 "$Elements\n2000000000\n9 2 0 7 3 8\n$EndElements\n");
    write_text("s.yaml", "body: {mesh: m.msh}\nmaterial: {young: 1, poisson: 0.3}\n");
    const outcome run = shell("%s flexy run s.yaml", is_sanitized() ? "" : "ulimit -v 1000000;");
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err,
                    "m.msh:14: the 26 bytes that are left cannot hold 2000000000 elements");
}

TEST(what_is_no_file_is_refused) {
    ASSERT_STATUS(shell("mkdir a.msh && mkfifo b.msh"), 0);
    ASSERT_CONTAINS(refusal_of("a.msh", (mesh_request){0}), "a.msh: it is a folder");
    ASSERT_CONTAINS(refusal_of("b.msh", (mesh_request){0}), "not an ordinary file");
    ASSERT_CONTAINS(refusal_of("c.msh", (mesh_request){0}), "c.msh: No such file");
}

/* A refusal is one line, which names the file. */
static bool is_refused(const char *bytes, size_t size) {
    const int kept = begin_capture();
    const bool is_read = msh_is_read(bytes, size, false);
    const char *said = end_capture(kept);
    if (is_read ? *said : !strstr(said, ": m.msh:") || strchr(said, '\n')[1])
        ck_abort_msg("%s", said);
    return !is_read;
}

TEST(a_cut_or_mutated_file_is_refused_or_gives_a_sound_mesh) {
    ASSERT_STATUS(shell("mkdir corpus && cp \"$SOURCE\"/tests/fuzz/seeds.geo . && "
                        "gmsh -v 1 seeds.geo -parse_and_exit"),
                  0);
    int refused = 0;
    for (int seed = 0; seed < 16; seed++) {
        size_t size;
        char *bytes = load_file(formatted("corpus/seed-%d-%d.msh", seed / 4, seed % 4), &size);
        ck_assert(bytes && !is_refused(bytes, size));
        for (int trial = 0; trial < 100; trial++) {
            ck_assert(trial % 4 || is_refused(bytes, (size_t)random_below((int)size - 1)));
            char *at = bytes + random_below((int)size);
            const char kept = *at;
            *at = (char)(trial % 2 ? random_below(256) : "0123456789 -\n"[random_below(13)]);
            refused += is_refused(bytes, size);
            *at = kept;
        }
        free(bytes);
    }
    ck_assert_msg(refused > 400 && refused < 1400, "%d refused", refused);
}
