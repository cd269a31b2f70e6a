#include "play.h"
#include "storm.h"

#include <seam/adapters/mock.h>

static void it_keeps_five_thousand_bullets_and_ten_thousand_deliveries(void **state)
{
    test_play play;
    play_open(&play, "storm", seam_mock_adapter());
    for (uint64_t step = 540; step < 720; step++) {
        play_until(&play, step, 60);
        assert_true(storm_last_tally(play.world).shots >= 5000);
        assert_true(storm_last_tally(play.world).deliveries >= 10000);
    }
    play_close(&play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_five_thousand_bullets_and_ten_thousand_deliveries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + play_run_tests("storm");
}
