// The bus alone: a listener for everyone, one for a single entity, and an emit only on change.
#include <seam/events.h>

#include <stdio.h>

typedef int32_t points;
static const seam_type points_type = {.name = "Points", .size = sizeof(points)};

typedef struct scorer {
    seam_event level_changed;
    points score;
} scorer;

static void add_to_score(void *user, const seam_message *hit)
{
    scorer *self = user;
    self->score += *SEAM_PAYLOAD(hit, points);
    const points level = self->score / 100;
    SEAM_EMIT_CHANGED(hit->bus, self->level_changed, (seam_entity){0}, points, &level);
}

static void print(void *label, const seam_message *message)
{
    printf("%s %d, ", (const char *)label, *SEAM_PAYLOAD(message, points));
}

int main(void)
{
    seam_bus *bus = seam_bus_create(NULL, NULL);
    if (bus == NULL) {
        return 1;
    }
    const seam_entity boss = {3};
    const seam_event hit = seam_bus_define(bus, "enemy.hit", &points_type);
    scorer score = {.level_changed = seam_bus_define(bus, "level.changed", &points_type)};
    seam_bus_on(bus, hit, add_to_score, &score);
    seam_bus_on_entity(bus, hit, boss, print, "boss hit for");
    seam_bus_on(bus, score.level_changed, print, "level");

    for (uint64_t enemy = 1; enemy <= 4; enemy++) {
        SEAM_EMIT(bus, hit, (seam_entity){enemy}, points, &(points){40});
    }
    printf("score %d\n", score.score);
    seam_bus_destroy(bus);
    return 0;
}
