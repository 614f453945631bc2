/* A table as a booktabs `tabular` that fits a two-column article. Heads are folded first, then the
 * type is made smaller and long texts are wrapped, and what is still too wide is cut into blocks,
 * one under another. So is what is too tall. Lengths are in ems. */
#include "table.h"
#include "table_view.h"
#include "text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Those of LaTeX's article class at 10 pt, which are narrower than most journals'. */
static const double COLUMN_WIDTH = 22.9, PAGE_WIDTH = 46.5;

/* The lines of a page, less those of a caption; and what a head takes, with its rules. */
static const double PAGE_LINES = 42, HEAD_LINES = 5;

typedef struct {
    const char *command;
    double scale;
} type_size;

static const type_size SIZES[] = {{"", 1}, {"\\small", 0.925}, {"\\footnotesize", 0.85}};
enum { SMALL = 1, SMALLEST = 2 };

static const double GAP = 0.8, AMPLE_TEXT = 18, NARROWEST_TEXT = 9, SHORT_HEAD = 5;

typedef struct {
    double cells, word; /* the widest of each */
    double head;        /* to which the head is folded */
    bool wraps;
} column_width;

/* In Computer Modern, erring on the wide side. */
static double text_ems(const char *text, size_t length) {
    double width = 0;
    for (const char *c = text; c < text + length; c++) {
        const unsigned char byte = (unsigned char)*c;
        width += byte >= 0xC0                              ? 0.8
                 : byte >= 0x80                            ? 0
                 : strchr("MW", *c)                        ? 1.03
                 : strchr("m%", *c)                        ? 0.84
                 : isupper(byte) || strchr("w=+<>&@#", *c) ? 0.78
                 : strchr("il.,:;'[]|", *c)                ? 0.28
                 : strchr("fjrst ()-", *c)                 ? 0.39
                 : strchr("bdhnpu", *c)                    ? 0.56
                 : strchr("cez", *c)                       ? 0.45
                                                           : 0.52;
    }
    return width;
}

static double whole_ems(const char *text) {
    return text_ems(text, strlen(text));
}

static double numeral_ems(const char *text) {
    double width = 0, scale = 1;
    for (; *text; text++) {
        width += scale * (*text == 'e' ? 2.3 : *text == '-' ? 0.78 : *text == '.' ? 0.28 : 0.5);
        scale = *text == 'e' ? 0.8 : scale;
    }
    return width;
}

static double widest_word(const char *text) {
    double widest = 0;
    for (; *text; text += strspn(text, " ")) {
        widest = fmax(widest, text_ems(text, strcspn(text, " ")));
        text += strcspn(text, " ");
    }
    return widest;
}

/* The bytes of the words that fit on a line; at least one word. */
static size_t first_line(const char *text, double room) {
    size_t length = strcspn(text, " ");
    while (text[length]) {
        const size_t longer = length + 1 + strcspn(text + length + 1, " ");
        if (text_ems(text, longer) > room)
            break;
        length = longer;
    }
    return length;
}

/* The least width at which a head takes no more than so many lines. */
static double folded_width(const char *label, int lines) {
    for (int quarters = (int)ceil(4 * widest_word(label));; quarters++) {
        const char *rest = label;
        for (int line = 0; line < lines; line++) {
            rest += first_line(rest, quarters / 4.0);
            rest += *rest == ' ';
        }
        if (!*rest)
            return quarters / 4.0;
    }
}

static double width_of(const column_width *column) {
    return fmax(column->cells, column->head);
}

static double total_width(const column_width *widths, size_t count) {
    double total = -GAP;
    for (size_t c = 0; c < count; c++)
        total += width_of(&widths[c]) + GAP;
    return total;
}

static const char *latex_head(const table_view *view, size_t c) {
    return text_at(json_array_get(view->heads, c), "latex");
}

static void fold_heads(const table_view *view, column_width *widths, int lines) {
    for (size_t c = 0; c < view->columns; c++) {
        const char *label = view_label(view, c);
        widths[c].head =
            folded_width(label, lines == 2 && whole_ems(label) < SHORT_HEAD ? 1 : lines);
    }
}

