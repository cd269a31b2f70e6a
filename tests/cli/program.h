// Runs the project's programs as a user would.
#ifndef TESTS_CLI_PROGRAM_H
#define TESTS_CLI_PROGRAM_H

#include "support/support.h"

#include <seam/assets/image.h>

#include <sys/types.h>

/// What a program did. Its text is valid for the next 3 runs.
typedef struct program_result {
    int status;
    const char *output, *errors;
} program_result;

/// Paths below the project's root and below the build folder. Valid for the next 7 calls.
const char *source_path(const char *name);
const char *built_path(const char *name);

/// `arguments` begin with the program's path and end with NULL. One program runs at a time.
pid_t program_start(const char *const *arguments);
program_result program_finish(pid_t process);

/// What the running program has written to standard error so far.
const char *program_errors(void);

#define PROGRAM(...) program_finish(program_start((const char *const[]){__VA_ARGS__, NULL}))
#define SEAM(...) PROGRAM(built_path("seam"), __VA_ARGS__)

/// Fails, showing what the program said, unless it exited with 0.
#define assert_done(result) program_check_done(result, __FILE__, __LINE__)
void program_check_done(program_result result, const char *file, int line);

/// The text of a file; valid for the next 7 calls.
const char *read_text(const char *path);

/// The numbers after a key, such as "position", that is the first to follow `after` in a dump.
seam_vec3 dumped_numbers(const char *dump, const char *after, const char *key);

/// The caller releases it with a NULL allocator.
seam_image read_picture(const char *path);

/// The sum of a pixel's red, green and blue.
int brightness_at(const seam_image *picture, uint32_t x, uint32_t y);

/// Checks that the mean difference of two pictures is under `mean_limit` of 255, and that under 2%
/// of their pixels differ by more than 24.
void assert_pictures_agree(const char *first_path, const char *second_path, double mean_limit);

#endif
