#include <inttypes.h>
#include <stdio.h>

void log_id(uint64_t id) { printf("%" PRIu64 "\n", id); }
