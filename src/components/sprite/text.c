// Text: words on the canvas.
#include "components/checks.h"
#include "components/sprite/flat.h"

#include <string.h>

#define FIELD(member, name, kind) SEAM_FIELD(seam_text, style.member, name, kind)

static const char *const alignments[] = {"left", "center", "right", NULL};

static const seam_field fields[] = {
    {FIELD(text, "text", SEAM_KIND_STRING), .help = "A newline starts another line"},
    {FIELD(size, "size", SEAM_KIND_FLOAT), .minimum = 0, .maximum = SEAM_ARCADE_HUGE,
     .help = "The height of an em, in its layer's units"},
    {FIELD(color, "color", SEAM_KIND_RGBA), .help = "Of the letters"},
    {FIELD(shadow, "shadowColor", SEAM_KIND_RGBA), .help = "Of a copy just behind them"},
    {FIELD(align, "align", SEAM_KIND_ENUM), .choices = alignments,
     .help = "Of lines to one another"},
    {FIELD(line_height, "lineHeight", SEAM_KIND_FLOAT), .minimum = 0, .maximum = 100,
     .help = "In ems; 0 is the font's own"},
    SEAM_PLACEMENT_FIELDS(seam_text),
};

static const seam_text defaults = {
    .style = {.size = 16, .color = {1, 1, 1, 1}},
    .placement = SEAM_PLACEMENT_DEFAULTS,
};

const seam_type seam_text_type = {
    SEAM_TYPE(seam_text, "Text", fields),
    .defaults = &defaults,
    .help = "Words in 2D",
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

static void check_value(seam_check *check, const void *value)
{
    const seam_text *text = value;
    seam_checks_need_text(check, "text", text->style.text);
}

const seam_registration seam_text_registration = {
    &seam_text_type, {&seam_flat_system}, .check = check_value};
