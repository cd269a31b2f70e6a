// The bus against a list and a queue.
//
// Listeners do random things. The same seed drives them on the bus and on the model, so the two
// make the same calls in the same order, or else one of them is wrong.
#include "support/support.h"

#include <seam/events.h>

#include <string.h>

enum {
    EVENTS = 3,
    ENTITIES = 3, ///< Entity 0 is none.
    OWNERS = 24,  ///< Owner 0 is none.
    MAX_LISTENERS = 400,
    MAX_QUEUED = 2000,
    WILDCARD = EVENTS,
    ENTITY_STEP = 5 * 11 * 17, ///< So that entities share a bucket in the bus's small tables.
};

typedef struct trial trial;

typedef struct listener {
    trial *trial;
    uint32_t event, entity;
    uint32_t owner, function;
    bool once, live;
    seam_subscription subscription;
} listener;

typedef struct letter {
    uint32_t event, entity;
    int32_t value; ///< 0 asks for the entity to be forgotten.
} letter;

struct trial {
    seam_bus *bus; ///< NULL for the model.
    seam_event events[EVENTS];
    seam_random random;
    uint32_t budget; ///< Of actions, so that cascades end.
    uint64_t digest;
    uint32_t calls;
    listener listeners[MAX_LISTENERS];
    uint32_t listener_count;

    letter queue[MAX_QUEUED];
    uint32_t first_queued, end_queued;
    bool is_delivering;
    int32_t remembered[EVENTS][ENTITIES]; ///< 0 for nothing.
};

static const seam_type value_type = {"Value", sizeof(int32_t)};

static void act(trial *self);

static void be_called(listener *who, letter what)
{
    trial *self = who->trial;
    const uint64_t call = (uint64_t)(who - self->listeners) << 32 | what.event << 16 |
                          what.entity << 8 | (uint32_t)what.value;
    self->digest = (self->digest ^ call) * 0x100000001b3U;
    self->calls++;
    for (uint32_t i = seam_random_below(&self->random, 4); i > 1; i--) {
        act(self);
    }
}

// ---- The model ----

static uint32_t group_of(const listener *who)
{
    if (who->event == WILDCARD) {
        return 2;
    }
    return who->entity != 0 ? 1 : 0;
}

static void deliver(trial *self, letter what)
{
    const uint32_t count = self->listener_count;
    for (uint32_t group = 0; group < 3; group++) {
        for (uint32_t i = 0; i < count; i++) {
            listener *who = &self->listeners[i];
            if (who->live && group_of(who) == group && (group == 2 || who->event == what.event) &&
                (group != 1 || who->entity == what.entity)) {
                who->live = !who->once;
                be_called(who, what);
            }
        }
    }
}

static void forget_on_model(trial *self, uint32_t entity)
{
    for (uint32_t i = 0; i < self->listener_count; i++) {
        self->listeners[i].live &= entity == 0 || self->listeners[i].entity != entity;
    }
    for (uint32_t event = 0; event < EVENTS; event++) {
        self->remembered[event][entity] = 0;
    }
}

static bool model_knows(const trial *self, uint32_t entity)
{
    bool knows = false;
    for (uint32_t i = 0; entity != 0 && i < self->listener_count; i++) {
        knows |= self->listeners[i].live && self->listeners[i].entity == entity;
    }
    for (uint32_t event = 0; event < EVENTS; event++) {
        knows |= self->remembered[event][entity] != 0;
    }
    return knows;
}

static void emit_on_model(trial *self, letter what)
{
    self->queue[self->end_queued++] = what;
    if (self->is_delivering) {
        return;
    }
    self->is_delivering = true;
    while (self->first_queued < self->end_queued) {
        const letter next = self->queue[self->first_queued++];
        if (next.value != 0) {
            deliver(self, next);
        } else {
            forget_on_model(self, next.entity);
        }
    }
    self->is_delivering = false;
}

// ---- Both ----

static void on_message(void *user, const seam_message *message)
{
    be_called(user, (letter){message->event.id - 1, (uint32_t)message->entity.id / ENTITY_STEP,
                             *(const int32_t *)message->payload});
}

static void on_message_too(void *user, const seam_message *message)
{
    on_message(user, message);
}

static const seam_listener functions[] = {NULL, on_message, on_message_too};

static seam_event event_of(const trial *self, uint32_t event)
{
    return event == WILDCARD ? (seam_event){0} : self->events[event];
}

static seam_entity entity_of(uint32_t number)
{
    return (seam_entity){(uint64_t)number * ENTITY_STEP};
}

static const void *owner_of(uint32_t number)
{
    static const char owners[OWNERS];
    return number != 0 ? &owners[number] : NULL;
}

static void subscribe(trial *self, listener wanted)
{
    const bool is_wild = wanted.event == WILDCARD;
    listener *who = &self->listeners[self->listener_count++];
    *who = wanted;
    who->entity = is_wild ? 0 : who->entity;
    if (self->bus != NULL) {
        const seam_subscription_desc desc = {.event = event_of(self, who->event),
                                             .listener = functions[who->function],
                                             .user = who,
                                             .entity = entity_of(who->entity),
                                             .once = who->once,
                                             .wildcard = is_wild,
                                             .owner = owner_of(who->owner)};
        who->subscription = seam_bus_subscribe(self->bus, &desc);
        assert_int_equal(seam_bus_subscribe(self->bus, &desc).id, who->subscription.id);
    }
}

