// What the viewer asks of the page: `Page` in page/modules.d.ts says what each does.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void page_connect(void);
void page_send(const uint8_t *bytes, size_t size);
void page_hang_up(void);

void page_hold_pointer(bool held);
void page_show_tools(bool shown);
void page_toggle_fullscreen(void);
void page_share_view(void);
void page_save_photo(const uint8_t *rgb, int width, int height);
void page_take_option(const char *name, const char *value);

void page_log(const char *line);
void page_fail(const char *message);
