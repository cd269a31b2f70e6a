// What is drawn of the files of Tiled and LDtk, and what is said of those that are wrong.
#include "maps.h"

#include "assets/internal.h"

#include <seam/platform.h>

#include <stdlib.h>

#define DATA(format, data)                                                                         \
    TMX(2, 2, "")                                                                                  \
    COLORS("") "<layer width='2' height='2'><data " format ">" data "</data></layer></map>"
#define TMJ(layer)                                                                                 \
    "{'type': 'map', 'width': 2, 'height': 2, 'tilewidth': 1, 'tileheight': 1, 'layers': "         \
    "[{'type': 'tilelayer', 'width': 2, 'height': 2, " layer                                       \
    "}], 'tilesets': [{'firstgid': 1, 'image': 'colors.png', 'tilewidth': 1, 'tileheight': 1}]}"

static void every_encoding_gives_the_same_cells(void **state)
{
    static const char *const maps[] = {
        "\xef\xbb\xbf<?xml version='1.0' encoding='UTF-8'?>\r\n" DATA("encoding='csv'",
                                                                      "\r\n1,2,\r\n0,3\r\n"),
        DATA("", "<tile gid='1'/><tile gid='2'/><tile/><tile gid='3'/>"),
        DATA("encoding='base64'", "\n  AQAAAAIAAAAAAAAAAwAAAA==\n"),
        DATA("encoding='base64' compression='zlib'", "eJxjZGBgYGKAAGYgBgAARAAH"),
        DATA("encoding='base64' compression='gzip'", "H4sIAAAAAAACA2NkYGBgYoAAZiAGALXrXbwQAAAA"),
        DATA("encoding='base64' compression='zstd'", "KLUv/QRYgQAAAQAAAAIAAAAAAAAAAwAAAFiC3bk="),
        TMJ("'data': [1, 2, 0, 3]"),
        TMJ("'encoding': 'base64', 'compression': 'zlib', 'data': 'eJxjZGBgYGKAAGYgBgAARAAH'"),
    };
    test_arena *arena = maps_open(2, 2);
    for (uint32_t i = 0; i < SEAM_COUNT(maps); i++) {
        maps_show(arena, maps[i]);
        assert_screen(arena, "RG .B");
    }
    screen_close(arena);
}

static void tiles_are_flipped_and_offset_as_in_tiled(void **state)
{
    static const char *const cases[][2] = {
        {"1", "... RGB WYC"},         {"2147483649", "... BGR CYW"}, {"1073741825", "... WYC RGB"},
        {"536870913", "RW. GY. BC."}, {"2684354561", "WR. YG. CB."}, {"3758096385", "CB. YG. WR."},
    };
    test_arena *arena = maps_open(3, 3);
    screen_write_image("wide.png", "MMMMM MRGBM MWYCM MMMMM");
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        char text[512];
        (void)snprintf(
            text, sizeof text,
            TMX(2, 1,
                "") "<tileset firstgid='1' tilewidth='3' tileheight='2' margin='1' spacing='1'>"
                    "<tileoffset x='-1' y='2'/><image source='wide.png'/></tileset>" CSV(
                        2, 1, "", "0,%s") "</map>",
            cases[i][0]);
        maps_show(arena, text);
        assert_screen(arena, cases[i][1]);
    }
    screen_close(arena);
}

static void layers_take_the_look_of_their_groups(void **state)
{
    test_arena *arena = maps_open(4, 2);
    const seam_entity map = maps_show(
        arena, TMX(2, 1, "backgroundcolor='#0000ff'")
                   COLORS("") "<group offsetx='1' tintcolor='#ffff00'>" CSV(
                       2, 1, "name='A' offsety='1' tintcolor='#ff00ffff'",
                       "4,0") "</group>"
                              "<group visible='0'>" CSV(
                                  2, 1, "name='A'",
                                  "1,1") "</group>"
                                         "<imagelayer offsetx='2'><image source='colors.png' "
                                         "trans='ff0000'/></imagelayer></map>");
    assert_screen(arena, "BB.G .G..");
    seam_tile_layer_info layer;
    assert_true(seam_tile_map_get_layer(arena->world, map, 1, &layer));
    assert_string_equal(layer.name, "A (2)");
    screen_close(arena);
}

static void an_infinite_map_keeps_its_origin(void **state)
{
    test_arena *arena = maps_open(4, 2);
    const seam_entity map = maps_show(
        arena,
        TMX(1, 1, "infinite='1'") COLORS(
            "") "<layer><data encoding='csv'><chunk x='-2' y='-1' width='2' height='1'>1,2</chunk>"
                "<chunk x='0' y='0' width='2' height='1'>3,4</chunk></data></layer></map>");
    assert_screen(arena, "BW.. ....");
    assert_true(seam_tile_map_set_tile(arena->world, map, NULL, -2, 0, &(seam_tile){4}));
    maps_scroll(arena, -2, -1);
    assert_screen(arena, "RG.. W.BW");
    screen_close(arena);
}

