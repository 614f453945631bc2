#include "layout.h"

#include "text.h"

#include <math.h>
#include <string.h>

static const double COLUMN_WIDTH = 3.4, PAGE_WIDTH = 7, PAGE_HEIGHT = 7.5;

/* In ems: the least width of a panel with axes, and the least height of its plot. */
static const double NARROWEST = 19, LOWEST = 5;

static const double CHARACTER_WIDTH = 0.47; /* on average, in ems */

axis_scale scale_of(const json_t *panel, const char *axis_key) {
    const char *name = text_at(json_object_get(panel, axis_key), "scale");
    return strcmp(name, scale_name(LOG10)) == 0  ? LOG10
           : strcmp(name, scale_name(LOG2)) == 0 ? LOG2
                                                 : LINEAR;
}

static double coordinate(const json_t *series, size_t index, size_t which) {
    return number_value(
        json_array_get(json_array_get(json_object_get(series, "points"), index), which));
}

bool placed_point(const json_t *panel, const json_t *series, size_t index, double at[2]) {
    for (size_t which = 0; which < 2; which++) {
        at[which] = coordinate(series, index, which);
        if (scale_of(panel, which ? "y" : "x") != LINEAR)
            at[which] = log10(at[which]);
    }
    return fabs(at[0]) < 1e300 && fabs(at[1]) < 1e300;
}

/* Widens the ranges to hold the panel's points. Returns how many it must leave out. */
static int include_panel(const json_t *panel, range *x, range *y) {
    int undrawn = 0;
    size_t s;
    const json_t *series;
    json_array_foreach(json_object_get(panel, "series"), s, series) {
        for (size_t p = 0; p < point_count(series); p++) {
            double at[2];
            if (placed_point(panel, series, p, at)) {
                *x = (range){fmin(x->low, at[0]), fmax(x->high, at[0])};
                *y = (range){fmin(y->low, at[1]), fmax(y->high, at[1])};
            } else {
                undrawn += !isnan(coordinate(series, p, 1));
            }
        }
    }
    return undrawn;
}

static const range EMPTY = {INFINITY, -INFINITY};

int undrawn_points(const json_t *figure) {
    int undrawn = 0;
    size_t p;
    const json_t *panel;
    json_array_foreach(json_object_get(figure, "panels"), p, panel) {
        range x = EMPTY, y = EMPTY;
        undrawn += include_panel(panel, &x, &y);
    }
    return undrawn;
}

static double span(range r) {
    return r.high - r.low;
}

static range padded(range r, double fraction) {
    if (!(r.low <= r.high))
        return (range){0, 1};
    const double size = fmax(fabs(r.low), fabs(r.high));
    const double pad = span(r) > 1e-9 * size ? fraction * span(r) : size > 0 ? 0.1 * size : 1;
    return (range){r.low - pad, r.high + pad};
}

static range widened_to(range r, double wanted) {
    const double extra = fmax(0, wanted - span(r)) / 2;
    return (range){r.low - extra, r.high + extra};
}

static bool in_legend(const json_t *legend, const char *label) {
    for (size_t entry = 0; entry < json_array_size(legend); entry++)
        if (strcmp(text_at(json_array_get(legend, entry), "label"), label) == 0)
            return true;
    return false;
}

double legend_column_width(const layout *page, int column) {
    int longest = 0;
    for (int entry = column * page->legend_rows; entry < (column + 1) * page->legend_rows; entry++)
        longest = (int)fmax(
            longest, text_width(text_at(json_array_get(page->legend, (size_t)entry), "label")));
    return (4.6 + CHARACTER_WIDTH * longest) * page->em;
}

double legend_width(const layout *page) {
    double width = 0;
    for (int column = 0; column < page->legend_columns; column++)
        width += legend_column_width(page, column);
    return width;
}

/* The legend goes under the panels, where it can cover no data, in as few rows as fit. */
static void lay_out_legend(layout *page) {
    size_t p, s;
    json_t *panel, *series;
    json_array_foreach(json_object_get(page->figure, "panels"), p, panel) {
        json_array_foreach(json_object_get(panel, "series"), s, series) {
            const char *label = text_at(series, "label");
            if (*label && !in_legend(page->legend, label))
                json_array_append(page->legend, series);
        }
    }
    const int entries = (int)json_array_size(page->legend);
    page->legend_line = 1.3 * page->em;
    while (page->legend_rows < entries &&
           (page->legend_rows == 0 || legend_width(page) > page->width)) {
        page->legend_rows++;
        page->legend_columns = (entries + page->legend_rows - 1) / page->legend_rows;
    }
}

/* In order, and once each. False if there are too many. */
static bool add_place(data_places *places, double x) {
    size_t k = 0;
    while (k < places->count && places->at[k] < x - 1e-9 * fabs(x))
        k++;
    if (k < places->count && places->at[k] <= x + 1e-9 * fabs(x))
        return true;
    if (places->count == MOST_DATA_PLACES)
        return false;
    memmove(places->at + k + 1, places->at + k, (places->count++ - k) * sizeof *places->at);
    places->at[k] = x;
    return true;
}

