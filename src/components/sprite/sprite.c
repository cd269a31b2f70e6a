// Sprite: an image or a rounded rectangle on the canvas.
#include "components/mesh/shaders.h"
#include "components/shared.h"
#include "components/sprite/canvas_nodes.h"
#include "components/sprite/sprite_files.h"

#define COMPONENT seam_sprite
#define SIZE(member, name, kind)                                                                   \
    SEAM_FIELD(COMPONENT, member, name, kind), .minimum = 0, .maximum = SEAM_HUGE

#define TEXELS(member)                                                                             \
    SEAM_FIELD(seam_image_region, member, #member, SEAM_KIND_INT), .maximum = SEAM_MAX_IMAGE_SIDE

static const seam_field region_fields[] = {
    {TEXELS(x), .help = "The texels to the left of the region."},
    {TEXELS(y), .help = "The texels above the region."},
    {TEXELS(width), .help = "The width in texels; 0 reaches the image's right edge."},
    {TEXELS(height), .help = "The height in texels; 0 reaches the image's bottom edge."},
};
static const seam_type region_type = {SEAM_TYPE(seam_image_region, "ImageRegion", region_fields)};

static const seam_field fields[] = {
    {SEAM_ROW(source, "src", ASSET), .asset = SEAM_ASSET_IMAGE,
     .help =
         "A PNG, JPEG or WebP file; with neither this nor an atlas, the sprite is a rectangle."},
    {SEAM_ROW(atlas, "atlas", ASSET), .asset = SEAM_ASSET_ATLAS,
     .help = "The JSON of Aseprite or TexturePacker, which gives frames, clips and, without src, "
             "the image."},
    {SEAM_ROW(region, "region", STRUCT), .type = &region_type,
     .help = "The rectangle of the image that is shown, or that frameSize cuts up."},
    {SIZE(frame_size, "frameSize", SEAM_KIND_VEC2),
     .help = "The size of one frame of a grid, in texels; zero is the whole image."},
    {SEAM_WHOLE(margin, "margin", SEAM_MAX_IMAGE_SIDE),
     .help = "The texels to the left of the grid, and above it."},
    {SEAM_WHOLE(spacing, "spacing", SEAM_MAX_IMAGE_SIDE),
     .help = "The texels between two frames of the grid."},
    {SIZE(frame, "frame", SEAM_KIND_INT),
     .help =
         "Which frame is shown, along the grid's rows or in the atlas's order. It wraps round."},
    {SEAM_ROW(frame_name, "frameName", STRING),
     .help = "The name of a frame of the atlas, which is shown in place of frame."},
    {SEAM_ROW(flip_x, "flipX", BOOL),
     .help = "Mirrors the sprite from left to right about its anchor, but not its children."},
    {SEAM_ROW(flip_y, "flipY", BOOL),
     .help = "Mirrors the sprite from top to bottom about its anchor, but not its children."},
    {SEAM_ROW(sort_by_y, "sortByY", BOOL),
     .help =
         "Among siblings of the same z, puts the sprite in front of those that stand higher up."},
    {SEAM_ROW(pixelated, "pixelated", BOOL), .help = "Shows texels as sharp squares."},
    {SEAM_ROW(additive, "additive", BOOL),
     .help = "Adds the image's light to what lies behind it, as for sparks."},
    {SIZE(size, "size", SEAM_KIND_VEC2), .help = "The size in the layer's units. Zero is a unit "
                                                 "for each texel, or 1 by 1 for a rectangle."},
    {SEAM_ROW(color, "color", RGBA), .help = "Tints an image, and fills a rectangle."},
    {SIZE(corner_radius, "cornerRadius", SEAM_KIND_FLOAT),
     .help = "The radius of a rectangle's corners; half its size makes a circle."},
    {SEAM_ROW(outline_color, "outlineColor", RGBA), .help = "The colour of a rectangle's outline."},
    {SIZE(outline_width, "outlineWidth", SEAM_KIND_FLOAT),
     .help = "The width of a rectangle's outline, which lies inside its edge."},
    {SEAM_ROW(material, "material", STRUCT), .type = &seam_shader_material_type,
     .help = "A shader for the sprite, with its uniforms."},
    SEAM_PLACEMENT_FIELDS(seam_sprite),
};

static const seam_sprite defaults = {
    .color = {1, 1, 1, 1},
    .outline_color = {0, 0, 0, 1},
    .placement = SEAM_PLACEMENT_DEFAULTS,
};

const seam_type seam_sprite_type = {
    SEAM_TYPE(seam_sprite, "Sprite", fields),
    .defaults = &defaults,
    .help = "An image or a rounded rectangle in 2D.",
};

seam_sprite seam_sprite_defaults(void)
{
    return defaults;
}

static void check_frame_name(seam_check *check, const char *name, const seam_sheet *sheet)
{
    if (seam_same_text(name, NULL) || seam_sheet_find_frame(sheet, name) != NULL) {
        return;
    }
    seam_suggestion suggestion = {name};
    for (uint32_t i = 0; i < sheet->frame_count; i++) {
        seam_suggestion_consider(&suggestion, sheet->frames[i].name);
    }
    seam_check_warn(check, "frameName", "the atlas has no frame \"%.80s\"%s", name,
                    seam_suggestion_hint(&suggestion).text);
}

static void check_value(seam_check *check, const void *value)
{
    const seam_sprite *sprite = value;
    const bool has_atlas = !seam_same_text(sprite->atlas, NULL);
    const bool has_grid = sprite->frame_size.x >= 1 && sprite->frame_size.y >= 1;
    const bool has_region =
        !seam_same_bytes(&sprite->region, &defaults.region, sizeof sprite->region);
    if (has_atlas && (has_grid || has_region)) {
        seam_check_warn(check, has_grid ? "frameSize" : "region",
                        "it has no effect beside \"atlas\"");
    }
    if (!has_grid && (sprite->margin != 0 || sprite->spacing != 0)) {
        seam_check_warn(check, sprite->margin != 0 ? "margin" : "spacing",
                        "it has no effect without \"frameSize\"");
    }
    if (!has_atlas && !seam_same_text(sprite->frame_name, NULL)) {
        seam_check_warn(check, "frameName", "it has no effect without \"atlas\"");
    }
    const seam_sheet *sheet = seam_check_sheet(check);
    if (sheet != NULL) {
        seam_check_notes(check, "atlas", &sheet->notes);
        check_frame_name(check, sprite->frame_name, sheet);
    }
    seam_shaders_check(check, &sprite->material, true);
    seam_check_placement(check, &sprite->placement);
}

const seam_registration seam_sprite_registration = {
    &seam_sprite_type,
    {&seam_canvas_system, &seam_sheet_system, &seam_shader_system},
    SEAM_HEARS({"asset.changed", &seam_asset_payload_type,
                "Reads the image or the atlas of a sprite again.", seam_sprites_refresh}),
    .sync = &seam_canvas_sync,
    .check = check_value,
    .area = "2d",
    .example = SEAM_JSON({"Sprite": {"src": "hero.png", "frameSize": [16, 16], "frame": 2,
                          "pixelated": true}}),
};
