// SpriteAnimation: clips of a Sprite's frames, played on the fixed step.
#include "components/shared.h"
#include "components/sprite/sprite_files.h"

enum {
    USUAL_FPS = 10,
    MOST_FPS = 1000,
    MOST_FRAMES_A_STEP = 1000,
};

#define COMPONENT seam_sprite_cue
static const seam_field cue_fields[] = {
    {SEAM_WHOLE(at, "at", SEAM_HUGE),
     .help = "The frame at which it comes, counting the clip's own from 0."},
    {SEAM_ROW(name, "name", STRING), .help = "The name that sprite.clip.event carries."},
};
static const seam_type cue_type = {SEAM_TYPE(COMPONENT, "SpriteCue", cue_fields)};
static const seam_field cue_element = {"event", SEAM_KIND_STRUCT, .type = &cue_type};
static const seam_field frame_element = {"frame", SEAM_KIND_INT, .maximum = SEAM_HUGE};
#undef COMPONENT

#define COMPONENT seam_sprite_clip
static const seam_field clip_fields[] = {
    {SEAM_ROW(frames, "frames", LIST), .element = &frame_element,
     .help = "The frames in order; without any, they are those of the atlas's clip of this name."},
    {SEAM_ROW(fps, "fps", FLOAT), .maximum = MOST_FPS,
     .help = "The frames in a second; 0 takes the atlas's durations, or else is 10."},
    {SEAM_ROW(loop, "loop", BOOL), SEAM_IF_SET(loop),
     .help =
         "Whether it starts again; unset, it does unless it has a next or its tag counts repeats."},
    {SEAM_ROW(next, "next", STRING), .help = "The clip that starts when this one has finished."},
    {SEAM_ROW(events, "events", LIST), .element = &cue_element,
     .help = "What is announced as frames are reached."},
};
static const seam_type clip_type = {SEAM_TYPE(COMPONENT, "SpriteClip", clip_fields)};
static const seam_field clip_element = {"clip", SEAM_KIND_STRUCT, .type = &clip_type};
#undef COMPONENT

#define COMPONENT seam_sprite_animation
static const seam_field fields[] = {
    {SEAM_ROW(clip, "clip", STRING), .help = "The clip to play; unset, it is the first of clips, "
                                             "or of the atlas, or all the atlas's frames."},
    {SEAM_ROW(clips, "clips", MAP), .element = &clip_element,
     .help = "Clips by name. One with the name of an atlas's clip adds to that."},
    {SEAM_ROW(speed, "speed", FLOAT), .maximum = 1000,
     .help = "Multiplies the pace of every clip; 0 holds the frame."},
    {SEAM_STATE(playing, "playing", STRING), .help = "The clip that was last started."},
    {SEAM_STATE(position, "position", INT),
     .help = "Which of the clip's own frames is shown; -1 before it starts."},
    {SEAM_STATE(seconds, "seconds", FLOAT),
     .help = "The seconds for which that frame has been shown."},
    {SEAM_STATE(is_finished, "finished", BOOL),
     .help = "Whether a clip that does not loop has ended."},
};
static const seam_sprite_animation defaults = {.speed = 1, .position = -1};

const seam_type seam_sprite_animation_type = {
    SEAM_TYPE(seam_sprite_animation, "SpriteAnimation", fields),
    .defaults = &defaults,
    .help = "Plays clips of the frames of the entity's Sprite.",
};

static const seam_field payload_fields[] = {
    {SEAM_FIELD(seam_sprite_clip_payload, clip, "clip", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_sprite_clip_payload, name, "name", SEAM_KIND_STRING)},
};
const seam_type seam_sprite_clip_payload_type = {
    SEAM_TYPE(seam_sprite_clip_payload, "SpriteClipPayload", payload_fields)};

// ---- Clips ----

