// seam new
#include "commands.h"
#include "starter/sweeper.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

extern const char starter_CMakeLists_txt[], starter_README_md[], starter_main_c[],
    starter_scene_json[], starter_sweeper_c[], starter_sweeper_h[], starter_test_c[];

static bool fail_on(const char *path, const char *cause)
{
    seam_log_diagnostic(NULL, &(seam_diagnostic){SEAM_SEVERITY_ERROR, path, .message = cause});
    return false;
}

static bool is_empty(const char *folder)
{
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return fail_on(folder, strerror(errno));
    }
    bool has_any = false;
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        const char *name = entry->d_name;
        has_any |= strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && strcmp(name, ".git") != 0;
    }
    closedir(listing);
    return !has_any || fail_on(folder, "this folder is not empty, so nothing was written");
}

static bool make_folder(const char *folder)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/", folder) >= (int)sizeof path) {
        return fail_on(folder, strerror(ENAMETOOLONG));
    }
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST) {
            return fail_on(path, strerror(errno));
        }
        *slash = '/';
    }
    return is_empty(folder);
}

static bool write_file(const char *folder, const char *name, const char *text)
{
    char path[PATH_MAX + 32];
    seam_error error;
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    if (!seam_file_write(path, text, strlen(text), &error)) {
        seam_log_error(NULL, &error);
        return false;
    }
    return true;
}

/// The build folder or the prefix that this program runs from, as a quoted argument of CMake.
static void quote_own_folder(char quoted[2 * PATH_MAX + 3])
{
    char path[PATH_MAX] = "";
    char *name = readlink("/proc/self/exe", path, sizeof path - 1) > 0 ? strrchr(path, '/') : NULL;
    size_t length = name != NULL ? (size_t)(name - path) : 0;
    if (length >= 4 && strncmp(path + length - 4, "/bin", 4) == 0) {
        length -= 4;
    }
    *quoted++ = '"';
    for (size_t i = 0; i < length; i++) {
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
    return write_file(folder, "CMakeLists.txt", text);
}

static bool write_schema(const char *folder)
{
    seam_game_desc desc = engines_for_reading();
    desc.setup = sweeper_setup;
    seam_game *game = seam_game_create(&desc, NULL);
    seam_bytes schema = {0};
    const bool written = game != NULL && seam_loader_schema(seam_game_loader(game), &schema) &&
                         write_file(folder, "scene.schema.json", schema.data);
    seam_free(NULL, schema.data);
    seam_game_destroy(game);
    return written;
}

static bool write_project(const char *folder)
{
    static const char *const files[][2] = {
        {".gitignore", "build/\n"},       {"README.md", starter_README_md},
        {"main.c", starter_main_c},       {"scene.json", starter_scene_json},
        {"sweeper.c", starter_sweeper_c}, {"sweeper.h", starter_sweeper_h},
        {"test.c", starter_test_c},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(files); i++) {
        if (!write_file(folder, files[i][0], files[i][1])) {
            return false;
        }
    }
    return write_cmake_lists(folder) && write_schema(folder);
}

int command_new(int argc, char **argv)
{
    if (argc == 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)) {
        printf("usage: %s DIR\n\nDIR is made if it is missing, and must be empty.\n", argv[0]);
        return STATUS_DONE;
    }
    if (argc != 2 || argv[1][0] == '-' || argv[1][0] == '\0') {
        return usage_error(argv[0], "the usage is: %s DIR", argv[0]);
    }
    if (!make_folder(argv[1]) || !write_project(argv[1])) {
        return STATUS_FAILED;
    }
    printf("Made a game in %s. In that folder:\n\n    cmake -B build && cmake --build build\n    "
           "build/game --watch\n",
           argv[1]);
    return STATUS_DONE;
}
