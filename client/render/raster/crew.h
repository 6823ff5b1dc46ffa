// Threads that do one task side by side with the caller's.
#pragma once

// As many as there are CPUs, the caller's included, but no more than `most`.
struct crew *crew_create(int most);
void crew_destroy(struct crew *crew);

// Calls `task` on every thread, and returns when all have.
void crew_run(struct crew *crew, void (*task)(void *context), void *context);
