#include "table.h"

#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *table_column(json_t *table, const char *name, const char *label) {
    return append_to(table, "columns",
                     json_pack("{so so}", "name", text_new(name), "label", text_new(label)));
}

json_t *table_new(json_t *result, const char *name, const char *caption, const char *columns) {
    json_t *table = append_to(result, "tables",
                              json_pack("{ss so s[] s[]}", "name", name, "caption",
                                        text_new(caption), "columns", "rows"));
    while (*columns) {
        const size_t length = strcspn(columns, "|"), colon = strcspn(columns, ":");
        append_to(table, "columns",
                  json_pack("{ss% ss%}", "name", columns, colon, "label", columns + colon + 1,
                            length - colon - 1));
        columns += length + (columns[length] == '|');
    }
    return table;
}

static void add_cells(json_t *table, const char *cells, va_list values) {
    const json_t *rows = json_object_get(table, "rows");
    json_t *row = json_array_get(rows, json_array_size(rows) - 1);
    for (const char *at = strchr(cells, '%'); at; at = strchr(at, '%')) {
        char *kind = (char *)++at;
        const long digits = *at == '.' ? strtol(at + 1, &kind, 10) : 6;
        json_t *column = json_array_get(json_object_get(table, "columns"), json_array_size(row));
        json_object_set_new(column, "show", json_stringn(kind, 1));
        if (*kind == 's') {
            json_array_append_new(row, text_new(va_arg(values, const char *)));
        } else if (*kind == 'd') {
            json_array_append_new(row, json_integer(va_arg(values, int)));
        } else {
            json_object_set_new(column, "digits", json_integer(digits));
            json_array_append_new(row, number_new(va_arg(values, double)));
        }
    }
}

void table_row(json_t *table, const char *cells, ...) {
    append_to(table, "rows", json_array());
    va_list values;
    va_start(values, cells);
    add_cells(table, cells, values);
    va_end(values);
}

void table_extend(json_t *table, const char *cells, ...) {
    va_list values;
    va_start(values, cells);
    add_cells(table, cells, values);
    va_end(values);
}

void table_text_columns(json_t *table, const json_t *names) {
    for (size_t i = 0; i < json_array_size(names); i++)
        table_column(table, text_in(names, i), text_in(names, i));
}

void table_text_row(json_t *table, const json_t *texts) {
    append_to(table, "rows", json_array());
    for (size_t i = 0; i < json_array_size(texts); i++)
        table_extend(table, "%s", text_in(texts, i));
}

static json_t *part_of(json_t *object, const char *key, json_t *(*make)(void)) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, make());
    return json_object_get(object, key);
}

void column_reword(json_t *column, const char *text, const char *words) {
    json_object_set_new(part_of(column, "words", json_object), text, text_new(words));
}

void column_add_uncertainty(json_t *column, double uncertainty) {
    json_array_append_new(part_of(column, "uncertainties", json_array), number_new(uncertainty));
}

/* With the fewest digits that keep each whole, and all in one notation. */
void table_find_numerals(const json_t *table, size_t column) {
    bool is_extreme = false;
    int decimals = 0;
    size_t r;
    const json_t *row;
    json_array_foreach(json_object_get(table, "rows"), r, row) {
        const char *text = text_in(row, column);
        char *end;
        const double x = strtod(text, &end);
        if (*end || !isfinite(x) || strpbrk(text, "xX"))
            return;
        is_extreme |= x != 0 && (fabs(x) < 1e-4 || fabs(x) >= 1e6);
        while (decimals < 14 && strtod(TEXT("%.*e", decimals, x), NULL) != x)
            decimals++;
    }
    json_t *head = table_column_at(table, column);
    json_object_set_new(head, "numerals", json_string(is_extreme ? "e" : "g"));
    json_object_set_new(head, "digits", json_integer(is_extreme ? decimals : 15));
}

void table_find_fractions(const json_t *table, size_t column) {
    size_t r;
    const json_t *row;
    json_array_foreach(json_object_get(table, "rows"), r, row) {
        const double inverse = 1 / number_value(json_array_get(row, column));
        if (!(inverse >= 1 && fabs(inverse - round(inverse)) < 1e-9))
            return;
    }
    column_mark(table_column_at(table, column), "fractions");
}

void table_hide_last_row(json_t *table) {
    json_object_set_new(part_of(table, "hidden_rows", json_object),
                        TEXT("%zu", json_array_size(json_object_get(table, "rows")) - 1),
                        json_true());
}

bool table_is_constant(const json_t *table, size_t column) {
    const json_t *rows = json_object_get(table, "rows");
    for (size_t r = 1; r < json_array_size(rows); r++)
        if (!json_equal(json_array_get(json_array_get(rows, r), column),
                        json_array_get(json_array_get(rows, 0), column)))
            return false;
    return true;
}
