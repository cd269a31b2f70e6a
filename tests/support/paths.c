#include "support/support.h"

#include <seam/files.h>

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char scratch_folder[PATH_MAX / 2];

static const char *join(const char *folder, const char *name)
{
    static char paths[8][PATH_MAX];
    static unsigned next;
    char *path = paths[next++ % SEAM_COUNT(paths)];
    snprintf(path, PATH_MAX, "%s/%s", folder, name);
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_scratch_folder(void)
{
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *test_scratch_path(const char *name)
{
    if (scratch_folder[0] == '\0') {
        const char *temporary = getenv("TMPDIR");
        snprintf(scratch_folder, sizeof scratch_folder, "%s/seam-test-XXXXXX",
                 temporary != NULL ? temporary : "/tmp");
        assert_non_null(mkdtemp(scratch_folder));
        atexit(remove_scratch_folder);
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
