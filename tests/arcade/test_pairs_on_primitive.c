#include "pairs.h"

int main(void)
{
    return test_pairs_on(HOST_PRIMITIVE);
}
