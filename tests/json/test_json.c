// The JSON reader against Node's, on generated documents and on damaged copies of them.
#include "support/support.h"
#include "json/internal.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DOCUMENTS = 4000
};

/// Prints a line for each line of hexadecimal that it reads, in the form of `describe` below.
static const char node_script[] =
    "const hex = (text) => Buffer.from(text).toString('hex');\n"
    "function describe(value) {\n"
    "  if (typeof value === 'string') return `s${hex(value)}`;\n"
    "  if (typeof value === 'number') {\n"
    "    const bytes = Buffer.alloc(8);\n"
    "    bytes.writeDoubleBE(value);\n"
    "    return `n${bytes.toString('hex')}`;\n"
    "  }\n"
    "  if (value === null || typeof value === 'boolean') return String(value);\n"
    "  if (Array.isArray(value)) return `[${value.map((item) => "
    "`${describe(item)};`).join('')}]`;\n"
    "  const members = Object.entries(value).map(([key, item]) => "
    "`${hex(key)}:${describe(item)};`);\n"
    "  return `{${members.join('')}}`;\n"
    "}\n"
    "for (const line of require('fs').readFileSync(0, 'latin1').trimEnd().split('\\n')) {\n"
    "  try {\n"
    "    console.log(describe(JSON.parse(Buffer.from(line, 'hex').toString())));\n"
    "  } catch {\n"
    "    console.log('refused');\n"
    "  }\n"
    "}\n";

static void put_hex(FILE *out, const char *text)
{
    for (; *text != '\0'; text++) {
        fprintf(out, "%02x", (unsigned char)*text);
    }
}

static void describe(FILE *out, seam_json value)
{
    const seam_json_kind kind = seam_json_kind_of(value);
    if (kind == SEAM_JSON_STRING) {
        fputc('s', out);
        put_hex(out, seam_json_string(value));
    } else if (kind == SEAM_JSON_NUMBER) {
        const double number = seam_json_number(value);
        uint64_t bits;
        memcpy(&bits, &number, sizeof bits);
        fprintf(out, "n%016" PRIx64, bits);
    } else if (kind == SEAM_JSON_BOOL) {
        fputs(seam_json_bool(value) ? "true" : "false", out);
    } else if (kind == SEAM_JSON_NULL) {
        fputs("null", out);
    } else {
        fputc(kind == SEAM_JSON_ARRAY ? '[' : '{', out);
        for (seam_json item = seam_json_first(value); seam_json_exists(item);
             item = seam_json_next(item)) {
            if (kind == SEAM_JSON_OBJECT) {
                put_hex(out, seam_json_key(item));
                fputc(':', out);
            }
            describe(out, item);
            fputc(';', out);
        }
        fputc(kind == SEAM_JSON_ARRAY ? ']' : '}', out);
    }
}

// ---- Making documents ----

#define PICK(random, ...)                                                                          \
    ((const char *const[]){                                                                        \
        __VA_ARGS__})[seam_random_below(random, SEAM_COUNT(((const char *const[]){__VA_ARGS__})))]

static void put_digits(FILE *out, seam_random *random, uint32_t most)
{
    for (uint32_t i = seam_random_below(random, most) + 1; i > 0; i--) {
        fputc('0' + (int)seam_random_below(random, 10), out);
    }
}

static void put_number(FILE *out, seam_random *random)
{
    const char *start = PICK(random, "0", "-0", "1", "-7", "9");
    fputs(start, out);
    if (strchr(start, '0') == NULL) {
        put_digits(out, random, 20);
    }
    if (seam_random_below(random, 3) != 0) {
        fputc('.', out);
        put_digits(out, random, 25);
    }
    if (seam_random_below(random, 3) == 0) {
        fprintf(out, "%s%u", PICK(random, "e", "E+", "e-"), seam_random_below(random, 345));
    }
}

static void put_characters(FILE *out, seam_random *random)
{
    for (uint32_t i = seam_random_below(random, 12); i > 0; i--) {
        fputs(PICK(random, "a", "plain text", "é", "猫", "😀", "\\n", "\\\"", "\\\\", "\\t",
                   "\\u00e9", "\\b\\f\\r", "\\u732B"),
              out);
    }
}

