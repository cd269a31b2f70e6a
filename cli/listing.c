#include "listing.h"

#include "folders.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char mark[] = "{\n  \"generator\": \"seam export\",";
static const char files_key[] = "\n  \"files\": [";
static const char runtime_key[] = "\n  \"runtime\": [";
static const char list_end[] = "\n  ]";

// ---- Writing ----

static bool print_quoted(FILE *stream, const char *before, const char *text)
{
    char *quoted = seam_text_as_json(NULL, text);
    const bool printed = quoted != NULL && fprintf(stream, "%s%s", before, quoted) > 0;
    seam_free(NULL, quoted);
    return printed;
}

static bool print_list(FILE *stream, const char *key, const name_set *files)
{
    bool printed = fprintf(stream, ",%s", key) > 0;
    const char *before = "\n    ";
    for (uint32_t i = 0; i < files->count; i++) {
        const char *in_project = path_below(PROJECT_FOLDER, files->items[i].name);
        if ((in_project != NULL) == (key == files_key)) {
            printed &= print_quoted(stream, before,
                                    in_project != NULL ? in_project : files->items[i].name);
            before = ",\n    ";
        }
    }
    return fputs(list_end, stream) >= 0 && printed;
}

static bool print_listing(FILE *stream, const char *const *arguments, const name_set *files)
{
    bool printed = fprintf(stream, "%s\n  \"arguments\": [", mark) > 0;
    for (uint32_t i = 0; arguments[i] != NULL; i++) {
        printed &= print_quoted(stream, i > 0 ? ", " : "", arguments[i]);
    }
    return printed && fputs("]", stream) >= 0 && print_list(stream, files_key, files) &&
           print_list(stream, runtime_key, files) && fputs("\n}\n", stream) >= 0;
}

bool listing_make(const char *const *arguments, const name_set *files, seam_bytes *text)
{
    *text = (seam_bytes){0};
    FILE *stream = open_memstream(&text->data, &text->size);
    const bool printed = stream != NULL && print_listing(stream, arguments, files);
    return (stream != NULL && fclose(stream) == 0 && printed) ||
           fail_on(LISTING_NAME, strerror(ENOMEM));
}

// ---- Reading ----

bool listing_is_exported(const char *text)
{
    return strncmp(text, mark, strlen(mark)) == 0;
}

bool listing_is_complete(const char *text)
{
    return strstr(text, runtime_key) != NULL;
}

/// Each name has a line of its own, and holds no raw line break.
static bool list_has(const char *text, const char *key, const char *name)
{
    const char *line = strstr(text, key);
    char *quoted = seam_text_as_json(NULL, name);
    bool is_listed = false;
    while (quoted != NULL && line != NULL && !is_listed &&
           strncmp(line, list_end, strlen(list_end)) != 0) {
        is_listed = strncmp(line + strspn(line, "\n "), quoted, strlen(quoted)) == 0;
        line = strchr(line + 1, '\n');
    }
    seam_free(NULL, quoted);
    return is_listed;
}

static bool is_of_unlisted_runtime(const char *name)
{
#define HASH_DIGIT "[A-Z2-7]"
    static const char *const patterns[] = {
        "font.ttf",
        "game.wasm",
        "index.html",
        "licenses.txt",
        "scripts/page.js",
        "scripts/*-" HASH_DIGIT HASH_DIGIT HASH_DIGIT HASH_DIGIT HASH_DIGIT HASH_DIGIT HASH_DIGIT
            HASH_DIGIT ".js",
    };
    for (uint32_t i = 0; i < SEAM_COUNT(patterns); i++) {
        if (fnmatch(patterns[i], name, FNM_PATHNAME) == 0) {
            return true;
        }
    }
    return false;
}

bool listing_has(const char *text, const char *name)
{
    const char *in_project = path_below(PROJECT_FOLDER, name);
    if (in_project != NULL) {
        return list_has(text, files_key, in_project);
    }
    return strcmp(name, LISTING_NAME) == 0 ||
           (listing_is_complete(text) ? list_has(text, runtime_key, name)
                                      : is_of_unlisted_runtime(name));
}
