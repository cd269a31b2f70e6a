// Reading files, whole or in parts, and finding one file from another. Paths are UTF-8.
#ifndef SEAM_FILES_H
#define SEAM_FILES_H

#include <seam/base.h>

SEAM_BEGIN_DECLARATIONS

/// Reads a file from disk. On failure returns false and fills `error`, naming the file.
SEAM_API bool seam_file_read(const char *path, const seam_allocator *allocator, seam_bytes *bytes,
                             seam_error *error);

// ---- Locations: paths, and http or https URLs ----

/// A file that was read. Free it with seam_file_release.
typedef struct seam_file {
    seam_bytes bytes;
    char *moved_to; ///< The URL that a redirect ended at, which its paths resolve from; or NULL.
} seam_file;

/// Somewhere that files come from.
typedef struct seam_file_source {
    /// Fills `file`, which starts as zero, with memory from `allocator` and at most
    /// SEAM_MAX_FILE_SIZE bytes. On failure it keeps no memory, fills `error`, which is never NULL,
    /// and returns false.
    bool (*read)(void *user, const char *location, const seam_allocator *allocator, seam_file *file,
                 seam_error *error);
    void *user;
} seam_file_source;

/// Is told of each path that is about to be read, perhaps more than once and on any thread. A game
/// also tells it of all that a scene and its models name, as the scene starts.
typedef struct seam_file_observer {
    void (*needs)(void *user, const char *path);
    void *user;
} seam_file_observer;

/// The one way that scenes and assets are read. The zero value, or NULL, is the disk alone.
typedef struct seam_files {
    seam_file_source local;  ///< Reads paths; zero is the disk.
    seam_file_source remote; ///< Reads URLs; with zero they cannot be read.
    /// The folder that a local file means by a leading `/`. NULL is that file's own folder.
    const char *assets_root;
    bool allow_network; ///< Lets a local file name a URL.
    seam_file_observer observer;
} seam_files;

typedef struct seam_memory_file {
    const char *location;
    const void *data;
    size_t size;
} seam_memory_file;

/// A source that serves a borrowed array, which ends with a NULL location.
SEAM_API seam_file_source seam_memory_source(const seam_memory_file *files);

SEAM_API bool seam_location_is_url(const char *location);

/// The location that the file at `origin` means by `reference`; the caller frees it. A `data:` URI
/// comes back as it is. This is where access is decided: it returns NULL and fills `error` when a
/// local file names a URL without `allow_network` (SEAM_ERROR_UNAVAILABLE), and when any file names
/// another scheme (SEAM_ERROR_FORMAT), so that a remote file never reaches a local one.
SEAM_API char *seam_files_resolve(const seam_files *files, const char *origin,
                                  const char *reference, const seam_allocator *allocator,
                                  seam_error *error);

/// Reads a location that the user chose or seam_files_resolve gave. On failure returns false and
/// fills `error` (NULL is ignored), naming the file.
SEAM_API bool seam_files_read(const seam_files *files, const char *location,
                              const seam_allocator *allocator, seam_file *file, seam_error *error);

SEAM_API void seam_file_release(seam_file *file, const seam_allocator *allocator);

// ---- Reading in parts ----

typedef struct seam_open_file seam_open_file;

/// Opens what seam_files_read would read, and returns NULL where that would fail. A regular file on
/// disk stays there until it is closed, and any other is read whole. The allocator is copied.
SEAM_API seam_open_file *seam_files_open(const seam_files *files, const char *location,
                                         const seam_allocator *allocator, seam_error *error);

/// In bytes, as it was when it was opened.
SEAM_API size_t seam_open_file_size(const seam_open_file *file);

/// Copies up to `count` bytes from `offset` on, and returns how many there were. A file that has
/// been written to since it was opened gives none, but one that was only deleted, or whose name
/// another file has taken, goes on as it was. A page reads whichever file has the name, if its size
/// is the same. Any thread may call this, one at a time.
SEAM_API size_t seam_open_file_read(seam_open_file *file, size_t offset, void *bytes, size_t count);

/// NULL is ignored.
SEAM_API void seam_open_file_close(seam_open_file *file);

SEAM_END_DECLARATIONS

#endif
