// The bus alone: a listener for everyone, one for a single entity, and an emit only on change.
#include <seam/events.h>

#include <stdio.h>

static const seam_type points_type = {.name = "Points", .size = sizeof(int32_t)};

typedef struct scorer {
    seam_bus *bus;
    seam_event level_changed;
    int32_t score;
} scorer;

static void add_to_score(void *user, const seam_message *hit)
{
    scorer *self = user;
    self->score += *(const int32_t *)hit->payload;
    const int32_t level = self->score / 100;
    seam_bus_emit_changed(self->bus, self->level_changed, (seam_entity){0}, &level);
}

static void print(void *label, const seam_message *message)
{
    printf("%s %d, ", (const char *)label, *(const int32_t *)message->payload);
}

int main(void)
{
    seam_bus *bus = seam_bus_create(NULL, NULL);
    if (bus == NULL) {
        return 1;
    }
    const seam_entity boss = {3};
    const seam_event hit = seam_bus_define(bus, "enemy.hit", &points_type);
    scorer score = {bus, seam_bus_define(bus, "level.changed", &points_type)};
    seam_bus_on(bus, hit, add_to_score, &score);
    seam_bus_on_entity(bus, hit, boss, print, "boss hit for");
    seam_bus_on(bus, score.level_changed, print, "level");

    for (uint64_t enemy = 1; enemy <= 4; enemy++) {
        seam_bus_emit(bus, hit, (seam_entity){enemy}, &(int32_t){40});
    }
    printf("score %d\n", score.score);
    seam_bus_destroy(bus);
    return 0;
}
