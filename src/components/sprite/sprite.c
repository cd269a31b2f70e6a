// Sprite: an image or a rounded rectangle on the canvas.
#include "components/shared.h"
#include "components/sprite/canvas_nodes.h"

#define COMPONENT seam_sprite
#define SIZE(member, name, kind)                                                                   \
    SEAM_FIELD(COMPONENT, member, name, kind), .minimum = 0, .maximum = SEAM_HUGE

static const seam_field fields[] = {
    {SEAM_ROW(source, "src", ASSET), .asset = SEAM_ASSET_IMAGE,
     .help = "A PNG, JPEG or WebP file; unset, the sprite is a rectangle."},
    {SIZE(frame_size, "frameSize", SEAM_KIND_VEC2),
     .help = "The size of one frame of an atlas, in texels; zero is the whole image."},
    {SIZE(frame, "frame", SEAM_KIND_INT),
     .help = "Which frame of the atlas is shown, counted along its rows. It wraps round."},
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

static void check_value(seam_check *check, const void *value)
{
    seam_check_placement(check, &((const seam_sprite *)value)->placement);
}

const seam_registration seam_sprite_registration = {
    &seam_sprite_type,
    {&seam_canvas_system},
    SEAM_HEARS({"asset.changed", &seam_asset_payload_type, "Reads the image of a sprite again.",
                seam_sprites_refresh}),
    .sync = &seam_canvas_sync,
    .check = check_value,
    .area = "2d",
    .example = SEAM_JSON({"Sprite": {"src": "hero.png", "frameSize": [16, 16], "frame": 2,
                          "pixelated": true}}),
};
