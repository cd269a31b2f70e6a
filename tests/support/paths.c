#include "support/support.h"

#include "base/internal.h"

#include <seam/files.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char scratch_folder[SEAM_MAX_PATH];

static const char *join(const char *folder, const char *name)
{
    static char paths[8][SEAM_MAX_PATH];
    static unsigned next;
    char *path = paths[next++ % SEAM_COUNT(paths)];
    assert_true(snprintf(path, SEAM_MAX_PATH, "%s/%s", folder, name) < SEAM_MAX_PATH);
    return path;
}

static void remove_entry(void *folder, const char *name)
{
    char path[SEAM_MAX_PATH];
    const bool is_own = strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
    if (is_own && snprintf(path, sizeof path, "%s/%s", (char *)folder, name) < SEAM_MAX_PATH &&
        !seam_file_remove(path)) {
        seam_folder_list(path, remove_entry, path);
        rmdir(path);
    }
}

static void remove_scratch_folder(void)
{
    seam_folder_list(scratch_folder, remove_entry, scratch_folder);
    rmdir(scratch_folder);
}

static void make_scratch_folder(void)
{
    const char *named = getenv("TMPDIR");
    char temporary[SEAM_MAX_PATH];
    assert_true(seam_path_resolve(named != NULL ? named : "/tmp", temporary));
    for (int number = getpid();; number++) {
        assert_true(snprintf(scratch_folder, SEAM_MAX_PATH, "%s/seam-test-%d", temporary, number) <
                    SEAM_MAX_PATH);
        if (seam_folder_make(scratch_folder)) {
            atexit(remove_scratch_folder);
            return;
        }
        assert_int_equal(errno, EEXIST);
    }
}

const char *test_scratch_path(const char *name)
{
    if (scratch_folder[0] == '\0') {
        make_scratch_folder();
    }
    return join(scratch_folder, name);
}

const char *test_write_file(const char *name, const char *text)
{
    const char *path = test_scratch_path(name);
    assert_true(seam_file_write(path, text, strlen(text), NULL));
    return path;
}

const char *test_sample_path(const char *name)
{
    const char *samples = getenv("SEAM_SAMPLES");
    if (samples == NULL || samples[0] == '\0') {
        print_message("skipped: SEAM_SAMPLES does not name the folder of sample files\n");
        skip();
        return NULL;
    }
    return join(samples, name);
}
