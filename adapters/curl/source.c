#include <seam/adapters/curl.h>

#include <curl/curl.h>

#include <math.h>
#include <pthread.h>
#include <string.h>

/// One file on its way.
typedef struct download {
    CURL *curl;
    seam_curl_desc limits;
    const seam_allocator *allocator;
    seam_bytes bytes;
    uint32_t capacity;
    curl_off_t received;
    double last_progress;
    seam_error_code interruption; ///< Why one of the callbacks ended the transfer.
    char explanation[CURL_ERROR_SIZE];
} download;

static seam_curl_desc with_defaults(const seam_curl_desc *desc)
{
    const seam_curl_desc given = desc != NULL ? *desc : (seam_curl_desc){0};
    const bool has_size = given.max_size != 0 && given.max_size < SEAM_MAX_FILE_SIZE;
    return (seam_curl_desc){
        .connect_seconds = given.connect_seconds > 0 ? given.connect_seconds : 10,
        .stall_seconds = given.stall_seconds > 0 ? given.stall_seconds : 30,
        .total_seconds = given.total_seconds > 0 ? given.total_seconds : 600,
        .max_redirects = given.max_redirects != 0 ? given.max_redirects : 10,
        .max_size = has_size ? given.max_size : SEAM_MAX_FILE_SIZE,
    };
}

// ---- During the transfer ----

static bool append(download *work, const char *data, size_t size)
{
    seam_bytes *bytes = &work->bytes;
    if (size > work->limits.max_size - bytes->size) {
        work->interruption = SEAM_ERROR_LIMIT;
        return false;
    }
    if (!seam_reserve(work->allocator, &bytes->data, &work->capacity, bytes->size + size + 1, 1)) {
        work->interruption = SEAM_ERROR_MEMORY;
        return false;
    }
    memcpy(bytes->data + bytes->size, data, size);
    bytes->size += size;
    bytes->data[bytes->size] = '\0';
    return true;
}

static size_t receive(const char *data, size_t item_size, size_t count, void *user)
{
    return append(user, data, item_size * count) ? item_size * count : 0;
}

/// libcurl's own test for a stall averages over several seconds, and counts only whole ones.
static int watch_progress(void *user, curl_off_t expected, curl_off_t received, curl_off_t to_send,
                          curl_off_t sent)
{
    (void)expected, (void)to_send, (void)sent;
    download *work = user;
    if (received != work->received) {
        work->received = received;
        work->last_progress = seam_seconds();
    }
    return seam_seconds() - work->last_progress > work->limits.stall_seconds;
}

// ---- Before it ----

static bool allow_only_http(CURL *curl)
{
#if LIBCURL_VERSION_NUM >= 0x075500
    return curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https") == CURLE_OK &&
           curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, "http,https") == CURLE_OK;
#else
    const long protocols = CURLPROTO_HTTP | CURLPROTO_HTTPS;
    return curl_easy_setopt(curl, CURLOPT_PROTOCOLS, protocols) == CURLE_OK &&
           curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS, protocols) == CURLE_OK;
#endif
}

static long milliseconds(double seconds)
{
    return (long)fmin(ceil(seconds * 1000), INT32_MAX);
}

static bool configure(download *work, const char *url)
{
    CURL *curl = work->curl;
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, work->explanation);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, work);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, watch_progress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, work);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)work->limits.max_redirects);
    curl_easy_setopt(curl, CURLOPT_MAXFILESIZE_LARGE, (curl_off_t)work->limits.max_size);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT_MS, milliseconds(work->limits.connect_seconds));
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, milliseconds(work->limits.total_seconds));
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "Seam");
    return allow_only_http(curl) && curl_easy_setopt(curl, CURLOPT_URL, url) == CURLE_OK;
}

// ---- After it ----

static bool refuse_size(size_t limit, seam_error *error)
{
    const size_t mebibyte = (size_t)1 << 20;
    const bool is_round = limit % mebibyte == 0;
    return seam_error_set(error, SEAM_ERROR_LIMIT, "the file is past the limit of %zu %s",
                          is_round ? limit / mebibyte : limit, is_round ? "MiB" : "bytes");
}

