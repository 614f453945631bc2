#include "cases/catalogue/meshes/parts.h"

static void run(case_run *t) {
    exact_states(t);
    manufactured_orders(t);
    curved_boundaries(t);
    lumped_frequencies(t);
}

const verification_case meshes_case = {
    .name = "meshes",
    .question = "Does each element keep its order on an irregular mesh, and on a curved one?",
    .setup = "The bar of the cases patch and manufactured, and a quarter ring, are meshed with "
             "triangles, quadrilaterals, both at once, tetrahedra and hexahedra. Each mesh repeats "
             "a tile of two cells each way, whose vertices are moved at random by up to a quarter "
             "of a cell, so a finer mesh is no more regular. Nodes and elements are numbered, "
             "turned and mirrored at random. The ring holds Kirsch's hole, and Lamé's tube in two "
             "materials. 2D is plane strain.",
    .run = run,
};
