#include "client/app/overlay/help.h"

#include <math.h>

#include "client/app/overlay/style.h"

// Points.
enum { ROW = 24, COLUMN = 300, CAP = 20, CAP_GAP = 3, CAP_CORNER = 5, CAP_PADDING = 4 };
enum { CAP_TYPE = 11, TEXT_GAP = 10, CAPS_WIDTH = MOST_CAPS * (CAP + CAP_GAP) + TEXT_GAP };

// The caps end where the text begins. place.y is the row's middle.
static void draw_line(struct hud *hud, const struct help_line *line, const struct key_names *names,
                      struct hud_point place, float opacity) {
    const char *caps[MOST_CAPS];
    int count = help_line_caps(line, names, caps);
    hud_text(hud, (struct hud_point){place.x + CAPS_WIDTH, place.y},
             count ? BODY(hud_faded(INK, opacity)) : HEADING(ACCENT), line->text);

    struct text_style style = {CAP_TYPE, hud_faded(INK, opacity), .bold = true, .align = 0.5F};
    float right = place.x + CAPS_WIDTH - TEXT_GAP;
    for (int i = count - 1; i >= 0; i--) {
        float width = fmaxf(CAP, hud_text_width(hud, style, caps[i]) + 2 * CAP_PADDING);
        hud_box(hud, (struct hud_rect){right - width, place.y - CAP / 2.F, width, CAP}, CAP_CORNER,
                hud_faded(KEY_CAP, opacity));
        hud_text(hud, (struct hud_point){right - width / 2, place.y}, style, caps[i]);
        right -= width + CAP_GAP;
    }
}

static int count_lines(const struct help_line *lines) {
    int count = 0;
    while (lines[count].text)
        count++;
    return count;
}

void help_draw(struct hud *hud, const struct key_names *names, enum viewer_host host) {
    int count = count_lines(full_help), rows = (count + 1) / 2;
    struct hud_point size = hud_size(hud);
    float width = 2 * COLUMN + 2 * PADDING, height = (float)rows * ROW + 3 * PADDING;
    struct hud_rect panel = {roundf((size.x - width) / 2), roundf((size.y - height) / 2), width,
                             height};
    hud_box(hud, panel, CORNER, SOLID_PANEL);

    for (int i = 0; i < count; i++) {
        struct help_line line = full_help[i];
        if (host != HOST_WINDOW && line.text_in_page)
            line.text = line.text_in_page;
        draw_line(hud, &line, names,
                  (struct hud_point){panel.x + PADDING + (i < rows ? 0 : COLUMN),
                                     panel.y + 2 * PADDING + (float)(i % rows) * ROW},
                  1);
    }
}

void hints_draw(struct hud *hud, const struct help_line *lines, const struct key_names *names,
                float opacity) {
    if (opacity <= 0)
        return;

    int count = count_lines(lines);
    float widest = 0, height = (float)count * ROW + PADDING;
    for (int i = 0; i < count; i++)
        widest = fmaxf(widest, hud_text_width(hud, BODY(INK), lines[i].text));
    struct hud_rect panel = {MARGIN, roundf(hud_size(hud).y - MARGIN - height),
                             CAPS_WIDTH + widest + 2 * PADDING, height};
    hud_box(hud, panel, CORNER, hud_faded(PANEL, opacity));

    for (int i = 0; i < count; i++)
        draw_line(
            hud, &lines[i], names,
            (struct hud_point){panel.x + PADDING, panel.y + (PADDING + ROW) / 2.F + (float)i * ROW},
            opacity);
}
