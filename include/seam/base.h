// Memory, errors and logging: what every other header builds on.
//
// Habits that hold across Seam:
// - A descriptor's zero value works, and so does NULL in its place, unless a field says "required".
//   What a descriptor points to is copied, unless the field says "borrowed".
// - A function that makes a top-level object reports failure through its last argument, a
//   seam_error. Pass NULL there and the failure is logged instead.
// - A function on an existing object returns false, NULL or a null handle. It logs the cause and
//   keeps it for seam_<object>_error().
// - The object that a function acts on comes first, and outputs come last. A failure leaves them
//   alone. What `create` makes, `destroy` ends, and destroying NULL does nothing.
// - Structs gain members at the end, so start each from zero or from its defaults.
// - An object belongs to one thread at a time. Separate objects share nothing.
#ifndef SEAM_BASE_H
#define SEAM_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SEAM_VERSION_MAJOR 1
#define SEAM_VERSION_MINOR 0
#define SEAM_VERSION_PATCH 0

#if defined(__GNUC__) && !defined(_WIN32)
#define SEAM_API __attribute__((visibility("default")))
#define SEAM_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define SEAM_API
#define SEAM_PRINTF(format_index)
#endif

// clang-format off
#ifdef __cplusplus
#define SEAM_BEGIN_DECLARATIONS extern "C" {
#define SEAM_END_DECLARATIONS }
#else
#define SEAM_BEGIN_DECLARATIONS
#define SEAM_END_DECLARATIONS
#endif
// clang-format on

#ifdef __wasm__
/// Declares a function that the page gives: see `imports` in docs/web.md.
#define SEAM_IMPORT(module, name) __attribute__((import_module(#module), import_name(#name)))
#endif

/// The number of elements in an array whose size the compiler knows.
#define SEAM_COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

SEAM_BEGIN_DECLARATIONS

/// The version of the linked library, such as "1.0.0". The text is static.
SEAM_API const char *seam_version(void);

/// Names an entity. Zero is null. The id of a destroyed entity never names another one.
/// It is declared here because events and field tables mention entities without needing a world.
typedef struct seam_entity {
    uint64_t id;
} seam_entity;

/// What a key does, as a scene lists it and a canvas shows it.
typedef struct seam_control_hint {
    const char *key;   ///< Such as "WASD" or "Space".
    const char *label; ///< Such as "Move".
} seam_control_hint;

// ---- Memory ----

/// Where memory comes from. The zero value is the C library's heap.
typedef struct seam_allocator {
    /// Works as realloc does, alignment included. A size of 0 frees `memory` and returns NULL.
    void *(*reallocate)(void *user, void *memory, size_t size);
    void *user;
} seam_allocator;

/// Returns `count * size` zeroed bytes, or NULL when that overflows or memory has run out.
SEAM_API void *seam_allocate(const seam_allocator *allocator, size_t count, size_t size);

/// Resizes `memory` (NULL allocates) without zeroing it. On failure returns NULL and keeps it.
SEAM_API void *seam_reallocate(const seam_allocator *allocator, void *memory, size_t count,
                               size_t size);

/// Frees what the same allocator gave. NULL is ignored.
SEAM_API void seam_free(const seam_allocator *allocator, const void *memory);

/// Makes room for `needed` items in a growable array, at least doubling it when it must grow.
/// `items_address` is the address of the array's pointer. New room is not zeroed. On failure
/// returns false and leaves the array as it was.
SEAM_API bool seam_reserve(const seam_allocator *allocator, void *items_address, uint32_t *capacity,
                           size_t needed, size_t item_size);

/// Copies a string; the caller frees it. Returns NULL for NULL, or when memory has run out.
SEAM_API char *seam_string_copy(const seam_allocator *allocator, const char *text);

/// Owned bytes, followed by a zero that `size` does not count. Free `data` with seam_free.
typedef struct seam_bytes {
    char *data;
    size_t size;
} seam_bytes;

// ---- Errors and the log ----

typedef enum seam_error_code {
    SEAM_OK,
    SEAM_ERROR_MEMORY,      ///< An allocation failed.
    SEAM_ERROR_ARGUMENT,    ///< The call itself was wrong.
    SEAM_ERROR_STALE,       ///< A handle was null, or its object is gone.
    SEAM_ERROR_NOT_FOUND,   ///< Nothing has that name.
    SEAM_ERROR_DUPLICATE,   ///< The name is taken.
    SEAM_ERROR_LIMIT,       ///< A documented limit was passed; the message names it.
    SEAM_ERROR_IO,          ///< Reading or writing failed.
    SEAM_ERROR_FORMAT,      ///< A file's content is wrong.
    SEAM_ERROR_VERSION,     ///< An adapter, plug-in or file was made for another version.
    SEAM_ERROR_UNAVAILABLE, ///< A device, driver or capability is missing.
    SEAM_ERROR_PENDING,     ///< A file is on its way, and asset.changed will tell when it is here.
} seam_error_code;

