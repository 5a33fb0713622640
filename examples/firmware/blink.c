// A Cortex-M program whose accesses of a device are tagged, as for an analysis
// of its timing.
#include <stdint.h>

#define LED (*(volatile uint32_t *)0x40020014)

extern char StackTop[];
static uint32_t Ticks;

__attribute__((noinline)) static void wait(uint32_t Count) {
#pragma throughline tag("bound", 1000)
  for (uint32_t Step = 0; Step != Count; ++Step)
    __asm__ volatile("nop");
}

void reset(void) {
  for (Ticks = 0;; ++Ticks) {
#pragma throughline tag("device", "led")
    LED = Ticks & 1;
    wait(Ticks % 1000);
  }
}

__attribute__((section(".vectors")))
const void *const Vectors[] = {StackTop, reset};
