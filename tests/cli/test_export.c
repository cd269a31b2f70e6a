// seam export, from a prefix whose web runtime is a stand-in.
#include "project.h"

#include <string.h>
#include <unistd.h>

static char seam[4096];

#define EXPORT(...) PROGRAM(seam, "export", __VA_ARGS__)
#define SOUND(path) "'Sound': {'src': '" path "'}"
#define MESH(path) "'Mesh': {'src': '" path "'}"
#define RUNTIME "index.html scripts/page.js site.json "

static int install(void **state)
{
    assert_int_equal(chdir(test_scratch_path("")), 0);
    shell("mkdir -p prefix/bin prefix/share/seam/web/runtime/scripts;"
          "cd prefix/share/seam/web/runtime; echo page > index.html; echo code > scripts/page.js");
    snprintf(seam, sizeof seam, "%s", test_scratch_path("prefix/bin/seam"));
    assert_done(PROGRAM("cp", built_path("seam"), seam));
    return 0;
}

static program_result export_entity(const char *components)
{
    write_scene("game/scene.json", components);
    return EXPORT("game/scene.json", "-o", "site");
}

/// Its files, links and empty folders, each followed by a space.
static const char *site_contents(void)
{
    return shell(
        "find site '(' ! -type d -o -empty ')' -printf '%P\\n' | LC_ALL=C sort | tr '\\n' ' '");
}

#define assert_nothing_published(result, part)                                                     \
    (assert_refused(result, part), assert_int_not_equal(access("site", F_OK), 0))

// ---- What is published ----

static void a_site_holds_what_the_scene_names_and_each_file_is_listed(void **state)
{
    const program_result result = export_entity(MESH("sail.gltf") "," SOUND("/coin.wav"));
    assert_done(result);
    assert_string_equal(result.errors, "");
    assert_contains(result.output,
                    "wrote site.json\nwrote .nojekyll\nwrote files/coin.wav\n"
                    "wrote files/sail.bin\nwrote files/sail.gltf\n"
                    "wrote files/sail.png\nwrote files/scene.json\n"
                    "wrote index.html\nwrote scripts/page.js\nWrote a site to site.");
    assert_string_equal(site_contents(), ".nojekyll files/coin.wav files/sail.bin files/sail.gltf "
                                         "files/sail.png files/scene.json " RUNTIME);
    assert_string_equal(shell("/usr/bin/python3 -c 'import json; s = json.load(open(\"site/"
                              "site.json\")); print(*s[\"arguments\"], *s[\"files\"])'"),
                        "./scene.json coin.wav sail.bin sail.gltf sail.png scene.json\n");
}

static void included_files_bring_what_they_name(void **state)
{
    shell("mkdir game/parts");
    write_scene("game/parts/hud.json", SOUND("../coin.wav"));
    write_json("game/scene.json", "{'include': ['../private/notes.txt']}");
    assert_nothing_published(EXPORT("game/scene.json", "-o", "site"), "notes.txt:1:1");
    write_json("private/part.json", "{}");
    write_json("game/scene.json", "{'include': ['../private/part.json']}");
    assert_nothing_published(EXPORT("game/scene.json", "-o", "site"), "lies outside the project");
    write_json("game/scene.json", "{'include': ['../game/parts/hud.json']}");
    assert_nothing_published(EXPORT("game/scene.json", "-o", "site"), "a page cannot follow");
    write_json("game/scene.json", "{'include': ['parts/hud.json']}");
    assert_done(EXPORT("game/scene.json", "-o", "site"));
    assert_string_equal(site_contents(),
                        ".nojekyll files/coin.wav files/parts/hud.json files/scene.json " RUNTIME);
}

#define LEADS_TO(path)                                                                             \
    "'Reactions': {'rules': [{'on': 'round.won', 'do': [{'emit': 'level.load', "                   \
    "'payload': {'level': '" path "'}}]}]}"

static void every_level_that_can_be_reached_is_published(void **state)
{
    shell("mkdir game/levels");
    write_scene("game/levels/z.json", LEADS_TO("a.json"));
    write_scene("game/levels/a.json", LEADS_TO("../scene.json") "," SOUND("../../game/coin.wav"));
    assert_nothing_published(export_entity(LEADS_TO("levels/z.json")), "a page cannot follow");
    write_scene("game/levels/a.json", LEADS_TO("../scene.json") "," SOUND("../coin.wav"));
    assert_done(export_entity(LEADS_TO("levels/z.json")));
    assert_string_equal(site_contents(), ".nojekyll files/coin.wav files/levels/a.json "
                                         "files/levels/z.json files/scene.json " RUNTIME);
    assert_refused(export_entity(LEADS_TO("coin.wav")), "coin.wav");
}

