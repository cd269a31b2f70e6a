// The files that an asset names.
#include "assets/document/document.h"

bool seam_asset_kind_names_files(seam_asset_kind kind)
{
    return kind == SEAM_ASSET_MODEL || kind == SEAM_ASSET_ATLAS || kind == SEAM_ASSET_MAP;
}

void seam_asset_file_list(const seam_asset_file_desc *desc, seam_location_visitor visit, void *user)
{
    seam_error ignored;
    seam_document_reader reader = {desc, NULL, &ignored, visit, user};
    if (desc->kind == SEAM_ASSET_MODEL) {
        const seam_gltf_options options = {&desc->files, NULL, desc->context.allocator};
        seam_gltf_list_files(desc->location, &options, visit, user);
    } else if (desc->kind == SEAM_ASSET_ATLAS) {
        seam_sheet sheet;
        seam_sheet_read_with(&reader, &sheet);
        seam_sheet_release(&sheet);
    } else if (desc->kind == SEAM_ASSET_MAP) {
        seam_map_file map;
        seam_map_file_read_with(&reader, NULL, &map);
        seam_map_file_release(&map);
    }
}
