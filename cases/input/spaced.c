#include "cases/input/spaced.h"

#include "cases/input/cells.h"
#include "cases/input/data.h"
#include "cases/input/heading.h"
#include "reports/text.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* Where the rows that have every cell put each column. */
typedef struct {
    size_t columns;
    size_t start[MOST_DATA_COLUMNS], end[MOST_DATA_COLUMNS];
} layout;

static size_t end_of(const datum *cell) {
    return cell->at.column + (size_t)text_width(cell->text);
}

static void measure(layout *lay, const datum *first) {
    for (size_t c = 0; c < lay->columns; c++)
        lay->start[c] = SIZE_MAX;
    for (const datum *row = first; row; row = row->next) {
        size_t c = 0;
        EACH_MEMBER(cell, row->count == lay->columns && !row_is_comment(row) ? row : NULL) {
            lay->start[c] = cell->at.column < lay->start[c] ? cell->at.column : lay->start[c];
            lay->end[c] = end_of(cell) > lay->end[c] ? end_of(cell) : lay->end[c];
            c++;
        }
    }
}

/* The one column that the cell lies over, or SIZE_MAX. */
static size_t column_under(const layout *lay, const datum *cell) {
    size_t found = SIZE_MAX, count = 0;
    for (size_t c = 0; c < lay->columns; c++) {
        if (cell->at.column < lay->end[c] && end_of(cell) > lay->start[c]) {
            found = c;
            count++;
        }
    }
    return count == 1 ? found : SIZE_MAX;
}

/* Puts the row's k-th cell into the column place[k]. Cells that share one are joined. */
static void rebuild(document *owner, datum *row, const size_t *place, size_t columns) {
    const datum *cell = row->first;
    *row = (datum){LIST, .text = "", .at = row->at, .next = row->next};
    for (size_t c = 0; c < columns; c++) {
        char text[512] = "";
        const position at = cell && *place == c ? cell->at : row->at;
        for (; cell && *place == c; cell = cell->next, place++)
            snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s", *text ? " " : "",
                     cell->text);
        add_member(row, cell_new(owner, document_copy(owner, text, strlen(text)), at));
    }
}

/* Each of these says whether a word of the header continues the name before it. */
typedef bool joining(const datum *before, const datum *word);

static bool never(const datum *before, const datum *word) {
    (void)before, (void)word;
    return false;
}

static bool is_one_space_on(const datum *before, const datum *word) {
    return word->at.column == end_of(before) + 1;
}

/* L2 error, error L2, H1 rate. */
static bool qualifies(const datum *before, const datum *word) {
    const heading_kind first = heading_kind_of(before->text), second = heading_kind_of(word->text);
    return is_one_space_on(before, word) &&
           ((first == NORM_NAME && (second == ERROR_NAME || second == RATE_NAME)) ||
            (first == PLAIN_NAME && second == ERROR_NAME));
}

static bool is_qualified(const datum *before, const datum *word) {
    return is_one_space_on(before, word) && heading_kind_of(word->text) == NORM_NAME &&
           (heading_kind_of(before->text) == ERROR_NAME ||
            heading_kind_of(before->text) == RATE_NAME);
}

/* The rate stood in brackets, and has been dropped from its error's cell. */
static bool is_bracketed_rate(const datum *header, const datum *first, size_t columns) {
    size_t rates = 0;
    EACH_MEMBER(word, header) {
        rates += heading_kind_of(word->text) == RATE_NAME;
    }
    while (first->next)
        first = first->next;
    return header->count - rates == columns && strchr(first->last->text, '(');
}

static void drop_rates(datum *header) {
    for (datum **link = &header->first; *link;) {
        if (heading_kind_of((*link)->text) == RATE_NAME) {
            *link = (*link)->next;
            header->count--;
        } else {
            link = &(*link)->next;
        }
    }
}

/* pandas and R give the rows' numbers no name. */
static bool numbers_its_rows(const datum *first) {
    double expected = strcmp(first->first->text, "0") == 0 ? 0 : 1, number;
    for (const datum *row = first; row; row = row->next)
        if (!row_is_comment(row) &&
            (!cell_number(row->first->text, &number) || number != expected++))
            return false;
    return true;
}

