// Text: words on the canvas.
#include "components/shared.h"
#include "components/sprite/canvas_nodes.h"

#include <string.h>

#define FIELD(member, name, kind) SEAM_FIELD(seam_text, style.member, name, kind)

static const char *const alignments[] = {"left", "center", "right", "start", NULL};

static const seam_field fields[] = {
    {FIELD(text, "text", SEAM_KIND_STRING), .help = "The words. A newline starts another line."},
    {FIELD(size, "size", SEAM_KIND_FLOAT), .minimum = 0, .maximum = SEAM_HUGE,
     .help = "The height of an em, in the layer's units."},
    {FIELD(color, "color", SEAM_KIND_RGBA), .help = "The colour of the letters."},
    {FIELD(shadow, "shadowColor", SEAM_KIND_RGBA),
     .help = "The colour of a shadow just behind the letters."},
    {FIELD(align, "align", SEAM_KIND_ENUM), .choices = alignments,
     .help =
         "How the lines are aligned to one another. Start is the side that they are read from."},
    {FIELD(line_height, "lineHeight", SEAM_KIND_FLOAT), .minimum = 0, .maximum = 100,
     .help = "The distance between lines, in ems; 0 is the font's own."},
    SEAM_PLACEMENT_FIELDS(seam_text),
    {SEAM_FIELD(seam_text, format, "format", SEAM_KIND_STRING),
     .help = "Words in place of text, in which each {Component.field} is that field's value."},
    {SEAM_FIELD(seam_text, target, "target", SEAM_KIND_ENTITY),
     .help =
         "The entity whose fields format names; unset, it is the nearest or the oldest that has "
         "the component."},
    SEAM_FONT_FIELD(seam_text),
    SEAM_LETTER_FIELDS(seam_text, style.max_width, style.outline, style.outline_width,
                       style.pixelated),
};

static const seam_text defaults = {
    .style = {.size = 16,
              .color = {1, 1, 1, 1},
              .align = SEAM_CANVAS_ALIGN_START,
              .outline = {0, 0, 0, 1}},
    .placement = SEAM_PLACEMENT_DEFAULTS,
};

const seam_type seam_text_type = {
    SEAM_TYPE(seam_text, "Text", fields),
    .defaults = &defaults,
    .help = "Words in 2D.",
};

seam_text seam_text_defaults(const char *text)
{
    seam_text component = defaults;
    component.style.text = text;
    return component;
}

bool seam_entity_set_text(seam_world *world, seam_entity entity, const char *text)
{
    const seam_text *current = seam_entity_get(world, entity, &seam_text_type);
    if (current == NULL) {
        seam_log(&seam_world_context(world)->logger, SEAM_SEVERITY_ERROR,
                 "cannot show \"%.40s\": the entity is null, dead, or has no Text",
                 text != NULL ? text : "");
        return false;
    }
    if (current->style.text != NULL && text != NULL && strcmp(current->style.text, text) == 0) {
        return true;
    }
    seam_text changed = *current;
    changed.style.text = text;
    return seam_entity_set(world, entity, &seam_text_type, &changed);
}

/// The fields that a format names may change at any time, so its sync must look again.
static void refresh_format(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_text *texts = SEAM_READ(loop, 0, seam_text);
    for (uint32_t i = 0; i < loop->count; i++) {
        if (texts[i].format != NULL) {
            seam_sync_redraw(seam_sync_find(seam_system_world(system), seam_canvas_sync.name),
                             loop->entities[i]);
        }
    }
}

static const seam_system_desc format_system = {
    .name = "Text.format",
    .query.terms = {{&seam_text_type}},
    .phase = SEAM_PHASE_RENDER,
    .priority = 1,
    .unpausable = true,
    .each_run = refresh_format,
};

void seam_check_outline(seam_check *check, seam_rgba color, float width)
{
    if (width == 0 && color.a > 0 && (color.r != 0 || color.g != 0 || color.b != 0)) {
        seam_check_warn(check, "outlineColor", "it has no effect while \"outlineWidth\" is 0");
    }
}

static void check_value(seam_check *check, const void *value)
{
    const seam_text *text = value;
    seam_check_need_text(check, "text", text->format != NULL ? text->format : text->style.text);
    seam_check_format(check, text->format, text->target);
    seam_check_outline(check, text->style.outline, text->style.outline_width);
    seam_check_placement(check, &text->placement);
}

static void on_asset_changed(void *system, const seam_message *message)
{
    seam_fonts *fonts = seam_world_assets(seam_system_world(system)).fonts;
    if (fonts != NULL) {
        seam_fonts_reload(fonts, SEAM_PAYLOAD(message, seam_asset_payload)->path);
    }
}

const seam_registration seam_text_registration = {
    &seam_text_type,
    // The listener goes with the first system, which must not be one that Sprite has started.
    {&format_system, &seam_canvas_system},
    SEAM_HEARS({"asset.changed", &seam_asset_payload_type,
                "Reads a font again, for all that shows text.", on_asset_changed}),
    .sync = &seam_canvas_sync,
    .check = check_value,
    .area = "2d",
    .example =
        SEAM_JSON({"Text": {"text": "Level 1", "size": 24, "layer": "hud", "pin": [0.5, 0.1]}}),
};