static void parallax_and_repeats_follow_the_middle_of_the_view(void **state)
{
    test_arena *arena = maps_open(6, 2);
    maps_show(arena, TMX(4, 1, "parallaxoriginx='3'") COLORS("")
                         CSV(4, 1, "parallaxx='0.5'",
                             "1,2,3,4") "<imagelayer offsety='1' repeatx='1'><image "
                                        "source='colors.png'/></imagelayer></map>");
    assert_screen(arena, "RGBW.. RGBWRG");
    maps_scroll(arena, 2, 0);
    assert_screen(arena, "GBW... BWRGBW");
    maps_scroll(arena, -4002, 0);
    assert_screen(arena, "...... BWRGBW");
    screen_close(arena);
}

static void tiles_animate_in_game_time(void **state)
{
    test_arena *arena = maps_open(2, 1);
    screen_write("map",
                 TMX(2, 1, "") COLORS("<tile id='0'><animation><frame tileid='1' duration='50'/>"
                                      "<frame tileid='2' duration='100'/></animation></tile>")
                     CSV(2, 1, "", "1,4") "</map>");
    maps_load(arena, "map", "", "");
    for (uint32_t step = 0; step < 20; step++) {
        assert_screen(arena, step % 9 < 3 ? "GW" : "BW");
        arena_run(arena, 1);
    }
    screen_close(arena);
}

static void a_level_of_ldtk_stacks_its_tiles_and_keeps_its_values(void **state)
{
    test_arena *arena = maps_open(4, 4);
    maps_write_project();
    seam_entity map = maps_load(arena, "world.ldtk", "", "");
    assert_screen(arena, "BGCC YWCC CWYR CGBR");
    seam_tile tile;
    assert_true(seam_tile_map_get_tile(arena->world, map, "Walls", 0, 0, &tile));
    assert_true(tile.id == 12 && tile.flip_x && tile.value == 1);
    seam_tile_info info;
    assert_true(seam_tile_map_get_tile_info(arena->world, map, tile.id, &info));
    assert_string_equal(info.properties, "{\"Solid\":true,\"data\":\"ice\"}");
    seam_tile_layer_info layer;
    assert_true(seam_tile_map_get_layer(arena->world, map, 0, &layer) && layer.has_values);
    assert_string_equal(layer.properties, "{\"wall\":1}");
    assert_true(seam_tile_map_set_tile(arena->world, map, "Walls", 0, 0, &(seam_tile){0}));
    assert_true(seam_tile_map_set_tile(arena->world, map, "Walls", 1, 0, &(seam_tile){11}));
    assert_screen(arena, "CCRR CCRR CWYR CGBR");

    map = maps_load(arena, "world.ldtk", "'level': 'Two'", "");
    assert_screen(arena, "GGBB .... RR.. RR..");
    maps_scroll(arena, 1, 0);
    assert_screen(arena, "GBB. .... RR.. RR..");
    seam_tile_map_info level;
    assert_true(seam_tile_map_get_info(arena->world, map, &level));
    assert_true(level.world_position.x == 64 && level.world_position.y == -32);
    maps_load(arena, "world.ldtk", "'level': 'Twoo'", "");
    assert_contains(screen_check(arena), "no level \"Twoo\"; did you mean \"Two\"?");
    screen_close(arena);
}

static void what_is_wrong_or_not_supported_is_named_with_its_place(void **state)
{
    static const char *const cases[][2] = {
        {"<map\n\norientation='hexagonal'/>", "map:1:0: hexagonal maps are not supported"},
        {TMX(2, 2, "") "\n<layer>\n</map>", "map:3:3: the XML is damaged: mismatched tag"},
        {TMX(2, 2, "") "\n\n" CSV(2, 2, "name='A'", "0,0,0") "</map>",
         "map:3:0: the layer \"A\" gives 3 cells for 2 x 2"},
        {DATA("encoding='csv'", "1,2,x,3"), "cell 3 of the layer"},
        {DATA("encoding='csv'", "1,2,5,3"), "has tiles that are in no tileset"},
        {DATA("encoding='base64' compression='zlib'", "AAAA"), "its zlib data is damaged"},
        {DATA("encoding='base64' compression='zstd'", "AAAAAAAAAAAA"), "Unknown frame"},
        {DATA("encoding='base64' compression='lzma'", "AAAA"), "\"lzma\" is not supported"},
        {TMX(2, 2, "") CSV(100000, 100000, "", "") "</map>", "the limit of 32 million cells"},
        {TMX(2, 2, "") "<tileset firstgid='1' source='lost.tsx'/></map>",
         "lost.tsx:0:0: cannot open"},
        {TMX(2, 2, "") "<tileset firstgid='1' source='map'/></map>",
         "this is not a tileset of Tiled"},
        {TMX(2, 2, "") "<tileset firstgid='1' source='https://example.invalid/a.tsx'/></map>",
         "--allow-net"},
        {TMX(2, 2, "") "<objectgroup><object><text>Hi</text></object></objectgroup></map>",
         "text objects are not drawn"},
        {TMX(2, 2, "") "<objectgroup mode='add'/></map>",
         "the blend mode \"add\" is not supported"},
        {TMJ("\n'data': [1, 2, 0, -3]"), "map:2:19: \"data\" must be a number from 0"},
        {"{'frames': []}", "neither a map of Tiled"},
    };
    test_arena *arena = maps_open(2, 2);
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        maps_show(arena, cases[i][0]);
        arena_run(arena, 3);
        assert_int_equal(arena->probe.warnings + arena->probe.errors, 1);
        assert_contains(screen_take_log(arena), cases[i][1]);
        assert_contains(screen_check(arena),
                        cases[i][1] + strlen(cases[i][1]) - strlen("allow-net"));
    }
    screen_close(arena);
}

