// seam new
#include "commands.h"
#include "folders.h"
#include "starter/sweeper.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

extern const char starter_CMakeLists_txt[], starter_README_md[], starter_main_c[],
    starter_scene_json[], starter_sweeper_c[], starter_sweeper_h[], starter_test_c[];

static bool write_text(const char *folder, const char *name, const char *text)
{
    return write_file(folder, name, text, strlen(text));
}

/// As a quoted argument of CMake.
static void quote_own_folder(char quoted[2 * PATH_MAX + 3])
{
    char path[PATH_MAX];
    find_own_folder(path);
    *quoted++ = '"';
    for (size_t i = 0; path[i] != '\0'; i++) {
        if (strchr("\\\"$;", path[i]) != NULL) {
            *quoted++ = '\\';
        }
        *quoted++ = path[i];
    }
    memcpy(quoted, "\"", 2);
}

static bool write_cmake_lists(const char *folder)
{
    static const char blank[] = "@SEAM_FOLDER@";
    const char *place = strstr(starter_CMakeLists_txt, blank);
    char quoted[2 * PATH_MAX + 3];
    char text[4 * PATH_MAX];
    quote_own_folder(quoted);
    (void)snprintf(text, sizeof text, "%.*s%s%s", (int)(place - starter_CMakeLists_txt),
                   starter_CMakeLists_txt, quoted, place + strlen(blank));
    return write_text(folder, "CMakeLists.txt", text);
}

static bool write_schema(const char *folder)
{
    seam_game_desc desc = seam_platform_mock_game();
    desc.setup = sweeper_setup;
    seam_game *game = seam_game_create(&desc, NULL);
    seam_bytes schema = {0};
    const bool written = game != NULL && seam_loader_schema(seam_game_loader(game), &schema) &&
                         write_text(folder, "scene.schema.json", schema.data);
    seam_free(NULL, schema.data);
    seam_game_destroy(game);
    return written;
}

static bool write_project(const char *folder)
{
    static const char *const files[][2] = {
        {".gitignore", "build/\nbuild-web/\n"},
        {"README.md", starter_README_md},
        {"main.c", starter_main_c},
        {"scene.json", starter_scene_json},
        {"sweeper.c", starter_sweeper_c},
        {"sweeper.h", starter_sweeper_h},
        {"test.c", starter_test_c},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(files); i++) {
        if (!write_text(folder, files[i][0], files[i][1])) {
            return false;
        }
    }
    return write_cmake_lists(folder) && write_schema(folder);
}

int command_new(int argc, char **argv)
{
    if (asks_for_help(argc, argv)) {
        printf("usage: %s DIR\n\nDIR is made if it is missing, and must be empty.\n", argv[0]);
        return STATUS_DONE;
    }
    if (argc != 2 || argv[1][0] == '-' || argv[1][0] == '\0') {
        return usage_error(argv[0], "the usage is: %s DIR", argv[0]);
    }
    if (!check_empty(argv[1]) || !write_project(argv[1])) {
        return STATUS_FAILED;
    }
    printf("Made a game in %s. In that folder:\n\n    cmake -B build && cmake --build build\n    "
           "build/game --watch\n",
           argv[1]);
    return STATUS_DONE;
}
