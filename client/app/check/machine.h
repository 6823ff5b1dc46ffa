// The head of a check's report. It holds nothing that names the user or the computer.
#pragma once

// Versions, the system, the CPU and the memory.
void machine_print(void);

void machine_print_devices(void);

// Of the current OpenGL context.
void machine_print_driver(void);
