/* CalculiX solves the same quadratic tetrahedra, and integrates their weight itself. */
#include "tests/support/irregular.h"
#include "tests/support/sample.h"
#include "tests/support/shell.h"

#include <stdio.h>
#include <stdlib.h>

static void write_deck(const sample *body) {
    static const size_t C3D10[] = {0, 2, 5, 9, 1, 4, 3, 6, 7, 8};
    write_text("job.inp", "");
    FILE *out = fopen("job.inp", "w");
    if (!out)
        ck_abort_msg("cannot write the deck");
    fputs("*NODE, NSET=NALL\n", out);
    for (size_t node = 0; node < body->nodes; node++) {
        const flexy_point point = flexy_node_point(body->model, node);
        fprintf(out, "%zu, %.12f, %.12f, %.12f\n", node + 1, point.rest[0], point.rest[1],
                point.rest[2]);
    }
    for (size_t element = 0; element < flexy_element_count(body->model); element++) {
        size_t nodes[LENGTH(C3D10)];
        flexy_element_nodes(body->model, element, NULL, nodes);
        fprintf(out, "*ELEMENT, TYPE=C3D10, ELSET=E%zu\n%zu",
                flexy_element_material(body->model, element), element + 1);
        for (int n = 0; n < LENGTH(C3D10); n++)
            fprintf(out, ", %zu", nodes[C3D10[n]] + 1);
        fputc('\n', out);
    }
    fputs("*BOUNDARY\n", out);
    for (size_t node = 0; node < body->nodes; node++)
        if (flexy_node_point(body->model, node).rest[0] == 0)
            fprintf(out, "%zu, 1, 3\n", node + 1);
    for (size_t m = 0; m < 2; m++) {
        const flexy_material *own = flexy_model_material(body->model, m);
        fprintf(out,
                "*MATERIAL, NAME=M%zu\n*ELASTIC\n%f, %f\n*DENSITY\n%f\n*SOLID SECTION, ELSET=E%zu, "
                "MATERIAL=M%zu\n",
                m, own->young, own->poisson, own->density, m, m);
    }
    fputs("*STEP, NLGEOM\n*CONTROLS, PARAMETERS=FIELD\n1e-9, 1e-9\n*STATIC\n0.5, 1\n*DLOAD\nE0, "
          "GRAV, 0.7, 0, -0.6, 0.8\nE1, GRAV, 0.7, 0, -0.6, 0.8\n*NODE PRINT, NSET=NALL, "
          "FREQUENCY=99\nU\n*END STEP\n",
          out);
    fclose(out);
}

TEST(calculix_finds_the_same_large_displacement) {
    if (shell("command -v ccx").status != 0) {
        fputs("calculix-ccx is not installed, so there is nothing to compare with\n", stderr);
        return;
    }
    static const flexy_selection ROOT = {sizeof ROOT, "u0"}, FAR = {sizeof FAR, "far"};
    flexy_problem problem = flexy_problem_defaults();
    problem.material.law = flexy_law_named("stvk");
    flexy_material materials[2] = {problem.material, problem.material};
    materials[0].young = 210;
    materials[1] =
        (flexy_material){problem.material.law, 70, 0.37, 1.9, .young_factor = {{1}}, {{1}}, &FAR};
    problem.materials = materials;
    problem.material_count = 2;
    problem.body = (flexy_body){3, .mesh = irregular_block(TETRAHEDRA, false)};
    problem.supports = &(flexy_support){.selection = &ROOT};
    problem.loads = &(flexy_load){FLEXY_GRAVITY, .value = {{0, -0.42, 0.56}}};
    problem.support_count = problem.load_count = 1;
    sample body = sample_new(&problem);
    const flexy_static_options options = flexy_static_defaults();
    ASSERT_OK(flexy_solve_static(body.state, &options, &error));
    write_deck(&body);
    const outcome peer = shell("ccx job >log && awk 'NF == 4 { print $2, $3, $4 }' job.dat");
    ASSERT_STATUS(peer, 0);
    double *u = sample_vector(&body);
    char *text = (char *)peer.out;
    for (size_t dof = 0; dof < body.dofs; dof++)
        u[dof] = strtod(text, &text);
    const double largest = largest_gap(body.dofs, u, NULL);
    ck_assert(largest > 0.2);
    ASSERT_BELOW(largest_gap(body.dofs, u, flexy_displacement(body.state)),
                 1e-6 * largest); /* it prints seven digits */
    sample_free(&body);
}