/* Narrows the widest texts, an em at a time. */
static void wrap_texts(const table_view *view, column_width *widths, double room,
                       double narrowest) {
    while (total_width(widths, view->columns) > room) {
        column_width *widest = NULL;
        for (column_width *each = widths; each < widths + view->columns; each++)
            if (each->word > 0 && each->cells - 1 >= fmax(narrowest, each->word) &&
                (!widest || each->cells > widest->cells))
                widest = each;
        if (!widest)
            return;
        widest->cells = fmin(widest->cells - 1, room);
        widest->wraps = true;
    }
}

/* Returns the size of the type. */
static type_size find_widths(const table_view *view, column_width *widths) {
    for (size_t c = 0; c < view->columns; c++) {
        for (size_t r = 0; r < view->rows; r++) {
            const char *cell = view_cell(view, r, c);
            const bool is_text = view_is_text(view, c);
            widths[c].cells = fmax(widths[c].cells, is_text ? whole_ems(cell) : numeral_ems(cell));
            widths[c].word = fmax(widths[c].word, is_text ? widest_word(cell) : 0);
        }
    }
    fold_heads(view, widths, 1);
    if (total_width(widths, view->columns) > COLUMN_WIDTH)
        fold_heads(view, widths, 2);
    const double folded = total_width(widths, view->columns);
    if (folded > COLUMN_WIDTH && folded * SIZES[SMALL].scale <= COLUMN_WIDTH)
        return SIZES[SMALL];
    wrap_texts(view, widths, PAGE_WIDTH, AMPLE_TEXT);
    for (int size = 0; size <= SMALLEST; size++)
        if (total_width(widths, view->columns) * SIZES[size].scale <= PAGE_WIDTH)
            return SIZES[size];
    fold_heads(view, widths, 3);
    wrap_texts(view, widths, PAGE_WIDTH / SIZES[SMALLEST].scale, NARROWEST_TEXT);
    return SIZES[SMALLEST];
}

static void put_head(FILE *out, const table_view *view, size_t c, double room) {
    const char *label = view_label(view, c);
    if (*latex_head(view, c)) {
        put_plain(out, latex_head(view, c));
    } else if (strlen(label) == 1 && islower((unsigned char)*label)) { /* a symbol, such as h */
        fprintf(out, "$%s$", label);
    } else if (whole_ems(label) <= room) {
        put_latex(out, label);
    } else {
        fprintf(out, "\\begin{tabular}[b]{@{}%c@{}}", view_is_text(view, c) ? 'l' : 'r');
        while (*label) {
            const size_t length = first_line(label, room);
            put_latex(out, TEXT("%.*s", (int)length, label));
            label += length + (label[length] == ' ');
            fputs(*label ? "\\\\" : "", out);
        }
        fputs("\\end{tabular}", out);
    }
}

static void put_cell(FILE *out, const char *cell, bool is_text, column_width width) {
    if (!*cell)
        return;
    if (width.wraps)
        fprintf(out, "\\parbox[t]{%.1fem}{\\raggedright ", width.cells);
    if (is_text)
        put_latex(out, cell);
    else
        put_numeral_latex(out, numeral_of(cell));
    fputs(width.wraps ? "\\strut}" : "", out);
}

/* The columns before `leading`, and those from `first` up to `end`; in the rows from `top` up to
 * `bottom`. */
typedef struct {
    size_t leading, first, end, top, bottom;
} block;

static size_t next_column(block part, size_t c) {
    return c + 1 == part.leading ? part.first : c + 1;
}

