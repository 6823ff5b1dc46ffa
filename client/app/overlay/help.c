#include "client/app/overlay/help.h"

#include <math.h>

#include "client/app/overlay/style.h"

enum { ROW = 25, CAP = 20, CAP_GAP = 3, CAPS_WIDTH = 4 * (CAP + CAP_GAP) + 10 };

// The caps end where the text begins. place.y is the row's middle.
static void draw_line(struct hud *hud, const struct help_line *line, struct point place,
                      float opacity) {
    struct key_name caps[MOST_CAPS];
    int count = help_line_caps(line, caps);
    if (count == 0) {
        hud_text(hud, (struct point){place.x + CAPS_WIDTH, place.y + 3}, HEADING(ACCENT),
                 line->text);
        return;
    }
    struct text_style style = {11, hud_faded(INK, opacity), .bold = true, .align = 0.5F};
    float right = place.x + CAPS_WIDTH - 10;
    for (int i = count - 1; i >= 0; i--) {
        float width = fmaxf(CAP, hud_text_width(hud, style, caps[i].text) + 8);
        hud_box(hud, (struct rect){right - width, place.y - CAP / 2.F, width, CAP}, 5,
                hud_faded(0xffffff30, opacity));
        hud_text(hud, (struct point){right - width / 2, place.y}, style, caps[i].text);
        right -= width + CAP_GAP;
    }
    hud_text(hud, (struct point){place.x + CAPS_WIDTH, place.y}, BODY(hud_faded(INK, opacity)),
             line->text);
}

static int count_lines(const struct help_line *lines) {
    int count = 0;
    while (lines[count].text)
        count++;
    return count;
}

void help_draw(struct hud *hud) {
    enum { COLUMN = 300 };
    int count = count_lines(full_help), rows = (count + 1) / 2;
    struct point size = hud_size(hud);
    float width = 2 * COLUMN + 2 * PADDING, height = (float)rows * ROW + 3 * PADDING;
    struct rect panel = {roundf((size.x - width) / 2), roundf((size.y - height) / 2), width,
                         height};
    hud_box(hud, panel, CORNER, PANEL | 0xf0);
    for (int i = 0; i < count; i++)
        draw_line(hud, &full_help[i],
                  (struct point){panel.x + PADDING + (i < rows ? 0 : COLUMN),
                                 panel.y + 2 * PADDING + (float)(i % rows) * ROW},
                  1);
}

void hints_draw(struct hud *hud, const struct help_line *lines, float opacity) {
    int count = count_lines(lines);
    float widest = 0, height = (float)count * ROW + PADDING;
    for (int i = 0; i < count; i++)
        widest = fmaxf(widest, hud_text_width(hud, BODY(INK), lines[i].text));
    struct rect panel = {MARGIN, roundf(hud_size(hud).y - MARGIN - height),
                         CAPS_WIDTH + widest + 2 * PADDING, height};
    hud_box(hud, panel, CORNER, hud_faded(PANEL, opacity));
    for (int i = 0; i < count; i++)
        draw_line(hud, &lines[i], (struct point){panel.x + PADDING, panel.y + 18 + (float)i * ROW},
                  opacity);
}
