#include "site.h"

#include "folders.h"
#include "listing.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/// Without this file, GitHub Pages drops each file whose name starts with "_".
static const char no_jekyll[] = ".nojekyll";

typedef struct site {
    const char *folder;
    const name_set *files;
    seam_bytes old_listing; ///< Its data is NULL when there is no earlier export.
    name_set found;         ///< All that is there now, but folders.
    name_set outdated;      ///< What the earlier export wrote, and this one does not.
} site;

/// A link is none, wherever it leads.
static bool is_plain_file(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode);
}

// ---- What is there ----

static bool read_earlier_export(site *work)
{
    char path[PATH_MAX];
    if (join_path(path, work->folder, LISTING_NAME) && is_plain_file(path) &&
        seam_file_read(path, NULL, &work->old_listing, NULL) &&
        listing_is_exported(work->old_listing.data)) {
        return list_tree(work->folder, &work->found);
    }
    return check_empty(work->folder);
}

static bool check_inputs(const site *work)
{
    char real[PATH_MAX];
    char folder[PATH_MAX];
    if (realpath(work->folder, real) == NULL || !as_folder(folder, real)) {
        return true;
    }
    for (uint32_t i = 0; i < work->files->count; i++) {
        if (path_below(folder, work->files->items[i].source) != NULL) {
            return fail_on(work->files->items[i].source,
                           "this is an input, and lies in the site; give -o another folder");
        }
    }
    return true;
}

/// Whether the two are one, or either would have to be a folder for the other to be there.
static bool overlap(const char *a, const char *b)
{
    while (*a != '\0' && *a == *b) {
        a++, b++;
    }
    return (*a == '\0' || *a == '/') && (*b == '\0' || *b == '/');
}

static bool check_users_file(const site *work, const named_file *file)
{
    for (uint32_t i = 0; i < work->files->count; i++) {
        if (overlap(file->name, work->files->items[i].name)) {
            return fail_on(file->source, "no export wrote this, and it is where the site needs a "
                                         "file of its own; move it away");
        }
    }
    // Deleting it might lose the user's work, and keeping it might leave a secret published.
    return listing_is_complete(work->old_listing.data) ||
           path_below(PROJECT_FOLDER, file->name) == NULL ||
           fail_on(file->source,
                   "an export by Seam 1.0 may have left this behind; delete it, or if "
                   "it is your own, move it away for this one export");
}

static bool sort_out(site *work)
{
    bool is_clear = true;
    for (uint32_t i = 0; i < work->found.count; i++) {
        const named_file *file = &work->found.items[i];
        if (!is_plain_file(file->source) || !listing_has(work->old_listing.data, file->name)) {
            is_clear &= check_users_file(work, file);
        } else if (!names_have(work->files, file->name) && strcmp(file->name, LISTING_NAME) != 0) {
            is_clear &= names_add(&work->outdated, file->name, file->source);
        }
    }
    return is_clear;
}

// ---- Changing it ----

static bool tell(const char *verb, const char *name)
{
    printf("%s %s\n", verb, seam_text_printable(name).text);
    return true;
}

/// The folders that this empties go too.
static bool remove_file(const named_file *file)
{
    if (unlink(file->source) != 0) {
        return fail_on(file->source, strerror(errno));
    }
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s", file->source);
    char *name = path + strlen(path) - strlen(file->name);
    for (char *slash; (slash = strrchr(name, '/')) != NULL;) {
        *slash = '\0';
        rmdir(path);
    }
    return tell("removed", file->name);
}

/// In this order, whatever an export that is cut short leaves is in the listing that it leaves.
static bool replace(const site *work, seam_bytes listing)
{
    bool done = true;
    for (uint32_t i = 0; done && i < work->outdated.count; i++) {
        done = remove_file(&work->outdated.items[i]);
    }
    done = done && write_file(work->folder, LISTING_NAME, listing.data, listing.size) &&
           tell("wrote", LISTING_NAME);
    if (done && !names_have(&work->found, no_jekyll)) {
        done = write_file(work->folder, no_jekyll, "", 0) && tell("wrote", no_jekyll);
    }
    for (uint32_t i = 0; done && i < work->files->count; i++) {
        const named_file *file = &work->files->items[i];
        done = copy_file(file->source, work->folder, file->name) && tell("wrote", file->name);
    }
    return done;
}

bool site_write(const char *folder, const name_set *files, const char *const *arguments)
{
    site work = {folder, files};
    seam_bytes listing = {0};
    const bool written = read_earlier_export(&work) && check_inputs(&work) && sort_out(&work) &&
                         listing_make(arguments, files, &listing) && replace(&work, listing);
    seam_free(NULL, listing.data);
    seam_free(NULL, work.old_listing.data);
    names_release(&work.found);
    names_release(&work.outdated);
    return written;
}