static void without_a_decoder_xml_is_refused_by_name(void **state)
{
    const seam_asset_file_desc desc = {screen_write("map", DATA("", "")), SEAM_ASSET_MAP};
    seam_error error;
    assert_false(seam_asset_file_check(&desc, &error));
    assert_contains(error.message, "no decoder for XML");
}

static void note_name(void *names, const char *location)
{
    (void)fprintf(names, "%s ", strrchr(location, '/') + 1);
}

static void assert_names(const char *file, const char *expected)
{
    FILE *stream = test_text_open();
    const seam_asset_file_desc desc = {test_scratch_path(file), SEAM_ASSET_MAP,
                                       .map_decoders = seam_platform_mock_game().map_decoders};
    seam_asset_file_list(&desc, note_name, stream);
    char *names = test_text_close(stream);
    assert_string_equal(names, expected);
    free(names);
}

static void a_listing_goes_on_past_files_that_are_not_there_yet(void **state)
{
    maps_write_objects("");
    maps_write_project();
    assert_names("objects.tmx", "set.tsx colors.png boss.tx ");
    assert_names("world.ldtk", "big.png Two.ldtkl colors.png ");
    assert_int_equal(remove(test_scratch_path("parts/set.tsx")), 0);
    assert_names("objects.tmx", "set.tsx boss.tx ");
    assert_names("nothing.tmx", "");
}

static void the_samples_look_as_tiled_draws_them(void **state)
{
    static const char *const names[][2] = {{"desert", "tmx"},
                                           {"desert", "tmj"},
                                           {"isometric_grass_and_water", "tmx"},
                                           {"perspective_walls", "tmx"}};
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        char name[128];
        (void)snprintf(name, sizeof name, "maps/tiled/%s.expected.png", names[i][0]);
        seam_bytes png;
        seam_image expected;
        assert_true(seam_file_read(test_sample_path(name), NULL, &png, NULL));
        assert_true(seam_image_decode(png.data, png.size, NULL, NULL, &expected, NULL));
        test_arena *arena = maps_open(expected.width, expected.height);
        (void)snprintf(name, sizeof name, "maps/tiled/%s.%s", names[i][0], names[i][1]);
        seam_tile_map map = seam_tile_map_defaults();
        map.source = test_sample_path(name);
        SEAM_SET(arena->world, maps_load(arena, "", "", ""), seam_tile_map, &map);
        const size_t size = (size_t)expected.width * expected.height * 4;
        uint8_t *drawn = test_malloc(size);
        arena_run(arena, 1);
        assert_true(seam_game_read_pixels(arena->game, drawn, size));
        double difference = 0;
        for (size_t at = 0; at < size; at += 1 + (at % 4 == 2)) {
            difference += abs(drawn[at] - expected.pixels[at] * expected.pixels[at | 3] / 255);
        }
        assert_near(difference / ((double)size * 3 / 4), 0, 0.25);
        test_free(drawn);
        seam_image_release(&expected, NULL);
        seam_free(NULL, png.data);
        screen_close(arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(tiles_are_flipped_and_offset_as_in_tiled),
        cmocka_unit_test(layers_take_the_look_of_their_groups),
        cmocka_unit_test(an_infinite_map_keeps_its_origin),
        cmocka_unit_test(parallax_and_repeats_follow_the_middle_of_the_view),
        cmocka_unit_test(tiles_animate_in_game_time),
        cmocka_unit_test(a_level_of_ldtk_stacks_its_tiles_and_keeps_its_values),
        cmocka_unit_test(what_is_wrong_or_not_supported_is_named_with_its_place),
        cmocka_unit_test(without_a_decoder_xml_is_refused_by_name),
        cmocka_unit_test(a_listing_goes_on_past_files_that_are_not_there_yet),
        cmocka_unit_test(the_samples_look_as_tiled_draws_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
