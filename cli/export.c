// seam export
#include "commands.h"
#include "folders.h"
#include "manifest.h"
#include "reading.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char export_mark[] = "{\n  \"generator\": \"seam export\",";

typedef struct site {
    const char *folder;
    manifest files;
    char assets[PATH_MAX]; ///< What --assets named, ending in a slash; or empty.
    size_t root_length; ///< Of the folder that all paths have in common, which the site leaves out.
} site;

static bool find_runtime(char runtime[PATH_MAX])
{
    static const char *const places[] = {"web/runtime", "share/seam/web/runtime"};
    char own[PATH_MAX];
    find_own_folder(own);
    for (uint32_t i = 0; i < SEAM_COUNT(places); i++) {
        if (join_path(runtime, own, places[i]) && has_file(runtime, "index.html")) {
            return true;
        }
    }
    return fail_on(own, "this Seam was built without its web runtime; `make web` builds it");
}

/// A component that loading had to register came from a plug-in.
static const seam_scene *load_without_plugins(seam_loader *loader, const char *path)
{
    uint32_t built_in = 0;
    uint32_t count = 0;
    seam_loader_registrations(loader, &built_in);
    const seam_scene *scene = seam_loader_load(loader, path);
    const seam_registration *components = seam_loader_registrations(loader, &count);
    for (uint32_t i = built_in; i < count; i++) {
        seam_log(NULL, SEAM_SEVERITY_ERROR,
                 "%s: the component \"%s\" is a native plug-in, which a page cannot load; build it "
                 "into a game for the web",
                 path, components[i].type->name);
    }
    return count == built_in ? scene : NULL;
}

static size_t shared_folder_length(const char *first, const char *second, size_t most)
{
    size_t length = 0;
    for (size_t i = 0; i < most && first[i] != '\0' && first[i] == second[i]; i++) {
        length = first[i] == '/' ? i + 1 : length;
    }
    return length;
}

static bool find_root(site *made, const char *assets)
{
    const char *scene = made->files.paths[0];
    made->root_length = SIZE_MAX;
    for (size_t i = 0; i < made->files.count; i++) {
        made->root_length = shared_folder_length(scene, made->files.paths[i], made->root_length);
    }
    if (assets == NULL) {
        return true;
    }
    char real[PATH_MAX];
    if (realpath(assets, real) == NULL) {
        return fail_on(assets, strerror(errno));
    }
    const bool joined = join_path(made->assets, real, "");
    made->root_length = shared_folder_length(scene, made->assets, made->root_length);
    return joined;
}

/// As a JSON string.
static void print_quoted(FILE *stream, const char *start, const char *rest)
{
    (void)fprintf(stream, "\"%s", start);
    for (; *rest != '\0'; rest++) {
        const unsigned char byte = (unsigned char)*rest;
        (void)fprintf(stream, byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
    }
    (void)fputc('"', stream);
}

static void print_listing(FILE *stream, const site *made)
{
    (void)fprintf(stream, "%s\n  \"arguments\": [", export_mark);
    print_quoted(stream, "./", made->files.paths[0] + made->root_length);
    if (made->assets[0] != '\0') {
        (void)fputs(", ", stream);
        print_quoted(stream, "--assets=./", made->assets + made->root_length);
    }
    (void)fputs("],\n  \"files\": [", stream);
    for (size_t i = 0; i < made->files.count; i++) {
        (void)fputs(i > 0 ? ",\n    " : "\n    ", stream);
        print_quoted(stream, "", made->files.paths[i] + made->root_length);
    }
    (void)fputs("\n  ]\n}\n", stream);
}

static bool write_listing(const site *made)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (stream != NULL) {
        print_listing(stream, made);
    }
    const bool is_whole =
        (stream != NULL && fclose(stream) == 0) || fail_on(made->folder, strerror(errno));
    const bool written = is_whole && write_file(made->folder, "site.json", text, size);
    free(text);
    return written;
}

static bool is_earlier_export(const char *folder)
{
    char path[PATH_MAX];
    seam_bytes listing = {0};
    const bool is_marked = join_path(path, folder, "site.json") &&
                           seam_file_read(path, NULL, &listing, NULL) &&
                           strncmp(listing.data, export_mark, strlen(export_mark)) == 0;
    seam_free(NULL, listing.data);
    return is_marked;
}

static bool write_site(const site *made, const char *runtime)
{
    char from[PATH_MAX];
    char to[PATH_MAX];
    // The listing comes first: it marks the folder as a site, which a later export may write over.
    bool written = (is_earlier_export(made->folder) || check_empty(made->folder)) &&
                   write_listing(made) && copy_files(runtime, made->folder);
    written = written && join_path(from, runtime, "scripts") &&
              join_path(to, made->folder, "scripts") && copy_files(from, to);
    written = written && join_path(to, made->folder, "files");
    for (size_t i = 0; written && i < made->files.count; i++) {
        written = copy_file(made->files.paths[i], to, made->files.paths[i] + made->root_length);
    }
    return written;
}

static bool export_scene(seam_game *game, const request *asked)
{
    seam_loader *loader = seam_game_loader(game);
    char path[PATH_MAX];
    char runtime[PATH_MAX];
    if (realpath(asked->operands[0], path) == NULL) {
        return fail_on(asked->operands[0], strerror(errno));
    }
    site made = {asked->output};
    const seam_scene *scene = load_without_plugins(loader, path);
    const bool written = scene != NULL && manifest_collect(&made.files, scene) &&
                         find_root(&made, seam_loader_files(loader)->assets_root) &&
                         find_runtime(runtime) && write_site(&made, runtime);
    manifest_release(&made.files);
    if (written) {
        printf("Wrote a site to %s. Any web server can serve it, as `python3 -m http.server` does "
               "in that folder.\n",
               made.folder);
    }
    return written;
}

int command_export(int argc, char **argv)
{
    return run_reading(&(reading){"SCENE -o DIR ", 1, 1, export_scene, .needs_output = true}, argc,
                       argv);
}
