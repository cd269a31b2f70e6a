#include "program.h"

#include <seam/files.h>

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    KEPT = 8
};

static const char *join(const char *folder, const char *name)
{
    static char paths[KEPT][4096];
    static uint32_t next;
    char *path = paths[next++ % KEPT];
    snprintf(path, sizeof paths[0], "%s/%s", folder, name);
    return path;
}

const char *source_path(const char *name)
{
    return join(SOURCE_FOLDER, name);
}

const char *built_path(const char *name)
{
    return join(BUILD_FOLDER, name);
}

const char *read_text(const char *path)
{
    static seam_bytes texts[KEPT];
    static uint32_t next;
    seam_bytes *text = &texts[next++ % KEPT];
    seam_free(NULL, text->data);
    text->data = NULL;
    assert_true(seam_file_read(path, NULL, text, NULL));
    return text->data;
}

// ---- Programs ----

static char output_path[4096];
static char errors_path[4096];

static int create(char *path, const char *name)
{
    if (path[0] == '\0') {
        snprintf(path, sizeof output_path, "%s", test_scratch_path(name));
    }
    const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    assert_true(file >= 0);
    return file;
}

pid_t program_start(const char *const *arguments)
{
    const int output = create(output_path, "program-output.txt");
    const int errors = create(errors_path, "program-errors.txt");
    const pid_t process = fork();
    assert_true(process >= 0);
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(output, STDOUT_FILENO);
        dup2(errors, STDERR_FILENO);
        execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    close(output);
    close(errors);
    return process;
}

const char *program_errors(void)
{
    return read_text(errors_path);
}

program_result program_finish(pid_t process)
{
    int status = 0;
    assert_int_equal(waitpid(process, &status, 0), process);
    const program_result result = {WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                                   read_text(output_path), program_errors()};
    // A sanitizer exits with 1, as bad input does.
    if (strstr(result.errors, "Sanitizer") != NULL || strstr(result.errors, "runtime error")) {
        fail_msg("%s", result.errors);
    }
    return result;
}

void program_check_done(program_result result, const char *file, int line)
{
    if (result.status != 0) {
        print_error("exit status %d: %s\n", result.status, result.errors);
        _fail(file, line);
    }
}

seam_vec3 dumped_numbers(const char *dump, const char *after, const char *key)
{
    const char *start = strstr(dump, after);
    const char *found = start != NULL ? strstr(start, key) : NULL;
    if (found == NULL) {
        fail_msg("no %s after %s in %s", key, after, dump);
        return (seam_vec3){0};
    }
    char *rest = (char *)found + strlen(key);
    float numbers[3];
    for (uint32_t i = 0; i < 3; i++) {
        numbers[i] = strtof(rest + strspn(rest, "\": [,"), &rest);
    }
    return seam_vec3_make(numbers[0], numbers[1], numbers[2]);
}

// ---- Pictures ----

seam_image read_picture(const char *path)
{
    seam_bytes bytes;
    seam_image picture;
    assert_true(seam_file_read(path, NULL, &bytes, NULL));
    assert_true(seam_image_decode(bytes.data, bytes.size, NULL, NULL, &picture, NULL));
    seam_free(NULL, bytes.data);
    return picture;
}

int brightness_at(const seam_image *picture, uint32_t x, uint32_t y)
{
    const uint8_t *pixel = picture->pixels + 4 * ((size_t)y * picture->width + x);
    return pixel[0] + pixel[1] + pixel[2];
}

void assert_pictures_agree(const char *first_path, const char *second_path, double mean_limit)
{
    seam_image first = read_picture(first_path);
    seam_image second = read_picture(second_path);
    assert_true(first.width == second.width && first.height == second.height);
    const size_t count = (size_t)first.width * first.height;
    double sum = 0;
    double far_apart = 0;
    for (size_t pixel = 0; pixel < count; pixel++) {
        int worst = 0;
        for (size_t byte = 4 * pixel; byte < 4 * pixel + 3; byte++) {
            const int difference = abs(first.pixels[byte] - second.pixels[byte]);
            worst = difference > worst ? difference : worst;
            sum += difference;
        }
        far_apart += worst > 24;
    }
    seam_image_release(&first, NULL);
    seam_image_release(&second, NULL);
    const double mean = sum / 3 / (double)count;
    const double percent = 100 * far_apart / (double)count;
    print_message("mean difference %.3f of 255; %.3f%% of pixels differ by over 24\n", mean,
                  percent);
    assert_true(mean < mean_limit && percent < 2);
}
