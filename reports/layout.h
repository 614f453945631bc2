/* Where a figure's parts go. Lengths are in inches. */
#ifndef REPORTS_LAYOUT_H
#define REPORTS_LAYOUT_H

#include "style.h"
#include "ticks.h"

typedef struct {
    double left, right, bottom, top;
    range x, y;
} frame;

typedef struct {
    const json_t *figure;
    const figure_style *style;
    double width, height, em;
    int columns, rows;
    double cell_width, cell_height;
    double left, right, bottom, top; /* margins inside each cell */
    double title_room, y_label_room; /* a longer label takes two lines */
    double y_label_inset;            /* of its last line, from the cell's edge */
    range shape_x, shape_y;
    json_t *legend; /* one series of each label */
    int legend_rows, legend_columns;
    double legend_line;
} layout;

layout layout_new(const json_t *figure, const figure_style *style);
void layout_free(layout *page);
frame layout_frame(const layout *page, size_t index);

double legend_column_width(const layout *page, int column);
double legend_width(const layout *page);

static const double LABEL_LEADING = 1.15; /* in ems */

/* The space at which a label that is longer than its room is folded; 0 if it is not. */
size_t label_fold(const layout *page, const char *text, double room);

/* Where the x axis has its ticks, if its markers stand at a few round places; otherwise none. */
data_places places_of_data(const json_t *panel);

range bar_range(const json_t *bar);
axis_scale scale_of(const json_t *panel, const char *axis_key);

/* A series' point in the axes' own measure. Returns false if it cannot be drawn. */
bool placed_point(const json_t *panel, const json_t *series, size_t index, double at[2]);

/* How many points are left out for being zero or negative on a log axis, or infinite. */
int undrawn_points(const json_t *figure);

#endif
