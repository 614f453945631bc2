#include "cases/input/cells.h"

#include <csv.h>
#include <ctype.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NUMBER = 64, SAMPLED_LINES = 1000, TAB_STOP = 8 };

bool cell_number(const char *text, double *number) {
    static const char NO_BREAK_SPACE[] = "\u00A0", MINUS[] = "−";
    char plain[LONGEST_NUMBER] = "", *end;
    for (size_t length = 0; *text; text++) {
        if (length + 1 == sizeof plain)
            return false;
        const bool is_minus = strncmp(text, MINUS, 3) == 0,
                   is_space = strncmp(text, NO_BREAK_SPACE, 2) == 0;
        plain[length++] = (char)(is_minus                                          ? '-'
                                 : is_space || *text == '\t'                       ? ' '
                                 : *text == ',' && isdigit((unsigned char)text[1]) ? '.'
                                 : tolower((unsigned char)*text) == 'd'            ? 'e'
                                                                                   : *text);
        text += is_minus ? 2 : is_space;
    }
    *number = strtod(plain, &end);
    if (end == plain)
        return false;
    if (*end == '/' && isdigit((unsigned char)end[1]))
        *number /= strtod(end + 1, &end);
    end += strspn(end, " ");
    const bool has_remark = *end == '(' && strchr(end, ')') == end + strlen(end) - 1;
    return (!*end || has_remark) && !strpbrk(plain, "xX") && isfinite(*number);
}

bool cell_is_gap(const datum *cell) {
    static const char *const MARKS[] = {"–", "—", "−", "n/a", "na", "none", "."};
    if (is_blank(cell) || !cell->text[strspn(cell->text, "-")])
        return true;
    for (size_t m = 0; m < sizeof MARKS / sizeof *MARKS; m++)
        if (strcasecmp(cell->text, MARKS[m]) == 0)
            return true;
    return false;
}

datum *cell_new(document *owner, const char *text, position at) {
    datum *made = document_take(owner, 1, sizeof *made);
    *made = (datum){SCALAR, .text = text, .at = at};
    return made;
}

typedef struct {
    document *owner;
    position at;
    datum *rows, *row;
    size_t cells;
    size_t empties; /* cells that are kept only if another follows them */
} cutter;

static void add_cell(cutter *c, const char *bytes, size_t size, size_t column) {
    if (++c->cells > MOST_VALUES)
        return;
    if (!c->row) {
        add_member(c->rows, c->row = cell_new(c->owner, "", c->at));
        c->row->kind = LIST;
    }
    add_member(c->row, cell_new(c->owner, document_copy(c->owner, bytes, size),
                                (position){c->at.source, c->at.line, column}));
}

static void end_cell(void *bytes, size_t size, void *context) {
    cutter *c = context;
    for (c->empties++; size > 0 && c->empties > 0; c->empties--)
        add_cell(c, bytes, c->empties == 1 ? size : 0, c->row ? c->row->count + 1 : 1);
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    cutter *c = context;
    c->row = NULL;
    c->empties = 0;
}

/* A word with what follows it in brackets, as a unit or a rate does; or a quotation. */
static size_t spaced_length(const char *text) {
    const char *end = *text == '"' ? strchr(text + 1, '"') : NULL;
    if (end)
        return (size_t)(end + 1 - text);
    end = text + strcspn(text, " \t\r\n");
    const char *next = end + strspn(end, " \t"),
               *close = *next == '(' || *next == '[' ? strpbrk(next, ")]") : NULL;
    return (size_t)((close ? close + 1 : end) - text);
}

static void cut_spaced(cutter *c, const char *line) {
    for (size_t column = 0, length; *line; line += length) {
        const bool is_space = strchr(" \t\r\n", *line) != NULL;
        length = is_space ? 1 : spaced_length(line);
        const size_t quotes = length > 1 && *line == '"' && line[length - 1] == '"';
        if (!is_space)
            add_cell(c, line + quotes, length - 2 * quotes, column + 1);
        for (size_t i = 0; i < length; i++)
            column += line[i] == '\t' ? TAB_STOP - column % TAB_STOP : (line[i] & 0xC0) != 0x80;
    }
    end_row(0, c);
}

static size_t line_length(const char *text) {
    const size_t length = strcspn(text, "\r\n");
    return length + (text[length] == '\r' && text[length + 1] == '\n' ? 2 : text[length] != '\0');
}

/* The share of a line's cells that are numbers, if two or more are. */
static double numeric_share(const char *line, char separator) {
    char cell[LONGEST_NUMBER + 1];
    size_t length = 0, cells = 0, numbers = 0;
    for (bool quoted = false, ended = false; !ended; line++) {
        ended = strchr("\r\n", *line) != NULL;
        quoted ^= *line == '"';
        if (ended || (!quoted && (*line == separator || (separator == ' ' && *line == '\t')))) {
            double ignored;
            cell[length] = '\0';
            cell[strcspn(cell, "\\")] = '\0';
            cells += length > 0;
            numbers += cell_number(cell, &ignored);
            length = 0;
        } else if (*line != '"' && (length > 0 || *line != ' ') && length < LONGEST_NUMBER) {
            cell[length++] = *line;
        }
    }
    return numbers >= 2 ? (double)numbers / (double)cells : 0;
}

