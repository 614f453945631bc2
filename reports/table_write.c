#include "table.h"
#include "table_view.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The row NULL is the header. */
static void put_csv_row(FILE *out, const json_t *columns, const json_t *row) {
    const char *separator = "";
    size_t c;
    const json_t *column;
    json_array_foreach(columns, c, column) {
        if (flag_at(column, "not_in_csv"))
            continue;
        const double x = number_value(json_array_get(row, c));
        fputs(separator, out);
        separator = ",";
        if (!row || text_at(column, "show")[0] == 's')
            put_csv(out, row ? text_in(row, c) : text_at(column, "name"));
        else if (!isnan(x))
            fputs(numeral_exact(x).text, out);
    }
    fputc('\n', out);
}

void table_write_csv(FILE *out, const json_t *table) {
    const json_t *columns = json_object_get(table, "columns"), *row;
    put_csv_row(out, columns, NULL);
    size_t r;
    json_array_foreach(json_object_get(table, "rows"), r, row) {
        put_csv_row(out, columns, row);
    }
}

void table_write_html(FILE *out, const json_t *table) {
    table_view view = view_of_table(table);
    fputs("<table>\n<tr>", out);
    for (size_t c = 0; c < view.columns; c++) {
        fputs(view_is_text(&view, c) ? "<th>" : "<th class=\"n\">", out);
        put_markup(out, view_label(&view, c));
        fputs("</th>", out);
    }
    for (size_t r = 0; r < view.rows; r++) {
        fputs(view_starts_group(&view, r) ? "</tr>\n<tr class=\"group\">" : "</tr>\n<tr>", out);
        for (size_t c = 0; c < view.columns; c++) {
            fputs(view_is_text(&view, c) ? "<td>" : "<td class=\"n\">", out);
            if (view_is_text(&view, c))
                put_markup(out, view_cell(&view, r, c));
            else
                put_numeral_html(out, numeral_of(view_cell(&view, r, c)));
            fputs("</td>", out);
        }
    }
    fputs("</tr>\n</table>\n", out);
    view_free(&view);
}

enum { WIDEST_PLAIN = 100, FOLDED_HEAD = 16, MOST_HEAD_LINES = 4 };

typedef struct {
    int width, lines;
    phrase head[MOST_HEAD_LINES];
} plain_column;

static void fold_head(plain_column *column, const char *label, int room) {
    for (column->lines = 0; *label; column->lines++) {
        size_t length = strcspn(label, " ");
        while (label[length]) {
            const size_t longer = length + 1 + strcspn(label + length + 1, " ");
            if (column->lines + 1 < MOST_HEAD_LINES &&
                text_width(TEXT("%.*s", (int)longer, label)) > room)
                break;
            length = longer;
        }
        column->head[column->lines] = phrase_of("%.*s", (int)length, label);
        column->width = (int)fmax(column->width, text_width(column->head[column->lines].text));
        label += length + (label[length] == ' ');
    }
}

/* Heads are folded if the table is wide. Returns the most lines that one takes. */
static int lay_out_plain(const table_view *view, plain_column *columns) {
    int total = 2, lines = 1;
    for (size_t c = 0; c < view->columns; c++) {
        for (size_t r = 0; r < view->rows; r++)
            columns[c].width = (int)fmax(columns[c].width, text_width(view_cell(view, r, c)));
        total += 2 + (int)fmax(columns[c].width, text_width(view_label(view, c)));
    }
    for (size_t c = 0; c < view->columns; c++) {
        fold_head(&columns[c], view_label(view, c),
                  total > WIDEST_PLAIN ? (int)fmax(columns[c].width, FOLDED_HEAD) : total);
        lines = (int)fmax(lines, columns[c].lines);
    }
    return lines;
}

/* The heads end on line -1. */
static void put_plain_line(FILE *out, const table_view *view, const plain_column *columns,
                           long line) {
    int owed = 2; /* spaces, written only if something follows them */
    for (size_t c = 0; c < view->columns; c++) {
        const long part = columns[c].lines + line;
        const char *cell = line >= 0   ? view_cell(view, (size_t)line, c)
                           : part >= 0 ? columns[c].head[part].text
                                       : "";
        const int padding = columns[c].width - text_width(cell);
        owed += 2 + (view_is_text(view, c) ? 0 : padding);
        if (*cell) {
            fprintf(out, "%*s", owed, "");
            put_plain(out, cell);
            owed = 0;
        }
        owed += view_is_text(view, c) ? padding : 0;
    }
    fputc('\n', out);
}

void table_write_plain(FILE *out, const json_t *table) {
    table_view view = view_of_table(table);
    plain_column *columns = calloc(view.columns + 1, sizeof *columns);
    for (long line = columns ? -lay_out_plain(&view, columns) : 0;
         columns && line < (long)view.rows; line++)
        put_plain_line(out, &view, columns, line);
    free(columns);
    view_free(&view);
}
