// Small maps for tests. Their tileset is colors.png: tiles of 1 x 1, with the ids R 1, G 2, B 3 and
// W 4.
#ifndef TESTS_SPRITES_MAPS_H
#define TESTS_SPRITES_MAPS_H

#include "screen.h"

#define COLORS(tiles)                                                                              \
    "<tileset firstgid='1' tilewidth='1' tileheight='1' tilecount='4'><image "                     \
    "source='colors.png'/>" tiles "</tileset>"
#define TMX(width, height, more)                                                                   \
    "<map width='" #width "' height='" #height "' tilewidth='1' tileheight='1' " more ">"
#define CSV(width, height, more, cells)                                                            \
    "<layer width='" #width "' height='" #height "' " more "><data encoding='csv'>" cells          \
    "</data></layer>"

/// Opens a screen, and writes colors.png.
test_arena *maps_open(uint32_t width, uint32_t height);

/// Plays the entity "Map" under a camera "Eye", with the map's top left corner in that of the
/// screen. `fields` are more of the TileMap's, and `prefabs` those of the scene.
seam_entity maps_load(test_arena *arena, const char *file, const char *fields, const char *prefabs);

/// Writes the file "map", and plays it.
seam_entity maps_show(test_arena *arena, const char *text);

/// Moves the top left corner of the screen to a point of the map, with Y down.
void maps_scroll(test_arena *arena, float x, float y);

/// Writes world.ldtk, whose second level is in a file of its own.
void maps_write_project(void);

/// Writes objects.tmx, with its tileset and its template in a folder. They suit MAP_PREFABS.
void maps_write_objects(const char *more_objects);

#define MAP_PREFABS                                                                                \
    "'Slime': {'tags': ['foe'], 'components': {'Health': {'maxHp': 3}, 'Sprite': {'color': "       \
    "'#00f'}}},"                                                                                   \
    "'Zone': {'components': {'Transform': {'position': [0, 0, 2]}, 'MapObject': {'scalesToSize': " \
    "true}}}"

#endif