static bool check_status(const download *work, seam_error *error)
{
    long status = 0;
    curl_easy_getinfo(work->curl, CURLINFO_RESPONSE_CODE, &status);
    if (status == 404 || status == 410) {
        return seam_error_set(error, SEAM_ERROR_NOT_FOUND,
                              "the server has no such file (HTTP status %ld)", status);
    }
    return (status >= 200 && status < 300) ||
           seam_error_set(error, SEAM_ERROR_IO, "the server answered with HTTP status %ld", status);
}

static bool check_result(const download *work, CURLcode result, seam_error *error)
{
    if (work->interruption == SEAM_ERROR_MEMORY || result == CURLE_OUT_OF_MEMORY) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory to fetch the file");
    }
    if (work->interruption == SEAM_ERROR_LIMIT || result == CURLE_FILESIZE_EXCEEDED) {
        return refuse_size(work->limits.max_size, error);
    }
    switch (result) {
    case CURLE_OK:
    case CURLE_HTTP_RETURNED_ERROR:
        return check_status(work, error);
    case CURLE_TOO_MANY_REDIRECTS:
        return seam_error_set(error, SEAM_ERROR_LIMIT, "the redirects are past the limit of %u",
                              work->limits.max_redirects);
    case CURLE_ABORTED_BY_CALLBACK:
        return seam_error_set(error, SEAM_ERROR_IO,
                              "timed out: the server sent nothing for %.0f ms",
                              work->limits.stall_seconds * 1000);
    case CURLE_UNSUPPORTED_PROTOCOL:
        return seam_error_set(error, SEAM_ERROR_IO, "only http and https can be fetched: %s",
                              work->explanation);
    default:
        return seam_error_set(error, SEAM_ERROR_IO, "cannot fetch the file: %s",
                              work->explanation[0] != '\0' ? work->explanation
                                                           : curl_easy_strerror(result));
    }
}

static bool note_redirect(const download *work, seam_file *file, seam_error *error)
{
    long redirects = 0;
    const char *url = NULL;
    curl_easy_getinfo(work->curl, CURLINFO_REDIRECT_COUNT, &redirects);
    curl_easy_getinfo(work->curl, CURLINFO_EFFECTIVE_URL, &url);
    if (redirects == 0) {
        return true;
    }
    file->moved_to = seam_string_copy(work->allocator, url);
    return file->moved_to != NULL || check_result(work, CURLE_OUT_OF_MEMORY, error);
}

// Before version 7.84 libcurl's start is not safe on two threads at once, and curl_easy_init would
// start it on each that fetches. It is never ended, since the program may use it too.
static pthread_once_t start_once = PTHREAD_ONCE_INIT;
static CURLcode start_result;

static void start_libcurl(void)
{
    start_result = curl_global_init(CURL_GLOBAL_DEFAULT);
}

static CURL *open_transfer(void)
{
    pthread_once(&start_once, start_libcurl);
    return start_result == CURLE_OK ? curl_easy_init() : NULL;
}

static bool fetch(void *user, const char *url, const seam_allocator *allocator, seam_file *file,
                  seam_error *error)
{
    download work = {open_transfer(), with_defaults(user), allocator,
                     .last_progress = seam_seconds()};
    if (work.curl == NULL) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "libcurl could not start");
    }
    // Even an empty file needs its closing zero.
    const bool is_ready = append(&work, "", 0) && configure(&work, url);
    const CURLcode result = is_ready ? curl_easy_perform(work.curl) : CURLE_FAILED_INIT;
    const bool fetched = check_result(&work, result, error) && note_redirect(&work, file, error);
    curl_easy_cleanup(work.curl);
    if (fetched) {
        file->bytes = work.bytes;
    } else {
        seam_free(allocator, work.bytes.data);
    }
    return fetched;
}

seam_file_source seam_curl_source(const seam_curl_desc *desc)
{
    return (seam_file_source){fetch, (void *)desc};
}
