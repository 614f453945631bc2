/* What the readers of a style's blocks share. Each explains a failure. */
#ifndef CASES_RESTYLE_PARTS_H
#define CASES_RESTYLE_PARTS_H

#include "cases/input/restyle.h"
#include "cases/input/suggest.h"

typedef struct {
    bool is_optional; /* it may name what the results do not hold */
} style_sheet;

/* For a name that matched nothing. Returns true, after a note, if the style is optional. */
bool style_lacks(style_sheet sheet, position at, const char *what, const suggestion *best);

/* Fails unless it is a block, or blank. */
bool style_block(const datum *v, const char *example);

/* For these, a value that is NULL changes nothing. The last sets the object's member `key`. */
bool style_flag(const datum *v, bool *flag);
bool style_whole(const datum *v, int least, int most, int *number);
bool style_size(const datum *block, double *width, double *height);
bool style_text(const datum *v, json_t *object, const char *key);

/* By its name, its title or its number from 1. NULL if there is none, and `best` is the nearest. */
json_t *find_panel(const json_t *figure, suggestion *best);

/* Restyles, by their labels, the series of an array of panels, and the cells of an array of tables
 * that hold such a label. */
bool restyle_series(style_sheet sheet, const datum *block, const json_t *panels,
                    const json_t *tables);

bool restyle_figure(style_sheet sheet, const datum *block, json_t *figure);
bool restyle_table(style_sheet sheet, const datum *block, json_t *table);

/* Returns whether any cell held the label. */
bool relabel_cells(const json_t *table, const char *label, const char *new_label);

#endif