/* A style may give either end, or both. An end that it leaves stays clear of one that it gives. */
static range with_given_ends(const json_t *panel, const char *axis_key, range r) {
    const json_t *along = json_object_get(panel, axis_key);
    range given = {number_at(along, "low"), number_at(along, "high")};
    if (scale_of(panel, axis_key) != LINEAR)
        given = (range){log10(given.low), log10(given.high)};
    const range joined = {isfinite(given.low) ? given.low : r.low,
                          isfinite(given.high) ? given.high : r.high};
    return span(joined) > 0      ? joined
           : isfinite(given.low) ? (range){given.low, given.low + span(r)}
                                 : (range){given.high - span(r), given.high};
}

data_places places_of_data(const json_t *panel) {
    data_places places = {0};
    range x = EMPTY, y = EMPTY;
    include_panel(panel, &x, &y);
    size_t s, longest = 0;
    const json_t *series;
    json_array_foreach(json_object_get(panel, "series"), s, series) {
        if (stroke_of(series) != MARKERS && stroke_of(series) != MARKED_LINE)
            continue;
        double at[2];
        for (size_t p = 0; p < point_count(series); p++)
            if (placed_point(panel, series, p, at) && !add_place(&places, coordinate(series, p, 0)))
                return (data_places){0};
        longest = point_count(series) > longest ? point_count(series) : longest;
    }
    /* The levels of a refinement get ticks even if they are not round, nor shared by all series. */
    const axis_scale scale = scale_of(panel, "x");
    x = with_given_ends(panel, "x", x);
    const bool are_levels = scale == LOG2 || flag_at(json_object_get(panel, "x"), "at_data");
    const bool suits =
        !flag_at(panel, "shape") && ticks_span(scale, x, &places) &&
        (are_levels || (longest >= places.count && ticks_are_round(scale, x, &places)));
    return suits ? places : (data_places){0};
}

static void plot_ranges(const json_t *panel, range *x, range *y) {
    *x = *y = EMPTY;
    include_panel(panel, x, y);
    const axis_scale x_scale = scale_of(panel, "x"), y_scale = scale_of(panel, "y");
    const bool is_tight = x_scale == LINEAR && places_of_data(panel).count == 0;
    *x = with_given_ends(panel, "x", padded(*x, is_tight ? 0.02 : 0.06));
    *y = with_given_ends(panel, "y", padded(*y, y_scale == LINEAR ? 0.06 : 0.09));
}

/* At the space nearest to the middle, or at one that follows the first comma. */
size_t label_fold(const layout *page, const char *text, double room) {
    if (CHARACTER_WIDTH * text_width(text) * page->em <= room)
        return 0;
    const double length = (double)strlen(text);
    double least = INFINITY;
    size_t fold = 0;
    for (const char *space = strchr(text + 1, ' '); space; space = strchr(space + 1, ' ')) {
        const double cost = fabs((double)(space - text) / length - 0.5) -
                            (space - 1 == strchr(text, ',') ? 0.25 : 0);
        fold = cost < least ? (size_t)(space - text) : fold;
        least = fmin(least, cost);
    }
    return fold;
}

range bar_range(const json_t *bar) {
    const range given = {number_at(bar, "low"), number_at(bar, "high")};
    return padded(fabs(span(given)) < 1e300 ? given : EMPTY, 0);
}

/* What the panels have, which the margins must allow for. Widths are in ems. */
typedef struct {
    bool titled, labelled, all_shapes;
    double tick_width, overhang, bar_width;
} contents;

static contents find_contents(layout *page) {
    contents has = {.all_shapes = true};
    size_t p;
    const json_t *panel;
    json_array_foreach(json_object_get(page->figure, "panels"), p, panel) {
        const json_t *bar = json_object_get(panel, "bar");
        has.titled |= *text_at(panel, "title") != '\0';
        has.labelled |= *text_at(json_object_get(panel, "x"), "label") != '\0';
        has.all_shapes &= flag_at(panel, "shape");
        if (flag_at(panel, "shape"))
            include_panel(panel, &page->shape_x, &page->shape_y);
        range x, y;
        plot_ranges(panel, &x, &y);
        if (flag_at(panel, "shape"))
            y = widened_to(y, 0.3 * span(x));
        has.tick_width = fmax(has.tick_width, ticks_width(scale_of(panel, "y"), y, 8));
        has.overhang = fmax(has.overhang, ticks_width(scale_of(panel, "x"), x, 6) / 2);
        if (bar)
            has.bar_width = fmax(has.bar_width, 4.4 + ticks_width(LINEAR, bar_range(bar), 8));
    }
    page->shape_x = padded(page->shape_x, 0.05);
    page->shape_y = padded(page->shape_y, 0.05);
    json_array_foreach(json_object_get(page->figure, "panels"), p, panel) {
        if (flag_at(panel, "shape")) {
            page->shape_x = with_given_ends(panel, "x", page->shape_x);
            page->shape_y = with_given_ends(panel, "y", page->shape_y);
        }
    }
    return has;
}

