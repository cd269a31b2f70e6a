// HealthBar: shows Health above a mesh.
#include "components/checks.h"
#include "components/library.h"

#define COMPONENT seam_health_bar

static const seam_field fields[] = {
    {SEAM_AMOUNT(width, "width"), .help = "Of the whole bar"},
    {SEAM_AMOUNT(height, "height"), .help = "Likewise"},
    {SEAM_ROW(offset_y, "offsetY", FLOAT), .help = "Above the entity"},
    {SEAM_ROW(color, "color", RGB), .help = "Of what is left"},
    {SEAM_ROW(background_color, "backgroundColor", RGB), .help = "Of what is lost"},
    {SEAM_ROW(hide_at_full_hp, "hideAtFullHp", BOOL), .help = "It shows only after a hit"},
    {SEAM_ROW(fill_from_left, "fillFromLeft", BOOL),
     .help = "Otherwise it shrinks towards its middle"},
};

static const seam_health_bar defaults = {
    .width = 1.2F,
    .height = 0.14F,
    .offset_y = 1,
    .color = {0.35F, 0.95F, 0.45F},
    .background_color = {0.12F, 0.06F, 0.08F},
    .hide_at_full_hp = true,
    .fill_from_left = true,
};

const seam_type seam_health_bar_type = {
    SEAM_TYPE(seam_health_bar, "HealthBar", fields),
    .defaults = &defaults,
    .help = "A bar over the entity's mesh that shows its Health",
};

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    seam_checks_need_mesh(check);
    seam_check_need(check, &seam_health_type);
}

const seam_registration seam_health_bar_registration = {&seam_health_bar_type,
                                                        .check = check_value};
