/* Reading a table from CSV. Columns are found by name, and a file that an editor or a spreadsheet
 * has saved again gives the same table or an error: never another table. */
#include "csv.h"
#include "table.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define KEY_HEADING "median_us" /* the line that has this is the header */

typedef enum {
    NAME,
    TYPE,
    N,
    CLOCK,
    MEDIAN,
    P10,
    P90,
    SAMPLES,
    GB_PER_S,
    OK,
    ROWS,
    ERROR, /* this and the rest may be left out */
    PEERS,
    UNIT,
    PINS,
    DEVICE,
    NOTE,
    VERSION,
    COLUMNS
} column;

static const char *const headings[COLUMNS] = {
    "name", "type", "n",     "clock", "median_us", "p10_us",       "p90_us", "samples", "gb_per_s",
    "ok",   "rows", "error", "peers", "unit",      "pin_gb_per_s", "device", "note",    "version"};

typedef struct {
    csv_reader csv;
    int place[COLUMNS]; /* of each column among the fields, or -1 */
    size_t width;
    char decimal_mark; /* 0 if no figure in the file shows which it is */
} reader;

static const char *field(const reader *from, column which)
{
    int place = from->place[which];
    return place >= 0 && (size_t)place < from->csv.count ? from->csv.fields[place] : "";
}

static _Noreturn void refuse(const reader *at, column which, const char *wanted)
{
    csv_stop(&at->csv, "%s is \"%s\", and must be %s", headings[which], field(at, which), wanted);
}

/* Skips any titles. The separator is whichever of the usual ones the header has most of. */
static void find_header(csv_reader *csv)
{
    const char *key = strcasestr(csv->next, KEY_HEADING);
    if (!key)
        stop("%s:1: there is no header with " KEY_HEADING ", so this is not a timing table",
             csv->path);
    for (const char *end; (end = strchr(csv->next, '\n')) && end < key; csv->next_line++)
        csv->next = end + 1;
    csv->next += strspn(csv->next, "# ");

    size_t most = 0;
    csv->separator = ',';
    for (const char *separator = ",;\t|"; *separator; separator++) {
        size_t count = 0;
        for (const char *at = csv->next; *at && *at != '\n'; at++)
            count += *at == *separator;
        if (count > most) {
            most = count;
            csv->separator = *separator;
        }
    }
    csv_next(csv);
}

static void place_columns(reader *from)
{
    from->width = from->csv.count;
    for (column which = 0; which < COLUMNS; which++) {
        from->place[which] = -1;
        for (size_t i = 0; i < from->width; i++) {
            if (strcasecmp(from->csv.fields[i], headings[which]) != 0)
                continue;
            if (from->place[which] >= 0)
                csv_stop(&from->csv, "two columns are headed %s", headings[which]);
            from->place[which] = (int)i;
        }
        if (from->place[which] < 0 && which < ERROR)
            csv_stop(&from->csv, "the header has no column %s", headings[which]);
    }
}

/* 1,234 could be either of two numbers, but 1,23 and 1.234,567 show which mark is the decimal. */
static char find_decimal_mark(reader ahead)
{
    while (csv_next(&ahead.csv))
        for (column which = MEDIAN; which <= GB_PER_S; which++) {
            const char *text = field(&ahead, which);
            const char *point = strrchr(text, '.'), *comma = strrchr(text, ',');
            const char *last = !comma || (point && point > comma) ? point : comma;
            if (last && ((point && comma) || strspn(last + 1, DIGITS) != 3))
                return *last;
        }
    return 0;
}

/* Copies a number as strtod wants it. A mark between thousands must have three digits after it. */
static void plain_number(char *plain, const char *text, char decimal_mark)
{
    bool in_whole_part = true;
    for (const char *at = text; *at; at++) {
        bool groups = in_whole_part && at > text && *at != decimal_mark && strchr(",.' ", *at) &&
                      strspn(at + 1, DIGITS) == 3;
        in_whole_part &= *at != decimal_mark;
        if (!groups)
            *plain++ = (char)(*at == decimal_mark ? '.' : *at == '.' ? ',' : *at);
    }
    *plain = '\0';
}

/* NaN if the field is empty. */
static double figure(const reader *from, column which)
{
    const char *text = field(from, which);
    if (!*text)
        return NAN;
    if (!from->decimal_mark && strchr(text, ','))
        refuse(from, which, "written with a decimal point and no commas, as it could be either");
    char plain[CSV_FIELD_BYTES], *end;
    bool is_scientific = strpbrk(text, "eE") && strchr(text, '.'); /* which never has thousands */
    plain_number(plain, text, (char)(from->decimal_mark == ',' && !is_scientific ? ',' : '.'));
    double value = strtod(plain, &end);
    if (*end || isnan(value) || value < 0 || (isinf(value) && which != ERROR))
        refuse(from, which, "a number that is not negative, written like the others");
    return value;
}

