/* The parts of `flexy grade`. Each explains its failure. */
#ifndef CASES_GRADE_H
#define CASES_GRADE_H

#include "cases/commands/command.h"
#include "cases/input/mesh/mesh_file.h"
#include "cases/input/scene_exact.h"
#include "cases/output/simulation.h"
#include "flexy/element.h"
#include "flexy/internal.h"

/* Another program's mesh and displacement. */
typedef struct {
    mesh_file *mesh;
    size_t elements;
    double volume, h;
    bool *is_mirrored;     /* of each element */
    double *element_error; /* each one's root mean square, over that of the whole reference */
    double errors[NORMS];
    /* The multiple of the reference that is nearest to the field, and how much of the field that
     * leaves unexplained. */
    double multiple, misfit;
} graded_file;

/* Moves the nodes by so many times the displacement. */
void graded_move(graded_file *file, double times);

/* Finds its elements' orientations, its volume and h. Returns the number of the first element that
 * is flat or tangled, or else the number of elements. */
size_t graded_measure(graded_file *file);

/* The scene's body, with its curves drawn finely. */
typedef struct {
    flexy_model *model;
    flexy_locator *locator;
    int dim;
    double low[3], high[3], size;
    double curved_boundary; /* the length or area of its boundary; 0 if that has no curves */
} true_body;

/* Close it in any case. */
flexy_status true_body_open(true_body *body, const scene *of);
void true_body_close(true_body *body);

/* Brings the file's mesh to rest and measures it. Fails unless it fills the body. */
bool require_fit(graded_file *file, const true_body *body, bool is_deformed);

/* An exact field, or else one of Flexy's solutions. */
typedef struct {
    scene *scene;
    simulation run;
    flexy_locator *locator; /* NULL for an exact field */
} reference;

/* False where the point is too far outside. */
bool reference_at(const reference *field, const double X[3], exact_sample *sample);

/* Fills in the file's errors. Given a `coarser` reference, it puts in `change` how far that lies
 * from the other. */
bool graded_compare(graded_file *file, const reference *field, double size,
                    const reference *coarser, double change[NORMS]);

typedef struct {
    int level;
    size_t unknowns;
    double uncertainty[NORMS];
} refinement_outcome;

/* Refines the scene until its solution is well within the files' errors, or too large, and grades
 * them against that. */
exit_status grade_by_solving(const char *name, scene_changes changes, graded_file *files,
                             size_t count, double size, json_t *result,
                             refinement_outcome *outcome);

/* A figure of each element's error. */
void draw_errors(json_t *result, const scene *of, const graded_file *file);

#endif
