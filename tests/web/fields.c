// An empty game with two events that share a struct, for web/test/api.test.js.
#include <seam/platform.h>
#include <seam/seam.h>

typedef struct news {
    int32_t score, size;
} news;

static const seam_field fields[] = {
    {SEAM_FIELD(news, score, "score", SEAM_KIND_INT)},
    {SEAM_FIELD(news, size, "size", SEAM_KIND_INT)},
};
static const seam_type news_type = {SEAM_TYPE(news, "News", fields)};

static bool define_events(seam_game *game, void *user)
{
    (void)user;
    seam_bus *bus = seam_world_bus(seam_game_world(game));
    return seam_bus_define(bus, "news.whole", &news_type).id != 0 &&
           seam_bus_set_event_fields(bus, seam_bus_define(bus, "news.score", &news_type), "score");
}

int main(int argc, char **argv)
{
    seam_game_desc game = seam_platform_game();
    game.setup = define_events;
    return seam_game_main(&game, argc, argv);
}
