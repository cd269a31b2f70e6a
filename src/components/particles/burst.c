// Burst: sparks when something happens.
#include "components/checks.h"
#include "components/library.h"

#define COMPONENT seam_burst

static const seam_field fields[] = {
    {SEAM_ROW(on, "on", STRING), .names_event = true, .help = "The name of the event"},
    {SEAM_WHOLE(count, "count", 10000), .help = "How many"},
    {SEAM_ROW(color, "color", RGB), .help = "At first; they fade to nothing"},
    {SEAM_AMOUNT(speed, "speed"), .help = "The fastest"},
    {SEAM_AMOUNT(size, "size"), .help = "At first"},
    {SEAM_AMOUNT(life, "life"), .help = "Seconds that the longest lives"},
    {SEAM_ROW(gravity, "gravity", FLOAT), .help = "Downwards"},
};

static const seam_burst defaults = {
    .count = 24, .color = {1, 0.8F, 0.3F}, .speed = 6, .size = 0.4F, .life = 0.6F, .gravity = 6};

const seam_type seam_burst_type = {
    SEAM_TYPE(seam_burst, "Burst", fields),
    .defaults = &defaults,
    .help = "Throws sparks from the entity when an event is about it",
};

static void check_value(seam_check *check, const void *value)
{
    const seam_burst *burst = value;
    seam_checks_need_text(check, "on", burst->on);
}

const seam_registration seam_burst_registration = {&seam_burst_type, .check = check_value};
