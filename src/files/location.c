#include "files/internal.h"

#include "base/internal.h"

#include <stdio.h>
#include <string.h>

#ifdef _WIN32
static const bool has_drives = true;
#else
static const bool has_drives = false;
#endif

static bool is_slash(char character)
{
    return character == '/' || (has_drives && character == '\\');
}

/// The length of "/" or "C:/" at the start of a path, or 0 for a relative one.
static uint32_t root_length(const char *path)
{
    const bool has_drive = has_drives && path[0] >= 'A' && path[1] == ':' && is_slash(path[2]);
    return has_drive ? strlen("C:/") : is_slash(path[0]);
}

static bool names_a_drive(const char *path)
{
    return root_length(path) > 1;
}

/// The length of what comes before the colon in "https:", or 0 for a path.
static size_t scheme_length(const char *location)
{
    const size_t length =
        strspn(location, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.");
    return location[length] == ':' && location[0] >= 'A' && root_length(location) == 0 ? length : 0;
}

static bool has_scheme(const char *location, const char *scheme)
{
    return seam_equal_ignoring_case(scheme, location, scheme_length(location));
}

bool seam_location_has_scheme(const char *location)
{
    return scheme_length(location) != 0;
}

bool seam_location_is_url(const char *location)
{
    return (has_scheme(location, "http") || has_scheme(location, "https")) &&
           strncmp(location + scheme_length(location), "://", 3) == 0;
}

/// The length of "https://host:port".
static size_t site_length(const char *url)
{
    const size_t host = scheme_length(url) + strlen("://");
    return host + strcspn(url + host, "/?#");
}

/// The length up to and including the last slash among the first `length` bytes.
static size_t folder_length(const char *path, size_t length)
{
    while (length > 0 && !is_slash(path[length - 1])) {
        length--;
    }
    return length;
}

static seam_text_buffer new_text(const seam_allocator *allocator)
{
    seam_text_buffer text = {.allocator = allocator != NULL ? *allocator : (seam_allocator){0}};
    seam_text_append(&text, "");
    return text;
}

static char *finish(seam_text_buffer *text, seam_error *error)
{
    seam_bytes bytes;
    return seam_text_finish(text, &bytes, error) ? bytes.data : NULL;
}

// ---- Paths ----

/// Takes the last folder off `path`, but none of its first `root` bytes.
static void go_up(seam_text_buffer *path, uint32_t root)
{
    const uint32_t parent =
        path->size > root ? (uint32_t)folder_length(path->data, path->size - 1) : root;
    const bool can_drop = path->size > root && strcmp(path->data + parent, "../") != 0;
    if (can_drop) {
        seam_text_truncate(path, parent);
    } else if (root == 0) {
        seam_text_append(path, "../");
    }
}

/// Follows `length` bytes of `steps` from the folder in `path`, leaving out "." and "..". Either
/// slash separates them, as on Windows.
static void walk(seam_text_buffer *path, uint32_t root, const char *steps, size_t length)
{
    const char *const end = steps + length;
    while (steps < end && !path->failed) {
        size_t size = strcspn(steps, "/\\");
        size = size < (size_t)(end - steps) ? size : (size_t)(end - steps);
        if (size == 2 && steps[0] == '.' && steps[1] == '.') {
            go_up(path, root);
        } else if (size > 1 || (size == 1 && steps[0] != '.')) {
            seam_text_append_bytes(path, steps, size);
            seam_text_repeat(path, '/', steps + size != end);
        }
        steps += size + (steps + size != end);
    }
}

static void end_with_slash(seam_text_buffer *path)
{
    seam_text_repeat(path, '/', path->size != 0 && path->data[path->size - 1] != '/');
}

static uint32_t root_of(const seam_text_buffer *path)
{
    return path->size != 0 ? root_length(path->data) : 0;
}

static bool find_on_disk(const seam_files *files, const char *folder, size_t length,
                         seam_text_buffer *path)
{
    char given[SEAM_MAX_PATH];
    char real[SEAM_MAX_PATH];
    const bool found =
        (files == NULL || files->local.read == NULL) && length < SEAM_MAX_PATH - 2 &&
        snprintf(given, sizeof given, "%.*s%s", (int)length, folder, length == 0 ? "." : "") > 0 &&
        seam_path_resolve(given, real);
    if (found) {
        seam_text_append(path, real);
    }
    return found;
}

/// Fills an empty `path` with a folder, in the form that seam_location_folder gives.
static void start_at_folder(const seam_files *files, const char *folder, size_t length,
                            seam_text_buffer *path)
{
    if (!find_on_disk(files, folder, length, path)) {
        const uint32_t root = length != 0 ? root_length(folder) : 0;
        if (find_on_disk(files, folder, root, path)) {
            end_with_slash(path);
        } else if (root != 0) {
            seam_text_append_bytes(path, folder, root - 1);
            seam_text_append(path, "/");
        }
        walk(path, root_of(path), folder + root, length - root);
    }
    end_with_slash(path);
}

static void make_absolute(const seam_files *files, const char *location, seam_text_buffer *path)
{
    const uint32_t root = root_length(location);
    start_at_folder(files, location, root, path);
    walk(path, root_of(path), location + root, strlen(location + root));
}

static void join_path(const seam_files *files, const char *folder, const char *reference,
                      seam_text_buffer *path)
{
    if (names_a_drive(reference)) {
        make_absolute(files, reference, path);
        return;
    }
    const bool from_root = reference[0] == '/';
    if (from_root && files != NULL && files->assets_root != NULL) {
        start_at_folder(files, files->assets_root, strlen(files->assets_root), path);
    } else {
        seam_text_append(path, folder);
    }
    // As on a web site, ".." stops at the root.
    const uint32_t root = from_root && path->size != 0 ? path->size : root_length(folder);
    walk(path, root, reference, strlen(reference));
}

// ---- URLs ----

/// Escapes the bytes that may not stand in a URL, such as spaces. Escapes already there stay.
static void append_escaped(seam_text_buffer *url, const char *text)
{
    for (; *text != '\0'; text++) {
        const unsigned char byte = (unsigned char)*text;
        char escape[4];
        if (byte > ' ' && byte < 0x7f) {
            seam_text_append_bytes(url, text, 1);
        } else {
            snprintf(escape, sizeof escape, "%%%02X", byte);
            seam_text_append(url, escape);
        }
    }
}

static void join_url(const char *folder, const char *reference, seam_text_buffer *url)
{
    if (reference[0] == '/' && reference[1] == '/') {
        seam_text_append_bytes(url, folder, scheme_length(folder) + 1);
        append_escaped(url, reference);
        return;
    }
    const uint32_t root = (uint32_t)site_length(folder) + 1;
    seam_text_buffer escaped = new_text(&url->allocator);
    append_escaped(&escaped, reference);
    seam_text_append_bytes(url, folder, reference[0] == '/' ? root : strlen(folder));
    url->failed |= escaped.failed;
    if (!escaped.failed) {
        const size_t path_length = strcspn(escaped.data, "?#");
        walk(url, root, escaped.data, path_length);
        seam_text_append(url, escaped.data + path_length);
    }
    seam_text_release(&escaped);
}

// ---- Either ----

char *seam_location_folder(const seam_files *files, const char *origin,
                           const seam_allocator *allocator, seam_error *error)
{
    seam_text_buffer folder = new_text(allocator);
    origin = origin != NULL ? origin : "";
    if (seam_location_is_url(origin)) {
        const size_t length = folder_length(origin, strcspn(origin, "?#"));
        const size_t site = site_length(origin);
        seam_text_append_bytes(&folder, origin, length > site ? length : site);
        seam_text_repeat(&folder, '/', length <= site);
    } else {
        start_at_folder(files, origin, folder_length(origin, strlen(origin)), &folder);
    }
    return finish(&folder, error);
}

char *seam_location_absolute(const seam_files *files, const char *origin,
                             const seam_allocator *allocator, seam_error *error)
{
    seam_text_buffer location = new_text(allocator);
    const size_t folder = seam_location_is_url(origin) ? 0 : folder_length(origin, strlen(origin));
    if (!seam_location_is_url(origin)) {
        start_at_folder(files, origin, folder, &location);
    }
    seam_text_append(&location, origin + folder);
    return finish(&location, error);
}

uint32_t seam_location_shared_tail(const char *a, const char *b)
{
    uint32_t names = 0;
    for (size_t i = strlen(a), j = strlen(b); i > 0 && j > 0 && a[i - 1] == b[j - 1]; i--, j--) {
        names += a[i - 1] == '/';
    }
    return names;
}

static bool check_access(const seam_files *files, bool is_remote, const char *reference,
                         seam_error *error)
{
    if (seam_location_is_url(reference)) {
        return is_remote || (files != NULL && files->allow_network) ||
               seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                              "a local file may not fetch \"%.200s\" unless the network is allowed "
                              "(--allow-net)",
                              reference);
    }
    const bool is_path = scheme_length(reference) == 0 && !(is_remote && names_a_drive(reference));
    if (is_path || has_scheme(reference, "data")) {
        return true;
    }
    return seam_error_set(error, SEAM_ERROR_FORMAT, "\"%.200s\" cannot be named here: %s",
                          reference,
                          is_remote ? "a file from the network may name only http and https URLs, "
                                      "not local files"
                                    : "use a path relative to this file, or an http or https URL");
}