static bool match_header(document *owner, datum *header, const datum *first, size_t columns) {
    joining *const rules[] = {never, is_one_space_on, qualifies, is_qualified};
    size_t *place = document_take(owner, header->count, sizeof *place);
    if (is_bracketed_rate(header, first, columns))
        drop_rates(header);
    /* A name for the index, or none: `h  L2 error` has as many words as 0, 0.2 and 0.04 need. */
    const bool may_lack_name =
        numbers_its_rows(first) && heading_kind_of(header->first->text) != INDEX_NAME;
    const bool lacks_name = may_lack_name && header->first->at.column > end_of(first->first);
    for (size_t turn = 0; turn <= may_lack_name; turn++) {
        for (size_t r = 0; r < sizeof rules / sizeof *rules; r++) {
            size_t k = 0;
            place[0] = turn != lacks_name;
            for (const datum *word = header->first; word->next; word = word->next, k++)
                place[k + 1] = place[k] + !rules[r](word, word->next);
            if (place[k] + 1 == columns) {
                rebuild(owner, header, place, columns);
                return true;
            }
        }
    }
    return false;
}

/* deal.II prints rates under their error's name, with a dash on the first row. Returns how many
 * columns are left, or 0 if the table is not of that kind. */
static size_t drop_unnamed_rates(datum *first, size_t columns) {
    bool is_rate[MOST_DATA_COLUMNS] = {false};
    size_t c = 0, left = columns;
    for (const datum *row = first; row; row = row->next)
        if (row->count != columns && !row_is_comment(row))
            return 0;
    EACH_MEMBER(cell, first) {
        left -= is_rate[c++] = cell_is_gap(cell);
    }
    if (left == columns || is_rate[0])
        return 0;
    for (datum *row = first; row; row = row->next) {
        datum *cell = row->first, *next;
        if (row_is_comment(row))
            continue;
        *row = (datum){LIST, .text = "", .at = row->at, .next = row->next};
        for (c = 0; cell; cell = next) {
            next = cell->next;
            cell->next = NULL;
            if (!is_rate[c++])
                add_member(row, cell);
        }
    }
    return left;
}

static bool lines_up(const layout *lay, const datum *row, size_t *place) {
    size_t k = 0;
    EACH_MEMBER(cell, row) {
        place[k] = column_under(lay, cell);
        if (place[k] == SIZE_MAX || (k > 0 && place[k] <= place[k - 1]))
            return false;
        k++;
    }
    return true;
}

static bool lacks_only_rates(const datum *header, const datum *row, size_t *place) {
    size_t c = 0, k = 0;
    EACH_MEMBER(name, header) {
        if (!may_name_rate(heading_kind_of(name->text)))
            place[k++] = c;
        c++;
    }
    return k == row->count;
}

/* Cells that are one space apart have not been lined up, wherever they happen to fall. */
static bool is_padded(const datum *row) {
    for (const datum *cell = row->first; cell->next; cell = cell->next)
        if (!is_one_space_on(cell, cell->next))
            return true;
    return row->count == 1;
}

bool spaced_match(document *owner, datum *header, datum *first) {
    layout lay = {0};
    for (const datum *row = first; row; row = row->next)
        lay.columns = row->count > lay.columns && !row_is_comment(row) ? row->count : lay.columns;
    if (lay.columns > MOST_DATA_COLUMNS)
        return fault(header->at, "there are more columns than the limit of %d", MOST_DATA_COLUMNS);
    measure(&lay, first);
    if (!match_header(owner, header, first, lay.columns)) {
        const size_t left = drop_unnamed_rates(first, lay.columns);
        if (left == 0 || !match_header(owner, header, first, left))
            return fault(
                header->at,
                "the header has %zu words and the rows %zu cells: name every column, and put two "
                "spaces or a comma between names",
                header->count, lay.columns);
        fault(first->at,
              "note: the columns with a dash here have no names, and are left out as rates");
        return true;
    }
    for (datum *row = first; row; row = row->next) {
        size_t place[MOST_DATA_COLUMNS] = {0};
        if (row->count == lay.columns || row_is_comment(row))
            continue;
        if (!((row == first || !is_padded(row)) && lacks_only_rates(header, row, place)) &&
            !(is_padded(row) && lines_up(&lay, row, place)))
            return fault(row->at,
                         "this row has %zu of %zu cells, and they do not line up with the columns: "
                         "put a dash for each that is empty",
                         row->count, lay.columns);
        rebuild(owner, row, place, lay.columns);
    }
    return true;
}