/// A clip of the component and one of the atlas, made one. It has no frames when there is neither.
typedef struct clip_view {
    const char *name;
    seam_sprite_clip clip; ///< Frames that are NULL count up from 0.
    const seam_sheet *sheet;
} clip_view;

static clip_view find_clip(const seam_map *clips, const seam_sheet *sheet, const char *name)
{
    if (seam_same_text(name, NULL) && clips->count > 0) {
        name = clips->keys[0];
    } else if (seam_same_text(name, NULL) && sheet != NULL) {
        if (sheet->clip_count == 0) {
            return (clip_view){"", {{NULL, sheet->frame_count}, .loop = true}, sheet};
        }
        name = sheet->clips[0].name;
    }
    clip_view view = {name != NULL ? name : "", .sheet = sheet};
    for (uint32_t i = 0; i < clips->count; i++) {
        if (seam_same_text(clips->keys[i], name)) {
            view.clip = ((const seam_sprite_clip *)clips->values)[i];
        }
    }
    const seam_sheet_clip *tag = sheet != NULL ? seam_sheet_find_clip(sheet, view.name) : NULL;
    if (tag != NULL && view.clip.frames.count == 0) {
        view.clip.frames = (seam_list){tag->frames, tag->frame_count};
    }
    if (!view.clip.has_loop) {
        view.clip.loop = seam_same_text(view.clip.next, NULL) && (tag == NULL || tag->loops);
    }
    return view;
}

static int32_t frame_at(const clip_view *view, int32_t position)
{
    const int32_t *frames = view->clip.frames.items;
    return frames != NULL ? frames[position] : position;
}

static float seconds_at(const clip_view *view, int32_t position)
{
    if (view->clip.fps > 0) {
        return 1 / view->clip.fps;
    }
    const seam_sheet *sheet = view->sheet;
    const float own =
        sheet != NULL
            ? sheet->frames[(uint32_t)frame_at(view, position) % sheet->frame_count].seconds
            : 0;
    return own > 0 ? own : 1.0F / USUAL_FPS;
}

// ---- Playing ----

/// A listener may rewrite the components, so `view` is found anew after each event.
typedef struct player {
    seam_system *system;
    seam_entity entity;
    seam_sprite_animation *animation;
    const seam_sprite *sprite;
    clip_view view;
} player;

static void look_up(player *play)
{
    play->view = find_clip(&play->animation->clips,
                           seam_sprite_sheet(seam_system_world(play->system), play->sprite),
                           play->animation->clip);
}

/// Whether the position is one of the clip that is wanted.
static bool is_under_way(const player *play)
{
    return seam_same_text(play->animation->clip, play->animation->playing) &&
           (uint32_t)play->animation->position < play->view.clip.frames.count;
}

static void announce(player *play, const char *event, const char *name)
{
    seam_arena *names = seam_system_state(play->system);
    seam_arena_reset(names);
    const seam_allocator scratch = seam_arena_allocator(names);
    seam_sprite_clip_payload payload;
    if (seam_value_copy(&seam_sprite_clip_payload_type, &payload,
                        &(seam_sprite_clip_payload){play->view.name, name}, &scratch)) {
        SEAM_SYSTEM_EMIT(play->system, event, play->entity, seam_sprite_clip_payload, &payload);
    } else {
        seam_entity_fail(seam_system_world(play->system), play->entity, "out of memory for %s",
                         event);
    }
    look_up(play);
}

static void show(const player *play)
{
    const int32_t frame = frame_at(&play->view, play->animation->position);
    if (play->sprite->frame == frame && play->sprite->frame_name == NULL) {
        return;
    }
    seam_sprite *sprite = SEAM_EDIT(seam_system_world(play->system), play->entity, seam_sprite);
    if (sprite != NULL) {
        sprite->frame = frame;
        seam_system_set_text(play->system, &sprite->frame_name, NULL);
    }
}

