// Refuses a processor that cannot run the rest of the program. This file alone is compiled for plain x86-64, and is C
// so that it shares no inline function with the others.
#include <cpuid.h>
#include <stdio.h>
#include <stdlib.h>

// The lowest priority number open to programs, so that it runs before any static initialiser.
__attribute__((constructor(101))) static void refuse_old_processor(void) {
  __builtin_cpu_init();
  if (__builtin_cpu_supports("x86-64-v3")) return;
  unsigned name[13] = {0};
  for (size_t part = 0; part < 3; ++part) {
    unsigned* words = &name[4 * part];
    __get_cpuid(0x80000002U + part, &words[0], &words[1], &words[2], &words[3]);
  }
  (void)fprintf(stderr,
                "topple: this processor (%s) lacks x86-64-v3 (AVX2 and FMA); Topple needs Intel Haswell, AMD "
                "Excavator or newer\n",
                (const char*)name);
  _Exit(1);
}
