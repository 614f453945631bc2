/* Describes figures in a result. A figure has panels, and a panel has series of points. */
#ifndef REPORTS_FIGURE_H
#define REPORTS_FIGURE_H

#include "result.h"

/* Okabe and Ito's colours, and a grey. */
typedef enum { BLACK, BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, GREY, COLOURS } colour;

enum { MARKS = 12 };

/* The mark picks a marker and a dash, so that series still differ in greyscale. */
typedef struct {
    const char *label; /* NULL or "" keeps it out of the legend */
    colour colour;
    int mark;
    bool is_own; /* the user's method, which is drawn thicker */
} pen;

typedef enum { LINEAR, LOG10, LOG2 } axis_scale;

typedef struct {
    const char *label;
    axis_scale scale;
} axis;

/* The last two fill polygons, which points that are NaN keep apart. */
typedef enum { LINE, MARKERS, MARKED_LINE, MESH, SOLID, BAND, STROKES } stroke;

/* Panels fill rows of `columns`. */
json_t *figure_new(json_t *result, const char *name, const char *caption, int columns);

/* An animation: each row of panels is a frame. */
json_t *animation_new(json_t *result, const char *name, const char *caption, int columns);

json_t *figure_plot(json_t *figure, const char *title, axis x, axis y);

/* Equal axes, over the same range in all of the figure's shape panels. Without labels it has none.
 */
json_t *figure_shape(json_t *figure, const char *title, const char *x_label, const char *y_label);

json_t *panel_series(json_t *panel, pen with, stroke how);

/* A point that is NaN breaks the line. */
void series_point(json_t *series, double x, double y);

/* Puts a slope triangle under the series' last segment, or over it. */
void series_slope(json_t *series, double slope, bool over);

/* The same wherever there is room beside a segment of about that slope, and once for each slope. */
void series_free_slope(json_t *series, double slope);

/* Puts the ticks of x at the markers, as those of a LOG2 axis are. */
void panel_tick_data(json_t *panel);

/* The name by which a style or an overlay can pick a panel, beside its number and its title. */
void panel_name(json_t *panel, const char *name);

/* A colour bar of BANDS steps beside a panel, and the polygons that take one step's colour. */
enum { BANDS = 12 };
void panel_bar(json_t *panel, const char *label, double low, double high);
json_t *panel_band(json_t *panel, int band);

/* Text centred on a point of a shape. */
void panel_note(json_t *panel, double x, double y, const char *text);

/* The n-th of a run of pens that all differ, for series that have no colour of their own. */
pen pen_in_turn(const char *label, size_t n);

/* That of the user's n-th method: a plug-in, or an outside solver. */
pen own_pen(const char *label, size_t n);

stroke stroke_of(const json_t *series);
size_t point_count(const json_t *series);
const char *stroke_name(stroke how);
const char *scale_name(axis_scale scale);

#endif