static void announce_cues(player *play)
{
    for (uint32_t i = 0; is_under_way(play) && i < play->view.clip.events.count; i++) {
        const seam_sprite_cue *cue = &((const seam_sprite_cue *)play->view.clip.events.items)[i];
        if (cue->at == play->animation->position) {
            announce(play, "sprite.clip.event", cue->name);
        }
    }
}

static void start(player *play)
{
    seam_sprite_animation *animation = play->animation;
    const bool is_new =
        animation->position < 0 || !seam_same_text(animation->clip, animation->playing);
    const bool awaits_atlas =
        play->view.sheet == NULL && !seam_same_text(play->sprite->atlas, NULL);
    if (play->view.clip.frames.count == 0 && awaits_atlas) {
        return;
    }
    seam_system_set_text(play->system, &animation->playing, animation->clip);
    animation->position = 0;
    animation->seconds = 0;
    animation->is_finished = false;
    if (play->view.clip.frames.count > 0) {
        show(play);
        announce_cues(play);
    } else if (is_new && play->view.name[0] != '\0') {
        seam_entity_warn(seam_system_world(play->system), play->entity,
                         "its sprite has no clip \"%.80s\"", play->view.name);
    }
}

/// A listener that chooses a clip comes before `next`.
static void finish(player *play)
{
    seam_sprite_animation *animation = play->animation;
    animation->is_finished = true;
    announce(play, "sprite.clip.finished", NULL);
    if (is_under_way(play) && !seam_same_text(play->view.clip.next, NULL)) {
        seam_system_set_text(play->system, &animation->clip, play->view.clip.next);
        animation->position = -1;
        look_up(play);
    }
}

static void go_to_next_frame(player *play)
{
    seam_sprite_animation *animation = play->animation;
    const bool is_last = (uint32_t)animation->position + 1 == play->view.clip.frames.count;
    if (is_last && !play->view.clip.loop) {
        finish(play);
        return;
    }
    animation->position = is_last ? 0 : animation->position + 1;
    show(play);
    if (is_last) {
        announce(play, "sprite.clip.looped", NULL);
    }
    announce_cues(play);
}

static void advance(player *play, float dt)
{
    seam_sprite_animation *animation = play->animation;
    // A sum of steps falls a little short of the duration that it should equal.
    const float rounding = dt / 256;
    animation->seconds = seam_clamp(animation->seconds + dt, -1, SEAM_HUGE);
    for (uint32_t i = 0; i < MOST_FRAMES_A_STEP && is_under_way(play) && !animation->is_finished;
         i++) {
        const float duration = seconds_at(&play->view, animation->position);
        if (animation->seconds < duration - rounding) {
            return;
        }
        animation->seconds =
            animation->seconds > duration + rounding ? animation->seconds - duration : 0;
        go_to_next_frame(play);
    }
    animation->seconds = 0;
}

static void animate(seam_system *system, const seam_loop *loop, float dt)
{
    player play = {system, loop->entities[0], SEAM_WRITE(loop, 0, seam_sprite_animation),
                   SEAM_READ(loop, 1, seam_sprite)};
    look_up(&play);
    if (is_under_way(&play) && !play.animation->is_finished) {
        advance(&play, dt * seam_clamp(play.animation->speed, 0, 1000));
    }
    if (is_under_way(&play)) {
        show(&play);
    } else {
        start(&play);
    }
}

static void on_play(void *system, const seam_message *message)
{
    seam_sprite_animation *animation =
        seam_message_edit(system, message, &seam_sprite_animation_type);
    if (animation != NULL) {
        animation->position = animation->is_finished ? -1 : animation->position;
        seam_system_set_text(system, &animation->clip,
                             SEAM_PAYLOAD(message, seam_sprite_clip_payload)->clip);
    }
}

static bool initialize(seam_system *system)
{
    *(seam_arena *)seam_system_state(system) =
        (seam_arena){*seam_world_allocator(seam_system_world(system))};
    return true;
}

static void shut_down(seam_system *system)
{
    seam_arena_release(seam_system_state(system));
}

