// Grammars' scanners call abort on input that they cannot hold, and tree-sitter
// recurses on deep ambiguity. All of a parse's state is in its arena, so leaving
// it halfway loses nothing but the little that a scanner got from malloc.
#include <setjmp.h>
#include <signal.h>

#include "native.h"

#ifdef _WIN32
#define sigjmp_buf jmp_buf
#define sigsetjmp(place, mask) setjmp(place)
#define siglongjmp longjmp
#endif

static _Thread_local sigjmp_buf *way_out;
static _Thread_local outcome given_up;

void give_up(outcome why) {
	given_up = why;
	siglongjmp(*way_out, 1);
}

outcome guarded(void (*job)(void *), void *argument) {
	sigjmp_buf here;
	way_out = &here;
	given_up = PARSED;
	if (!sigsetjmp(here, true)) job(argument);
	way_out = NULL;
	return given_up;
}

#ifdef _WIN32
void guard_install(void) {}
#else
static const int faults[] = {SIGABRT, SIGSEGV, SIGBUS};
static struct sigaction earlier[sizeof faults / sizeof *faults];

// Outside a parse the signal is Go's, which turns some into panics.
static void on_fault(int signal, siginfo_t *info, void *context) {
	if (way_out) give_up(CRASHED);
	for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
		if (faults[i] == signal) earlier[i].sa_sigaction(signal, info, context);
	}
}

void guard_install(void) {
	for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
		if (sigaction(faults[i], NULL, &earlier[i]) != 0 || !(earlier[i].sa_flags & SA_SIGINFO)) continue;
		struct sigaction ours = earlier[i]; // with Go's mask and its stack for signals
		ours.sa_sigaction = on_fault;
		sigaction(faults[i], &ours, NULL);
	}
}
#endif
