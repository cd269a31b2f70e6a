// What can be placed: the scene's prefabs, a few plain things, and the art in the scene's folder.
#include "editor/editing/editor.h"
#include "files/internal.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ITEMS = 2000,
    MOST_FOLDERS = 500,
    DEEPEST_FOLDER = 5,
};

/// Its JSON starts with `before`, then `text` as a string unless that is NULL, and then `after`.
static void add_item(seam_editor *editor, const char *name, const char *before, const char *text,
                     const char *after)
{
    seam_palette *palette = &editor->palette;
    const seam_allocator *allocator = seam_world_allocator(editor->world);
    seam_text_buffer start = {*allocator};
    seam_text_append(&start, before);
    if (text != NULL) {
        seam_json_append_string(&start, text);
    }
    seam_text_append(&start, after);
    char *copy = seam_string_copy(allocator, name);
    if (start.failed || copy == NULL || palette->count == MOST_ITEMS ||
        !seam_reserve(allocator, &palette->items, &palette->capacity, (size_t)palette->count + 1,
                      sizeof *palette->items)) {
        seam_text_release(&start);
        seam_free(allocator, copy);
        return;
    }
    palette->items[palette->count++] = (seam_palette_item){copy, start.data};
}

static void add_prefabs(seam_editor *editor)
{
    const char *prefabs = seam_loader_prefabs(editor->inspector->loader);
    seam_json_document document;
    seam_error error;
    if (prefabs == NULL || !seam_json_parse(&document, prefabs, strlen(prefabs), NULL,
                                            seam_world_allocator(editor->world), &error)) {
        return;
    }
    SEAM_FOR_EACH_JSON (prefab, seam_json_root(&document)) {
        add_item(editor, seam_json_key(prefab), "{\"prefab\": ", seam_json_key(prefab),
                 ", \"components\": {");
    }
    seam_json_release(&document);
}

static void add_plain_things(seam_editor *editor)
{
    static const char *const things[][2] = {
        {"Box", "\"MeshPrimitive\": {}, "},
        {"Sphere", "\"MeshPrimitive\": {\"primitive\": \"sphere\"}, "},
        {"Cylinder", "\"MeshPrimitive\": {\"primitive\": \"cylinder\"}, "},
        {"Ground",
         "\"MeshPrimitive\": {\"primitive\": \"ground\", \"width\": 20, \"depth\": 20}, "},
        {"Light", "\"PointLight\": {}, "},
        {"Rectangle", "\"Sprite\": {\"size\": [16, 16]}, "},
        {"Empty", ""},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(things); i++) {
        const bool is_flat = strstr(things[i][1], "Sprite") != NULL;
        if (is_flat == editor->view.is_flat || things[i][1][0] == '\0') {
            add_item(editor, things[i][0], "{\"components\": {", NULL, things[i][1]);
        }
    }
}

// ---- Files ----

static void add_file(seam_editor *editor, const char *reference, const char *file_name)
{
    const char *dot = strrchr(file_name, '.');
    const size_t length = dot != NULL ? strlen(dot) : 0;
    char name[256];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(file_name, "."), file_name);
    if (dot == NULL) {
        return;
    }
    if (editor->view.is_flat && seam_equal_ignoring_case(".png", dot, length)) {
        add_item(editor, name, "{\"components\": {\"Sprite\": {\"src\": ", reference, "}, ");
    } else if (!editor->view.is_flat && (seam_equal_ignoring_case(".glb", dot, length) ||
                                         seam_equal_ignoring_case(".gltf", dot, length))) {
        add_item(editor, name, "{\"components\": {\"Mesh\": {\"src\": ", reference, "}, ");
    }
}

typedef struct search {
    seam_editor *editor;
    char path[SEAM_MAX_PATH];
    size_t root_length;
    uint32_t folders;
} search;

static int compare_names(const void *first, const void *second)
{
    return strcmp(((const seam_palette_item *)first)->name,
                  ((const seam_palette_item *)second)->name);
}

/// `length` is that of the folder's path, with its slash.
static void search_folder(search *work, size_t length, uint32_t depth)
{
    DIR *folder =
        depth < DEEPEST_FOLDER && work->folders < MOST_FOLDERS ? opendir(work->path) : NULL;
    if (folder == NULL) {
        return;
    }
    work->folders++;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        const char *name = entry->d_name;
        const size_t end = length + strlen(name);
        if (name[0] == '.' || strcmp(name, "node_modules") == 0 || strcmp(name, "build") == 0 ||
            end + 2 > sizeof work->path) {
            continue;
        }
        memcpy(work->path + length, name, end - length + 1);
        add_file(work->editor, work->path + work->root_length, name);
        memcpy(work->path + end, "/", 2);
        search_folder(work, end + 1, depth + 1);
    }
    closedir(folder);
}

static void add_files(seam_editor *editor)
{
    const seam_loader *loader = editor->inspector->loader;
    const seam_allocator *allocator = seam_world_allocator(editor->world);
    seam_error error;
    char *folder = seam_location_folder(
        seam_loader_files(loader), seam_scene_origin(seam_loader_level(loader)), allocator, &error);
    search work = {editor, .root_length = folder != NULL ? strlen(folder) : 0};
    const uint32_t first = editor->palette.count;
    if (folder != NULL && work.root_length < sizeof work.path) {
        memcpy(work.path, folder, work.root_length + 1);
        search_folder(&work, work.root_length, 0);
    }
    seam_free(allocator, folder);
    if (editor->palette.count > first) {
        qsort(editor->palette.items + first, editor->palette.count - first,
              sizeof *editor->palette.items, compare_names);
    }
}

void seam_palette_fill(seam_editor *editor)
{
    seam_palette_release(editor);
    add_prefabs(editor);
    add_plain_things(editor);
    if (seam_loader_level(editor->inspector->loader) != NULL) {
        add_files(editor);
    }
}

void seam_palette_release(seam_editor *editor)
{
    seam_palette *palette = &editor->palette;
    for (uint32_t i = 0; i < palette->count; i++) {
        seam_free(&editor->inspector->allocator, palette->items[i].name);
        seam_free(&editor->inspector->allocator, palette->items[i].start);
    }
    seam_free(&editor->inspector->allocator, palette->items);
    *palette = (seam_palette){0};
}