static void maps_and_atlases_bring_what_they_name_if_it_is_what_they_say(void **state)
{
    shell(
        "mkdir game/art; cp game/sail.png game/art/tiles.png; cp private/notes.txt game/notes.txt");
    write_json("game/hero.json",
               "{'frames': [{'frame': {'w': 1, 'h': 1}}], 'meta': {'image': 'sail.png'}}");
    write_json(
        "game/map.tmx",
        "<map tilewidth='1' tileheight='1'><tileset firstgid='1' source='art/set.tsx'/></map>");
    static const char *const images[][2] = {{"../notes.txt", "notes.txt: error"},
                                            {"../../private/notes.txt", "lies outside the project"},
                                            {"tiles.png", NULL}};
    for (uint32_t i = 0; i < SEAM_COUNT(images); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "<tileset tilewidth='1' tileheight='1'><image source='%s'/></tileset>",
                 images[i][0]);
        write_json("game/art/set.tsx", text);
        const program_result result =
            export_entity("'TileMap': {'src': 'map.tmx'}, 'Sprite': {'atlas': 'hero.json'}");
        if (images[i][1] != NULL) {
            assert_nothing_published(result, images[i][1]);
        }
    }
    assert_string_equal(site_contents(),
                        ".nojekyll files/art/set.tsx files/art/tiles.png files/hero.json "
                        "files/map.tmx files/sail.png files/scene.json " RUNTIME);
}

