/* Reads the words, numbers and quoted texts of one line of a trace (a text file of string operations), and
 * writes quoted texts. */
#include "input/trace_parser.h"

enum { LONGEST_WORD_SHOWN = 40 };

/* The letters that may follow a backslash, and the bytes that they stand for. */
static const char escape_letters[] = {'\\', '"', 'n', 'r', 't'};
static const char escaped_bytes[] = {'\\', '"', '\n', '\r', '\t'};

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

bool sl_trace_line_has_more(sl_trace_line *line)
{
    while (line->at < line->end && is_blank(*line->at))
        line->at++;
    return line->at < line->end && *line->at != '#';
}

sl_bytes sl_trace_read_word(sl_trace_line *line)
{
    sl_trace_line_has_more(line);
    const char *const start = line->at, *stop = start;
    while (stop < line->end && !is_blank(*stop) && *stop != '#')
        stop++;
    line->at = stop;
    return sl_bytes_of(start, (size_t)(stop - start));
}

bool sl_trace_refuse_word(const char *what, sl_bytes word, GError **error)
{
    if (word.len == 0)
        return sl_refuse(error, "expected %s, found the end of the line", what);
    g_autoptr(GString) shown = g_string_new(NULL);
    sl_trace_append_quoted(shown, sl_bytes_of(word.data, MIN(word.len, LONGEST_WORD_SHOWN)));
    return sl_refuse(error, "expected %s, found %s%s", what, shown->str,
                     word.len > LONGEST_WORD_SHOWN ? "..." : "");
}

/* Parses the digits by hand, since the line has no terminator for strtoull to stop at. */
bool sl_trace_read_number(sl_trace_line *line, const char *what, uint64_t *number, GError **error)
{
    const sl_bytes word = sl_trace_read_word(line);
    const bool is_hex = word.len > 2 && word.data[0] == '0' && g_ascii_tolower(word.data[1]) == 'x';
    const unsigned base = is_hex ? 16 : 10;
    uint64_t value = 0;
    for (size_t i = is_hex ? 2 : 0; i < word.len; i++) {
        const unsigned digit = (unsigned)(is_hex ? g_ascii_xdigit_value(word.data[i]) : word.data[i] - '0');
        if (digit >= base)
            return sl_trace_refuse_word(what, word, error);
        if (__builtin_mul_overflow(value, base, &value) || __builtin_add_overflow(value, digit, &value))
            return sl_trace_refuse_word("a number that fits in 64 bits", word, error);
    }
    *number = value;
    return word.len > 0 || sl_trace_refuse_word(what, word, error);
}

/* Reads the escape sequence after a backslash, and appends the byte that it stands for. */
static bool unescape(sl_trace_line *line, GString *out, GError **error)
{
    const char *const at = line->at;
    const size_t left = (size_t)(line->end - at);
    const char *const letter = left ? memchr(escape_letters, *at, sizeof escape_letters) : NULL;
    if (letter) {
        g_string_append_c(out, escaped_bytes[letter - escape_letters]);
        line->at++;
        return true;
    }
    if (left < 3 || at[0] != 'x' || !g_ascii_isxdigit(at[1]) || !g_ascii_isxdigit(at[2]))
        return sl_trace_refuse_word("\\, \", n, r, t or xHH after a backslash", sl_bytes_of(at, MIN(left, 3)),
                                    error);
    g_string_append_c(out, (char)(g_ascii_xdigit_value(at[1]) * 16 + g_ascii_xdigit_value(at[2])));
    line->at += 3;
    return true;
}

bool sl_trace_read_quoted(sl_trace_line *line, GString *out, GError **error)
{
    for (line->at++; line->at < line->end;) {
        const char c = *line->at++;
        if (c == '"')
            return true;
        if (c != '\\')
            g_string_append_c(out, c);
        else if (!unescape(line, out, error))
            return false;
    }
    return sl_refuse(error, "the text has no closing quote (a newline in a text is written \\n)");
}

bool sl_trace_expect_line_end(sl_trace_line *line, GError **error)
{
    return !sl_trace_line_has_more(line) ||
           sl_trace_refuse_word("the end of the line", sl_trace_read_word(line), error);
}

void sl_trace_append_quoted(GString *out, sl_bytes bytes)
{
    g_string_append_c(out, '"');
    for (size_t i = 0; i < bytes.len; i++) {
        const char c = bytes.data[i];
        const char *const escaped = memchr(escaped_bytes, c, sizeof escaped_bytes);
        if (escaped) {
            g_string_append_c(out, '\\');
            g_string_append_c(out, escape_letters[escaped - escaped_bytes]);
        } else if (g_ascii_isprint(c)) {
            g_string_append_c(out, c);
        } else {
            g_string_append_printf(out, "\\x%02x", (unsigned char)c);
        }
    }
    g_string_append_c(out, '"');
}
