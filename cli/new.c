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

static bool write_scene(const char *folder)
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
    const bool written = title != NULL ? write_template(folder, "scene.json", starter_scene_json,
                                                        blanks, SEAM_COUNT(blanks))
                                       : fail_on(folder, strerror(ENOMEM));
    seam_free(NULL, title);
    return written;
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
        {"sweeper.c", starter_sweeper_c},
        {"sweeper.h", starter_sweeper_h},
        {"test.c", starter_test_c},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(files); i++) {
        if (!write_text(folder, files[i][0], files[i][1])) {
            return false;
        }
    }
    return write_scene(folder) && write_cmake_lists(folder) && write_schema(folder);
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
           seam_text_printable(argv[1]).text);
    return STATUS_DONE;
}
