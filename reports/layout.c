#include "layout.h"

#include "text.h"

#include <math.h>
#include <string.h>

static const double COLUMN_WIDTH = 3.4, PAGE_WIDTH = 7;

/* In ems: the least width of a panel with axes, and the least height of its plot. */
static const double NARROWEST = 19, LOWEST = 5;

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

/* The legend goes under the panels, where it can cover no data. */
static void lay_out_legend(layout *page) {
    const double em = page->em;
    int longest = 0;
    size_t p, s;
    json_t *panel, *series;
    json_array_foreach(json_object_get(page->figure, "panels"), p, panel) {
        json_array_foreach(json_object_get(panel, "series"), s, series) {
            const char *label = text_at(series, "label");
            if (!*label || in_legend(page->legend, label))
                continue;
            json_array_append(page->legend, series);
            longest = (int)fmax(longest, text_width(label));
        }
    }
    const int entries = (int)json_array_size(page->legend);
    page->legend_line = 1.3 * em;
    page->legend_column_width = (4.2 + 0.47 * longest) * em;
    const int fit = (int)fmax(1, floor(page->width / page->legend_column_width));
    page->legend_rows = (entries + fit - 1) / fit;
    page->legend_columns = entries ? (entries + page->legend_rows - 1) / page->legend_rows : 0;
}

/* A log axis shows at least two of its labels. */
static range axis_range(range data, axis_scale scale, double pad) {
    const range r = padded(data, pad);
    if (scale == LOG10 && floor(r.high) - ceil(r.low) < 1)
        return (range){floor(r.low), ceil(r.high)};
    return r;
}

static void plot_ranges(const json_t *panel, range *x, range *y) {
    *x = *y = EMPTY;
    include_panel(panel, x, y);
    const axis_scale x_scale = scale_of(panel, "x"), y_scale = scale_of(panel, "y");
    *x = axis_range(*x, x_scale, x_scale == LINEAR ? 0.02 : 0.06);
    *y = axis_range(*y, y_scale, y_scale == LINEAR ? 0.06 : 0.09);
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

static contents results(layout *page) {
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

layout layout_new(const json_t *figure, const figure_style *style) {
    const double em = style->font_points / 72;
    layout page = {.figure = figure,
                   .style = style,
                   .em = em,
                   .shape_x = EMPTY,
                   .shape_y = EMPTY,
                   .legend = json_array()};
    const contents has = results(&page);
    choose_grid(&page, &has);
    lay_out_legend(&page);
    page.left = fmin((has.labelled ? 2.6 + has.tick_width : 0.3) * em, 0.4 * page.cell_width);
    page.right = fmin(fmax(has.bar_width, has.labelled ? fmax(1, has.overhang) : 0.3) * em,
                      0.4 * page.cell_width);
    page.bottom = (has.labelled ? 3.6 : has.bar_width > 0 ? 0.8 : 0.3) * em;
    page.top = (has.titled ? 1.9 : 0.8) * em;

    const double legend = (page.legend_rows + 0.4) * page.legend_line,
                 margins = page.bottom + page.top;
    const double shape =
        fmax(span(page.shape_y) / span(page.shape_x), has.bar_width > 0 ? 0.5 : 0.3);
    const double aspect = has.all_shapes ? fmin(shape, has.labelled ? 1.1 : 2.5) : 0.74;
    const double plot = style->height > 0 ? fmax((style->height - legend) / page.rows - margins,
                                                 has.labelled ? LOWEST * em : em)
                                          : aspect * (page.cell_width - page.left - page.right);
    page.cell_height = plot + margins;
    page.height = page.rows * page.cell_height + legend;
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
