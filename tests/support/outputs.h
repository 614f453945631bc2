/* Runs a scene into the folder o, and reads what it wrote. */
#ifndef TESTS_OUTPUTS_H
#define TESTS_OUTPUTS_H

#include "tests/support/shell.h"

/* `flexy COMMAND s.yaml OPTIONS`, which must end with status 0. It draws no figures, but writes
 * their data. */
void flexy_on(const char *scene, const char *command, const char *options);

/* The same for `run`, without VTK frames. */
void solve_scene(const char *scene, const char *options);

/* A cell of probes.csv, and component 0, 1 or 2 of a vector there. */
double probe_cell(const char *column, int row);
double probe_axis(const char *name, int axis, int row);

/* Numbers that last until the test ends. */
typedef struct {
    size_t count;
    const double *each;
} number_list;

/* The points of a figure's CSV that lie in a panel, counted from 1, and bear a label. */
typedef struct {
    size_t count;
    const double *x, *y;
} curve_points;

curve_points figure_curve(const char *file, int panel, const char *label);

/* The summed, unsigned areas of the polygons that points which are NaN keep apart. */
double polygons_area(curve_points points);

/* The array of that name in a VTK frame, which must state so many components; 0 for none. */
number_list frame_array(int frame, const char *name, int width);

#endif
