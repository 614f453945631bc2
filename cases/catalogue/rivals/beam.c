/* The cantilever that alignments and laws are compared on. */
#include "cases/catalogue/rivals/rivals.h"
#include "reference/elastica.h"

#include <time.h>

double relative_distance(const double found[2], const double expected[2]) {
    return hypot(found[0] - expected[0], found[1] - expected[1]) / hypot(expected[0], expected[1]);
}

bending bend(case_run *t, cantilever beam) {
    const double depth = 1 / beam.slenderness;
    const box_shape strip = {{0, -depth / 2, 0}, {1, depth / 2, 0}};
    flexy_problem problem = box_problem(&strip, (cells){2, {beam.cells, 1}}, &DEGREE[3]);
    variant_apply(beam.method, &problem);
    problem.material.poisson = 0;
    const flexy_support wall[] = {{flexy_face(0, 0)}};
    const flexy_load end[] = {
        {FLEXY_FORCE, flexy_face(0, 1), {{0, beam.load * pow(depth, 3) / 12}}}};
    SUPPORT(problem, wall);
    LOAD(problem, end);
    const clock_t start = clock(); /* of the processor, since the findings compare these times */
    test_body body = test_body_solved(t, &problem, 1);
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    const probe_value u = test_body_probe(&body, FLEXY_DISPLACEMENT, flexy_face(0, 1));
    const double work = (double)(body.dofs * flexy_work_done(body.state).iterations);
    test_body_free(&body);
    const elastica_point tip = elastica_at(beam.load, 1);
    return (bending){
        {u.v[0], u.v[1]},
        {relative_distance(u.v, (double[]){tip.along - 1, tip.deflection}), work, seconds}};
}
