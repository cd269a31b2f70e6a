// seam new
#include "commands.h"
#include "folders.h"
#include "starter/sweeper.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

extern const char starter_CMakeLists_txt[], starter_README_md[], starter_main_c[],
    starter_scene_json[], starter_sweeper_c[], starter_sweeper_h[], starter_test_c[];
extern const char typescript_README_md[], typescript_index_html[], typescript_main_ts[],
    typescript_package_json[], typescript_sweeper_test_ts[], typescript_sweeper_ts[],
    typescript_tsconfig_json[], typescript_vite_config_ts[];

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

typedef struct blank {
    const char *mark;
    const char *text;
} blank;

/// The blanks are in the order of the template. What fills one is not searched for the next.
static bool write_template(const char *folder, const char *name, const char *template,
                           const blank *blanks, uint32_t count)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    bool is_whole = stream != NULL;
    for (uint32_t i = 0; is_whole && i < count; i++) {
        const char *place = strstr(template, blanks[i].mark);
        is_whole =
            fprintf(stream, "%.*s%s", (int)(place - template), template, blanks[i].text) >= 0;
        template = place + strlen(blanks[i].mark);
    }
    is_whole = is_whole && fputs(template, stream) >= 0;
    is_whole = stream != NULL && fclose(stream) == 0 && is_whole;
    const bool written =
        is_whole ? write_file(folder, name, text, size) : fail_on(folder, strerror(ENOMEM));
    free(text);
    return written;
}

static bool write_cmake_lists(const char *folder)
{
    char quoted[2 * PATH_MAX + 3];
    quote_own_folder(quoted);
    return write_template(folder, "CMakeLists.txt", starter_CMakeLists_txt,
                          &(blank){"@SEAM_FOLDER@", quoted}, 1);
}

/// The game is named after the project's folder.
static bool write_scene(const char *folder, const char *name)
{
    uint64_t random[2];
    char real[PATH_MAX];
    if (getentropy(random, sizeof random) != 0 || realpath(folder, real) == NULL) {
        return fail_on(folder, strerror(errno));
    }
    char id[2 * sizeof random + 1];
    (void)snprintf(id, sizeof id, "%016llx%016llx", (unsigned long long)random[0],
                   (unsigned long long)random[1]);
    char *title = seam_text_as_json(NULL, strrchr(real, '/') + 1);
    const blank blanks[] = {{"@GAME_ID@", id}, {"\"@GAME_TITLE@\"", title}};
    const bool written =
        title != NULL ? write_template(folder, name, starter_scene_json, blanks, SEAM_COUNT(blanks))
                      : fail_on(folder, strerror(ENOMEM));
    seam_free(NULL, title);
    return written;
}

static bool write_schema(const char *folder, const char *name)
{
    seam_game_desc desc = seam_platform_mock_game();
    desc.setup = sweeper_setup;
    seam_game *game = seam_game_create(&desc, NULL);
    seam_bytes schema = {0};
    const bool written = game != NULL && seam_loader_schema(seam_game_loader(game), &schema) &&
                         write_text(folder, name, schema.data);
    seam_free(NULL, schema.data);
    seam_game_destroy(game);
    return written;
}

typedef struct project_file {
    const char *name;
    const char *text;
} project_file;

static bool write_files(const char *folder, const project_file *files, uint32_t count)
{
    bool written = true;
    for (uint32_t i = 0; written && i < count; i++) {
        written = write_text(folder, files[i].name, files[i].text);
    }
    return written;
}

static bool write_c_project(const char *folder)
{
    static const project_file files[] = {
        {".gitignore", "build/\nbuild-web/\n"},
        {"README.md", starter_README_md},
        {"main.c", starter_main_c},
        {"sweeper.c", starter_sweeper_c},
        {"sweeper.h", starter_sweeper_h},
        {"test.c", starter_test_c},
    };
    return write_files(folder, files, SEAM_COUNT(files)) && write_scene(folder, "scene.json") &&
           write_cmake_lists(folder) && write_schema(folder, "scene.schema.json");
}

/// It takes the package along, so that it builds on a machine that has no Seam.
static bool write_typescript_project(const char *folder)
{
    static const project_file files[] = {
        {".gitignore", "node_modules/\ndist/\n"},
        {"README.md", typescript_README_md},
        {"index.html", typescript_index_html},
        {"package.json", typescript_package_json},
        {"tsconfig.json", typescript_tsconfig_json},
        {"vite.config.ts", typescript_vite_config_ts},
        {"src/main.ts", typescript_main_ts},
        {"src/sweeper.ts", typescript_sweeper_ts},
        {"src/sweeper.test.ts", typescript_sweeper_test_ts},
    };
    char package[PATH_MAX];
    return find_web_file(package, "seam-web.tgz") && copy_file(package, folder, "seam-web.tgz") &&
           write_files(folder, files, SEAM_COUNT(files)) &&
           write_scene(folder, "public/scene.json") &&
           write_schema(folder, "public/scene.schema.json");
}

int command_new(int argc, char **argv)
{
    if (asks_for_help(argc, argv)) {
        printf(
            "usage: %s [--typescript] DIR\n\nDIR is made if it is missing, and must be empty. The "
            "game is a CMake project in C, or with --typescript\na Vite project.\n",
            argv[0]);
        return STATUS_DONE;
    }
    const int option = argc == 3 && strcmp(argv[2], "--typescript") == 0 ? 2 : 1;
    const bool is_typescript = argc == 3 && strcmp(argv[option], "--typescript") == 0;
    const char *folder = is_typescript ? argv[3 - option] : argc == 2 ? argv[1] : "";
    if (folder[0] == '-' || folder[0] == '\0') {
        return usage_error(argv[0], "the usage is: %s [--typescript] DIR", argv[0]);
    }
    if (!check_empty(folder) ||
        !(is_typescript ? write_typescript_project(folder) : write_c_project(folder))) {
        return STATUS_FAILED;
    }
    printf("Made a game in %s. In that folder:\n\n    %s\n", seam_text_printable(folder).text,
           is_typescript ? "npm install\n    npm run dev"
                         : "cmake -B build && cmake --build build\n    build/game --watch");
    return STATUS_DONE;
}
