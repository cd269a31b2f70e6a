#include "support/support.h"

#include <stdlib.h>

FILE *test_text_open(void)
{
    FILE *stream = fopen(test_scratch_path("printed.txt"), "w+b");
    assert_non_null(stream);
    return stream;
}

char *test_text_close(FILE *stream)
{
    const size_t size = (size_t)ftell(stream);
    char *text = calloc(size + 1, 1);
    rewind(stream);
    assert_int_equal(fread(text, 1, size, stream), size);
    fclose(stream);
    return text;
}