/// A failure. It owns no memory, so it can be copied and dropped freely.
typedef struct seam_error {
    seam_error_code code;
    uint32_t line;   ///< From 1, or 0 when no place in a file is to blame.
    uint32_t column; ///< From 1, counted in characters.
    char file[1024]; ///< Empty when no file is to blame.
    char message[512];
} seam_error;

typedef enum seam_severity {
    SEAM_SEVERITY_NOTE,
    SEAM_SEVERITY_WARNING,
    SEAM_SEVERITY_ERROR,
} seam_severity;

/// One line of the log. Its strings last only for the call that receives it.
typedef struct seam_diagnostic {
    seam_severity severity;
    const char *file; ///< NULL when no file is to blame.
    uint32_t line;
    uint32_t column;
    const char *message;
    seam_error_code code; ///< Of the failure that it tells of; SEAM_OK where that is not known.
} seam_diagnostic;

/// Where diagnostics go. The zero value prints `file:line:column: severity: message` to standard
/// error, with control characters escaped.
typedef struct seam_logger {
    void (*write)(void *user, const seam_diagnostic *diagnostic);
    void *user;
} seam_logger;

/// A stretch of work that is over: a system's turn, or a stage of drawing.
typedef struct seam_span {
    /// "frame" holds "system" and "render", which holds "engine". Both texts last only for the
    /// call.
    const char *category;
    const char *name;
    double start, end; ///< On the clock of seam_seconds.
} seam_span;

/// Is told where the time goes, on the thread that runs the frame. With no `span` nothing is timed.
typedef struct seam_tracer {
    void (*span)(void *user, const seam_span *span);
    void *user;
} seam_tracer;

/// The allocator, logger and tracer of one object and all it makes. The zero value works.
typedef struct seam_context {
    seam_allocator allocator;
    seam_logger logger;
    seam_tracer tracer;
} seam_context;

/// The start of a span; 0 when there is no tracer.
SEAM_API double seam_trace_begin(const seam_tracer *tracer);

/// Reports a span that ends now, and returns now as the start of the next.
SEAM_API double seam_trace_end(const seam_tracer *tracer, const char *category, const char *name,
                               double start);

/// Sends one diagnostic to a logger. A NULL logger is the zero one.
SEAM_API void seam_log_diagnostic(const seam_logger *logger, const seam_diagnostic *diagnostic);

/// Formats a message and sends it to a logger, with no file or place.
SEAM_API void seam_log(const seam_logger *logger, seam_severity severity, const char *format, ...)
    SEAM_PRINTF(3);

/// Sends a failure to a logger, with its file and place.
SEAM_API void seam_log_error(const seam_logger *logger, const seam_error *error);

typedef struct seam_printable {
    char text[4096];
} seam_printable;

/// Text that cannot drive a terminal: each control character, and each byte that is no UTF-8, is
/// written as `\xNN`. What does not fit is left out. The zero logger prints all in this way.
SEAM_API seam_printable seam_text_printable(const char *text);

/// Text as a JSON string, with its quotes; bytes that are no UTF-8 become U+FFFD. The caller frees
/// it. Returns NULL when memory has run out.
SEAM_API char *seam_text_as_json(const seam_allocator *allocator, const char *text);

/// Fills `error` (NULL is ignored), with no file or place. Returns false, so that a failing
/// function can end with `return seam_error_set(...)`.
SEAM_API bool seam_error_set(seam_error *error, seam_error_code code, const char *format, ...)
    SEAM_PRINTF(3);

/// Adds the file and place to a failure that is already set. Returns false.
SEAM_API bool seam_error_locate(seam_error *error, const char *file, uint32_t line,
                                uint32_t column);

/// Hands `failure` to a caller: copies it to `destination`, or logs it when that is NULL.
SEAM_API void seam_error_deliver(const seam_error *failure, seam_error *destination,
                                 const seam_logger *logger);

typedef struct seam_number_text {
    char text[32];
} seam_number_text;

/// The shortest text that reads back as the same finite number, laid out as JavaScript does, except
/// that -0 keeps its sign.
SEAM_API seam_number_text seam_format_double(double value);

// ---- The operating system ----

/// The largest file that Seam reads: 256 MiB.
#define SEAM_MAX_FILE_SIZE ((size_t)256 << 20)

/// Replaces a file atomically and durably: after a crash or a full disk it is the old file or the
/// new one, whole. Links are followed. A pipe or device is written in place. Except on Windows,
/// permissions are kept. On failure returns false and fills `error`, naming the file.
SEAM_API bool seam_file_write(const char *path, const void *data, size_t size, seam_error *error);

/// Seconds on a clock that never goes back. For pacing and measuring, never for simulation.
SEAM_API double seam_seconds(void);

SEAM_END_DECLARATIONS

#endif
