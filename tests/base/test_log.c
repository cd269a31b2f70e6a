// Errors, and the lines that the default logger prints.
#include "support/support.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/// What the default logger writes to standard error for one diagnostic.
static const char *printed(seam_diagnostic diagnostic)
{
    static char text[8192];
    FILE *capture = test_text_open();
    const int saved = dup(STDERR_FILENO);
    dup2(fileno(capture), STDERR_FILENO);
    seam_log_diagnostic(NULL, &diagnostic);
    fflush(stderr);
    dup2(saved, STDERR_FILENO);
    close(saved);
    rewind(capture);
    text[fread(text, 1, sizeof text - 1, capture)] = '\0';
    fclose(capture);
    return text;
}

static void a_line_names_file_place_and_severity(void **state)
{
    assert_string_equal(printed((seam_diagnostic){SEAM_SEVERITY_ERROR, "a.json", 3, 14, "bad"}),
                        "a.json:3:14: error: bad\n");
    assert_string_equal(printed((seam_diagnostic){SEAM_SEVERITY_WARNING, "a.json", 0, 0, "odd"}),
                        "a.json: warning: odd\n");
    assert_string_equal(printed((seam_diagnostic){.message = "100%s"}), "seam: note: 100%s\n");
}

static void control_characters_are_escaped_and_other_text_is_not(void **state)
{
    assert_string_equal(printed((seam_diagnostic){.file = "a\nb", .message = "\x1b[2J\x7f"}),
                        "a\\x0ab: note: \\x1b[2J\\x7f\n");
    // U+009B starts an escape sequence by itself. The same byte also ends the letter U+011B.
    assert_string_equal(printed((seam_diagnostic){.message = "\xc2\x9bK \xc4\x9b \xc2\xa9"}),
                        "seam: note: \\x9bK \xc4\x9b \xc2\xa9\n");
}

static void an_endless_message_is_cut_to_one_line(void **state)
{
    static char message[6000];
    memset(message, '\n', sizeof message - 1);
    const char *line = printed((seam_diagnostic){.message = message});
    assert_in_range(strlen(line), 4000, 4096);
    assert_ptr_equal(strchr(line, '\n'), line + strlen(line) - 1);
}

static void an_error_can_quote_itself(void **state)
{
    seam_error error;
    assert_false(seam_error_set(&error, SEAM_ERROR_IO, "disk %d", 2));
    assert_false(seam_error_locate(&error, "a.json", 1, 2));
    seam_error_locate(&error, error.file, 3, 4);
    assert_string_equal(error.file, "a.json");
    assert_int_equal(error.line, 3);

    seam_error_set(&error, SEAM_ERROR_FORMAT, "while loading: %s", error.message);
    assert_string_equal(error.message, "while loading: disk 2");
    assert_int_equal(error.code, SEAM_ERROR_FORMAT);
    assert_string_equal(error.file, "");
    assert_int_equal(error.line, 0);
}

static void long_texts_are_cut_to_fit_an_error(void **state)
{
    static char text[3000];
    memset(text, 'x', sizeof text - 1);
    seam_error error;
    seam_error_set(&error, SEAM_ERROR_IO, "%s", text);
    seam_error_locate(&error, text, 0, 0);
    assert_int_equal(strlen(error.message), sizeof error.message - 1);
    assert_int_equal(strlen(error.file), sizeof error.file - 1);
}

static void a_failure_is_handed_over_or_else_logged(void **state)
{
    test_probe probe = {0};
    const seam_logger logger = test_context(&probe).logger;
    const seam_error failure = {SEAM_ERROR_IO, 1, 2, "a.json", "bad"};
    seam_error received;
    seam_error_deliver(&failure, &received, &logger);
    assert_string_equal(received.message, "bad");
    assert_string_equal(probe.log, "");

    seam_error_deliver(&failure, NULL, &logger);
    seam_log(&logger, SEAM_SEVERITY_WARNING, "%d left", 3);
    assert_string_equal(probe.log, "a.json:1:2: bad\n:0:0: 3 left\n");
    assert_true(probe.errors == 1 && probe.warnings == 1);
}

static void any_text_can_be_made_safe_for_a_terminal_or_for_json(void **state)
{
    const char *const text = "\"\x1b]0;\a\" \x9b \xc2\x9b \xc3\xa9";
    assert_string_equal(seam_text_printable(text).text, "\"\\x1b]0;\\x07\" \\x9b \\x9b \xc3\xa9");
    char *json = seam_text_as_json(NULL, text);
    assert_string_equal(json, "\"\\\"\\u001b]0;\\u0007\\\" \xef\xbf\xbd \\u009b \xc3\xa9\"");
    seam_free(NULL, json);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_names_file_place_and_severity),
        cmocka_unit_test(control_characters_are_escaped_and_other_text_is_not),
        cmocka_unit_test(an_endless_message_is_cut_to_one_line),
        cmocka_unit_test(an_error_can_quote_itself),
        cmocka_unit_test(long_texts_are_cut_to_fit_an_error),
        cmocka_unit_test(a_failure_is_handed_over_or_else_logged),
        cmocka_unit_test(any_text_can_be_made_safe_for_a_terminal_or_for_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
