#include "support.h"

#include <locale.h>
#include <stdlib.h>

void test_use_german_locale(void)
{
#ifdef _WIN32
    assert_non_null(setlocale(LC_NUMERIC, "German"));
#else
    // Built here, since few machines have it.
    setenv("LOCPATH", test_scratch_path(""), true);
    assert_int_equal(system("localedef -i de_DE -f UTF-8 \"$LOCPATH/de_DE.UTF-8\""), 0);
    assert_non_null(setlocale(LC_NUMERIC, "de_DE.UTF-8"));
#endif
}
