// An empty game, with the functions of its disk exported for web/test/disk.js to call.
#include "base/internal.h"

#include <seam/files.h>
#include <seam/platform.h>

#define EXPORT(name) __attribute__((export_name(#name)))

EXPORT(disk_list) bool disk_list(const char *folder);
EXPORT(disk_read) bool disk_read(const char *path);

/// Takes each name of a folder, or the contents of a file.
SEAM_IMPORT(test, give) void give(void *user, const char *text);

bool disk_list(const char *folder)
{
    return seam_folder_list(folder, give, NULL);
}

bool disk_read(const char *path)
{
    seam_bytes bytes;
    if (!seam_file_read(path, NULL, &bytes, NULL)) {
        return false;
    }
    give(NULL, bytes.data);
    seam_free(NULL, bytes.data);
    return true;
}

static bool leave_empty(seam_game *game, void *user)
{
    (void)game;
    (void)user;
    return true;
}

int main(int argc, char **argv)
{
    seam_game_desc game = seam_platform_game();
    game.setup = leave_empty;
    return seam_game_main(&game, argc, argv);
}
