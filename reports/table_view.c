#include "table_view.h"

#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool holds_text(const json_t *column) {
    return text_at(column, "show")[0] == 's' && !json_object_get(column, "numerals");
}

static bool is_empty(const json_t *table, size_t c) {
    const json_t *column = json_array_get(json_object_get(table, "columns"), c), *row;
    size_t r;
    json_array_foreach(json_object_get(table, "rows"), r, row) {
        if (holds_text(column) ? *text_in(row, c) : !isnan(number_value(json_array_get(row, c))))
            return false;
    }
    return true;
}

/* The numbers of the columns to show, as an array. */
static json_t *shown_columns(const json_t *table) {
    if (json_object_get(table, "shown"))
        return json_incref(json_object_get(table, "shown"));
    json_t *shown = json_array();
    size_t c;
    const json_t *column;
    json_array_foreach(json_object_get(table, "columns"), c, column) {
        if (!flag_at(column, "hidden") && (c == 0 || !is_empty(table, c)))
            json_array_append_new(shown, json_integer((json_int_t)c));
    }
    return shown;
}

static numeral rounded(const json_t *column, const json_t *cell, size_t row) {
    const json_t *uncertainties = json_object_get(column, "uncertainties");
    const char *numerals = text_at(column, "numerals"),
               *style = *numerals ? numerals : text_at(column, "show");
    if (*numerals && json_string_length(cell) == 0)
        return numeral_rounded(NAN, 'g', 0);
    if (uncertainties)
        return numeral_within(number_value(cell), number_value(json_array_get(uncertainties, row)));
    if (flag_at(column, "fractions") && number_value(cell) < 1)
        return numeral_of(TEXT("1/%.0f", 1 / number_value(cell)));
    if (*style == 'd')
        return numeral_rounded(number_value(cell), 'f', 0);
    return numeral_rounded(number_value(cell), *style,
                           (int)json_integer_value(json_object_get(column, "digits")));
}

static json_t *shown_cell(const json_t *column, const json_t *cell, size_t row) {
    if (!holds_text(column))
        return json_string(rounded(column, cell, row).text);
    const char *text = json_is_string(cell) ? json_string_value(cell) : "";
    if (!*text && flag_at(column, "key")) /* a blank would pass for a repeat */
        return json_string("–");
    const json_t *words = json_object_get(column, "words");
    return json_string(json_object_get(words, text) ? text_at(words, text) : text);
}

table_view view_of_table(const json_t *table) {
    table_view view = {.heads = json_array(), .cells = json_array()};
    json_t *shown = shown_columns(table);
    const json_t *hidden = json_object_get(table, "hidden_rows");
    const bool leaves_any =
        json_object_size(hidden) < json_array_size(json_object_get(table, "rows"));
    size_t r, c;
    const json_t *row, *place;
    json_array_foreach(shown, c, place) {
        json_t *column =
            json_array_get(json_object_get(table, "columns"), (size_t)json_integer_value(place));
        json_array_append_new(view.heads, column ? json_incref(column) : json_object());
    }
    json_array_foreach(json_object_get(table, "rows"), r, row) {
        if (leaves_any && flag_at(hidden, TEXT("%zu", r)))
            continue;
        json_t *cells = json_array();
        json_array_foreach(shown, c, place) {
            json_array_append_new(
                cells, shown_cell(json_array_get(view.heads, c),
                                  json_array_get(row, (size_t)json_integer_value(place)), r));
        }
        json_array_append_new(view.cells, cells);
    }
    json_decref(shown);
    view.rows = json_array_size(view.cells);
    view.columns = json_array_size(view.heads);
    return view;
}

void view_free(table_view *view) {
    json_decref(view->heads);
    json_decref(view->cells);
    *view = (table_view){0};
}

const char *view_label(const table_view *view, size_t column) {
    return text_at(json_array_get(view->heads, column), "label");
}

bool view_is_text(const table_view *view, size_t column) {
    return holds_text(json_array_get(view->heads, column));
}

/* How many of the first columns, which name a row, repeat the row above. */
static size_t repeated(const table_view *view, size_t row) {
    size_t c = 0;
    for (; row > 0 && row < view->rows && c < view->columns; c++) {
        const json_t *head = json_array_get(view->heads, c);
        if (text_at(head, "show")[0] != 's' || (c > 0 && !flag_at(head, "key")) ||
            strcmp(text_in(json_array_get(view->cells, row), c),
                   text_in(json_array_get(view->cells, row - 1), c)) != 0)
            break;
    }
    return c;
}

const char *view_full_cell(const table_view *view, size_t row, size_t column) {
    return text_in(json_array_get(view->cells, row), column);
}

const char *view_cell(const table_view *view, size_t row, size_t column) {
    return column < repeated(view, row) ? "" : view_full_cell(view, row, column);
}

bool view_starts_group(const table_view *view, size_t row) {
    const size_t own = repeated(view, row);
    return row > 0 && (own < repeated(view, row - 1) || own < repeated(view, row + 1));
}
