// Threads that all do one task at once.
#pragma once

// One for each CPU that the process may use, but no more than `most`.
struct crew *crew_create(int most);
void crew_destroy(struct crew *crew);

// Calls `task` on every thread, and returns when all have.
void crew_run(struct crew *crew, void (*task)(void *context), void *context);
