// Sprite: a picture or a rounded rectangle on the canvas.
#include "components/sprite/flat.h"

#define COMPONENT seam_sprite
#define SIZE(member, name, kind)                                                                   \
    SEAM_FIELD(COMPONENT, member, name, kind), .minimum = 0, .maximum = SEAM_ARCADE_HUGE

static const seam_field fields[] = {
    {SEAM_ROW(source, "src", ASSET), .asset = SEAM_ASSET_IMAGE,
     .help = "A PNG, JPEG or WebP file; unset draws a shape"},
    {SIZE(frame_size, "frameSize", SEAM_KIND_VEC2),
     .help = "The texels of one frame of an atlas; zero is the whole picture"},
    {SIZE(frame, "frame", SEAM_KIND_INT), .help = "Which frame, along the rows; it wraps round"},
    {SEAM_ROW(pixelated, "pixelated", BOOL), .help = "Shows texels as squares"},
    {SEAM_ROW(additive, "additive", BOOL), .help = "A picture adds its light, as sparks do"},
    {SIZE(size, "size", SEAM_KIND_VEC2), .help = "Zero is a unit for each texel, or for a shape 1"},
    {SEAM_ROW(color, "color", RGBA), .help = "Tints a picture, and fills a shape"},
    {SIZE(corner_radius, "cornerRadius", SEAM_KIND_FLOAT),
     .help = "Of a shape; half its size makes a circle"},
    {SEAM_ROW(outline_color, "outlineColor", RGBA), .help = "Of a shape"},
    {SIZE(outline_width, "outlineWidth", SEAM_KIND_FLOAT), .help = "Inside a shape's edge"},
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
    .help = "A picture or a rounded rectangle in 2D",
};

seam_sprite seam_sprite_defaults(void)
{
    return defaults;
}

const seam_registration seam_sprite_registration = {&seam_sprite_type, {&seam_flat_system}};
