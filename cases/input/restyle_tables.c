/* A style's tables. It changes what people read, and never the CSV. */
#include "cases/input/restyle_parts.h"
#include "reports/table.h"

#include <string.h>

enum { MOST_DIGITS = 17 };

static size_t column_count(const json_t *table) {
    return json_array_size(json_object_get(table, "columns"));
}

/* By its name in the CSV, or else by its head. The count of columns if there is none. */
static size_t find_column(const json_t *table, suggestion *best) {
    for (const char *const *key = KEYS("name", "label"); *key; key++) {
        for (size_t c = 0; c < column_count(table); c++) {
            if (strcmp(text_at(table_column_at(table, c), *key), best->typed) == 0)
                return c;
            suggest(best, text_at(table_column_at(table, c), *key));
        }
    }
    return column_count(table);
}

static bool holds_text(const json_t *column) {
    return *text_at(column, "show") == 's' && !json_object_get(column, "numerals");
}

static bool round_column(const datum *block, json_t *column) {
    const datum *digits = member(block, "digits"), *decimals = member(block, "decimals");
    int count = 0;
    if (digits && decimals)
        return fault(decimals->key_at, "give 'digits' or 'decimals', not both");
    if (!style_whole(digits, 1, MOST_DIGITS, &count) ||
        !style_whole(decimals, 0, MOST_DIGITS, &count))
        return false;
    if (!digits && !decimals)
        return true;
    if (holds_text(column))
        return fault((digits ? digits : decimals)->key_at, "'%.60s' holds words, and has no digits",
                     text_at(column, "name"));
    const char *key = json_object_get(column, "numerals") ? "numerals" : "show";
    const bool keeps_powers = digits && *text_at(column, key) == 'e';
    json_object_set_new(column, key, json_string(decimals ? "f" : keeps_powers ? "e" : "p"));
    json_object_set_new(column, "digits", json_integer(count - keeps_powers));
    json_object_del(column, "uncertainties");
    json_object_del(column, "fractions");
    return true;
}

/* Settings and counts are exact, and are rounded only by name. */
static bool is_measured(const json_t *column) {
    return !strchr("sd", *text_at(column, "show")) && !flag_at(column, "key") &&
           !(*text_at(column, "show") == 'f' && number_at(column, "digits") == 0);
}

static bool restyle_columns(style_sheet sheet, const datum *block, const json_t *table) {
    if (!style_block(block, "error.l2: {label: Error, digits: 3}"))
        return false;
    EACH_MEMBER(item, block) {
        suggestion best = {.typed = item->key};
        json_t *column = table_column_at(table, find_column(table, &best));
        if (!(column
                  ? require_keys(item, "a column", KEYS("label", "latex", "digits", "decimals")) &&
                        style_text(member(item, "label"), column, "label") &&
                        style_text(member(item, "latex"), column, "latex") &&
                        round_column(item, column)
                  : style_lacks(sheet, item->key_at, "column", &best)))
            return false;
    }
    return true;
}

static bool choose_columns(style_sheet sheet, const datum *list, json_t *table) {
    if (!list)
        return true;
    if (list->kind != LIST || list->count == 0)
        return fault(list->at, "this takes a list of columns, as in [h, error.l2]");
    json_t *chosen = json_array();
    bool good = true;
    for (const datum *item = list->first; item && good; item = item->next) {
        suggestion best = {.typed = item->text};
        const size_t c = find_column(table, &best);
        good = c < column_count(table)
                   ? json_array_append_new(chosen, json_integer((json_int_t)c)) == 0
                   : style_lacks(sheet, item->at, "column", &best);
    }
    if (good && json_array_size(chosen) > 0)
        json_object_set(table, "shown", chosen);
    json_decref(chosen);
    return good;
}

bool restyle_table(style_sheet sheet, const datum *block, json_t *table) {
    if (!require_keys(block, "a table", KEYS("show", "columns", "digits", "decimals")))
        return false;
    for (size_t c = 0; c < column_count(table); c++)
        if (is_measured(table_column_at(table, c)) &&
            !round_column(block, table_column_at(table, c)))
            return false;
    const datum *named = member(block, "columns");
    return (named && named->kind == LIST ? choose_columns(sheet, named, table)
                                         : restyle_columns(sheet, named, table)) &&
           choose_columns(sheet, member(block, "show"), table);
}

bool relabel_cells(const json_t *table, const char *label, const char *new_label) {
    bool is_found = false;
    size_t r;
    const json_t *row;
    json_array_foreach(json_object_get(table, "rows"), r, row) {
        for (size_t c = 0; c < column_count(table); c++) {
            json_t *column = table_column_at(table, c);
            if (holds_text(column) && strcmp(text_in(row, c), label) == 0) {
                column_reword(column, label, new_label);
                is_found = true;
            }
        }
    }
    return is_found;
}
