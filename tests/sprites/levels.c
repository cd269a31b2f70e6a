#include "levels.h"

#include <stdlib.h>

void levels_write(const char *rows, const char *objects)
{
    static const char *const ids[] = {"1", "2", "3", "2147483651", "4", "0"};
    const size_t width = strcspn(rows, "|");
    const size_t height = strlen(rows) / (width + 1);
    FILE *stream = test_text_open();
    (void)fprintf(
        stream,
        "<map width='%zu' height='%zu' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='4'>"
        "<image source='colors.png'/><tile id='0' type='rock'/><tile id='1' type='plank'/>"
        "<tile id='2' type='shaped'><objectgroup><object x='0' y='16'>"
        "<polygon points='0,0 16,0 16,-16'/></object></objectgroup></tile>"
        "<tile id='3' type='shaped'><objectgroup><object x='0' y='8' width='16' "
        "height='8'/></objectgroup></tile></tileset>"
        "<layer name='Ground' width='%zu' height='%zu'><data>",
        width, height, width, height);
    for (const char *letter = rows; *letter != '\0'; letter++) {
        if (*letter != '|') {
            (void)fprintf(stream, "<tile gid='%s'/>", ids[strcspn("#=/\\_", (char[]){*letter, 0})]);
        }
    }
    (void)fprintf(stream, "</data></layer><objectgroup>%s</objectgroup></map>", objects);
    char *text = test_text_close(stream);
    screen_write("level.tmx", text);
    free(text);
}

test_arena *levels_open(const char *rows)
{
    levels_write(rows, "");
    return maps_open(8, 8);
}

void levels_hold(test_arena *arena, const char *keys, uint32_t steps)
{
    FILE *stream = test_text_open();
    for (uint32_t is_up = 0; is_up < 2; is_up++) {
        for (const char *key = keys; *key != '\0'; key += strspn(key, " ")) {
            const int length = (int)strcspn(key, " ");
            (void)fprintf(stream, "%u %s %.*s\n", is_up * steps, is_up ? "up" : "down", length,
                          key);
            key += length;
        }
    }
    char *recording = test_text_close(stream);
    arena_input(arena, recording);
    arena_run(arena, steps + 1);
    free(recording);
}