static bool has_tab_padding(const char *line) {
    for (size_t i = 0, length = line_length(line); i + 1 < length; i++)
        if (line[i] == '\t' && line[i + 1] == '\t')
            return true;
    return false;
}

/* The one that parts numbers on the most lines. A comma may be a decimal one and a space mere
 * padding, so those two must also leave little that is no number. Tabs that are doubled on every
 * line only line the columns up. */
static char separator_of(const char *text) {
    char best = ',';
    double best_score = 0;
    for (const char *each = ";|&\t, "; *each; each++) {
        double score = 0;
        bool is_padding = *each == '\t';
        const char *line = text;
        for (int n = 0; *line && n < SAMPLED_LINES; line += line_length(line)) {
            if (is_comment_mark(*line))
                continue;
            n++;
            const double share = numeric_share(line, *each);
            score += share == 0 ? 0 : strchr(", ", *each) ? 1 + share : 2;
            is_padding &= share == 0 || has_tab_padding(line);
        }
        if (score > best_score && !is_padding) {
            best = *each;
            best_score = score;
        }
    }
    return best;
}

/* A copy in which the lines of a drawn box are bars and dashes. */
static char *without_box(document *owner, const char *text) {
    char *plain = document_take(owner, strlen(text) + 1, 1), *next = plain;
    for (; *text; text++) {
        const bool is_box =
            text[0] == '\xE2' && (text[1] == '\x94' || text[1] == '\x95') && text[2];
        const bool is_bar = strncmp(text, "│", 3) == 0 || strncmp(text, "┃", 3) == 0;
        *next++ = (char)(is_bar ? '|' : is_box ? '-' : *text);
        text += is_box ? 2 : 0;
    }
    return plain;
}

static bool has_quoted_cell(const char *line, char separator) {
    for (; line; line = strchr(line, separator) ? strchr(line, separator) + 1 : NULL)
        if (line[strspn(line, " \t")] == '"')
            return true;
    return false;
}

/* Blanks out what is no cell: a rule, LaTeX's commands, quotation marks that are mere prose. */
static void tidy(char *line, char separator) {
    const size_t length = strcspn(line, "\r\n");
    const char *start = line + strspn(line, " \t");
    const bool is_rule = strspn(line, "#-=+|:_ \t") >= length ||
                         (separator == '&' && *start == '\\' && !strchr(line, '&'));
    char *end = is_rule ? line : separator == '&' ? strstr(line, "\\\\") : NULL;
    if (end)
        memset(end, ' ', length - (size_t)(end - line));
    const bool is_prose = is_comment_mark(*start) || !has_quoted_cell(line, separator);
    for (char *quote; is_prose && (quote = strchr(line, '"'));)
        *(line = quote) = ' ';
}

static int is_blank_space(unsigned char byte) {
    return byte == ' ';
}

static bool cut(cutter *c, struct csv_parser *parser, const char *text, bool *is_spaced) {
    const bool names_separator = strncmp(text, "sep=", 4) == 0 && text[4];
    const char separator = (char)(names_separator ? text[4] : separator_of(text));
    *is_spaced = separator == ' ';
    csv_set_delim(parser, (unsigned char)separator);
    if (separator == '\t')
        csv_set_space_func(parser, is_blank_space);
    char *line = document_take(c->owner, strlen(text) + 1, 1);
    bool is_quoting = false; /* a cell goes on from the line before */
    for (size_t length; (length = line_length(text)) > 0; text += length) {
        c->at.line++;
        json_t *valid = json_stringn(text, length);
        const bool is_utf8 = valid != NULL;
        json_decref(valid);
        if (!is_utf8)
            return fault(c->at, "this is not UTF-8 text: save the table as CSV in UTF-8");
        if (names_separator && c->at.line == 1)
            continue;
        memcpy(line, text, length);
        line[length] = '\0';
        if (!is_quoting)
            tidy(line, separator);
        for (const char *at = line; *at && !*is_spaced; at++)
            is_quoting ^= *at == '"';
        if (*is_spaced)
            cut_spaced(c, line);
        else if (csv_parse(parser, line, length, end_cell, end_row, c) != length)
            return fault(c->at, "a quotation mark is out of place");
    }
    if (csv_fini(parser, end_cell, end_row, c) != 0)
        return fault(c->at, "a quotation is not closed");
    return c->cells <= MOST_VALUES ||
           fault((position){c->at.source, 1, 1}, "there are more cells than the limit of %d",
                 MOST_VALUES);
}

datum *cells_read(document *owner, const char *file, const char *text, size_t size,
                  bool *is_spaced) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    cutter c = {owner, {file, 0, 1}};
    c.rows = cell_new(owner, "", c.at);
    c.rows->kind = LIST;
    if (strlen(text) != size) {
        fault((position){file, 1, 1},
              "this is UTF-16 or a spreadsheet's own format: save it as CSV in UTF-8");
        return NULL;
    }
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    text += strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    const bool good = cut(&c, &parser, without_box(owner, text), is_spaced);
    csv_free(&parser);
    return good ? c.rows : NULL;
}