char *seam_location_join(const seam_files *files, const char *folder, const char *reference,
                         const seam_allocator *allocator, seam_error *error)
{
    const bool is_remote = seam_location_is_url(folder);
    if (!check_access(files, is_remote, reference, error)) {
        return NULL;
    }
    seam_text_buffer location = new_text(allocator);
    if (seam_location_is_url(reference)) {
        append_escaped(&location, reference);
    } else if (scheme_length(reference) != 0) {
        seam_text_append(&location, reference);
    } else if (is_remote) {
        join_url(folder, reference, &location);
    } else {
        join_path(files, folder, reference, &location);
    }
    return finish(&location, error);
}

char *seam_files_resolve(const seam_files *files, const char *origin, const char *reference,
                         const seam_allocator *allocator, seam_error *error)
{
    char *folder = seam_location_folder(files, origin, allocator, error);
    char *location =
        folder != NULL ? seam_location_join(files, folder, reference, allocator, error) : NULL;
    seam_free(allocator, folder);
    return location;
}

static void append_way(const char *folder, const char *path, seam_text_buffer *reference)
{
    size_t shared = 0;
    while (folder[shared] != '\0' && folder[shared] == path[shared]) {
        shared++;
    }
    shared = folder_length(folder, shared);
    for (const char *at = folder + shared; *at != '\0'; at++) {
        seam_text_append(reference, *at == '/' ? "../" : "");
    }
    // On its own, such a name would read as a URL, or as no file at all.
    if (reference->size == 0 && (scheme_length(path + shared) != 0 || path[shared] == '\0')) {
        seam_text_append(reference, "./");
    }
    seam_text_append(reference, path + shared);
}

char *seam_location_reference(const seam_files *files, const char *folder, const char *location,
                              const seam_allocator *allocator, seam_error *error)
{
    seam_text_buffer reference = new_text(allocator);
    if (seam_location_is_url(location) || has_scheme(location, "data")) {
        seam_text_append(&reference, location);
        return finish(&reference, error);
    }
    // A path that the game set itself may still be relative to the current folder.
    seam_text_buffer path = new_text(allocator);
    make_absolute(files, location, &path);
    reference.failed |= path.failed;
    if (!path.failed) {
        const bool is_far =
            seam_location_is_url(folder) || (names_a_drive(path.data) && path.data[0] != folder[0]);
        append_way(is_far ? "" : folder, path.data, &reference);
    }
    seam_text_release(&path);
    return finish(&reference, error);
}