static void put_block(FILE *out, const table_view *view, const column_width *widths, block part) {
    const size_t start = part.leading > 0 ? 0 : part.first;
    fputs("\\begin{tabular}{@{}", out);
    for (size_t c = start; c < part.end; c = next_column(part, c))
        fputc(view_is_text(view, c) ? 'l' : 'r', out);
    fputs("@{}}\n\\toprule\n", out);
    for (size_t c = start; c < part.end; c = next_column(part, c)) {
        put_head(out, view, c, width_of(&widths[c]));
        fputs(c + 1 < part.end ? " & " : " \\\\\n\\midrule\n", out);
    }
    for (size_t r = part.top; r < part.bottom; r++) {
        fputs(r > part.top && view_starts_group(view, r) ? "\\addlinespace\n" : "", out);
        for (size_t c = start; c < part.end; c = next_column(part, c)) {
            put_cell(out, (r > part.top ? view_cell : view_full_cell)(view, r, c),
                     view_is_text(view, c), widths[c]);
            fputs(c + 1 < part.end ? " & " : " \\\\\n", out);
        }
    }
    fputs("\\bottomrule\n\\end{tabular}\n", out);
}

/* Every block repeats the columns that name a row: the first, and those that are marked as keys. */
static size_t leading_columns(const table_view *view, const column_width *widths) {
    size_t count = 0;
    while (count + 1 < view->columns && total_width(widths, count + 1) < PAGE_WIDTH / 2 &&
           (count == 0 || flag_at(json_array_get(view->heads, count), "key")))
        count++;
    return count;
}

static double row_lines(const table_view *view, const column_width *widths, size_t r, block part) {
    double most = 1;
    for (size_t c = part.leading > 0 ? 0 : part.first; c < part.end; c = next_column(part, c)) {
        int lines = 0;
        for (const char *rest = view_full_cell(view, r, c); widths[c].wraps && *rest; lines++) {
            rest += first_line(rest, widths[c].cells);
            rest += *rest == ' ';
        }
        most = fmax(most, lines);
    }
    return most + (view_starts_group(view, r) ? 0.45 : 0);
}

/* Writes those columns a page at a time, unless `out` is NULL. Returns the lines that they take. */
static double put_pages(FILE *out, const table_view *view, const column_width *widths, block part,
                        double page) {
    double total = 0;
    do {
        double lines = HEAD_LINES;
        part.top = part.bottom;
        while (
            part.bottom < view->rows &&
            (part.bottom == part.top || lines + row_lines(view, widths, part.bottom, part) <= page))
            lines += row_lines(view, widths, part.bottom++, part);
        total += lines;
        if (out) {
            fputs(part.first > part.leading || part.top > 0 ? "\\par\\medskip\\noindent\n" : "",
                  out);
            put_block(out, view, widths, part);
        }
    } while (part.bottom < view->rows);
    return total;
}

static double put_blocks(FILE *out, const table_view *view, const column_width *widths,
                         type_size type) {
    block part = {leading_columns(view, widths)};
    const double room = PAGE_WIDTH / type.scale - total_width(widths, part.leading) - GAP + 1e-9;
    double lines = 0;
    for (part.first = part.leading; part.first < view->columns; part.first = part.end) {
        part.end = part.first + 1;
        while (part.end < view->columns &&
               total_width(widths + part.first, part.end + 1 - part.first) <= room)
            part.end++;
        lines += put_pages(out, view, widths, part, PAGE_LINES / type.scale);
    }
    return lines;
}

void table_write_latex(FILE *out, const json_t *table) {
    table_view view = view_of_table(table);
    column_width *widths = calloc(view.columns + 1, sizeof *widths);
    if (widths) {
        const type_size type = find_widths(&view, widths);
        const bool is_tall = put_blocks(NULL, &view, widths, type) > PAGE_LINES / type.scale,
                   is_wide = total_width(widths, view.columns) * type.scale > COLUMN_WIDTH;
        fputs("% ", out);
        put_latex(out, text_at(table, "caption"));
        fprintf(out, "\n%% It needs booktabs. In two columns, put it %s.\n",
                is_tall   ? "after \\onecolumn and in no float, for it runs over pages"
                : is_wide ? "in a table* environment"
                          : "in a table environment");
        fprintf(out, "\\begingroup%s\\setlength{\\tabcolsep}{0.4em}%s\n", type.command,
                is_tall ? "\\noindent" : "");
        put_blocks(out, &view, widths, type);
        fputs("\\endgroup\n", out);
    }
    free(widths);
    view_free(&view);
}