static const seam_system_desc animation_system = {
    .name = "SpriteAnimation",
    .query.terms = {{&seam_sprite_animation_type, SEAM_WRITE}, {&seam_sprite_type}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .state_size = sizeof(seam_arena),
    .initialize = initialize,
    .each_entity = animate,
    .shutdown = shut_down,
};

// ---- Checking ----

static void check_name(seam_check *check, const char *field, const seam_map *clips,
                       const char *name)
{
    const seam_sheet *sheet = seam_check_sheet(check);
    if (seam_same_text(name, NULL) || find_clip(clips, sheet, name).clip.frames.count > 0) {
        return;
    }
    seam_suggestion suggestion = {name};
    for (uint32_t i = 0; i < clips->count; i++) {
        if (!seam_same_text(clips->keys[i], name)) {
            seam_suggestion_consider(&suggestion, clips->keys[i]);
        }
    }
    for (uint32_t i = 0; sheet != NULL && i < sheet->clip_count; i++) {
        seam_suggestion_consider(&suggestion, sheet->clips[i].name);
    }
    seam_check_warn(check, field, "there are no frames for a clip \"%.80s\"%s", name,
                    seam_suggestion_hint(&suggestion).text);
}

static void check_clip(seam_check *check, const seam_map *clips, const char *name)
{
    const seam_sprite_clip clip = find_clip(clips, seam_check_sheet(check), name).clip;
    check_name(check, "clips", clips, name);
    check_name(check, "clips", clips, clip.next);
    for (uint32_t i = 0; clip.frames.count > 0 && i < clip.events.count; i++) {
        const int32_t at = ((const seam_sprite_cue *)clip.events.items)[i].at;
        if ((uint32_t)at >= clip.frames.count) {
            seam_check_warn(check, "clips",
                            "\"%.80s\" never comes to an event at %d, since its last frame is %u",
                            name, at, clip.frames.count - 1);
        }
    }
}

static void check_value(seam_check *check, const void *value)
{
    const seam_sprite_animation *animation = value;
    if (!seam_check_need(check, &seam_sprite_type)) {
        return;
    }
    const seam_sprite *sprite = seam_check_get(check, &seam_sprite_type);
    if (seam_same_text(sprite->atlas, NULL) &&
        (animation->clips.count == 0 || sprite->frame_size.x < 1)) {
        seam_check_warn(
            check, NULL,
            "it needs a Sprite with an \"atlas\", or \"clips\" and a Sprite with a \"frameSize\"");
    } else if (seam_same_text(sprite->atlas, NULL) || seam_check_sheet(check) != NULL) {
        check_name(check, "clip", &animation->clips, animation->clip);
        for (uint32_t i = 0; i < animation->clips.count; i++) {
            check_clip(check, &animation->clips, animation->clips.keys[i]);
        }
    }
}

const seam_registration seam_sprite_animation_registration = {
    &seam_sprite_animation_type,
    {&animation_system},
    SEAM_EMITS({"sprite.clip.event", &seam_sprite_clip_payload_type,
                "A clip has come to one of its events."},
               {"sprite.clip.looped", &seam_sprite_clip_payload_type, "A clip has started again.",
                .fields = "clip"},
               {"sprite.clip.finished", &seam_sprite_clip_payload_type,
                "A clip that does not loop has shown its last frame in full.", .fields = "clip"}),
    SEAM_HEARS({"sprite.clip.play", &seam_sprite_clip_payload_type,
                "Starts a clip, unless it is playing already.", on_play, "clip"}),
    .check = check_value,
    .area = "2d",
    .example = SEAM_JSON({"Sprite": {"src": "hero.png", "frameSize": [16, 16]},
                          "SpriteAnimation": {"clips": {"run": {"frames": [0, 1, 2, 3], "fps": 12,
                                                                "events": [{"at": 2, "name": "step"}]}}}}),
};
