// The files that an asset names.
#include "assets/document/document.h"

bool seam_asset_kind_names_files(seam_asset_kind kind)
{
    return kind == SEAM_ASSET_MODEL || kind == SEAM_ASSET_ATLAS || kind == SEAM_ASSET_MAP;
}

static void visit_each(const seam_asset_file_desc *desc, const char *base, seam_json references,
                       seam_location_visitor visit, void *user)
{
    SEAM_FOR_EACH_JSON (reference, references) {
        char *location = seam_json_kind_of(reference) == SEAM_JSON_STRING
                             ? seam_files_resolve(&desc->files, base, seam_json_string(reference),
                                                  &desc->context.allocator, &(seam_error){0})
                             : NULL;
        if (location != NULL) {
            visit(user, location);
        }
        seam_free(&desc->context.allocator, location);
    }
}

static void list_includes(const seam_asset_file_desc *desc, seam_location_visitor visit, void *user)
{
    const seam_allocator *allocator = &desc->context.allocator;
    seam_file file;
    seam_json_document document;
    if (!seam_files_read(&desc->files, desc->location, allocator, &file, NULL)) {
        return;
    }
    if (seam_json_parse(&document, file.bytes.data, file.bytes.size, NULL, allocator, NULL) &&
        seam_json_kind_of(seam_json_root(&document)) == SEAM_JSON_OBJECT) {
        SEAM_FOR_EACH_JSON (member, seam_json_root(&document)) {
            if (seam_equal_ignoring_case(seam_json_key(member), "include", strlen("include"))) {
                visit_each(desc, file.moved_to != NULL ? file.moved_to : desc->location, member,
                           visit, user);
            }
        }
    }
    seam_json_release(&document);
    seam_file_release(&file, allocator);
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
    } else if (desc->kind == SEAM_ASSET_SCENE || desc->kind == SEAM_ASSET_INCLUDE) {
        list_includes(desc, visit, user);
    }
}