static void unsubscribe(trial *self, listener *who)
{
    const bool was_live =
        self->bus != NULL ? seam_bus_off(self->bus, who->subscription) : who->live;
    who->live = false;
    self->digest += was_live;
}

static void end_event(trial *self, uint32_t event, uint32_t function)
{
    if (self->bus != NULL) {
        self->digest += seam_bus_off_event(self->bus, event_of(self, event), functions[function]);
        return;
    }
    for (listener *who = self->listeners; who < self->listeners + self->listener_count; who++) {
        if (who->live && who->event == event && (function == 0 || who->function == function)) {
            unsubscribe(self, who);
        }
    }
}

static void end_owner(trial *self, uint32_t owner)
{
    if (self->bus != NULL) {
        self->digest += seam_bus_off_owner(self->bus, owner_of(owner));
        return;
    }
    for (listener *who = self->listeners; who < self->listeners + self->listener_count; who++) {
        if (who->live && owner != 0 && who->owner == owner) {
            unsubscribe(self, who);
        }
    }
}

static void forget(trial *self, uint32_t entity)
{
    if (self->bus != NULL) {
        seam_bus_forget_entity(self->bus, entity_of(entity));
    } else if (model_knows(self, entity)) {
        emit_on_model(self, (letter){.entity = entity});
    }
}

static void clear(trial *self)
{
    if (self->bus != NULL) {
        seam_bus_clear(self->bus);
        return;
    }
    for (uint32_t i = 0; i < self->listener_count; i++) {
        self->listeners[i].live = false;
    }
    memset(self->remembered, 0, sizeof self->remembered);
}

static void end_many(trial *self, uint32_t event, uint32_t entity, uint32_t number)
{
    const uint32_t choice = seam_random_below(&self->random, 20);
    if (choice == 0) {
        clear(self);
    } else if (choice < 5) {
        end_event(self, event, number % SEAM_COUNT(functions));
    } else if (choice < 10) {
        forget(self, entity);
    } else {
        end_owner(self, number % OWNERS);
    }
}

static uint32_t count_listeners(const trial *self, uint32_t event)
{
    if (self->bus != NULL) {
        return seam_bus_listener_count(self->bus, event_of(self, event));
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->listener_count; i++) {
        count += self->listeners[i].live && self->listeners[i].event == event;
    }
    return count;
}

static void emit(trial *self, letter what, bool only_if_changed)
{
    int32_t *remembered = &self->remembered[what.event][what.entity];
    if (self->bus != NULL) {
        (only_if_changed ? seam_bus_emit_changed : seam_bus_emit)(
            self->bus, self->events[what.event], entity_of(what.entity), &what.value);
    } else if (!only_if_changed || *remembered != what.value) {
        *remembered = only_if_changed ? what.value : *remembered;
        emit_on_model(self, what);
    }
}

static void act(trial *self)
{
    if (self->budget == 0) {
        return;
    }
    self->budget--;
    seam_random *random = &self->random;
    const uint32_t choice = seam_random_below(random, 10);
    const uint32_t event = seam_random_below(random, EVENTS + 1);
    const uint32_t entity = seam_random_below(random, ENTITIES);
    const uint32_t number = seam_random_below(random, 1000);
    if (choice < 3) {
        subscribe(self, (listener){self, event, entity, number % OWNERS, 1 + number / OWNERS % 2,
                                   .once = choice == 0, .live = true});
    } else if (choice == 3) {
        end_many(self, event, entity, number);
    } else if (choice < 7 && self->listener_count > 0) {
        unsubscribe(self, &self->listeners[number % self->listener_count]);
    } else {
        emit(self, (letter){event % EVENTS, entity, 1 + (int32_t)number % 2}, choice == 9);
    }
    self->digest = self->digest * 31 + count_listeners(self, event);
}

static void run(trial *self)
{
    while (self->budget > 0) {
        act(self);
    }
}

static void the_bus_agrees_with_the_model(void **state)
{
    static trial model;
    static trial real;
    uint32_t calls = 0;
    for (uint64_t seed = 1; seed <= 300; seed++) {
        test_probe probe = {0};
        const seam_context context = test_context(&probe);
        model = real = (trial){.random = {seed}, .budget = MAX_LISTENERS};
        real.bus = seam_bus_create(&context, NULL);
        for (uint32_t i = 0; i < EVENTS; i++) {
            real.events[i] = seam_bus_define(real.bus, (char[]){(char)('a' + i), 0}, &value_type);
        }
        run(&model);
        run(&real);
        if (model.digest != real.digest || model.calls != real.calls) {
            fail_msg("the bus and the model part ways with seed %u", (uint32_t)seed);
        }
        calls += real.calls;
        seam_bus_destroy(real.bus);
        assert_int_equal(probe.live_bytes + probe.errors, 0);
    }
    assert_true(calls > 30000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bus_agrees_with_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
