// Whether a file is what a field says that it is.
#ifndef SEAM_ASSETS_FILE_H
#define SEAM_ASSETS_FILE_H

#include <seam/assets/font.h>
#include <seam/assets/image.h>
#include <seam/assets/map.h>
#include <seam/assets/mesh_decoders.h>
#include <seam/files.h>
#include <seam/types.h>

SEAM_BEGIN_DECLARATIONS

typedef struct seam_asset_file_desc {
    const char *location; ///< Required: a path, a URL, or what else an asset field holds.
    seam_asset_kind kind;
    seam_files files;
    seam_image_decoder image_decoder;
    seam_context context;
    /// Any bytes will do as a model's buffer, so a model can name any file as one. With this, such
    /// a file must end in .bin, .glbin or .glbuf, and hold no more than the buffer and its padding.
    bool strict_buffers;
    seam_map_decoders map_decoders;
    const seam_text_adapter *text_adapter; ///< With NULL, only a font's list of tables is checked.
    seam_mesh_decoders mesh_decoders;
} seam_asset_file_desc;

/// Reads a file, and all that it names, through `files` and on the calling thread. An image
/// must decode. A model must load, and so must each of its buffers and images, but for those that
/// only stand in for another in a format that is not read. A sound must be a WAV, Ogg, MP3 or FLAC
/// file whose headers name an encoding that is played. An atlas or a map must load, and each image
/// that it names must decode. A font must open. A scene, or a part of one, must be a JSON object.
/// A shader must compile, and a panorama decode. Any file that can be read will do as data.
///
/// Warnings are not logged. On failure returns false and fills `error` with the file and
/// the cause, or logs them when that is NULL.
SEAM_API bool seam_asset_file_check(const seam_asset_file_desc *desc, seam_error *error);

/// Calls `visit`, perhaps more than once, with the location of each file that a model, an atlas or
/// a map names. Of those it reads only the ones that can name more. One that cannot be read names
/// nothing, so whoever fetches files asks again until nothing is new. Of a scene, it lists the
/// files that this one itself includes.
SEAM_API void seam_asset_file_list(const seam_asset_file_desc *desc,
                                   void (*visit)(void *user, const char *location), void *user);

SEAM_END_DECLARATIONS

#endif
