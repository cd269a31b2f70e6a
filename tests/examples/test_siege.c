#include "play.h"

int main(void)
{
    return play_run_tests("siege");
}
