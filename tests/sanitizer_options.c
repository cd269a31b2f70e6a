// Linked into every program that is built with AddressSanitizer.
//
// Older leak checkers guess the bounds of a loaded library's thread-local storage from its address,
// and crash at exit when the guess is wrong, as it sometimes is for Mesa's. Leaks are found as well
// without the guess.

__attribute__((visibility("default"))) const char *__asan_default_options(void);

const char *__asan_default_options(void)
{
    return "intercept_tls_get_addr=0";
}
