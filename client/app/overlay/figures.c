#include "client/app/overlay/figures.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

#include "client/app/options/pose.h"
#include "client/app/overlay/style.h"

enum { MOST_ROWS = 8 };

// Points. The figures have room to change without moving the panel's edge.
enum { ROW = 19, TYPE = 12, HEADING_GAP = 4, LABEL_WIDTH = 72, FIGURES_WIDTH = 232 };

struct figure_rows {
    struct {
        const char *label;
        char text[96];
    } rows[MOST_ROWS];
    int count;
};

__attribute__((format(printf, 3, 4))) static void add(struct figure_rows *rows, const char *label,
                                                      const char *format, ...) {
    assert(rows->count < MOST_ROWS);
    va_list arguments;
    va_start(arguments, format);
    rows->rows[rows->count].label = label;
    vsnprintf(rows->rows[rows->count++].text, sizeof rows->rows->text, format, arguments);
    va_end(arguments);
}

static struct figure_rows gather(const struct overlay *overlay,
                                 const struct overlay_readings *readings) {
    const struct camera *camera = &readings->pilot->camera;
    const struct frame_stats *stats = readings->stats;
    struct figure_rows rows = {0};
    add(&rows, "frame", "%.1f ms · %.0f fps", 1000 * overlay->frame_seconds,
        overlay->frame_seconds > 0 ? 1 / overlay->frame_seconds : 0);
    add(&rows, "position", "%ld, %ld, %ld", lround(camera->at[0]), lround(camera->at[1]),
        lround(camera->at[2]));
    add(&rows, "heading", "%ld° · %.0f m/s", lround(camera_look(camera).yaw) % 360, overlay->speed);
    add(&rows, "chunks", "%u loaded · %u drawn · %u culled", readings->status->chunks_loaded,
        stats->chunks_drawn, stats->chunks_culled);
    add(&rows, "buildings", "%u drawn · %u culled", stats->buildings_drawn,
        stats->buildings_culled);
    add(&rows, "triangles", "%.0f k", stats->triangles / 1e3);
    if (stats->draw_calls) // the CPU makes none
        add(&rows, "calls", "%u", stats->draw_calls);
    add(&rows, "received", "%.1f MB", (double)readings->status->bytes_received / 1e6);
    return rows;
}

static const char *mode_name(const struct pilot *pilot) {
    static const char *const names[] = {
        [MODE_FLYING] = "Flying", [MODE_WALKING] = "Walking", [MODE_ORBITING] = "Orbiting"};
    return pilot->in_overview ? "Overview" : names[pilot->mode];
}

void figures_draw(const struct overlay *overlay, struct hud *hud,
                  const struct overlay_readings *readings) {
    struct figure_rows rows = gather(overlay, readings);
    struct text_style label = {.size = TYPE, .colour = DIM_INK},
                      value = {.size = TYPE, .colour = INK};
    float widest = FIGURES_WIDTH;
    for (int i = 0; i < rows.count; i++)
        widest = fmaxf(widest, hud_text_width(hud, value, rows.rows[i].text));
    struct hud_rect panel = {MARGIN, MARGIN, LABEL_WIDTH + widest + 2 * PADDING,
                             (float)(rows.count + 2) * ROW + HEADING_GAP};
    hud_box(hud, panel, CORNER, PANEL);

    struct hud_point place = {MARGIN + PADDING, MARGIN + ROW};
    hud_text(hud, place, HEADING(ACCENT), mode_name(readings->pilot));
    struct text_style clock = HEADING(INK);
    clock.align = 1;
    hud_text(hud, (struct hud_point){MARGIN + panel.width - PADDING, place.y}, clock,
             time_text(readings->frame->hour).text);

    place.y += HEADING_GAP;
    for (int i = 0; i < rows.count; i++) {
        place.y += ROW;
        hud_text(hud, place, label, rows.rows[i].label);
        hud_text(hud, (struct hud_point){place.x + LABEL_WIDTH, place.y}, value, rows.rows[i].text);
    }
}
