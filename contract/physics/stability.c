#include "yard.h"

const yard_case seam_stability_cases[] = {{NULL}};
