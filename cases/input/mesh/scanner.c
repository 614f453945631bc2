#include "cases/input/mesh/scanner.h"

#include "reports/file.h"
#include "reports/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t scan_place(const scanner *in) {
    return in->counts_bytes ? (size_t)(in->at - in->start) : in->line;
}

bool scan_fault(scanner *in, const char *format, ...) {
    if (in->failed)
        return false;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (in->is_unseen)
        complain("%s: %s", in->name, message);
    else
        complain(in->counts_bytes ? "%s: byte %zu: %s" : "%s:%zu: %s", in->name, scan_place(in),
                 message);
    in->failed = true;
    in->at = in->end;
    return false;
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static bool is_break(char c) {
    return c == '\n' || c == '\r';
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool ends_word(const scanner *in, const char *at) {
    return is_blank(*at) || is_break(*at) || at == in->end;
}

void scan_space(scanner *in) {
    for (; is_blank(*in->at) || is_break(*in->at); in->at++)
        in->line += *in->at == '\n' || (*in->at == '\r' && in->at[1] != '\n');
}

const char *scan_line(scanner *in, size_t *length) {
    while (is_blank(*in->at))
        in->at++;
    const char *text = in->at;
    while (in->at < in->end && !is_break(*in->at))
        in->at++;
    for (*length = (size_t)(in->at - text); *length > 0 && is_blank(text[*length - 1]);)
        --*length;
    in->line += in->at < in->end;
    in->at += (in->at < in->end) + (*in->at == '\r' && in->at[1] == '\n');
    return text;
}

static const char *next_word(scanner *in) {
    while (is_blank(*in->at))
        in->at++;
    if (!in->in_row)
        scan_space(in);
    return in->at;
}

/* The word in hand, fit to print. */
static phrase word_of(const scanner *in) {
    phrase word = {""};
    for (size_t k = 0; k < 30 && !ends_word(in, in->at + k); k++)
        word.text[k] = (char)(in->at[k] > ' ' && in->at[k] < 127 ? in->at[k] : '?');
    return word;
}

static void truncated(scanner *in) {
    scan_fault(in, "the file ends in the middle of $%s: it is truncated", in->section);
}

static void not_a_number(scanner *in, const char *what) {
    const char *rest = in->at;
    while (!ends_word(in, rest))
        rest++;
    if (rest[strspn(rest, " \t\r\n")] == '\0' && *in->at != '$')
        truncated(in);
    else if (is_break(*in->at))
        scan_fault(in, "the line ends where %s should be", what);
    else if (*in->at == '$')
        scan_fault(in, "$%s ends where %s should be: it holds less than its count says",
                   in->section, what);
    else
        scan_fault(in, "'%s' is not %s", word_of(in).text, what);
}

static uint64_t binary(scanner *in, size_t bytes) {
    if ((size_t)(in->end - in->at) < bytes) {
        truncated(in);
        return 0;
    }
    in->at += bytes;
    if (bytes == 4) {
        uint32_t word;
        memcpy(&word, in->at - 4, 4);
        return in->is_swapped ? __builtin_bswap32(word) : word;
    }
    uint64_t word;
    memcpy(&word, in->at - 8, 8);
    return in->is_swapped ? __builtin_bswap64(word) : word;
}

/* The digits from `at` to the end of the word. */
static size_t whole(scanner *in, const char *at, size_t most, const char *what) {
    const char *first = at;
    size_t value = 0;
    for (; is_digit(*at); at++)
        value = 10 * value + (size_t)(*at - '0');
    if (at == first || !ends_word(in, at))
        not_a_number(in, what);
    else if (at - first > 19 || value > most)
        scan_fault(in, "%s is too large for %s", word_of(in).text, what);
    else
        in->at = at;
    return in->failed ? 0 : value;
}

size_t scan_size(scanner *in, const char *what) {
    return in->is_binary ? binary(in, in->size_bytes) : whole(in, next_word(in), SIZE_MAX, what);
}

int scan_int(scanner *in, const char *what) {
    if (in->is_binary) {
        const int32_t value = (int32_t)binary(in, 4);
        return value == INT32_MIN ? scan_fault(in, "%d is not %s", value, what) : value;
    }
    const char *at = next_word(in);
    const int value = (int)whole(in, at + (*at == '-' || *at == '+'), INT_MAX, what);
    return *at == '-' ? -value : value;
}

/* Any other spelling, with Fortran's exponent D too. */
static double slow_real(scanner *in, const char *what) {
    char word[128], *end;
    size_t length = 0;
    for (; length + 1 < sizeof word && !ends_word(in, in->at + length); length++)
        word[length] = (char)((in->at[length] | ' ') == 'd' ? 'e' : in->at[length]);
    word[length] = '\0';
    const double value = strtod(word, &end);
    if (end == word || !ends_word(in, in->at + (end - word))) {
        not_a_number(in, what);
        return 0;
    }
    in->at += length;
    return value;
}

double scan_real(scanner *in, const char *what) {
    static const double POWERS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                    1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};
    double value;
    if (in->is_binary) {
        const uint64_t bits = binary(in, 8);
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    /* Where the digits and the power of ten are both exact, their quotient is rounded rightly. */
    const bool is_negative = *next_word(in) == '-';
    const char *at = in->at + is_negative, *point = NULL;
    uint64_t digits = 0;
    size_t count = 0;
    for (; is_digit(*at) || (*at == '.' && !point); at++) {
        if (*at == '.') {
            point = at;
            continue;
        }
        digits = 10 * digits + (uint64_t)(*at - '0');
        count++;
    }
    if (count == 0 || count > 19 || digits > 1ULL << 53 || !ends_word(in, at))
        return slow_real(in, what);
    in->at = at;
    value = (double)digits / POWERS[point ? at - point - 1 : 0];
    return is_negative ? -value : value;
}

bool scan_can_hold(scanner *in, size_t count, const char *items, size_t numbers) {
    const size_t left = (size_t)(in->end - in->at);
    return count <= left / (numbers * (in->is_binary ? 4 : 2)) ||
           scan_fault(in,
                      "the %zu bytes that are left cannot hold %zu %s: the count is wrong, or the "
                      "file is truncated",
                      left, count, items);
}

size_t scan_count(scanner *in, const char *items, size_t numbers) {
    const size_t count = scan_size(in, "a count");
    return scan_can_hold(in, count, items, numbers) ? count : 0;
}

void scan_begin_row(scanner *in) {
    if (!in->is_binary)
        scan_space(in);
    in->in_row = true;
}

void scan_end_row(scanner *in, const char *what) {
    if (!in->is_binary && !ends_word(in, next_word(in)))
        scan_fault(in, "the line goes on with '%s' after %s", word_of(in).text, what);
    in->in_row = false;
}
