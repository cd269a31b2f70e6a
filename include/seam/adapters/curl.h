// Reads http and https URLs through libcurl. Link Seam::curl.
//
//     seam_loader_desc desc = {.files.remote = seam_curl_source(NULL)};
#ifndef SEAM_ADAPTERS_CURL_H
#define SEAM_ADAPTERS_CURL_H

#include <seam/files.h>

SEAM_BEGIN_DECLARATIONS

typedef struct seam_curl_desc {
    double connect_seconds; ///< To reach the server. 0 means 10.
    double stall_seconds;   ///< For which a server may send nothing. 0 means 30.
    double total_seconds;   ///< For one file, redirects included. 0 means 600.
    uint32_t max_redirects; ///< 0 means 10.
    size_t max_size; ///< Of a file once it is unpacked. 0, or more, means SEAM_MAX_FILE_SIZE.
} seam_curl_desc;

/// A source for `seam_files.remote`. `desc` is borrowed, and may be NULL. Reading blocks, and is
/// safe on several threads at once. No other protocol is spoken, whatever a redirect says.
/// Certificates are checked, and the usual proxy variables apply. The status 404 or 410 fails with
/// SEAM_ERROR_NOT_FOUND, too many bytes or redirects with SEAM_ERROR_LIMIT, and whatever else goes
/// wrong on the way with SEAM_ERROR_IO.
SEAM_API seam_file_source seam_curl_source(const seam_curl_desc *desc);

SEAM_END_DECLARATIONS

#endif