static void put_value(FILE *out, seam_random *random, uint32_t depth)
{
    fputs(PICK(random, "", "", " ", "\r\n\t"), out);
    const uint32_t kind = seam_random_below(random, depth < 4 ? 7 : 4);
    if (kind < 2) {
        put_number(out, random);
    } else if (kind == 2) {
        fputs(PICK(random, "true", "false", "null"), out);
    } else if (kind == 3) {
        fputc('"', out);
        put_characters(out, random);
        fputc('"', out);
    } else {
        const bool is_object = kind == 6;
        fputc(is_object ? '{' : '[', out);
        for (uint32_t i = 0, count = seam_random_below(random, 5); i < count; i++) {
            fputs(i > 0 ? "," : "", out);
            // Node reorders keys that look like numbers, and merges equal ones.
            if (is_object) {
                fprintf(out, "\"key%c%c\":", 'g' + i, 'g' + i);
            }
            put_value(out, random, depth + 1);
        }
        fputc(is_object ? '}' : ']', out);
    }
}

/// We accept these on purpose, and Node does not.
static bool has_trailing_comma(const char *text)
{
    for (const char *comma = strchr(text, ','); comma != NULL; comma = strchr(comma + 1, ',')) {
        const char next = comma[1 + strspn(comma + 1, " \r\n\t")];
        if (next == ']' || next == '}') {
            return true;
        }
    }
    return false;
}

static char *make_document(seam_random *random, bool is_damaged)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    put_value(out, random, 0);
    fputs(PICK(random, "", "\n"), out);
    fclose(out);
    char *victim = &text[seam_random_below(random, (uint32_t)size)];
    const char original = *victim;
    if (is_damaged && (original & 0x80) == 0) {
        *victim = *PICK(random, "\"", ",", ":", "]", "{", "1", "-", ".", "e", " ", "\n", "x", "\\");
    }
    if (has_trailing_comma(text)) {
        *victim = original;
    }
    return text;
}

static char *our_verdict(const char *text)
{
    char *verdict = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&verdict, &size);
    seam_json_document document;
    seam_error error;
    if (seam_json_parse(&document, text, strlen(text), "test.json", &(seam_allocator){0}, &error)) {
        describe(out, seam_json_root(&document));
        seam_json_release(&document);
    } else {
        assert_int_not_equal(error.line, 0);
        fputs("refused", out);
    }
    fputc('\n', out);
    fclose(out);
    return verdict;
}

static void we_read_what_node_reads(void **state)
{
    static char *documents[DOCUMENTS];
    seam_random random = {11};
    FILE *input = fopen(test_scratch_path("documents.txt"), "w");
    for (uint32_t i = 0; i < DOCUMENTS; i++) {
        documents[i] = make_document(&random, i % 2 == 1);
        put_hex(input, documents[i]);
        fputc('\n', input);
    }
    fclose(input);

    setenv("SCRIPT", test_write_file("judge.js", node_script), true);
    setenv("DOCUMENTS", test_scratch_path("documents.txt"), true);
    FILE *node = popen("node \"$SCRIPT\" < \"$DOCUMENTS\"", "r");
    char *theirs = NULL;
    size_t capacity = 0;
    uint32_t refusals = 0;
    for (uint32_t i = 0; i < DOCUMENTS; i++) {
        assert_true(getline(&theirs, &capacity, node) > 0);
        char *ours = our_verdict(documents[i]);
        if (strcmp(ours, theirs) != 0) {
            fail_msg("for %s\nwe say %sand Node says %s", documents[i], ours, theirs);
        }
        refusals += strcmp(ours, "refused\n") == 0;
        free(ours);
        free(documents[i]);
    }
    free(theirs);
    assert_int_equal(pclose(node), 0);
    assert_in_range(refusals, DOCUMENTS / 8, DOCUMENTS / 2);
}

static void a_whole_number_that_fills_64_bits_is_rounded_rightly(void **state)
{
    char *verdict = our_verdict("9999999999999999999");
    assert_string_equal(verdict, "n43e158e460913d00\n");
    free(verdict);
}

static void a_surrogate_pair_is_one_character(void **state)
{
    char *verdict = our_verdict("\"\\ud83d\\ude00\\/\"");
    assert_string_equal(verdict, "sf09f98802f\n");
    free(verdict);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(we_read_what_node_reads),
        cmocka_unit_test(a_whole_number_that_fills_64_bits_is_rounded_rightly),
        cmocka_unit_test(a_surrogate_pair_is_one_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