/* An exponent is refused: that is how a spreadsheet writes a size that it has rounded. */
static size_t whole_number(const reader *from, column which)
{
    char plain[CSV_FIELD_BYTES];
    plain_number(plain, field(from, which), (char)(from->decimal_mark ? from->decimal_mark : '.'));
    size_t digits = strspn(plain, DIGITS);
    const char *rest = plain + digits;
    if (*rest == '.')
        rest += 1 + strspn(rest + 1, "0");
    if (digits == 0 || digits > 18 || *rest)
        refuse(from, which, "a whole number, with all of its digits");
    return strtoull(plain, NULL, 10);
}

/* One of `choices`, which have a space either side, in any case. */
static void read_choice(const reader *from, column which, const char *choices, char word[8])
{
    char spaced[CSV_FIELD_BYTES + 2], wanted[80];
    int length = snprintf(spaced, sizeof spaced, " %s ", field(from, which)) - 2;
    const char *found = strcasestr(choices, spaced);
    snprintf(wanted, sizeof wanted, "one of:%.*s", (int)strlen(choices) - 1, choices);
    if (!found || strchr(field(from, which), ' '))
        refuse(from, which, wanted);
    snprintf(word, 8, "%.*s", length, found + 1);
}

static void read_text(const reader *from, column which, char *text, size_t room)
{
    if ((size_t)snprintf(text, room, "%s", field(from, which)) >= room)
        csv_stop(&from->csv, "%s is longer than %zu bytes", headings[which], room - 1);
}

static void check_times(const reader *at, const record *row)
{
    if (!(row->median_us > 0))
        refuse(at, MEDIAN, "a time above 0 in a row that is ok");
    if (isnan(row->gb_per_s))
        refuse(at, GB_PER_S, "a speed in a row that is ok");
    bool is_published = strcmp(row->clock, "unknown") == 0; /* with no spread, either */
    if (!is_published && !(row->p10_us <= row->median_us && row->median_us <= row->p90_us))
        csv_stop(&at->csv, "median_us is %s, and must lie between p10_us (%s) and p90_us (%s)",
                 field(at, MEDIAN), field(at, P10), field(at, P90));
}

static record read_row(const reader *from)
{
    size_t width = from->csv.count;
    while (width > from->width && !from->csv.fields[width - 1][0])
        width--;
    if (width != from->width)
        csv_stop(&from->csv, "this line has %zu field%s, and the header has %zu%s", width,
                 width == 1 ? "" : "s", from->width,
                 *from->csv.next ? "" : ": the file may have been cut short");

    record row = {0};
    char ok[8];
    read_text(from, NAME, row.name, sizeof row.name);
    if (!*row.name)
        refuse(from, NAME, "the name of what was timed");
    read_choice(from, TYPE, " f32 f64 i32 u32 i64 u64 f16 bf16 u8 ", row.type);
    row.n = whole_number(from, N);
    read_choice(from, CLOCK, " gpu call unknown ", row.clock);
    row.median_us = figure(from, MEDIAN);
    row.p10_us = figure(from, P10);
    row.p90_us = figure(from, P90);
    row.samples = *field(from, SAMPLES) ? whole_number(from, SAMPLES) : 0;
    row.gb_per_s = figure(from, GB_PER_S);
    read_choice(from, OK, " 1 0 1.0 0.0 true false ", ok);
    row.ok = *ok == '1' || *ok == 't';
    row.error = row.ok ? figure(from, ERROR) : NAN; /* a failed row's may be anything */
    read_text(from, PEERS, row.peers, sizeof row.peers);
    read_text(from, UNIT, row.unit, sizeof row.unit);
    row.pin_gb_per_s = figure(from, PINS);
    read_text(from, DEVICE, row.device, sizeof row.device);
    read_text(from, NOTE, row.note, sizeof row.note);
    read_text(from, VERSION, row.version, sizeof row.version);
    if (row.ok)
        check_times(from, &row);
    return row;
}

bool is_timing_table(const char *path)
{
    char *text = text_of_file(path);
    bool has_header = strcasestr(text, KEY_HEADING) != NULL;
    free(text);
    return has_header;
}

table table_read(const char *path)
{
    char *text = text_of_file(path);
    reader from = {.csv = {.path = path, .next = text, .next_line = 1}};
    find_header(&from.csv);
    place_columns(&from);
    from.decimal_mark = find_decimal_mark(from);

    table read = {0};
    size_t promised = 0;
    while (csv_next(&from.csv)) {
        record row = read_row(&from);
        if (table_find(&read, row.name, &row))
            csv_stop(&from.csv, "%s is here a second time, at the same size and on the same clock",
                     row.name);
        size_t rows = whole_number(&from, ROWS);
        if (read.count > 0 && rows != promised)
            csv_stop(&from.csv, "rows is %zu here and %zu above: the file is cut short, or mixed",
                     rows, promised);
        promised = rows;
        *table_add(&read) = row;
    }
    if (read.count == 0)
        csv_stop(&from.csv, "the table has no rows: the file may have been cut short");
    if (read.count != promised)
        csv_stop(&from.csv, "the table ends after %zu rows, and its column rows says %zu: %s",
                 read.count, promised,
                 read.count < promised ? "it is cut short, or rows were deleted"
                                       : "rows were added");
    free(text);
    return read;
}
