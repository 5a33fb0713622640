// Preloaded into a program, it samples the address that runs. At the exit it
// writes the samples to descriptor 3.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/time.h>
#include <ucontext.h>

enum { Output = 3, MostSamples = 1 << 16 };
static unsigned long long samples[MostSamples];
static volatile sig_atomic_t count;

static void sample(int signal, siginfo_t *info, void *context) {
  if (count < MostSamples)
    samples[count++] = ((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
}

__attribute__((constructor)) static void start(void) {
  struct sigaction action = {.sa_sigaction = sample,
                             .sa_flags = SA_SIGINFO | SA_RESTART};
  sigaction(SIGPROF, &action, NULL);
  setitimer(ITIMER_PROF, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
}

__attribute__((destructor)) static void stop(void) {
  setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
  Dl_info program;
  dladdr((void *)getauxval(AT_ENTRY), &program);
  dprintf(Output, "# loaded at %p\n", program.dli_fbase);
  for (int i = 0; i < count; i++)
    dprintf(Output, "%llx\n", samples[i]);
}