/* Panels that a narrow style would squeeze go on to further rows. */
static void choose_grid(layout *page, const contents *has) {
    const double count = fmax(1, (double)json_array_size(json_object_get(page->figure, "panels")));
    const bool moves = flag_at(page->figure, "moves");
    double columns = fmin(count, fmax(1, number_at(page->figure, "columns")));
    page->width = page->style->width > 0 ? page->style->width
                  : columns > 1          ? PAGE_WIDTH
                                         : COLUMN_WIDTH;
    if (!moves)
        columns = fmin(columns,
                       fmax(1, floor(page->width / page->em / (has->labelled ? NARROWEST : 3.6))));
    page->columns = (int)columns;
    page->rows = moves ? 1 : (int)ceil(count / columns);
    page->cell_width = page->width / columns;
}

static void size_cells(layout *page, const contents *has) {
    const double legend = (page->legend_rows + 0.4) * page->legend_line,
                 margins = page->bottom + page->top, em = page->em, height = page->style->height;
    const double shape =
        fmax(span(page->shape_y) / span(page->shape_x), has->bar_width > 0 ? 0.5 : 0.3);
    const double aspect = has->all_shapes ? fmin(shape, has->labelled ? 1.1 : 2.5) : 0.74;
    const double usual = aspect * (page->cell_width - page->left - page->right),
                 lowest = has->labelled ? LOWEST * em : em;
    const double plot =
        height > 0 ? fmax((height - legend) / page->rows - margins, lowest)
        : has->all_shapes
            ? usual
            : fmin(usual, fmax((PAGE_HEIGHT - legend) / page->rows - margins, lowest));
    page->cell_height = plot + margins;
    page->height = page->rows * page->cell_height + legend;
}

static void make_room_for_folds(layout *page) {
    const double line = LABEL_LEADING * page->em;
    page->title_room = page->cell_width - page->left + fmin(page->right, page->left) - line;
    page->y_label_room = page->cell_height - page->bottom;
    bool folds_title = false, folds_y = false;
    size_t p;
    const json_t *panel;
    json_array_foreach(json_object_get(page->figure, "panels"), p, panel) {
        folds_title |= label_fold(page, text_at(panel, "title"), page->title_room) > 0;
        folds_y |=
            label_fold(page, text_at(json_object_get(panel, "y"), "label"), page->y_label_room) > 0;
    }
    page->top += folds_title ? line : 0;
    page->left += folds_y ? line : 0;
    page->y_label_inset += folds_y ? line : 0;
}

layout layout_new(const json_t *figure, const figure_style *style) {
    const double em = style->font_points / 72;
    layout page = {.figure = figure,
                   .style = style,
                   .em = em,
                   .shape_x = EMPTY,
                   .shape_y = EMPTY,
                   .legend = json_array()};
    const contents has = find_contents(&page);
    choose_grid(&page, &has);
    lay_out_legend(&page);
    page.left = fmin((has.labelled ? 2.6 + has.tick_width : 0.3) * em, 0.4 * page.cell_width);
    page.right = fmin(fmax(has.bar_width, has.labelled ? fmax(1, has.overhang) : 0.3) * em,
                      0.4 * page.cell_width);
    page.bottom = (has.labelled ? 3.6 : has.bar_width > 0 ? 0.8 : 0.3) * em;
    page.top = (has.titled ? 1.9 : 0.8) * em;

    page.y_label_inset = 0.9 * em;
    size_cells(&page, &has);
    make_room_for_folds(&page);
    size_cells(&page, &has);
    return page;
}

void layout_free(layout *page) {
    json_decref(page->legend);
    page->legend = NULL;
}

frame layout_frame(const layout *page, size_t index) {
    const json_t *panel = json_array_get(json_object_get(page->figure, "panels"), index);
    const int row = (int)index / page->columns % page->rows, column = (int)index % page->columns;
    frame box = {.left = column * page->cell_width + page->left,
                 .right = (column + 1) * page->cell_width - page->right,
                 .bottom = page->height - (row + 1) * page->cell_height + page->bottom,
                 .top = page->height - row * page->cell_height - page->top};
    if (flag_at(panel, "shape")) {
        const double aspect = (box.top - box.bottom) / (box.right - box.left);
        box.x = widened_to(page->shape_x, span(page->shape_y) / aspect);
        box.y = widened_to(page->shape_y, span(page->shape_x) * aspect);
        return box;
    }
    plot_ranges(panel, &box.x, &box.y);
    return box;
}