static void a_file_outside_the_project_is_refused_however_it_is_reached(void **state)
{
    shell("cp game/coin.wav game/sail.* private; cp -r private game-2;"
          "ln -s ../private/coin.wav game/link.wav; ln -s ../private game/linked");
    write_model("game/by-image.gltf", "sail.bin", "../private/notes.txt");
    write_model("game/by-buffer.gltf", "..%2Fprivate/sail.bin", "sail.png");
    static const char *const cases[][2] = {
        {SOUND("../private/notes.txt"), "private/notes.txt: error: this lies outside the project"},
        {SOUND("../game-2/coin.wav"), "give --assets a folder that holds it too"},
        {SOUND("link.wav"), "link.wav: error: a link leads from here out of the project"},
        {SOUND("linked/coin.wav"), "private/coin.wav\n"},
        {MESH("by-image.gltf"), "private/notes.txt: this lies outside the project"},
        {MESH("by-buffer.gltf"), "private/sail.bin: this lies outside the project"},
        {"'Mesh': {'src': 'sail.gltf', 'assetServerUrl': '../private'}", "lies outside"},
        {"'EntityPool': {'components': {" SOUND("../private/coin.wav") "}}", "lies outside"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        assert_nothing_published(export_entity(cases[i][0]), cases[i][1]);
    }
    write_json("game/scene.json",
               "{'entities': {}, 'prefabs': {'P': {'components': {" SOUND("link.wav") "}}}}");
    assert_nothing_published(EXPORT("game/scene.json", "-o", "site"), "out of the project");

    assert_done(EXPORT("game/scene.json", "-o", "site", "--assets", "."));
    assert_string_equal(site_contents(),
                        ".nojekyll files/game/link.wav files/game/scene.json " RUNTIME);
    shell("test ! -L site/files/game/link.wav; cmp site/files/game/link.wav private/coin.wav");
}

static void a_file_that_is_not_what_its_field_says_is_refused(void **state)
{
    shell("cd game; mkdir .git folder.wav; mkfifo pipe.wav; cat sail.bin sail.bin > long.bin;"
          "for name in notes.txt .env .git/index.bin; do cp ../private/notes.txt $name; done;"
          "ln -s .env env.bin; ln -s notes.txt notes.bin");
    static const char *const cases[][2] = {
        {SOUND("notes.txt"), "notes.txt: error: the sound is not WAV, Ogg, MP3 or FLAC"},
        {"'Sprite': {'src': 'notes.txt'}", "notes.txt: error: the image is not PNG"},
        {"'Sprite': {'src': 'coin.wav'}," SOUND("coin.wav"), "coin.wav: error: the image"},
        {MESH("notes.txt"), "only if it is what its field says"},
        {SOUND("pipe.wav"), "pipe.wav: error: this is a folder, a pipe or a device"},
        {SOUND("folder.wav"), "only a file can be published"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        assert_nothing_published(export_entity(cases[i][0]), cases[i][1]);
    }
    static const char *const parts[][3] = {
        {"sail.bin", "notes.txt", "notes.txt: the image is not PNG, JPEG or WebP"},
        {"sail.bin", "gone.png", "gone.png: cannot open the file"},
        {"sail.bin", "https://host.invalid/a.png", "download this one"},
        {"notes.txt", "sail.png", "notes.txt may be no buffer"},
        {"long.bin", "sail.png", "long.bin has 72 bytes, and the buffer only 36"},
        {".env", "sail.png", ".env is hidden"},
        {".git/index.bin", "sail.png", ".git/index.bin is hidden"},
        {"env.bin", "sail.png", ".env is hidden"},
        {"notes.bin", "sail.png", "a link to a file of another kind"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(parts); i++) {
        write_model("game/sail.gltf", parts[i][0], parts[i][1]);
        assert_nothing_published(export_entity(MESH("sail.gltf")), parts[i][2]);
    }
    assert_nothing_published(EXPORT("game/pipe.wav", "-o", "site"), "no such file to export");
}

static void a_missing_asset_is_left_out_unless_that_is_strict(void **state)
{
    write_scene("game/scene.json", SOUND("gone.wav"));
    assert_nothing_published(EXPORT("game/scene.json", "-o", "site", "--strict"),
                             "gone.wav: error");
    const program_result result = EXPORT("game/scene.json", "-o", "site");
    assert_done(result);
    assert_contains(result.errors, "gone.wav is left out of the site");
}

static void a_site_names_no_folder_above_the_project(void **state)
{
    shell("mkdir -p home/alice/levels disk/art; mv game disk/art/public");
    write_scene("home/alice/levels/one.json", SOUND("/coin.wav"));
    assert_done(EXPORT("home/alice/levels/one.json", "-o", "site", "--assets", "disk/art/public"));
    assert_string_equal(
        site_contents(),
        ".nojekyll files/public/coin.wav files/scene/scene/scene/one.json " RUNTIME);
    assert_contains(read_text("site/site.json"),
                    "[\"./scene/scene/scene/one.json\", \"--assets=./public/\"]");

    write_scene("home/one.json", SOUND("../disk/art/public/coin.wav"));
    assert_done(EXPORT("home/one.json", "-o", "site", "--assets", "disk/art/public"));
    assert_string_equal(site_contents(),
                        ".nojekyll files/disk/art/public/coin.wav files/scene/one.json " RUNTIME);

    write_scene("disk/art/public/one.json", SOUND("../public/coin.wav"));
    assert_refused(EXPORT("disk/art/public/one.json", "-o", "site"), "a page cannot follow");
}

static void the_examples_export_from_their_common_folder(void **state)
{
    assert_nothing_published(EXPORT(source_path("examples/siege/scene.json"), "-o", "site"),
                             "--assets");
    assert_done(EXPORT(source_path("examples/siege/scene.json"), "-o", "site", "--strict",
                       "--assets", source_path("examples")));
    assert_contains(site_contents(),
                    "files/menus.json files/siege/scene.json files/sounds/blast.wav");
}

// ---- Over an earlier site ----

static void only_what_an_export_wrote_is_removed(void **state)
{
    shell("mkdir game/secret; cp game/coin.wav 'game/secret/a \"b\".wav'");
    assert_done(export_entity(SOUND("secret/a \\'b\\'.wav")));
    shell("cd site; mkdir .git; echo mine | tee CNAME .git/HEAD files/mine.txt scripts/mine.js "
          ".nojekyll; ln -s ../../private files/linked");
    const program_result result = export_entity(SOUND("coin.wav"));
    assert_done(result);
    assert_contains(result.output, "removed files/secret/a \"b\".wav\n");
    assert_string_equal(site_contents(), ".git/HEAD .nojekyll CNAME files/coin.wav files/linked "
                                         "files/mine.txt files/scene.json index.html "
                                         "scripts/mine.js scripts/page.js site.json ");
    assert_string_equal(read_text("site/.nojekyll"), "mine\n");
}

static void a_site_of_release_1_0_is_cleared_too(void **state)
{
    shell("mkdir -p site/files/project site/scripts; cp -r private site/files; cd site;"
          "touch CNAME index.html game.wasm scripts/page.js scripts/chunk-3HHSSHPU.js "
          "scripts/mine.js files/project/old.json files/older.json");
    write_json("site/site.json",
               "{\n  'generator': 'seam export',\n  'arguments': ['./project/old.json'],\n"
               "  'files': [\n    'project/old.json',\n    'private/notes.txt',\n"
               "    '../../private/notes.txt',\n    '../CNAME'\n  ]\n}\n");
    write_scene("game/scene.json", "");
    const char *before = digest();
    assert_refused(export_entity(""),
                   "files/older.json: error: an export by Seam 1.0 may have left");
    assert_string_equal(digest(), before);

    shell("rm site/files/older.json");
    assert_done(export_entity(""));
    assert_string_equal(site_contents(), ".nojekyll CNAME files/scene.json index.html "
                                         "scripts/mine.js scripts/page.js site.json ");
    assert_int_equal(access("private/notes.txt", F_OK), 0);
}

static void nothing_of_the_users_is_written_over_or_through(void **state)
{
    static const char *const obstacles[][2] = {
        {"echo mine > files/coin.wav", "files/coin.wav: error: no export wrote this"},
        {"mkdir files/coin.wav; touch files/coin.wav/mine", "coin.wav/mine: error"},
        {"rm -r files; ln -s ../private files", "site/files: error"},
        {"ln -sf ../private/notes.txt index.html", "site/index.html: error"},
        {"mv site.json ../private; ln -s ../private/site.json .", "not empty"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(obstacles); i++) {
        shell("rm -rf site");
        assert_done(export_entity(""));
        assert_done(PROGRAM("env", "-C", "site", "sh", "-ec", obstacles[i][0]));
        write_scene("game/scene.json", SOUND("coin.wav"));
        const char *before = digest();
        assert_refused(EXPORT("game/scene.json", "-o", "site"), obstacles[i][1]);
        assert_string_equal(digest(), before);
    }
}

static void the_site_never_replaces_an_input(void **state)
{
    assert_done(export_entity(SOUND("coin.wav")));
    shell("ln -s site alias");
    write_scene("outer.json", SOUND("site/files/coin.wav"));
    const char *before = digest();
    assert_refused(EXPORT("site/files/scene.json", "-o", "alias"), "this is an input");
    assert_string_equal(digest(), before);
    assert_refused(EXPORT("outer.json", "-o", "site"), "coin.wav: error: this is an input");
    assert_refused(EXPORT("game/scene.json", "-o", "game"), "not empty");
    assert_refused(EXPORT("game/scene.json", "-o", "game/scene.json"), "Not a directory");
}

static void names_cannot_drive_the_terminal(void **state)
{
    write_scene("game/\x1b[1m.json", "");
    const program_result result = EXPORT("game/\x1b[1m.json", "-o", "\x1b[2J");
    assert_contains(result.output, "wrote files/\\x1b[1m.json\n");
    assert_contains(result.output, "Wrote a site to \\x1b[2J.");
    assert_null(strchr(result.output, '\x1b'));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(a_site_holds_what_the_scene_names_and_each_file_is_listed),
        PROJECT_TEST(included_files_bring_what_they_name),
        PROJECT_TEST(every_level_that_can_be_reached_is_published),
        PROJECT_TEST(maps_and_atlases_bring_what_they_name_if_it_is_what_they_say),
        PROJECT_TEST(a_file_outside_the_project_is_refused_however_it_is_reached),
        PROJECT_TEST(a_file_that_is_not_what_its_field_says_is_refused),
        PROJECT_TEST(a_missing_asset_is_left_out_unless_that_is_strict),
        PROJECT_TEST(a_site_names_no_folder_above_the_project),
        PROJECT_TEST(the_examples_export_from_their_common_folder),
        PROJECT_TEST(only_what_an_export_wrote_is_removed),
        PROJECT_TEST(a_site_of_release_1_0_is_cleared_too),
        PROJECT_TEST(nothing_of_the_users_is_written_over_or_through),
        PROJECT_TEST(the_site_never_replaces_an_input),
        PROJECT_TEST(names_cannot_drive_the_terminal),
    };
    return cmocka_run_group_tests(tests, install, NULL);
}
