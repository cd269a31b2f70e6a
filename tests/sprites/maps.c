#include "maps.h"

#include <stdlib.h>
#include <sys/stat.h>

static seam_vec2 half_screen;

test_arena *maps_open(uint32_t width, uint32_t height)
{
    half_screen = (seam_vec2){(float)width / 2, (float)height / 2};
    screen_write_image("colors.png", "RGBW");
    return screen_open(width, height);
}

seam_entity maps_load(test_arena *arena, const char *file, const char *fields, const char *prefabs)
{
    screen_load(arena,
                "'Eye': {'components': {'Camera2D': {}, 'Transform': {'position': [%g, %g, 0]}}},"
                "'Map': {'components': {'TileMap': {'src': '%s', %s}}}}, 'prefabs': {%s",
                half_screen.x, -half_screen.y, file, fields, prefabs);
    return arena_entity(arena, "Map");
}

seam_entity maps_show(test_arena *arena, const char *text)
{
    // The last map is forgotten, and the watch has seen the new file, before that is first read.
    seam_world_clear(arena->world);
    screen_write("map", text);
    arena_run(arena, 5);
    return maps_load(arena, "map", "", "");
}

void maps_scroll(test_arena *arena, float x, float y)
{
    seam_entity_set_world_position(arena->world, arena_entity(arena, "Eye"),
                                   seam_vec3_make(x + half_screen.x, -y - half_screen.y, 0));
}

void maps_write_project(void)
{
#define GRID "'__cWid': 2, '__cHei': 2, '__gridSize': 2, '__tilesetDefUid': 7, "
    screen_write_image("big.png", "RRGB RRWY");
    screen_write(
        "world.ldtk",
        "{'jsonVersion': '1.5.3', 'defs': {"
        " 'layers': [{'uid': 1, 'intGridValues': [{'value': 1, 'identifier': 'wall'}]},"
        "            {'uid': 2, 'parallaxFactorX': 1, 'parallaxScaling': false}],"
        " 'tilesets': [{'uid': 6, 'relPath': null, 'tileGridSize': 16, '__cWid': 5, '__cHei': 2},"
        "  {'uid': 7, 'relPath': 'big.png', 'tileGridSize': 2, '__cWid': 2, '__cHei': 1,"
        "   'enumTags': [{'enumValueId': 'Solid', 'tileIds': [1]}], 'customData': [{'tileId': 1, "
        "'data': 'ice'}]}]},"
        " 'levels': [{'identifier': 'One', 'pxWid': 4, 'pxHei': 4, '__bgColor': '#00FFFF', "
        "'layerInstances': ["
        "  {'__identifier': 'Things', '__type': 'Entities', '__gridSize': 2, 'entityInstances': ["
        "   {'__identifier': 'Slime', 'iid': 'a-1', 'px': [30, 40], '__pivot': [0.5, 1], 'width': "
        "8, 'height': 6,"
        "    'fieldInstances': [{'__identifier': 'Health_maxHp', '__value': 9}, {'__identifier': "
        "'Size', '__value': null},"
        "                       {'__identifier': 'patrol', '__value': [{'cx': 1, 'cy': 2}]}]}]},"
        "  {'__identifier': 'Walls', '__type': 'IntGrid', 'layerDefUid': 1, " GRID
        "'intGridCsv': [1, 0, 0, 2],"
        "   'autoLayerTiles': [{'px': [2, 2], 't': 0}, {'px': [0, 0], 't': 0}, {'px': [0, 0], 't': "
        "1, 'f': 1},"
        "                      {'px': [1, 2], 't': 1, 'f': 2}]}]},"
        "  {'identifier': 'Two', 'pxWid': 4, 'pxHei': 4, 'worldX': 64, 'worldY': 32, "
        "'layerInstances': null,"
        "   'externalRelPath': 'parts/Two.ldtkl', 'bgRelPath': 'colors.png',"
        "   '__bgPos': {'topLeftPx': [0, 0], 'scale': [2, 1], 'cropRect': [1, 0, 2, 1]}}]}");
    mkdir(test_scratch_path("parts"), 0700);
    screen_write(
        "parts/Two.ldtkl",
        "{'layerInstances': [{'__identifier': 'Far', '__type': 'Tiles', 'layerDefUid': 2, " GRID
        "'gridTiles': [{'px': [0, 2], 't': 0}]}]}");
}

void maps_write_objects(const char *more_objects)
{
    mkdir(test_scratch_path("parts"), 0700);
    screen_write(
        "parts/set.tsx",
        "<tileset tilewidth='1' tileheight='1' tilecount='4'><image source='../colors.png'/>"
        " <tile id='1' type='Slime'><properties><property name='maxHp' type='int' value='5'/>"
        "  <property name='solid' type='bool' value='true'/></properties>"
        "  <objectgroup><object x='0' y='0.5' width='1' height='0.5'/>"
        "   <object x='0' y='1'><polygon points='0,0 1,0 "
        "1,-1'/></object></objectgroup></tile></tileset>");
    screen_write(
        "parts/boss.tx",
        "<template><tileset firstgid='1' source='set.tsx'/>"
        " <object name='Boss' gid='2147483650' width='2' height='2'><properties>"
        "  <property name='Health.maxHp' type='int' value='50'/></properties></object></template>");
    FILE *stream = test_text_open();
    (void)fprintf(
        stream,
        TMX(2, 2, "") "<tileset firstgid='11' source='parts/set.tsx'/>" CSV(
            2, 2, "name='Ground'",
            "11,11,11,11") "<objectgroup><object id='1' name='Plain' gid='12' x='10' y='10'/>"
                           " <object id='2' template='parts/boss.tx' x='20' y='20'/>"
                           " <object id='3' name='Trap' class='Zone' x='4' y='4' width='6' "
                           "height='2' rotation='90'/>"
                           " <object id='4' gid='14' x='1' y='1'/>%s</objectgroup></map>",
        more_objects);
    char *text = test_text_close(stream);
    screen_write("objects.tmx", text);
    free(text);
}
